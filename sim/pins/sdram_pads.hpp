// The board between a Verilated design's sdram_* ports and the chip: a register in every pad, and
// the wires with their delay.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "sim/pins/sdram_chip.hpp"

namespace sim::pins {

// How one board differs from the datasheets.
struct SdramWiring {
  int late_picoseconds = 0;           // of read data
  std::uint32_t dead_data_lines = 0;  // these stay low
  std::uint16_t dead_address_lines = 0;
};

// How many edges after the usual one a pad's register takes a word of read data. Where the word is
// not steady at any edge, the answer is none of -1, 0 and 1.
//
// `phase` is as in system.sdram_capture. The window is that of the slowest chip at CAS latency 3,
// with the ECP5's worst pad delays, counted from the edge that sends the command.
constexpr int capture_lateness(unsigned phase, int late_picoseconds, std::uint32_t clock_hz) {
  constexpr int kUsualEdge = 4, kNever = 2;
  const int period = static_cast<int>(1'000'000'000'000 / clock_hz);
  const int steps = static_cast<int>(phase ^ 8) - 8;
  const int delay = period * (2 * 240 + 15 * steps) / (2 * 360) + late_picoseconds;
  const int edge = (delay + 2 * period + 11'000 + period - 1) / period;
  return edge * period <= delay + 3 * period + 6'500 ? edge - kUsualEdge : kNever;
}

class SdramPads {
 public:
  // The chip must outlive this object.
  explicit SdramPads(SdramChip& chip, std::uint32_t clock_hz = regs::kRayHz)
      : chip_(chip), clock_hz_(clock_hz) {}

  void set_wiring(const SdramWiring& wiring) {
    wiring_ = wiring;
    retime();
  }

  // The phase of the chip's clock, as in system.sdram_capture.
  void set_phase(unsigned phase) {
    if (phase == phase_) return;
    phase_ = phase;
    retime();
  }

  // Call after evaluating each rising edge of the SDRAM's clock, once reset has taken hold. The
  // design needs no further evaluation, since sdram_dq_i only feeds registers.
  template <typename Design>
  void clock(Design& design) {
    design.sdram_dq_i = static_cast<std::remove_reference_t<decltype(design.sdram_dq_i)>>(
        (delay_[tap_] ^ (delay_[tap_ + 1] & unsteady_)) & ~wiring_.dead_data_lines);
    const std::uint16_t address = design.sdram_address_o & ~wiring_.dead_address_lines;
    delay_ = {chip_.clock({.command = static_cast<SdramCommand>(design.sdram_command_o),
                           .bank = design.sdram_bank_o,
                           .address = address,
                           .dqm = design.sdram_dqm_o,
                           .dq_enable = design.sdram_dq_enable_o != 0,
                           .dq = design.sdram_dq_o}),
              delay_[0], delay_[1], delay_[2], delay_[3]};
  }

 private:
  static constexpr unsigned kUsualTap = 2;

  void retime() {
    const int lateness = capture_lateness(phase_, wiring_.late_picoseconds, clock_hz_);
    const bool steady = lateness >= -1 && lateness <= 1;
    tap_ = steady ? kUsualTap + lateness : kUsualTap;
    unsteady_ = steady ? 0 : ~0U;
  }

  SdramChip& chip_;
  std::uint32_t clock_hz_;
  SdramWiring wiring_;
  unsigned phase_ = 0;
  // A command takes one edge to reach the output pads and one more to reach the chip; the answer
  // takes one to reach the input pads. Only the sum can be observed, so the answer waits for all.
  std::array<std::uint32_t, 5> delay_{};
  unsigned tap_ = kUsualTap;
  std::uint32_t unsteady_ = 0;  // the lines that show a mixture of two words
};

}  // namespace sim::pins
