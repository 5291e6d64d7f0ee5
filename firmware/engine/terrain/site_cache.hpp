// Remembers the landscape at some points. Each column's lattice overlaps its neighbours', and
// nearly half of its points would else be worked out again.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "engine/terrain/landscape.hpp"

namespace engine {

class SiteCache {
 public:
  struct Entry {
    int x, z;
    int height : 22, warmth : 10;
    int forest : 14, climate : 10;
    unsigned era : 8;
  };
  static constexpr std::size_t kEntries = 1 << 15;

  // There must be kEntries, if it is to be used.
  explicit SiteCache(std::span<Entry> entries) : entries_(entries) {}

  bool has_room() const { return !entries_.empty(); }

  // Before it is used, and for each new landscape.
  void forget() {
    if (++era_ <= kLastEra) return;
    for (Entry& entry : entries_) entry.era = 0;
    era_ = 1;
  }

  Site at(const Landscape& landscape, int x, int z) {
    const std::uint32_t mixed =
        static_cast<std::uint32_t>(x) * kHashStrideX + static_cast<std::uint32_t>(z) * kHashStrideZ;
    Entry& entry = entries_[mixed >> (32 - std::countr_zero(kEntries))];
    if (entry.x == x && entry.z == z && entry.era == era_) {
      return {entry.height, entry.forest, entry.warmth, entry.climate};
    }
    const Site site = landscape.at(x, z);
    entry = {x, z, site.height, site.warmth, site.forest, site.climate, era_};
    return site;
  }

 private:
  static constexpr unsigned kLastEra = 255;

  std::span<Entry> entries_;
  unsigned era_ = kLastEra;  // that of the entries that count
};

}  // namespace engine
