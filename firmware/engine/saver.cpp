#include "engine/saver.hpp"

namespace engine {

using storage::Condition;
using storage::Key;
using storage::SaveState;

void Saver::restart(bool new_world) {
  const BlockTable& types = catalogue_.types;
  committed_ = {types.size(), kFirstOwnDesign + static_cast<int>(types.own_designs().size())};
  settings_unsaved_ = new_world;
  refused_ = false;
  saved_player_.reset();
}

// Flying about is no reason to start a world in a blank flash.
bool Saver::has_news() const {
  return editor_.edits() != edits_saved_ ||
         (store_.condition() == Condition::kSound &&
          (catalogue_.player != saved_player_ || revision() != committed_.revision));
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
  in_batch_ = committed_;
}

// What does not fit in one commit goes in the next.
void Saver::stage_next() {
  if (settings_unsaved_)
    store_.stage(Key::settings(), storage::pack(catalogue_.settings, payload_));
  if (!stage_catalogue()) return commit(false);
  const std::span<OpenChunk> chunks = chunks_.all();
  while (staged_ < chunks.size() && !chunks[staged_].unsaved) ++staged_;
  if (staged_ == chunks.size()) return commit(stage_diary() && stage_player());

  const OpenChunk& chunk = chunks[staged_];
  const Key key = key_of(chunk.address, chunks_.dimension());
  if (!store_.stage(key, storage::encode(*chunk.data, payload_))) return commit(false);
  ++staged_;
}

// These go before any chunk that uses them.
bool Saver::stage_catalogue() {
  const BlockTable& types = catalogue_.types;
  for (int& number = in_batch_.types; number < types.size(); ++number) {
    const storage::NamedBlockType named{types[number], {"mixed"}};
    if (!store_.stage(Key::block_type(number), storage::pack(named, payload_))) return false;
  }
  const int end = kFirstOwnDesign + static_cast<int>(types.own_designs().size());
  for (int& number = in_batch_.designs; number < end; ++number) {
    const Design& design = types.own_designs()[number - kFirstOwnDesign];
    if (!store_.stage(Key::design(number), storage::encode(design, payload_))) return false;
  }
  return true;
}

bool Saver::stage_diary() {
  const bool unchanged = editor_.edits() == edits_saved_ && revision() == in_batch_.revision;
  if (diary_ == nullptr || unchanged) return true;
  if (!store_.stage(Key::game(0), diary_->write(payload_))) return false;
  in_batch_.revision = revision();
  return true;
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
  committed_ = in_batch_;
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
