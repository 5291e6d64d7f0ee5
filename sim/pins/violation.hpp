// What a pin-level model throws when the design breaks a rule of the part on the other side.
#pragma once

#include <stdexcept>

namespace sim::pins {

class Violation : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace sim::pins
