#include "game/status_line.hpp"

#include <utility>

#include "drivers/text.hpp"
#include "game/notice.hpp"
#include "game/serial.hpp"
#include "gen/palette.hpp"

namespace game {
namespace {

std::string_view state_of_edits(const engine::World& world, engine::Occasion occasion) {
  constexpr std::string_view kNotSaved = " | not saved";
  if (occasion == engine::Occasion::kUnsavedPlay) return kNotSaved;
  if (world.edits() == 0) return "";
  if (occasion == engine::Occasion::kPicture) return kNotSaved;
  if (world.edits() == world.saver().edits_saved()) return " | saved";
  return world.saver().state() == engine::storage::SaveState::kSaving ? " | saving" : kNotSaved;
}

}  // namespace

void StatusLine::show(const engine::Status& status, bool native, const engine::World& world,
                      engine::Occasion occasion, std::string_view notice, const Line* aim) {
  if (std::exchange(notice_, notice) != notice) show_notice(kWorldNoticeRow, notice);
  const engine::Int3 at = status.camera.block();
  Line line;
  line << " x " << at.x << "  y " << at.y << "  z " << at.z << " | ";
  if (status.frames_per_second == 0) {
    line << "--";  // not yet measured
  } else {
    line << status.frames_per_second;
  }
  line << " fps | ";
  if (aim != nullptr) {
    line << aim->text();
  } else {
    line << (native ? "800x480" : "400x240") << " | view " << status.view << " | " << status.chunks
         << " chunks" << (status.settled ? "" : "...");
  }
  line << state_of_edits(world, occasion);
  if (line.text() == shown_.text()) return;
  shown_ = line;
  text::print({0, 0}, shown_.padded(), {palette::kWhite, palette::kNight});
}

void StatusLine::print() {
  if (shown_.text() == printed_.text()) return;
  printed_ = shown_;
  serial::print(printed_.text());
  serial::print("\r\n");
}

}  // namespace game
