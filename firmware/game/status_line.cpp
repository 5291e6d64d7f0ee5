#include "game/status_line.hpp"

#include <utility>

#include "drivers/text.hpp"
#include "game/notice.hpp"
#include "game/serial.hpp"
#include "gen/palette.hpp"

namespace game {
namespace {

constexpr std::string_view kNotSaved = " | not saved";

std::string_view state_of_edits(const engine::share::Guest& guest) {
  const engine::share::Progress& progress = guest.progress();
  if (!progress.is_saving) return kNotSaved;
  return guest.edits() == 0 ? "" : progress.saved == guest.edits() ? " | saved" : " | saving";
}

std::string_view state_of_edits(const engine::World& world, engine::Occasion occasion) {
  if (occasion == engine::Occasion::kUnsavedPlay) return kNotSaved;
  if (world.edits() == 0) return "";
  if (occasion == engine::Occasion::kPicture) return kNotSaved;
  if (world.edits() == world.saver().edits_saved()) return " | saved";
  return world.saver().state() == engine::storage::SaveState::kSaving ? " | saving" : kNotSaved;
}

}  // namespace

void StatusLine::show(const engine::Status& status, bool native, const Context& context,
                      const Line* aim) {
  const Company& company = context.company;
  const std::string_view notice =
      company.notice().empty() ? context.shelf.notice(context.world) : company.notice();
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
  if (company.role() == Company::Role::kOwner) {
    line << " | " << company.status().others
         << (company.status().others == 1 ? " guest" : " guests");
  }
  line << (company.visit() != nullptr ? state_of_edits(*company.visit())
                                      : state_of_edits(context.world, context.settings.occasion()));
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
