#include "game/worlds/shelf.hpp"

#include <algorithm>

namespace game {

using engine::storage::Condition;

bool Shelf::is_lost() const {
  return place_ == Place::kCard ? card_file_.has_failed()
                                : place_ == Place::kHost && lent_file_.has_failed();
}

std::string_view Shelf::notice(const engine::World& world) const {
  if (place_ == Place::kFlash || world.catalogue().too_new) return world.notice();
  if (world.store().full())
    return "No room for new edits. Open this world on the PC afresh, which makes more";
  return world.store().met_damage() && !is_lost() ? "Part of this world's file is damaged" : "";
}

void Shelf::use(Place place) {
  place_ == Place::kFlash ? chip_.wait() : file_flash_.rest();
  place_ = place;
  in_use_ = place == Place::kFlash ? static_cast<Flash*>(&chip_) : &file_flash_;
}

// Starting a card afresh would hide from its open file that it is another one.
bool Shelf::reach_card() {
  if (place_ != Place::kCard) return card_.start();
  file_flash_.rest();
  engine::storage::Disk::Block block;
  return card_file_.read(0, block);
}

Shelf::Listing Shelf::list_card(unsigned first, std::span<engine::card::File> files) {
  if (!reach_card()) return {Trouble::kNoCard};
  engine::card::Volume volume(card_);
  engine::card::Folder folder(volume);
  unsigned count = 0;
  for (; const std::optional<engine::card::File> file = folder.next_world(); ++count) {
    if (count - first < files.size()) files[count - first] = *file;
  }
  return {volume.blocks.trouble(), count};
}

void Shelf::open_flash(engine::World& world) {
  use(Place::kFlash);
  world.open();
}

Shelf::Trouble Shelf::open_card(engine::World& world, const engine::card::File& listed) {
  use(Place::kFlash);
  const Trouble trouble = try_card(world, listed);
  if (trouble != Trouble::kNone) open_flash(world);
  return trouble;
}

// The card may have been changed since it was listed, so the file is looked for again.
Shelf::Trouble Shelf::try_card(engine::World& world, const engine::card::File& listed) {
  if (!card_.start()) return Trouble::kNoCard;
  engine::card::Volume volume(card_);
  engine::card::Folder folder(volume);
  std::optional<engine::card::File> file = folder.next_world();
  while (file && (file->name() != listed.name() || file->first_cluster != listed.first_cluster)) {
    file = folder.next_world();
  }
  if (!file) return volume.blocks.is_well() ? Trouble::kNoCard : volume.blocks.trouble();
  const engine::storage::FileHeader header = card_file_.prepare(volume, *file);
  if (!volume.blocks.is_well()) return volume.blocks.trouble();

  const Condition tail = file_flash_.open(card_file_, header, false);
  use(Place::kCard);
  if (tail == Condition::kNewer) return Trouble::kNewerWorld;
  const bool is_open = tail == Condition::kSound && world.open(file_flash_);
  if (card_file_.has_failed()) return Trouble::kNoCard;
  card_file_.note_claim(file_flash_);
  return is_open ? Trouble::kNone : Trouble::kDamagedWorld;
}

bool Shelf::open_loan(engine::World& world, std::uint32_t loan) {
  use(Place::kFlash);
  lent_file_.borrow(loan);
  engine::storage::FileHeader header;
  engine::storage::Disk::Block block;
  if (lent_file_.read(0, block)) {
    std::copy_n(block.begin(), sizeof header, buffer_of(header).begin());
    if (header.condition() == Condition::kSound &&
        header.length <= engine::storage::kLongestFileWithTail) {
      file_flash_.open(lent_file_, header, true);
      use(Place::kHost);
      if (world.open(file_flash_)) return true;
    }
  }
  open_flash(world);
  return false;
}

}  // namespace game
