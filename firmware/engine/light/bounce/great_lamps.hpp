// Glowing surfaces that are large enough to shine farther than the flood carries light.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/base/list.hpp"
#include "engine/light/bounce/face_finder.hpp"

namespace engine::light {

// Red, green and blue, in proportion to energy. The raycaster's full light is kFullEnergy.
using Energy = std::array<unsigned, 3>;
inline constexpr unsigned kFullEnergy = 4096;

// What a colour of 0xRRGGBB reflects, in 256ths. The screen's levels go by the root of the energy.
constexpr Energy reflectance_of(std::uint32_t rgb) {
  const auto squared = [rgb](int lsb) { return (rgb >> lsb & 255) * (rgb >> lsb & 255) >> 8; };
  return {squared(16), squared(8), squared(0)};
}

class GreatLamps {
 public:
  static constexpr unsigned kPoints = 4;

  // The glowing faces of one chunk that look one way.
  struct Lamp {
    unsigned normal, area;               // in blocks
    unsigned rank;                       // the least is the first to make way
    int reach;                           // in blocks
    unsigned per_reach;                  // 2^24 over its square
    Triple middle;                       // in blocks
    Energy radiance;                     // in 16ths of kFullEnergy
    std::array<Triple, kPoints> points;  // spread over it, and just in front
  };

  // So many glowing cells. The least is 16 blocks of area, and twice that in each coarser ring.
  static constexpr bool may_be_among(unsigned cells, int ring) { return cells << ring >= 16; }

  explicit GreatLamps(const Surroundings& surroundings) : surroundings_(surroundings) {}

  void clear() {
    end_chunk();
    lamps_.clear();
  }
  // For each brick of a chunk that has cells in front of glowing faces, and then once to end it.
  // Returns about how many hundred clocks it took.
  int examine(const FaceFinder::Faces& faces);
  void end_chunk();

  std::span<const Lamp> all() const { return lamps_.items(); }
  // Of 256: how far within some lamp's reach a point is.
  unsigned nearness_of(const Triple& point) const;
  // Whether any lies before a face that has its front at this point.
  bool any_before(const Triple& point, unsigned normal) const {
    return std::ranges::any_of(all(), [&](const Lamp& lamp) {
      const unsigned axis = axis_of(normal);
      return (lamp.middle[axis] - (point[axis] >> kPointBits)) * sign_of(normal) > 0;
    });
  }
  // On a face with its front at this point. The share that is not in shadow is judged by all
  // kPoints rays, or by the `first` alone.
  Energy shine_on(const Triple& point, unsigned normal, unsigned first, unsigned rays) const;

 private:
  static constexpr unsigned kMostLamps = 12;

  struct Draft {
    unsigned faces = 0;
    Energy colour{};
    Triple sum{};                          // of their fronts, in blocks
    List<Triple, kChildren> front_points;  // one from each brick
  };

  Lamp finished(const Draft& draft, unsigned normal) const;

  const Surroundings& surroundings_;
  int ring_ = 0;  // of the drafts
  std::array<Draft, kFaceCount> drafts_;
  List<Lamp, kMostLamps> lamps_;
};

}  // namespace engine::light
