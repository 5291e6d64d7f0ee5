#include "engine/storage/format.hpp"

namespace engine::storage {

Condition FileHeader::condition() const {
  if (magic != kMagic) return Condition::kNoWorld;
  if (!is_sealed(*this) || version == 0) return Condition::kDamaged;
  if (version > kFormatVersion) return Condition::kNewer;
  const bool in_order = sizeof *this <= index_start && index_start <= index_end &&
                        index_end <= length && (index_end - index_start) % sizeof(IndexPage) == 0;
  return in_order ? Condition::kSound : Condition::kDamaged;
}

}  // namespace engine::storage
