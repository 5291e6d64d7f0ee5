// A DualShock 2, or an earlier PlayStation pad, on the wires of system.pad.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/input/pad.hpp"

namespace dualshock {

bool is_fitted();

class Pad {
 public:
  // Call it about 60 times a second. It takes 0.5 ms, or a quarter of that if nothing is plugged
  // in. The first few calls after a pad has come turn its sticks on.
  std::optional<engine::PadState> read();

 private:
  std::uint8_t calls_ = 0;  // since it came, as far as they matter
};

}  // namespace dualshock
