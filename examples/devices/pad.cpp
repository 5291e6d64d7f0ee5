// Prints a DualShock 2's sticks whenever its buttons change, until Start is pressed.
#include <cstdio>
#include <utility>

#include "drivers/dualshock.hpp"
#include "drivers/timer.hpp"

int main() {
  if (!dualshock::is_fitted()) {
    std::puts("This board has no socket for a pad");
    return 1;
  }
  dualshock::Pad pad;
  for (engine::PadState last; !last.has(engine::PadState::kStart);) {
    timer::sleep_until(timer::now() + regs::kCpuHz / 60);
    const engine::PadState now = pad.read().value_or(engine::PadState{});
    if (std::exchange(last, now).buttons == now.buttons) continue;
    const auto [left_x, left_y, right_x, right_y] = now.axes;
    std::printf("buttons %lx, left %d %d, right %d %d\n", now.buttons, left_x, left_y, right_x,
                right_y);
  }
}
