#include "engine/light/flood.hpp"

#include <algorithm>
#include <utility>

namespace engine::light {
namespace {

// Calls `visit` with each level above 0 that some of the cells have, and with those cells.
[[gnu::always_inline]] inline void for_each_level(const Levels& levels, std::uint32_t cells,
                                                  auto visit) {
  for (cells &= any_of(levels); cells != 0;) {
    const std::uint32_t first = cells & -cells;
    std::uint32_t alike = cells;
#pragma GCC unroll 4
    for (const std::uint32_t bit : levels) alike &= (bit & first) != 0 ? bit : ~bit;
    visit(level_of(levels, first), alike);
    cells ^= alike;
  }
}

}  // namespace

void Flood::reset(const Passages& passages, ChunkLevels& levels, unsigned fall, bool drops) {
  passages_ = &passages;
  levels_ = &levels;
  fall_ = fall;
  drops_ = drops;
  next_level_ = CellLight::kFull;
  // Work that was dropped may have left some.
  for (unsigned level = 1; level <= CellLight::kFull; ++level) {
    if (std::exchange(layers_[level], 0) != 0) offers_[level] = {};
  }
}

void Flood::start(const Passages& passages, ChunkLevels& levels, unsigned fall, bool drops) {
  reset(passages, levels, fall, drops);
  unlit_ = passages.passable;
}

[[gnu::always_inline]] inline void Flood::offer(unsigned level, unsigned word,
                                                std::uint32_t cells) {
  cells &= unlit_[word];
  if (cells == 0) return;
  offers_[level][word] |= cells;
  layers_[level] |= 1U << word / kWordsInALayer;
}

// Most cells get the full sky, so here it is the few others that look round for it.
[[gnu::section(".text.light")]] void Flood::start_under(
    const std::array<std::uint32_t, kWordsInALayer>& above, const Passages& passages,
    ChunkLevels& levels, unsigned fall) {
  reset(passages, levels, fall, true);
  std::array<std::uint32_t, kWordsInALayer> lit = above;
  for (unsigned word = kWords; word-- > 0;) {
    const std::uint32_t cells = lit[word % kWordsInALayer] &=
        passages.passable[word] & ~passages.dims[word];
    levels[word] = {cells, cells, cells, cells};
    unlit_[word] = passages.passable[word] ^ cells;
  }
  const auto full = [&](unsigned word) { return passages.passable[word] ^ unlit_[word]; };
  for (unsigned word = 0; word < kWords; ++word) {
    if (unlit_[word] == 0) continue;
    const std::uint32_t own = full(word);
    std::uint32_t near = (own >> 1 & ~kBorders[kEast].cells) | (own << 1 & ~kBorders[kWest].cells) |
                         std::rotl(own, 16);
    if (word % kWordsInALayer != 0) near |= full(word - 1) >> 16;
    if (word % kWordsInALayer != kWordsInALayer - 1) near |= full(word + 1) << 16;
    if (word < kWords - kWordsInALayer) near |= full(word + kWordsInALayer);
    offer(CellLight::kFull - fall, word, near);
  }
}

// An opaque cell keeps its own level, whatever is beside it. A clear one may get a higher.
void Flood::kindle(unsigned word) {
  Levels& levels = (*levels_)[word];
  const std::uint32_t passable = passages_->passable[word];
  for_each_level(levels, ~0U, [&](unsigned level, std::uint32_t cells) {
    offer(level, word, cells);
    if (level > fall_) spread(level - fall_, word, cells & ~passable);
  });
  for (std::uint32_t& bit : levels) bit &= ~passable;
}

[[gnu::section(".text.light")]] void Flood::pour(unsigned word, std::uint32_t cells,
                                                 const Levels& levels, unsigned loss) {
  for_each_level(levels, cells, [&](unsigned level, std::uint32_t alike) {
    if (level > loss) offer(level - loss, word, alike);
  });
}

[[gnu::section(".text.light")]] void Flood::spread(unsigned level, unsigned word,
                                                   std::uint32_t cells) {
  const auto to_neighbours = [&](auto leaving, auto entering) {
    const std::uint32_t north = leaving(kNorth), south = leaving(kSouth);
    offer(level, word,
          entering(kEast, word, leaving(kWest) >> 1 & ~kBorders[kEast].cells) |
              entering(kWest, word, leaving(kEast) << 1 & ~kBorders[kWest].cells) |
              entering(kSouth, word, north >> 16) | entering(kNorth, word, south << 16));
    const auto into = [&](Face face, unsigned other, std::uint32_t moved) {
      offer(level, other, entering(face, other, moved));
    };
    if (word % kWordsInALayer != 0) into(kSouth, word - 1, north << 16);
    if (word % kWordsInALayer != kWordsInALayer - 1) into(kNorth, word + 1, south >> 16);
    if (word >= kWordsInALayer) into(kTop, word - kWordsInALayer, leaving(kBottom));
    if (word < kWords - kWordsInALayer) into(kBottom, word + kWordsInALayer, leaving(kTop));
  };
  if (!passages_->has_seals) {
    return to_neighbours([cells](Face) { return cells; },
                         [](Face, unsigned, std::uint32_t moved) { return moved; });
  }
  to_neighbours([&](Face face) { return passages_->ways_out(face, word, cells); },
                [&](Face face, unsigned other, std::uint32_t moved) {
                  return passages_->ways_in(face, other, moved);
                });
}

// Gives the level to the cells that have been offered it and have no higher one, from the top down.
// Those stay among its offers. Returns how many words have any.
[[gnu::section(".text.light")]] unsigned Flood::claim(unsigned level) {
  const Passages& passages = *passages_;
  unsigned words = 0;
  for (unsigned layer = kChunkSide; layer-- > 0;) {
    if ((layers_[level] >> layer & 1) == 0) continue;
    for (unsigned word = layer * kWordsInALayer; word < (layer + 1) * kWordsInALayer; ++word) {
      std::uint32_t& offered = offers_[level][word];
      if (offered == 0) continue;
      const std::uint32_t cells = offered &= unlit_[word];
      if (cells == 0) continue;
      ++words;
      unlit_[word] ^= cells;
      Levels& levels = (*levels_)[word];
#pragma GCC unroll 4
      for (unsigned bit = 0; bit < levels.size(); ++bit) {
        if ((level >> bit & 1) != 0) levels[bit] |= cells;
      }
      if (!drops_ || layer == 0) continue;
      const unsigned below = word - kWordsInALayer;
      const std::uint32_t falling = passages.ways_out(kBottom, word, cells) & ~passages.dims[below];
      offer(level, below, passages.ways_in(kTop, below, falling));
    }
  }
  return words;
}

[[gnu::section(".text.light")]] unsigned Flood::step() {
  while (next_level_ > 0 && layers_[next_level_] == 0) --next_level_;
  if (is_done()) return 0;
  const unsigned level = next_level_--, words = claim(level);
  std::uint32_t* offered = offers_[level].data();
  for (unsigned layers = std::exchange(layers_[level], 0), first = 0; layers != 0;
       layers >>= 1, first += kWordsInALayer) {
    if ((layers & 1) == 0) continue;
    for (unsigned word = first; word < first + kWordsInALayer; ++word) {
      if (offered[word] == 0) continue;
      const std::uint32_t cells = std::exchange(offered[word], 0);
      if (level > fall_) spread(level - fall_, word, cells);
    }
  }
  return words;
}

}  // namespace engine::light
