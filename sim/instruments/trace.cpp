#include "sim/instruments/trace.hpp"

#include <fmt/core.h>

#include <bit>

#include "sim/iss/crash.hpp"
#include "sim/iss/decode.hpp"
#include "sim/iss/disassemble.hpp"

namespace sim {
namespace {

std::string effect_of(const Retired& record) {
  if (record.trap) return "trap: " + describe(iss::Trap{record.value, record.address});
  if (record.strobe != 0) {
    return fmt::format("[{:08x}]={:0{}x}", record.address, stored_value(record),
                       2 * std::popcount(record.strobe));
  }
  if (record.rd == 0) return {};
  const std::string result = fmt::format("{}={:08x}", iss::kRegisterNames[record.rd], record.value);
  const bool load = iss::is_load(iss::decode(record.instruction).op);
  return load ? fmt::format("{} [{:08x}]", result, record.address) : result;
}

}  // namespace

std::string trace_line(std::uint64_t cycle, const Retired& record, const Functions& functions) {
  const bool fetched =
      !record.interrupt() && !(record.trap && record.value == iss::cause::kFetchFault);
  const std::string instruction = fetched
                                      ? fmt::format("{:08x}  {}", record.instruction,
                                                    iss::disassemble(record.instruction, record.pc))
                                      : "";
  return fmt::format("{:>10}  {:08x}  {:<36}{:<23}  {}\n", cycle, record.pc, instruction,
                     effect_of(record), functions.place_of(record.pc));
}

}  // namespace sim
