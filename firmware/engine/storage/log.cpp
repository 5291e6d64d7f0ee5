#include "engine/storage/log.hpp"

#include <algorithm>
#include <utility>

namespace engine::storage {

std::uint32_t CheckedWriter::program(std::uint32_t address, Bytes bytes) {
  address_ = address;
  size_ = std::min<std::size_t>(bytes.size(), Flash::kPageBytes - address % Flash::kPageBytes);
  std::copy_n(bytes.begin(), size_, expected_.begin());
  flash_.program(address, bytes.first(size_));
  return size_;
}

bool CheckedWriter::check() {
  if (size_ == 0) return true;
  std::array<std::uint8_t, Flash::kPageBytes> page;
  const Buffer found = Buffer(page).first(std::exchange(size_, 0));
  flash_.read(address_, found);
  return std::equal(found.begin(), found.end(), expected_.begin());
}

std::uint32_t Log::room(std::uint32_t oldest) const {
  const std::uint32_t used = head_.sequence - oldest;
  if (used >= layout_.journal_sectors()) return 0;
  return (layout_.journal_sectors() - used) * Position::kSectorRoom - head_.offset;
}

void Log::read(Position from, Buffer bytes) const {
  while (!bytes.empty()) {
    const std::uint32_t count =
        std::min<std::size_t>(bytes.size(), Position::kSectorRoom - from.offset);
    flash_.read(address_of(from), bytes.first(count));
    bytes = bytes.subspan(count);
    from = from + count;
  }
}

bool Log::has_at_hand(Position from, std::uint32_t bytes) const {
  const std::uint32_t first = std::min(bytes, Position::kSectorRoom - from.offset);
  return flash_.has_at_hand(address_of(from), first) &&
         (first == bytes || flash_.has_at_hand(address_of(from + first), bytes - first));
}

void Log::move_head(std::uint32_t sequence) {
  head_ = {sequence, 0};
  sector_ = Sector::kStale;
}

void Log::begin_record(std::uint32_t bytes) {
  if (head_.record_boundary() != head_) move_head(head_.sequence + 1);
  record_bytes_ = record_left_ = bytes;
}

// A sector is erased even if it looks blank, since an erase that was cut short may look so too.
std::uint32_t Log::append(Bytes bytes, std::uint32_t oldest) {
  if (sector_ == Sector::kStale) {
    flash_.erase(layout_.journal_address(head_.sequence), Flash::kSectorBytes);
    sector_ = Sector::kErased;
    return 0;
  }
  if (sector_ == Sector::kErased) {
    const SectorHeader header{.stamp = layout_.root().stamp,
                              .sequence = head_.sequence,
                              .oldest = oldest,
                              .continued = record_left_ == record_bytes_ ? 0 : record_left_};
    writer_.program(layout_.journal_address(head_.sequence), bytes_of(sealed(header)));
    sector_ = Sector::kBegun;
    return 0;
  }
  const std::uint32_t count = writer_.program(address_of(head_), bytes);
  record_left_ -= count;
  head_ = head_ + count;
  if (head_.offset == 0) sector_ = Sector::kStale;
  return count;
}

std::uint32_t Log::address_of(Position position) const {
  return layout_.journal_address(position.sequence) + sizeof(SectorHeader) + position.offset;
}

}  // namespace engine::storage
