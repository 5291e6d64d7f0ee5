#include "sim/iss/crash.hpp"

#include <fmt/core.h>

namespace sim::iss {

std::string describe(const Trap& trap) {
  const std::string value = fmt::format("{:#010x}", trap.value);
  switch (trap.cause) {
    case cause::kFetchMisaligned: return "misaligned jump to " + value;
    case cause::kFetchFault: return "no code";
    case cause::kIllegalInstruction: return "illegal instruction " + value;
    case cause::kBreakpoint: return "ebreak";
    case cause::kLoadMisaligned: return "misaligned load from " + value;
    case cause::kLoadFault: return "load from " + value + " failed";
    case cause::kStoreMisaligned: return "misaligned store to " + value;
    case cause::kStoreFault: return "store to " + value + " failed";
    case cause::kEnvironmentCall: return "ecall";
    case cause::kSoftwareInterrupt: return "software interrupt";
    case cause::kTimerInterrupt: return "timer interrupt";
    default: return "external interrupt";
  }
}

std::string describe(const Crash& crash) {
  return fmt::format("{} at pc {:#010x}", describe(crash.trap), crash.pc);
}

}  // namespace sim::iss
