// A chunk's light in the form that the raycaster reads: docs/design/light.md.
#pragma once

#include <cstdint>
#include <span>

#include "engine/light/cell_bits.hpp"
#include "engine/render/cell_light.hpp"

namespace engine::light {

// Channel 0 is the sky's. Lamps have red, green and blue, or on a board with plain light only one.
inline constexpr unsigned kSky = 0, kMostChannels = 4;

// An entry of the light table.
struct Descriptor {
  static constexpr std::uint32_t kPageMask = 0x0FFF'FFF0;
  static constexpr std::uint32_t kHasBounce = 4;  // only in the table, and not in an Entry

  std::uint32_t word = 0;

  static constexpr Descriptor even(unsigned sky) { return {sky << 28}; }
  // The `sky` stands for the whole chunk's at a seam.
  static constexpr Descriptor of_page(std::uint32_t address, bool with_lamps, unsigned sky) {
    return {sky << 28 | (address & kPageMask) | (with_lamps ? 3 : 1)};
  }
  constexpr unsigned sky() const { return word >> 28; }
  constexpr bool has_page() const { return (word & 1) != 0; }
  constexpr bool has_lamps() const { return (word & 2) != 0; }

  friend bool operator==(const Descriptor&, const Descriptor&) = default;
};
inline constexpr Descriptor kDark = Descriptor::even(0),
                            kOpenSky = Descriptor::even(CellLight::kFull);

class Page {
 public:
  // With no `words`, it has `sky` in every cell, even in the opaque ones.
  constexpr Page(std::uint32_t* words, unsigned channels, unsigned sky)
      : words_(words), channels_(channels), sky_(sky) {}

  unsigned channels() const { return channels_; }
  bool is_even() const { return words_ == nullptr; }

  Levels read(unsigned word, unsigned channel) const;
  // Only for one that is not even.
  void put(unsigned index, const CellLight& light) const;
  CellLight at(unsigned index) const;
  // For two pages with only the sky's light: writes all of this one, and tallies where it differs.
  void write_sky(const ChunkLevels& levels, const Page* old, FaceTally& changes,
                 FaceTally& darker) const;
  // One for each of its channels.
  void write(unsigned word, std::span<const Levels> levels) const;

 private:
  std::uint32_t* words_;
  unsigned channels_, sky_;
};

}  // namespace engine::light
