// The board between a Verilated design's sdram_* ports and the chip: a register in every pad.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "sim/pins/sdram_chip.hpp"

namespace sim::pins {

class SdramPads {
 public:
  // The chip must outlive this object.
  explicit SdramPads(SdramChip& chip) : chip_(chip) {}

  // Call after evaluating each rising edge of the SDRAM's clock, once reset has taken hold. The
  // design needs no further evaluation, since sdram_dq_i only feeds registers.
  template <typename Design>
  void clock(Design& design) {
    design.sdram_dq_i =
        static_cast<std::remove_reference_t<decltype(design.sdram_dq_i)>>(delay_[2]);
    delay_[2] = delay_[1];
    delay_[1] = delay_[0];
    delay_[0] = chip_.clock({.command = static_cast<SdramCommand>(design.sdram_command_o),
                             .bank = design.sdram_bank_o,
                             .address = design.sdram_address_o,
                             .dqm = design.sdram_dqm_o,
                             .dq_enable = design.sdram_dq_enable_o != 0,
                             .dq = design.sdram_dq_o});
  }

 private:
  SdramChip& chip_;
  // A command takes one edge to reach the output pads and one more to reach the chip; the answer
  // takes one to reach the input pads. Only the sum can be observed, so the answer waits for all.
  std::array<std::uint32_t, 3> delay_{};
};

}  // namespace sim::pins
