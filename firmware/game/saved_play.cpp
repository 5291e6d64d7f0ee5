#include "game/saved_play.hpp"

#include <utility>

namespace game {

engine::Play& SavedPlay::play() {
  if (!std::exchange(placed_, true)) {
    untouched_ = world_.arrive(world_.start());
    play_.resume_at(*untouched_);
  }
  return play_;
}

void SavedPlay::restart() {
  play_.restart();
  placed_ = false;
}

void SavedPlay::teleport(const engine::Teleport& teleport) {
  play_.teleport(world_.arrive(teleport));
  placed_ = true;
}

void SavedPlay::save_if_due() {
  if (const auto scope = schedule_.tick(play_.systems().falling.count_moving() != 0)) save(*scope);
}

// A board's world that has only been looked at stays as it came, byte for byte.
void SavedPlay::note_place() {
  const engine::Camera now = play().camera();
  if (now != untouched_ || world_.edits() != 0) untouched_.reset();
  if (!untouched_) world_.set_player(now);
}

void SavedPlay::save(engine::Saver::Scope scope) {
  note_place();
  if (!untouched_ || settings_.occasion() == engine::Occasion::kSavedPlay) {
    settings_.note_time();
    engine::Creatures& creatures = play_.systems().creatures;
    if (scope == engine::Saver::Scope::kEverything) creatures.keep();
    if (world_.edits() != world_.saver().edits_saved()) creatures.keep_if_long_unkept();
  }
  world_.save(scope);
  schedule_.note_save();
}

}  // namespace game
