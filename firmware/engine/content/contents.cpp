#include "engine/content/contents.hpp"

#include <memory>

namespace engine {

[[gnu::hot]] void put_contents(ChunkData& chunk, unsigned index, const Contents& contents) {
  chunk.cells[index] = contents.cube;
  Custom* const end = chunk.custom_slots.data() + chunk.custom_count;
  Custom* const place =
      std::to_address(std::ranges::lower_bound(chunk.customs(), index, {}, &Custom::cell));
  const bool had_custom = place != end && place->cell == index;
  if (had_custom && !contents.custom) {
    std::copy(place + 1, end, place);
    --chunk.custom_count;
  } else if (!had_custom && contents.custom) {
    std::copy_backward(place, end, end + 1);
    ++chunk.custom_count;
  }
  if (!contents.custom) return;
  *place = *contents.custom;
  place->cell = static_cast<std::uint16_t>(index);
}

void copy_chunk(const ChunkData& from, ChunkData& to) {
  to.cells = from.cells;
  to.custom_count = from.custom_count;
  std::ranges::copy(from.customs(), to.custom_slots.begin());
}

}  // namespace engine
