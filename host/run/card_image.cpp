#include "host/run/card_image.hpp"

#include <algorithm>
#include <stdexcept>

namespace host {

using sim::pins::CardBlock;
using sim::pins::SdCard;

CardImage::CardImage(const std::filesystem::path& path, bool keeps)
    : mapping_(world::map_file(path)) {
  if (blocks() == 0 || mapping_.bytes.size() % sizeof(CardBlock) != 0) {
    throw std::runtime_error(path.string() +
                             ": not a card's image, whose size is a multiple of 512 bytes");
  }
  try {
    if (keeps) lock_.emplace(path);
  } catch (const world::WorldInUse&) {
    throw std::runtime_error(path.string() +
                             ": another program has this card's image open for writing");
  }
}

void CardImage::read(std::uint64_t number, CardBlock& block) {
  const auto written = written_.find(number);
  std::copy_n(
      written != written_.end() ? written->second.data() : &mapping_.bytes[number * block.size()],
      block.size(), block.begin());
}

void CardImage::write(std::uint64_t number, const CardBlock& block) {
  if (!lock_) {
    written_[number] = block;
    return;
  }
  lock_->file().write(number * block.size(), block);
  lock_->file().sync();
}

std::shared_ptr<SdCard> card_from(const std::filesystem::path& image, bool keeps) {
  constexpr std::uint64_t kMostBlocksOfStandardCapacity = 4 << 20;
  const auto medium = std::make_shared<CardImage>(image, keeps);
  SdCard::Kind kind;
  if (medium->blocks() <= kMostBlocksOfStandardCapacity)
    kind.generation = SdCard::Generation::kStandardCapacity;
  return std::make_shared<SdCard>(medium, kind);
}

}  // namespace host
