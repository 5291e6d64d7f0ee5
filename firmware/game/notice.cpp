#include "game/notice.hpp"

#include "drivers/text.hpp"
#include "game/serial.hpp"
#include "gen/palette.hpp"

namespace game {

void show_notice(unsigned row, std::string_view notice) {
  text::print({0, row}, Line().padded(), {});
  if (notice.empty()) return;
  text::print({0, row}, (Line() << " " << notice << " ").text(),
              {palette::kNight, palette::kYellow});
  serial::print(notice);
  serial::print("\r\n");
}

}  // namespace game
