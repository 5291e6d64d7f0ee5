#include "engine/light/light_map.hpp"

#include <algorithm>

namespace engine::light {

[[gnu::cold]] LightMap::LightMap(Arena& arena, Window& window, int rings, bool is_coloured)
    : arena_(arena),
      window_(window),
      rings_(std::min(rings, kStoredRings)),
      channels_(is_coloured ? kMostChannels : 2),
      entries_(arena.take<Entry>(slots_in(rings))),
      sky_pages_(arena.take<std::uint32_t>(sky_bytes(rings) / 4), bytes_of(false) / 4),
      lamp_pages_({}, bytes_of(true) / 4),
      reserve_(arena.take<std::uint32_t>(reserve_bytes(rings) / 4), bytes_of(false) / 4) {
  std::ranges::fill(entries_, Entry{});
}

[[gnu::cold]] void LightMap::find_room() {
  if (rings_ == 0 || has_spare_rows(true) || window_.pages_to_lend() > 0) return;
  lamp_pages_ = {
      window_.give_up(0, kLampBytesOtherwise).take<std::uint32_t>(kLampBytesOtherwise / 4),
      bytes_of(true) / 4};
}

unsigned LightMap::room_for_more(const Place& place, bool with_lamps) const {
  const std::size_t pages =
      with_lamps ? lamp_pages_.pages_left() + pages_to_borrow() : sky_pages_.pages_left();
  const std::size_t all =
      pages + reserve_.pages_left_of(bytes_of(with_lamps) / 4) +
      (has_spare_rows(with_lamps) ? window_.spare_rows().pages_left(place.z) : 0);
  return all - std::min<std::size_t>(all, kSparePages);
}

std::size_t LightMap::pages_to_borrow() const {
  return std::min(kMostBorrowed - borrowed_, window_.pages_to_lend());
}

Descriptor LightMap::allocate(const Place& place, bool with_lamps, unsigned sky) {
  const std::uint32_t* words = (with_lamps ? lamp_pages_ : sky_pages_).take();
  if (words == nullptr && has_spare_rows(with_lamps))
    words = window_.spare_rows().take(place.z, with_lamps);
  if (words == nullptr && with_lamps && pages_to_borrow() != 0) {
    words = window_.lend_page();
    ++borrowed_;
  }
  if (words == nullptr) words = reserve_.take(bytes_of(with_lamps) / 4);
  if (words == nullptr) return Descriptor::even(sky);
  with_lamps_ += with_lamps ? 1 : 0;
  bytes_in_use_ += bytes_of(with_lamps);
  return Descriptor::of_page(arena_.address_of(words), with_lamps, sky);
}

void LightMap::release(Descriptor descriptor) {
  if (!descriptor.has_page()) return;
  with_lamps_ -= descriptor.has_lamps() ? 1 : 0;
  bytes_in_use_ -= bytes_of(descriptor.has_lamps());
  std::uint32_t* const words = words_of(descriptor);
  PagePool& own = descriptor.has_lamps() ? lamp_pages_ : sky_pages_;
  if (own.holds(words)) return own.give_back(words);
  if (reserve_.holds(words)) return reserve_.give_back(words);
  SpareRows& spare_rows = window_.spare_rows();
  if (spare_rows.holds(words)) return spare_rows.give_back(words, descriptor.has_lamps());
  --borrowed_;
  window_.take_back(words);
}

}  // namespace engine::light
