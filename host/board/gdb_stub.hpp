// GDB's target, for a board. The CPU halts itself at an `ebreak`, or before it touches one word.
#pragma once

#include <optional>
#include <string>

#include "host/board/bridged_cpu.hpp"
#include "sim/gdb/dialogue.hpp"

namespace host::board {

class GdbStub final : public sim::gdb::Dialogue<BridgedCpu> {
 public:
  GdbStub();

  // Call often. Returns the report for GDB, if the CPU has halted itself or crashed.
  std::string poll(BridgedCpu& cpu);

 private:
  std::optional<sim::gdb::Watchpoint> stop(BridgedCpu& cpu) override;
  std::string go(BridgedCpu& cpu) override;
  void let_go(BridgedCpu& cpu) override;
  void step(BridgedCpu& cpu) override { cpu.step(); }
  void restart(BridgedCpu& cpu) override { cpu.reset(); }

  bool booting_ = false;    // the boot ROM was let go, and may copy a program over any breakpoint
  bool unpacking_ = false;  // and likewise the unpacker that it has started
};

}  // namespace host::board
