#include "game/status_line.hpp"

#include "drivers/text.hpp"
#include "game/serial.hpp"
#include "gen/palette.hpp"

namespace game {

void StatusLine::show(const engine::Status& status, bool native, std::string_view notice) {
  if (notice != notice_) show_notice(notice);
  const engine::Int3 at = status.camera.block();
  Line line;
  line << " x " << at.x << "  y " << at.y << "  z " << at.z << " | ";
  if (status.frames_per_second == 0) {
    line << "--";  // not yet measured
  } else {
    line << status.frames_per_second;
  }
  line << " fps | " << (native ? "800x480" : "400x240") << " | view " << status.view << " | "
       << status.chunks << " chunks" << (status.settled ? "" : "...");
  using engine::storage::SaveState;
  if (status.edits != status.edits_saved) {
    line << (status.saving == SaveState::kSaving ? " | saving" : " | not saved");
  } else if (status.edits != 0) {
    line << " | saved";
  }
  if (line.text() == shown_.text()) return;
  shown_ = line;
  text::print({0, 0}, shown_.padded(), {palette::kWhite, palette::kNight});
}

void StatusLine::show_notice(std::string_view notice) {
  notice_ = notice;
  Line line;
  line << " " << notice << " ";
  text::print({0, 1}, Line().padded(), {});
  if (notice.empty()) return;
  text::print({0, 1}, line.text(), {palette::kNight, palette::kYellow});
  serial::print(notice);
  serial::print("\r\n");
}

void StatusLine::print() {
  if (shown_.text() == printed_.text()) return;
  printed_ = shown_;
  serial::print(printed_.text());
  serial::print("\r\n");
}

}  // namespace game
