#include "game/worlds/card_file.hpp"

#include "game/line.hpp"
#include "game/worlds/absence.hpp"

namespace game {

PatientCard::State PatientCard::poll() {
  stay_alive();
  return card_.poll();
}

engine::storage::FileHeader CardFile::prepare(engine::card::Volume& volume,
                                              const engine::card::File& file) {
  claimed_ = nullptr;
  has_failed_ = false;
  file_ = file;
  return prepare_world(volume, file_, map_);
}

void CardFile::begin_read(std::uint32_t number, Block& block) {
  number_ = number;
  to_ = &block;
  from_ = nullptr;
  begin();
}

void CardFile::begin_write(std::uint32_t number, const Block& block) {
  number_ = number;
  from_ = &block;
  begin();
}

void CardFile::begin() {
  has_failed_ = has_failed_ || number_ >= map_.blocks();
  if (has_failed_) return;
  const std::uint32_t on_card = map_.on_card(number_);
  from_ != nullptr ? card_.begin_write(on_card, *from_) : card_.begin_read(on_card, *to_);
}

CardFile::State CardFile::poll() {
  if (has_failed_) return State::kFailed;
  const State state = card_.poll();
  if (state != State::kFailed) return state;
  has_failed_ = claimed_ == nullptr || !await_return();
  begin();
  return State::kBusy;
}

bool CardFile::await_return() {
  constexpr std::uint32_t kMicrosecondsBetweenLooks = 500'000;
  Absence absence(
      controllers_,
      (Line() << "Put the card back, with " << file_.name() << " as it was left.").text());
  for (timer::Stopwatch waited; !absence.is_given_up();) {
    if (!waited.has_passed(kMicrosecondsBetweenLooks)) continue;
    if (is_back()) return true;
    waited.restart();
  }
  return false;
}

// A PC may have moved the file meanwhile. One that has played it has taken its tail away.
bool CardFile::is_back() {
  if (!card_.start()) return false;
  engine::card::Volume volume(card_);
  engine::card::Folder folder(volume);
  while (const std::optional<engine::card::File> file = folder.next_world()) {
    if (file->name() != file_.name() || file->size != file_.size) continue;
    map_.read(volume, *file);
    if (volume.blocks.is_well() && claimed_->is_claimed_by(volume.blocks.load(
                                       map_.on_card(claimed_->first_block_of_tail())))) {
      return true;
    }
  }
  return false;
}

}  // namespace game
