#include "game/worlds/absence.hpp"

#include "game/hud.hpp"
#include "game/notice.hpp"
#include "game/serial.hpp"
#include "game/watchdog.hpp"

namespace game {
namespace {

constexpr unsigned kAbsenceRow = Hud::kFirstRow - 3;

}  // namespace

Absence::Absence(Controllers& controllers, std::string_view message)
    : controllers_(controllers), display_before_(mmio::read32(regs::display::kControl)) {
  show_notice(kAbsenceRow, message);
  show_notice(
      kAbsenceRow + 1,
      "Or hold fire 2, M or Start for 3 s, to leave this world and lose what is not saved.");
  mmio::write32(regs::display::kControl, regs::display::kControlText.mask);
}

Absence::~Absence() {
  show_notice(kAbsenceRow, "");
  show_notice(kAbsenceRow + 1, "");
  mmio::write32(regs::display::kControl, display_before_);
}

bool Absence::is_given_up() {
  stay_alive();
  controllers_.poll();
  if (!since_tick_.has_passed(1'000'000 / engine::kTicksPerSecond)) return false;
  since_tick_.restart();
  const engine::Held held = controllers_.take().held;
  const std::uint32_t buttons = held.buttons | mmio::read32(regs::system::kButtons);
  const bool asks = held.controls == engine::control::kMenu ||
                    buttons == regs::system::kButtonsFire2.mask ||
                    buttons == regs::system::kButtonsPower.mask;
  if (!asks) held_.restart();
  return held_.has_passed(3'000'000);
}

void stay_alive() {
  feed_watchdog();
  serial::show_life();
}

}  // namespace game
