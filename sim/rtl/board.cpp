#include "sim/rtl/board.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <random>
#include <utility>

namespace sim::rtl {
namespace {

// Time moves in ticks of half a raycaster clock, with one evaluation of the SoC in each. The other
// clocks' edges share those evaluations. Only rising edges matter, so duty cycles are not kept.
constexpr std::uint32_t kTickHz = 2 * regs::kRayHz;
constexpr std::uint64_t kTickPicoseconds = 1'000'000'000'000 / kTickHz;
constexpr unsigned kPixelTicks = kTickHz / regs::kPixelHz;
constexpr unsigned kRayCyclesPerCpuCycle = regs::kRayHz / regs::kCpuHz;
static_assert(kTickHz % regs::kPixelHz == 0 && regs::kRayHz % regs::kCpuHz == 0);
// Ample for the raycaster to end its stretched reset, and for a setting to pass down any pipeline.
constexpr unsigned kCyclesBeforeRest = 1024;

void fill_randomly(std::span<std::uint8_t> bytes, std::uint32_t seed) {
  std::mt19937_64 random(seed);
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(std::uint64_t)) {
    const std::uint64_t word = random();
    std::memcpy(&bytes[at], &word, sizeof word);
  }
}

}  // namespace

template <typename Soc>
Board<Soc>::Context::Context(std::uint32_t seed) {
  constexpr int kRandomBits = 2;
  threads(1);
  randReset(kRandomBits);
  // Verilator would take a seed of 0 as leave to choose its own.
  randSeed(static_cast<int>(seed % std::numeric_limits<int>::max()) + 1);
}

template <typename Soc>
Board<Soc>::Board(SerialLine& serial, std::uint32_t seed) : serial_(serial), context_(seed) {
  fill_randomly(sdram_.bytes(), seed);
  soc_.buttons_i = 0;
  soc_.counting_i = 0;
  begin_reset();
}

// A model finds its context through a global, which another board may have changed.
template <typename Soc>
Board<Soc>::~Board() {
  Verilated::threadContextp(&context_);
}

template <typename Soc>
void Board<Soc>::begin_reset() {
  soc_.rst_i = 1;
  soc_.uart_rx_i = 1;
  if (!std::exchange(connected_, false)) return;

  pins::SdramChip restarted;
  std::ranges::copy(sdram_.bytes(), restarted.bytes().begin());
  sdram_ = std::move(restarted);
  flash_.abandon();
  flash_pins_.clock({.cs_n = soc_.flash_cs_n_o != 0, .sck = false, .mosi = soc_.flash_mosi_o != 0});
  uart_ = pins::UartLine(regs::kCpuHz / regs::kUartBaud);
  panel_.lose_signal();
}

template <typename Soc>
void Board<Soc>::end_reset() {
  soc_.rst_i = 0;
  connected_ = true;
}

template <typename Soc>
void Board<Soc>::cycle() {
  if (!may_rest_ || !connected_ || soc_.raycaster_stirred_o != 0) {
    cycles_to_rest_ = kCyclesBeforeRest;
  }
  if (cycles_to_rest_ != 0) --cycles_to_rest_;
  for (unsigned ray_cycle = 0; ray_cycle < kRayCyclesPerCpuCycle; ++ray_cycle) {
    tick(ray_cycle == 0, sdram_fault_ != SdramFault::kStopped);
    if (sdram_fault_ != SdramFault::kNone) {
      soc_.sdram_dq_i = 0xFFFF;
    } else if (connected_) {
      sdram_pads_.clock(soc_);
    }
    tick(false, false);
  }
  if (!connected_) return;
  sdram_pads_.set_phase(soc_.sdram_phase_o);
  soc_.flash_miso_i = flash_pins_.clock({.cs_n = soc_.flash_cs_n_o != 0,
                                         .sck = soc_.flash_sck_o != 0,
                                         .mosi = soc_.flash_mosi_o != 0});
  serve_uart();
}

template <typename Soc>
void Board<Soc>::tick(bool cpu_clock, bool ray_clock) {
  if (++pixel_phase_ == kPixelTicks) pixel_phase_ = 0;
  soc_.clk_cpu_i = cpu_clock;
  soc_.clk_ray_i = ray_clock;
  soc_.clk_raycaster_i = ray_clock && cycles_to_rest_ != 0;
  soc_.clk_pix_i = pixel_phase_ == 0;
  soc_.eval();
  if (kTraced && waves_) waves_->tick(ticks_++ * kTickPicoseconds);
  if (pixel_phase_ == 0 && connected_) {
    panel_.clock({.rgb = soc_.lcd_rgb_o,
                  .enable = soc_.lcd_enable_o != 0,
                  .hsync_n = soc_.lcd_hsync_n_o != 0,
                  .vsync_n = soc_.lcd_vsync_n_o != 0});
  }
}

// Bytes go to the wire one at a time, so that the rest stay in the queue that snapshots carry.
template <typename Soc>
void Board<Soc>::serve_uart() {
  if (!serial_.to_machine.empty() && !uart_.sending()) {
    const char byte = static_cast<char>(serial_.to_machine.front());
    serial_.to_machine.pop_front();
    uart_.send({&byte, 1});
  }
  soc_.uart_rx_i = uart_.clock(soc_.uart_tx_o != 0);
}

template class Board<Vsoc>;
template class Board<Vsoc_traced>;

}  // namespace sim::rtl
