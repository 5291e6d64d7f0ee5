#include "engine/storage/root_writer.hpp"

#include <algorithm>

#include "engine/storage/journal_scan.hpp"

namespace engine::storage {

RootWriter::RootWriter(Flash& flash, const Layout& old, const Root& root)
    : flash_(flash),
      writer_(flash),
      layout_(root, flash.size()),
      root_(root),
      address_(old.spare_root()) {
  root_.generation = old.root().generation + 1;
  root_.stamp = old.root().stamp;
}

// The magic goes in last, so that an unfinished root is no root rather than a damaged one. The old
// root then loses its own, so that damage to the new one cannot bring back a world that is gone.
bool RootWriter::step() {
  constexpr std::uint32_t kSectorsPerStep = 32;
  if (stage_ <= Stage::kRetire && !writer_.check()) stage_ = Stage::kFailed;
  switch (stage_) {
    case Stage::kStamp: {
      const std::uint32_t end = std::min(searched_ + kSectorsPerStep, layout_.journal_sectors());
      root_.stamp = highest_stamp(flash_, layout_, {searched_, end - searched_}, root_.stamp);
      searched_ = end;
      if (end < layout_.journal_sectors()) return true;
      ++root_.stamp;
      root_ = sealed(root_);
      break;
    }
    case Stage::kErase: flash_.erase(address_, Flash::kSectorBytes); break;
    case Stage::kBody:
      writer_.program(address_ + sizeof root_.magic, bytes_of(root_).subspan(sizeof root_.magic));
      break;
    case Stage::kMagic: writer_.program(address_, root_.magic); break;
    case Stage::kRetire:
      writer_.program(Flash::kSectorBytes - address_, decltype(root_.magic){});
      break;
    case Stage::kWait: break;
    case Stage::kDone:
    case Stage::kFailed: return false;
  }
  stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
  return stage_ != Stage::kDone;
}

}  // namespace engine::storage
