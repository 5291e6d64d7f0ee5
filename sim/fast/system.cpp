#include "sim/fast/system.hpp"

#include "gen/regs.hpp"

namespace sim::fast {

namespace reg = regs::system;

std::uint32_t System::read(std::uint32_t address) {
  const BoardModel& board = raycaster_.board();
  switch (address) {
    case reg::kCpuHz: return regs::kCpuHz;
    case reg::kRayHz: return board.ray_hz;
    case reg::kRamBytes: return board.ram_bytes();
    case reg::kLanes: return board.lanes;
    case reg::kLeds: return leds_;
    case reg::kButtons: return debugger_.has_buttons() ? 0 : buttons_;
    case reg::kIrqPending: return pending();
    case reg::kIrqEnable: return irq_enable_;
    case reg::kSdramCapture: return sdram_capture_;
    case reg::kBoard: return reg::kBoardFewButtons.put(board.few_buttons);
    default: return 0;
  }
}

void System::write(std::uint32_t address, std::uint32_t value) {
  if (address == reg::kLeds) leds_ = value;
  if (address == reg::kIrqEnable) irq_enable_ = value;
  if (address == reg::kSdramCapture) sdram_capture_ = value;
}

std::uint32_t System::pending() const {
  return (uart_.interrupt() ? reg::kIrqPendingUartReceived.mask : 0) |
         (raycaster_.idle() ? reg::kIrqPendingRaycasterIdle.mask : 0) |
         (screen_.flipped() ? reg::kIrqPendingDisplayFlipped.mask : 0);
}

}  // namespace sim::fast
