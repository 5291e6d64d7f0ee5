#include "sim/rtl/board.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <random>
#include <utility>

#include "sim/pins/violation.hpp"

namespace sim::rtl {
namespace {

// Time moves in ticks of half the fastest raycaster's clock, with one evaluation of the SoC in
// each. Every edge is put off until the next tick. Only rising edges matter, so duty cycles are not
// kept.
constexpr std::uint32_t kTickHz = 2 * regs::kRayHz;
constexpr std::uint64_t kTickPicoseconds = 1'000'000'000'000 / kTickHz;
constexpr unsigned kPixelTicks = kTickHz / regs::kPixelHz;
constexpr unsigned kCpuTicks = kTickHz / regs::kCpuHz;
static_assert(kTickHz % regs::kPixelHz == 0 && kTickHz % regs::kCpuHz == 0);
static_assert(std::ranges::max(kBoardModels, {}, &BoardModel::ray_hz).ray_hz <= kTickHz / 2);
// Ample for the raycaster to end its stretched reset, and for a setting to pass down any pipeline.
constexpr unsigned kCyclesBeforeRest = 1024;
// Ample for that reset to empty the pipelines, which have none of their own.
constexpr unsigned kCyclesBeforeAssertions = 256;

pins::SdramChip sdram_of(const BoardModel& model) {
  return pins::SdramChip({model.sdram_row_bits, model.sdram_column_bits, model.sdram_data_bits},
                         model.ray_hz);
}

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
  assertOn(false);
  fatalOnError(false);  // cycle() throws instead
  randReset(kRandomBits);
  // Verilator would take a seed of 0 as leave to choose its own.
  randSeed(static_cast<int>(seed % std::numeric_limits<int>::max()) + 1);
}

template <typename Soc>
Board<Soc>::Board(SerialLine& serial, std::uint32_t seed, const BoardModel& model)
    : serial_(serial),
      model_(model),
      context_(seed),
      sdram_(sdram_of(model)),
      ray_phase_(kTickHz - model.ray_hz) {
  fill_randomly(sdram_.bytes(), seed);
  soc_.buttons_i = 0;
  soc_.sockets_i = pins::SocketPins::kNothingPluggedIn;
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
  context_.assertOn(false);
  if (!std::exchange(connected_, false)) return;

  pins::SdramChip restarted = sdram_of(model_);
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
  cycles_to_assertions_ = kCyclesBeforeAssertions;
}

template <typename Soc>
void Board<Soc>::cycle() {
  Verilated::threadContextp(&context_);  // where a failed assertion is noted
  StandIn::current = &stand_in_;
  if (!may_rest_ || !connected_ || soc_.raycaster_active_o != 0) {
    cycles_to_rest_ = kCyclesBeforeRest;
    catch_up();
  }
  if (cycles_to_rest_ != 0) --cycles_to_rest_;
  for (unsigned count = 0; count < kCpuTicks; ++count) tick(count == 0);
  if (!connected_) return;
  if (context_.gotError()) throw pins::Violation("RTL: an assertion failed; see the line above");
  if (cycles_to_assertions_ != 0 && --cycles_to_assertions_ == 0) {
    context_.assertOn(sdram_fault_ != SdramFault::kStopped);  // or no pipeline has been emptied
  }
  sdram_pads_.set_phase(soc_.sdram_phase_o);
  soc_.flash_miso_i = flash_pins_.clock({.cs_n = soc_.flash_cs_n_o != 0,
                                         .sck = soc_.flash_sck_o != 0,
                                         .mosi = soc_.flash_mosi_o != 0});
  serve_uart();
  if (sockets_ != nullptr) serve_sockets(*sockets_);
}

template <typename Soc>
void Board<Soc>::serve_sockets(const Sockets& sockets) {
  soc_.sockets_i = socket_pins_.clock(sockets, soc_.sockets_o);
  if (soc_.sampled_o != 0 && sockets.earphones) sockets.earphones(SoundSample::of(soc_.sample_o));
}

// An idle lane's slots still go round, and one of them is kept for shadow rays.
template <typename Soc>
void Board<Soc>::catch_up() {
  constexpr unsigned kSlotsInALane = 16;
  for (clocks_rested_ %= kSlotsInALane; clocks_rested_ != 0; --clocks_rested_) {
    for (const int level : {1, 0}) {
      soc_.clk_raycaster_i = level;
      soc_.eval();
    }
  }
}

template <typename Soc>
void Board<Soc>::tick(bool cpu_clock) {
  ray_phase_ = (ray_phase_ + model_.ray_hz) % kTickHz;
  const bool ray_clock = ray_phase_ < model_.ray_hz && sdram_fault_ != SdramFault::kStopped;
  if (++pixel_phase_ == kPixelTicks) pixel_phase_ = 0;
  soc_.clk_cpu_i = cpu_clock;
  soc_.clk_ray_i = ray_clock;
  soc_.clk_raycaster_i = ray_clock && cycles_to_rest_ != 0;
  clocks_rested_ += ray_clock && cycles_to_rest_ == 0 ? 1 : 0;
  soc_.clk_pix_i = pixel_phase_ == 0;
  soc_.eval();
  if (kTraced && waves_) waves_->tick(ticks_++ * kTickPicoseconds);
  if (sdram_fault_ != SdramFault::kNone) {
    soc_.sdram_dq_i = -1;
  } else if (ray_clock && connected_) {
    sdram_pads_.clock(soc_);
  }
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

#define INSTANTIATE(Soc) template class Board<Soc>;
FOR_EACH_SOC(INSTANTIATE)

}  // namespace sim::rtl
