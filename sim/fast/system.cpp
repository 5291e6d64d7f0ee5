#include "sim/fast/system.hpp"

#include "gen/regs.hpp"

namespace sim::fast {

namespace system_reg = regs::system;

std::uint32_t System::read(std::uint32_t address) {
  const BoardModel& board = raycaster_.board();
  switch (address) {
    case system_reg::kCpuHz: return regs::kCpuHz;
    case system_reg::kRayHz: return board.ray_hz;
    case system_reg::kRamBytes: return board.ram_bytes();
    case system_reg::kLanes: return board.lanes;
    case system_reg::kLeds: return leds_;
    case system_reg::kButtons: return debugger_.has_buttons() ? 0 : buttons_;
    case system_reg::kIrqPending: return pending();
    case system_reg::kIrqEnable: return irq_enable_;
    case system_reg::kSdramCapture: return sdram_capture_;
    case system_reg::kBoard: return board.board_register();
    case system_reg::kPadAnswer: return drive_pad() ? 1 : 0;
    default: return 0;
  }
}

void System::write(std::uint32_t address, std::uint32_t value) {
  if (address == system_reg::kLeds) leds_ = value;
  if (address == system_reg::kIrqEnable) irq_enable_ = value;
  if (address == system_reg::kSdramCapture) sdram_capture_ = value;
  if (address == system_reg::kPad) {
    pad_ = value;
    drive_pad();
  }
}

bool System::drive_pad() {
  if (!raycaster_.board().pad) return false;
  const auto is_high = [this](regs::Field line) { return line.get(pad_) == 0; };
  return !sockets_.pad ||
         sockets_.pad->drive({is_high(system_reg::kPadSelect), is_high(system_reg::kPadClock),
                              is_high(system_reg::kPadCommand)},
                             pins::time_of(now()));
}

std::uint32_t System::pending() const {
  return (uart_.interrupt() ? system_reg::kIrqPendingUartReceived.mask : 0) |
         (uart_.drained() ? system_reg::kIrqPendingUartDrained.mask : 0) |
         (raycaster_.idle() ? system_reg::kIrqPendingRaycasterIdle.mask : 0) |
         (screen_.flipped() ? system_reg::kIrqPendingDisplayFlipped.mask : 0) |
         (sound_.hungry() ? system_reg::kIrqPendingSoundHungry.mask : 0);
}

}  // namespace sim::fast
