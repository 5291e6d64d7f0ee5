// The Verilated display between a memory, a debugger's links and an LCD panel, beside its C++
// model.
#pragma once

#include <verilated.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <random>
#include <stdexcept>
#include <vector>

#include "sim/model/display/display_model.hpp"
#include "sim/pins/lcd_panel.hpp"
#include "tests/support/mem_bus.hpp"
#include "tests/support/waves.hpp"

namespace test {

// The bits of display_pkg::video_t.
inline constexpr std::uint32_t kLcdEnable = 1U << 27, kDviEnable = 1U << 26, kHsync = 1U << 25,
                               kVsync = 1U << 24, kRgb = kVsync - 1;

template <typename Rtl>
class DisplayBench {
 public:
  explicit DisplayBench(unsigned seed, MemBusTiming timing = {},
                        const sim::pins::LcdLimits& limits = sim::pins::kDeModePanel,
                        std::uint64_t pixel_hz = regs::kPixelHz)
      : random(seed),
        panel(limits, pixel_hz),
        memory_(ram, timing),
        pix_{1'000'000'000'000 / pixel_hz} {
    std::ranges::generate(ram, std::ref(random));
    context_.randReset(2);
    context_.randSeed(static_cast<int>(seed));
    rtl_ = std::make_unique<Traceable<Rtl>>(&context_);
    rtl_->display_io_i = rtl_->text_io_i = rtl_->page_i = rtl_->mem_response_i = 0;
    rtl_->rst_cpu_i = rtl_->rst_ray_i = rtl_->rst_pix_i = 1;
    run_cpu_cycles(16);
    rtl_->rst_cpu_i = rtl_->rst_ray_i = rtl_->rst_pix_i = 0;
  }

  // Accesses by the CPU. Writes go to the model too.
  void write(std::uint32_t address, std::uint32_t value) {
    model.write(address, value);
    access(address, true, value);
  }
  std::uint32_t read(std::uint32_t address) { return access(address, false, 0); }

  template <typename Done>
  void run_until(Done done) {
    constexpr std::uint64_t kLimit = 60'000'000'000;  // ps; over three frames
    for (const std::uint64_t start = now_; !done(); step()) {
      if (now_ - start > kLimit) throw std::runtime_error("the display bench timed out");
    }
  }
  void run_cpu_cycles(std::uint64_t count) {
    run_until([this, end = cpu_cycles_ + count] { return cpu_cycles_ == end; });
  }
  const sim::Frame& finish_frame() {
    run_until([this, end = panel.frames() + 1] { return panel.frames() == end; });
    return panel.frame();
  }
  // What the model shows after its next vertical blank.
  sim::Frame model_frame() {
    sim::Frame frame;
    model.vertical_blank(model.page_asked() ? feed : sim::display::PageFeed{});
    model.draw(ram, frame);
    return frame;
  }

  bool flipped() const { return rtl_->flipped_o != 0; }

  std::mt19937 random;
  std::vector<std::uint8_t> ram = std::vector<std::uint8_t>(1 << 21);
  sim::display::PageFeed feed{.page = 0, .links = {}};  // given whenever control.cpu_page asks
  sim::display::Display model;
  sim::pins::LcdPanel panel;
  bool memory_answers = true;
  std::uint64_t lines_read = 0;
  std::vector<std::uint32_t>* video_log = nullptr;  // if set, gets every video_t

 private:
  struct Clock {
    std::uint64_t period;  // ps
    std::uint64_t next = period;
    bool rises_at(std::uint64_t time) {
      if (time != next) return false;
      next += period;
      return true;
    }
  };

  std::uint32_t access(std::uint32_t address, bool is_write, std::uint32_t value) {
    const bool text = address >= regs::text::kBase;
    auto& port = text ? rtl_->text_io_i : rtl_->display_io_i;
    const std::uint64_t header = (is_write ? 3U : 2U) << 20 | (address & 0xFFFF) << 4 | 0xF;
    port = header << 32 | value;
    run_cpu_cycles(1);
    port = 0;
    return text ? rtl_->text_io_rdata_o : rtl_->display_io_rdata_o;
  }

  // To the next rising edge of any clock.
  void step() {
    now_ = std::min({cpu_.next, ray_.next, pix_.next});
    const bool cpu_rises = cpu_.rises_at(now_), ray_rises = ray_.rises_at(now_),
               pix_rises = pix_.rises_at(now_);
    const unsigned page_status = rtl_->page_o;
    if (ray_rises && rtl_->rst_ray_i == 0) serve_memory();
    if (pix_rises && rtl_->rst_pix_i == 0) show(rtl_->video_o);
    rtl_->clk_cpu_i = rtl_->clk_ray_i = rtl_->clk_pix_i = 0;
    rtl_->eval();
    rtl_->clk_cpu_i = cpu_rises;
    rtl_->clk_ray_i = ray_rises;
    rtl_->clk_pix_i = pix_rises;
    rtl_->eval();
    if (cpu_rises) {
      feed_pages(page_status);
      ++cpu_cycles_;
    }
  }

  // From display_pkg::page_status_t to page_feed_t.
  void feed_pages(unsigned status) {
    const bool blank = (status >> 10 & 1) != 0;
    if (blank) showing_ = (status >> 9 & 1) != 0;
    const auto link = feed.links[(status & 0xFF) % feed.links.size()];
    const std::uint64_t flags = unsigned{showing_} << 7 | feed.page.value_or(0) << 4 |
                                unsigned{blank && showing_} << 3 |
                                static_cast<unsigned>(feed.marking) << 1 | unsigned{!link};
    rtl_->page_i = flags << 32 | link.value_or(0);
  }

  void serve_memory() {
    constexpr unsigned kReadyBit = 34;
    rtl_->mem_response_i = memory_answers ? memory_.respond(rtl_->mem_request_o) : 0;
    lines_read += rtl_->mem_response_i >> kReadyBit & 1;
  }

  void show(std::uint32_t video) {
    if (video_log != nullptr) video_log->push_back(video);
    panel.clock(
        {video & kRgb, (video & kLcdEnable) != 0, (video & kHsync) == 0, (video & kVsync) == 0});
  }

  VerilatedContext context_;
  std::unique_ptr<Traceable<Rtl>> rtl_;
  MemBusPort memory_;
  // A little off 50 and 100 MHz, so that the crossings meet every phase.
  Clock cpu_{20'011}, ray_{10'007}, pix_;
  std::uint64_t now_ = 0, cpu_cycles_ = 0;
  bool showing_ = false;
};

}  // namespace test
