#include "engine/world/saver.hpp"

#include <algorithm>
#include <utility>

namespace engine {

using storage::Condition;
using storage::Key;
using storage::SaveState;

Saver::Progress Saver::wanted(Scope scope) const {
  const BlockTable& types = catalogue_.types;
  Progress now{.settings = true,
               .types = types.size(),
               .designs = kFirstOwnDesign + static_cast<int>(types.own_designs().size()),
               .coats = static_cast<unsigned>(types.coats().size()),
               .breeds = catalogue_.own_breeds.size(),
               .creature_density = catalogue_.settings.creature_density,
               .creatures = state_ != nullptr ? state_->creatures_revision() : 0,
               .edits = editor_.edits(),
               .revision = state_ != nullptr ? state_->revision() : 0,
               .own_changes = editor_.own_changes(),
               .player = catalogue_.player,
               .preferences = catalogue_.preferences};
  if (scope == Scope::kPlayersWork && !now.has_players_work_beyond(saved_)) {
    now.own_changes = saved_.own_changes;
  }
  return now;
}

void Saver::restart(bool new_world) {
  saved_ = wanted(Scope::kEverything);
  saved_.settings = !new_world;
  saved_.revision = saved_.creatures = 0;
  refused_ = false;
}

// Flying about is no reason to start a world in a blank flash.
bool Saver::has_news(Scope scope) const {
  if (store_.is_elsewhere()) return false;
  const Progress now = wanted(scope);
  if (store_.condition() == Condition::kSound) return now != saved_;
  return now.edits != saved_.edits || now.preferences != saved_.preferences ||
         (scope == Scope::kEverything && now.own_changes != saved_.own_changes);
}

void Saver::request(Scope scope) {
  if (has_news(scope)) requested_ = std::max(scope, requested_.value_or(scope));
}

bool Saver::step(bool may_be_long) {
  if (stage_ == Stage::kStaging) return step_staging(may_be_long);
  if (stage_ == Stage::kLending) return step_lending();
  if (stage_ != Stage::kIdle || !requested_ || !may_be_long) return false;
  begin(*std::exchange(requested_, std::nullopt));
  return true;
}

[[gnu::cold]] void Saver::begin(Scope scope) {
  if (!has_news(scope)) return;
  if (store_.condition() == Condition::kNoWorld) {
    store_.begin_first_world();
    saved_.settings = false;
    saving_ = saved_;
    requested_ = scope;
    stage_ = Stage::kFounding;
    return;
  }
  if (!store_.can_stage() || catalogue_.too_new) return give_up();

  const Progress now = wanted(scope);
  saving_ = saved_;
  promised_ = false;
  if (!saved_.settings || now.creature_density != saved_.creature_density) {
    store_.stage(Key::settings(), storage::pack(catalogue_.settings, payload_));
  }
  saving_.settings = true;
  saving_.creature_density = now.creature_density;
  if (now.has_catalogue_of(saved_)) return stage_state(now);
  stage_catalogue(now);
  requested_ = scope;
  commit();
}

// As many as fit. They do no harm without the chunks that use them.
[[gnu::cold]] void Saver::stage_catalogue(const Progress& wanted) {
  const BlockTable& types = catalogue_.types;
  for (int& number = saving_.types; number < wanted.types; ++number) {
    const storage::NamedBlockType named{types[number], {"mixed"}};
    if (!store_.stage(Key::block_type(number), storage::pack(named, payload_))) return;
  }
  for (int& number = saving_.designs; number < wanted.designs; ++number) {
    const Design& design = types.own_designs()[number - kFirstOwnDesign];
    if (!store_.stage(Key::design(number), storage::encode(design, payload_))) return;
  }
  for (unsigned& count = saving_.coats; count < wanted.coats;) {
    const unsigned record = count / kCoatsPerRecord, first = record * kCoatsPerRecord;
    const unsigned end = std::min(first + kCoatsPerRecord, wanted.coats);
    const storage::Bytes coats = storage::pack(types.coats().subspan(first, end - first), payload_);
    if (!store_.stage(Key::coats(static_cast<int>(record)), coats)) return;
    count = end;
  }
  for (unsigned& count = saving_.breeds; count < wanted.breeds; ++count) {
    const Key key = Key::breed(kFirstOwnBreed + static_cast<int>(count));
    if (!store_.stage(key, storage::pack(catalogue_.own_breeds[count], payload_))) return;
  }
}

// This is the save's moment. These records have room, since they come first.
[[gnu::cold]] void Saver::stage_state(const Progress& wanted) {
  const bool has_chunks = wanted.has_chunks_beyond(saved_);
  if (wanted.player && wanted.player != saved_.player) {
    store_.stage(Key::player(), storage::pack(*wanted.player, payload_));
  }
  if (wanted.preferences != saved_.preferences) {
    store_.stage(Key::preferences(), storage::pack(wanted.preferences, payload_));
  }
  if (state_ != nullptr && has_chunks) {
    store_.stage(Key::game(0), state_->write(payload_));
    const storage::Bytes simulation = state_->write_simulation(payload_);
    if (!simulation.empty() || store_.contains(Key::simulation()).value_or(true)) {
      store_.stage(Key::simulation(), simulation);
    }
  }
  if (state_ != nullptr && wanted.creatures != saved_.creatures) {
    store_.stage(Key::creatures(), state_->write_creatures(payload_));
  }
  if (has_chunks) moment_.begin(chunks_.all());
  saving_ = wanted;
  next_ = {};
  stage_ = Stage::kStaging;
}

bool Saver::step_staging(bool may_be_long) {
  OpenChunk* const chunk = encoder_.chunk();
  if (chunk == nullptr) {
    if (start_next_part()) return true;
    if (may_be_long) commit();
    return may_be_long;
  }
  if (!encoder_.payload()) {
    encoder_.step();
  } else if (may_be_long) {
    const Key key = chunks_.key_of_part(*chunk, encoder_.part());
    const storage::Bytes payload = *encoder_.payload();
    if (!store_.stage(key, payload)) promised_ = store_.promise(key, payload);
    encoder_.finish();
  } else {
    return false;
  }
  return true;
}

bool Saver::start_next_part() {
  const std::span<OpenChunk> chunks = chunks_.all();
  for (auto& [ring, number, part] = next_; ring < kStoredRings; ++ring, number = 0) {
    for (; number < chunks.size(); ++number, part = 0) {
      OpenChunk& chunk = chunks[number];
      for (; chunk.in_save >> part != 0 && chunk.address.ring == ring; ++part) {
        if ((chunk.in_save >> part & 1) == 0) continue;
        encoder_.start(chunk, part++);
        return true;
      }
    }
  }
  return false;
}

// A promised record is made again when the store comes to it.
bool Saver::step_lending() {
  const std::optional<Key> key = store_.owed();
  if (!key) return false;
  if (encoder_.chunk() == nullptr) {
    const bool is_plane = key->kind == storage::Kind::kPlane;
    OpenChunk& chunk = *chunks_.ask_for({is_plane ? 0 : key->level, key->at()});
    unsigned part = kBlocksPart;
    while ((chunk.in_save >> part & 1) == 0 || chunks_.key_of_part(chunk, part) != *key) ++part;
    encoder_.start(chunk, part);
  } else if (!encoder_.payload()) {
    encoder_.step();
  } else {
    store_.lend(*key, *encoder_.payload());
    encoder_.finish();
  }
  return true;
}

void Saver::commit() {
  journal_head_ = store_.journal().log().head();
  if (!store_.commit()) return give_up();
  refused_ = refused_ && stage_ != Stage::kStaging;
  if (!promised_) let_chunks_go(false);
  stage_ = promised_ ? Stage::kLending : Stage::kWriting;
}

void Saver::let_chunks_go(bool failed) {
  moment_.end(chunks_.all(), failed);
  chunks_.unpin_finished();
}

void Saver::give_up() {
  let_chunks_go(true);
  encoder_.finish();
  stage_ = Stage::kIdle;
  requested_.reset();
  refused_ = true;
}

void Saver::watch_store() {
  if (stage_ == Stage::kIdle || stage_ == Stage::kStaging) return;
  if (store_.save_state() == SaveState::kSaving) return;
  if (store_.save_state() == SaveState::kFailed) return give_up();
  if (stage_ == Stage::kLending) let_chunks_go(false);
  if (!saving_.has_players_work_beyond(saved_)) {
    const storage::Position head = store_.journal().log().head();
    bytes_unprompted_ += (head.sequence - journal_head_.sequence) * storage::Position::kSectorRoom +
                         head.offset - journal_head_.offset;
  }
  saved_ = saving_;
  stage_ = Stage::kIdle;
}

SaveState Saver::state() const {
  if (refused_)
    return store_.save_state() == SaveState::kFull ? SaveState::kFull : SaveState::kFailed;
  return busy() || editor_.edits() != saved_.edits ? SaveState::kSaving : SaveState::kSaved;
}

}  // namespace engine
