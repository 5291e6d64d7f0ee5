// Makes the instruction-set simulator follow the RTL's retirement trace, record by record.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "sim/iss/hart.hpp"
#include "sim/retired.hpp"

namespace sim::lockstep {

// The first difference between the RTL and its model. The message gives both values.
struct Mismatch : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Everything here throws Mismatch.
void expect(std::string_view what, std::uint32_t on_rtl, std::uint32_t on_model);

// Steps the hart, which must do all that `record` tells of, and nothing more. A result that depends
// on time, such as mcycle, is copied from the record.
iss::Retirement follow_instruction(iss::Hart& hart, const Retired& record);

// Takes the record's interrupt, which must be the one that the hart's lines and CSRs call for.
void follow_interrupt(iss::Hart& hart, const Retired& record);

}  // namespace sim::lockstep
