#include "engine/world/saver.hpp"

#include <algorithm>

namespace engine {

using storage::Condition;
using storage::Key;
using storage::SaveState;

Saver::Progress Saver::everything() const {
  const BlockTable& types = catalogue_.types;
  return {.settings = true,
          .types = types.size(),
          .designs = kFirstOwnDesign + static_cast<int>(types.own_designs().size()),
          .edits = editor_.edits(),
          .revision = state_ != nullptr ? state_->revision() : 0,
          .player = catalogue_.player,
          .preferences = catalogue_.preferences};
}

void Saver::restart(bool new_world) {
  saved_ = everything();
  saved_.settings = !new_world;
  saved_.revision = 0;
  refused_ = false;
}

// Flying about is no reason to start a world in a blank flash.
bool Saver::has_news() const {
  if (store_.condition() == Condition::kSound) return everything() != saved_;
  return editor_.edits() != saved_.edits || catalogue_.preferences != saved_.preferences;
}

bool Saver::step() {
  if (stage_ == Stage::kIdle && requested_) {
    begin();
  } else if (stage_ == Stage::kChunks) {
    stage_next_chunk();
  } else if (const std::optional<Key> key = store_.owed()) {
    lend(*key);
  } else {
    return false;
  }
  return true;
}

void Saver::begin() {
  requested_ = false;
  if (!has_news()) return;
  if (store_.condition() == Condition::kNoWorld && store_.start_new_world()) {
    saved_.settings = false;
  }
  if (!store_.can_stage() || catalogue_.too_new) return give_up();

  const Progress wanted = everything();
  saving_ = saved_;
  staged_ = 0;
  promised_ = false;
  if (!saved_.settings) store_.stage(Key::settings(), storage::pack(catalogue_.settings, payload_));
  saving_.settings = true;
  if (wanted.types == saved_.types && wanted.designs == saved_.designs) return stage_state(wanted);
  stage_catalogue(wanted);
  requested_ = true;
  commit();
}

// As many as fit. They do no harm without the chunks that use them.
void Saver::stage_catalogue(const Progress& wanted) {
  const BlockTable& types = catalogue_.types;
  for (int& number = saving_.types; number < wanted.types; ++number) {
    const storage::NamedBlockType named{types[number], {"mixed"}};
    if (!store_.stage(Key::block_type(number), storage::pack(named, payload_))) return;
  }
  for (int& number = saving_.designs; number < wanted.designs; ++number) {
    const Design& design = types.own_designs()[number - kFirstOwnDesign];
    if (!store_.stage(Key::design(number), storage::encode(design, payload_))) return;
  }
}

// These come first, and so have room. From now on the chunks stay as the game's state knew them.
void Saver::stage_state(const Progress& wanted) {
  static_assert(storage::kLargestPayload + sizeof(WorldSettings) + sizeof(Progress) <=
                storage::Batch::kMostBytes);
  if (state_ != nullptr && (wanted.edits != saved_.edits || wanted.revision != saved_.revision)) {
    store_.stage(Key::game(0), state_->write(payload_));
  }
  if (wanted.player && wanted.player != saved_.player) {
    store_.stage(Key::player(), storage::pack(*wanted.player, payload_));
  }
  if (wanted.preferences != saved_.preferences) {
    store_.stage(Key::preferences(), storage::pack(wanted.preferences, payload_));
  }
  saving_ = wanted;
  stage_ = Stage::kChunks;
}

void Saver::stage_next_chunk() {
  const std::span<OpenChunk> chunks = chunks_.all();
  while (staged_ < chunks.size() && !chunks[staged_].unsaved) ++staged_;
  if (staged_ == chunks.size()) return commit();

  const OpenChunk& chunk = chunks[staged_++];
  const Key key = key_of(chunk.address, chunks_.dimension());
  const storage::Bytes payload = storage::encode(*chunk.data, payload_);
  if (!store_.stage(key, payload)) promised_ = store_.promise(key, payload);
}

void Saver::lend(const Key& key) {
  const OpenChunk& chunk = *chunks_.ask_for({key.level, key.at()});
  store_.lend(key, storage::encode(*chunk.data, payload_));
}

void Saver::commit() {
  if (!store_.commit()) return give_up();
  refused_ = refused_ && stage_ != Stage::kChunks;
  stage_ = promised_ ? Stage::kLending : Stage::kWriting;
  if (!promised_) let_chunks_go();
}

void Saver::let_chunks_go() {
  for (OpenChunk& chunk : chunks_.all().first(staged_)) chunk.unsaved = false;
}

void Saver::give_up() {
  stage_ = Stage::kIdle;
  requested_ = false;
  refused_ = true;
}

void Saver::watch_store() {
  if (stage_ < Stage::kLending || store_.save_state() == SaveState::kSaving) return;
  if (store_.save_state() == SaveState::kFailed) return give_up();
  if (stage_ == Stage::kLending) let_chunks_go();
  saved_ = saving_;
  stage_ = Stage::kIdle;
}

SaveState Saver::state() const {
  if (refused_)
    return store_.save_state() == SaveState::kFull ? SaveState::kFull : SaveState::kFailed;
  return busy() || editor_.edits() != saved_.edits ? SaveState::kSaving : SaveState::kSaved;
}

}  // namespace engine
