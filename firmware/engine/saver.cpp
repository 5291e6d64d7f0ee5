#include "engine/saver.hpp"

namespace engine {

using storage::Condition;
using storage::Key;
using storage::SaveState;

// Flying about is no reason to start a world in a blank flash.
bool Saver::has_news() const {
  return editor_.edits() != edits_saved_ ||
         (store_.condition() == Condition::kSound && catalogue_.player != saved_player_);
}

bool Saver::step() {
  if (!requested_ || awaited_) return false;
  if (!staging_) {
    begin();
  } else if (store_.can_stage()) {
    stage_next();
  } else if (store_.save_state() == SaveState::kFailed) {
    give_up();
  } else {
    return false;
  }
  return true;
}

void Saver::begin() {
  requested_ = has_news();
  if (!requested_) return;
  if (store_.condition() == Condition::kNoWorld) settings_unsaved_ = store_.start_new_world();
  if (store_.condition() != Condition::kSound || catalogue_.too_new) return give_up();
  staging_ = true;
  staged_ = 0;
}

// What does not fit in one commit goes in the next.
void Saver::stage_next() {
  if (settings_unsaved_)
    store_.stage(Key::settings(), storage::pack(catalogue_.settings, payload_));
  const std::span<OpenChunk> chunks = chunks_.all();
  while (staged_ < chunks.size() && !chunks[staged_].unsaved) ++staged_;
  if (staged_ == chunks.size()) return commit(stage_player());

  const OpenChunk& chunk = chunks[staged_];
  const Key key = key_of(chunk.address, chunks_.dimension());
  if (!store_.stage(key, storage::encode(*chunk.data, payload_))) return commit(false);
  ++staged_;
}

bool Saver::stage_player() {
  if (!catalogue_.player) return true;
  if (!store_.stage(Key::player(), storage::pack(*catalogue_.player, payload_))) return false;
  saved_player_ = catalogue_.player;
  return true;
}

void Saver::commit(bool last) {
  if (!store_.commit()) return give_up();
  for (OpenChunk& chunk : chunks_.all().first(staged_)) chunk.unsaved = false;
  settings_unsaved_ = false;
  awaited_ = last ? editor_.edits() : edits_saved_;
  if (last) requested_ = staging_ = refused_ = false;
}

void Saver::give_up() {
  saved_player_.reset();
  awaited_.reset();
  requested_ = staging_ = false;
  refused_ = true;
}

void Saver::watch_store() {
  if (!awaited_ || store_.save_state() == SaveState::kSaving) return;
  if (store_.save_state() == SaveState::kFailed) return give_up();
  edits_saved_ = *awaited_;
  awaited_.reset();
}

SaveState Saver::state() const {
  if (refused_)
    return store_.save_state() == SaveState::kFull ? SaveState::kFull : SaveState::kFailed;
  return busy() || editor_.edits() != edits_saved_ ? SaveState::kSaving : SaveState::kSaved;
}

}  // namespace engine
