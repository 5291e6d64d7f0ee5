#include "engine/light/light_map.hpp"

#include <algorithm>

namespace engine::light {

LightMap::LightMap(Arena& arena, Window& window, int rings, bool is_coloured)
    : arena_(arena),
      window_(window),
      rings_(std::min(rings, kStoredRings)),
      channels_(is_coloured ? kMostChannels : 2),
      entries_(arena.take<Entry>(slots_in(rings))),
      sky_pages_(arena.take<std::uint32_t>(sky_bytes(rings) / 4), bytes_of(false) / 4),
      lamp_pages_(arena.take<std::uint32_t>(lamp_bytes(rings) / 4), bytes_of(true) / 4) {
  std::ranges::fill(entries_, Entry{});
}

bool LightMap::has_room_for_more(bool with_lamps) const {
  return (with_lamps ? lamp_pages_.pages_left() + pages_to_borrow() : sky_pages_.pages_left()) > kSparePages;
}

std::size_t LightMap::pages_to_borrow() const {
  return std::min(kMostBorrowed - borrowed_, window_.pages_to_lend());
}

Descriptor LightMap::allocate(bool with_lamps, unsigned sky) {
  const std::uint32_t* words = (with_lamps ? lamp_pages_ : sky_pages_).take();
  if (words == nullptr) {
    if (!with_lamps || pages_to_borrow() == 0) return Descriptor::even(sky);
    words = window_.lend_page();
    ++borrowed_;
  }
  bytes_in_use_ += bytes_of(with_lamps);
  return Descriptor::of_page(arena_.address_of(words), with_lamps, sky);
}

void LightMap::release(Descriptor descriptor) {
  if (!descriptor.has_page()) return;
  bytes_in_use_ -= bytes_of(descriptor.has_lamps());
  std::uint32_t* const words = words_of(descriptor);
  PagePool& own = descriptor.has_lamps() ? lamp_pages_ : sky_pages_;
  if (own.holds(words)) return own.give_back(words);
  --borrowed_;
  window_.take_back(words);
}

}  // namespace engine::light
