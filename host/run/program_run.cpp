#include "host/run/program_run.hpp"

#include <algorithm>

#include "gen/regs.hpp"

namespace host {
namespace {

// The cells come up holding anything, and no boot ROM has run to clear them. A reset does not
// bring the rubbish back.
void clear_text(sim::Machine& machine) {
  for (unsigned cell = 0; cell < regs::kTextColumns * regs::kTextRows; ++cell) {
    machine.write_bus(regs::text::kCell + 4 * cell, 4, 0);
  }
}

}  // namespace

ProgramRun::ProgramRun(Instruments& instruments, const InstrumentOptions& options,
                       const sim::Program& program, bool looked_at)
    : instruments_(instruments),
      machine_(instruments.make_machine(instruments.model())),
      tohost_(program.symbol("tohost")) {
  instruments.plug_into(*machine_);
  if (options.load_snapshot) {
    sim::restore_snapshot(*machine_, read_snapshot(*options.load_snapshot).machine);
    return;
  }
  if (looked_at || options.lockstep) clear_text(*machine_);
  machine_->load(program);
}

void ProgramRun::advance(std::uint64_t most) {
  while (buttons_.playing() && buttons_.cycles_to_tick() == 0) {
    machine_->set_buttons(buttons_.tick({}).buttons);
  }
  if (buttons_.playing()) most = std::min(most, buttons_.cycles_to_tick());
  const std::uint64_t start = machine_->cycles();
  const auto stored = instruments_.run(*machine_, std::min(most, kSliceCycles), tohost_);
  if (stored && (*stored & 1) != 0) exit_code_ = *stored >> 1;
  cycles_ += machine_->cycles() - start;
  if (buttons_.playing()) buttons_.pass(machine_->cycles() - start);
}

void ProgramRun::show_overlay(engine::Overlay overlay) {
  namespace reg = regs::display;
  std::uint32_t control = overlay == engine::Overlay::kHud ? reg::kControlText.mask : 0;
  if (overlay == engine::Overlay::kCpu) {
    control = machine_->read_bus(reg::kControl, 4) | reg::kControlCpuPage.mask;
  }
  machine_->write_bus(reg::kControl, 4, control);
}

}  // namespace host
