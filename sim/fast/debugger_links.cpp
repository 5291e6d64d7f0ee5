// The values of rtl/display/debugger_pages.txt. A link that is not set here shows as absent.
#include <cstring>

#include "gen/devices.hpp"
#include "gen/regs.hpp"
#include "sim/fast/debugger.hpp"

namespace sim::fast {
namespace {

namespace pages = display::pages;

// Places in the page file's tables of names.
constexpr std::uint32_t kFastModel = 1, kNotRam = 1;
constexpr std::uint32_t kFirstInterruptName = 8, kNoTrapName = 12;

std::uint32_t cause_name(const std::optional<iss::Crash>& trap) {
  if (!trap) return kNoTrapName;
  const std::uint32_t code = trap->trap.cause & 0xF;
  return (trap->trap.cause & iss::cause::kInterrupt) == 0 ? code : kFirstInterruptName + code / 4;
}

}  // namespace

display::Links Debugger::links() const {
  display::Links links;
  const Mode shown = mode_ == Mode::kRunning && port_halted_ ? Mode::kDebugPort : mode_;
  links[pages::kLinkPage] = page_;
  links[pages::kLinkState] = static_cast<std::uint32_t>(shown);
  links[pages::kLinkModel] = kFastModel;
  links[pages::kLinkAddress] = address_;
  links[pages::kLinkCursor] = digit_;
  if (armed_) links[pages::kLinkBreakpoint] = breakpoint_;
  if (watchdog_ != 0) links[pages::kLinkWatchdog] = watchdog_;

  const Raycaster::Cost& frame = raycaster_.last_frame();
  links[pages::kLinkRayBusy] = raycaster_.idle() ? 0 : 1;
  if (!raycaster_.board().compact) {
    links[pages::kLinkRayCycles] = frame.cycles;
    links[pages::kLinkRayPasses] = frame.passes;
    links[pages::kLinkRayHits] = frame.hits;
  }

  link_cpu(links);
  link_memory(links);
  watched_.link_watched(links);
  return links;
}

void Debugger::link_cpu(display::Links& links) const {
  namespace csr = iss::csr;
  links[pages::kLinkPc] = hart_->pc();
  for (unsigned index = 0; index < 32; ++index) links[pages::kLinkX0 + index] = hart_->x(index);
  links[pages::kLinkMstatus] = hart_->csr(csr::kMstatus);
  links[pages::kLinkMie] = hart_->csr(csr::kMie);
  links[pages::kLinkMip] = hart_->csr(csr::kMip);
  links[pages::kLinkMtvec] = hart_->csr(csr::kMtvec);
  links[pages::kLinkMepc] = hart_->csr(csr::kMepc);
  links[pages::kLinkMcause] = hart_->csr(csr::kMcause);
  links[pages::kLinkMtval] = hart_->csr(csr::kMtval);
  links[pages::kLinkMcycle] = hart_->csr(csr::kMcycle);
  links[pages::kLinkTrap] = cause_name(last_trap_);
  const auto crash = fatal() || ended_trail_ ? last_trap_ : std::nullopt;
  links[pages::kLinkCrash] = crash ? 1 : 0;
  links[pages::kLinkCrashCause] = cause_name(crash);
  if (crash) links[pages::kLinkCrashPc] = crash->pc;

  const iss::Trail& trail = ended_trail_ ? *ended_trail_ : hart_->trail();
  for (unsigned age = 0; age < iss::Trail::kLength; ++age) {
    links[pages::kLinkRetired0 + age] = trail.at(age);
  }
}

void Debugger::link_memory(display::Links& links) const {
  constexpr std::uint32_t kWindowBytes = 256;
  const std::uint32_t first = address_ / kWindowBytes * kWindowBytes - regs::ram::kBase;
  const bool in_ram = first < ram_.size();
  links[pages::kLinkBase] = address_ / kWindowBytes;
  links[pages::kLinkReading] = in_ram ? 0 : kNotRam;
  if (!in_ram || page_ != kMemoryPage) return;
  for (unsigned index = 0; index < kWindowBytes / 4; ++index) {
    std::uint32_t word = 0;
    std::memcpy(&word, &ram_[first + 4 * index], sizeof word);
    links[pages::kLinkWord0 + index] = word;
  }
}

}  // namespace sim::fast
