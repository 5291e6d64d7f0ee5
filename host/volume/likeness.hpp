// How alike block types and designs are, for when a world has no room for another.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/content/designs.hpp"
#include "host/volume/geometry.hpp"

namespace volume {

// A block type, ready to be compared.
struct Appearance {
  engine::BlockType type;
  Real3 top, side;  // in Oklab

  explicit Appearance(const engine::BlockType& of);
  // That of the face which differs more, with something added for other materials and far more for
  // another substance or glow.
  double distance(const Appearance& other) const;
};

// The largest of the changes that it has been told of.
struct ColourChange {
  std::uint32_t from = 0, to = 0;  // 0xRRGGBB
  double distance = -1;            // in Oklab; 0 if only a material has changed

  explicit operator bool() const { return distance >= 0; }
  void note(std::uint32_t old_rgb, std::uint32_t new_rgb);
  void note(const engine::BlockType& old_type, const engine::BlockType& new_type);
  void note(const ColourChange& other);
  // Such as "the largest change is from #102030 to #112030".
  std::string text() const;
};

// Numbered types, which it searches by their lightness.
class Likeness {
 public:
  struct Match {
    std::size_t number;
    double distance;
  };

  std::size_t size() const { return entries_.size(); }
  void add(const Appearance& appearance, std::size_t number);
  // The likest, or else the first found that is `near_enough`. With none that is within `farthest`,
  // the distance is more than that.
  Match nearest(const Appearance& wanted, double near_enough = 0, double farthest = 1e9) const;

 private:
  struct Entry {
    Appearance appearance;
    std::size_t number;
  };
  std::vector<Entry> entries_;  // from dark to light
};

// Keeps `room` of the types, or all if they are fewer, so that the largest change is small. Among
// near ones it keeps the first. Returns for each the place of the one that stands for it. At most
// `room` may be pinned, and those are kept.
std::vector<std::size_t> merge_types(std::span<const engine::BlockType> types, std::size_t room,
                                     const std::function<bool(std::size_t)>& pinned);

struct DesignMatch {
  std::optional<engine::TurnedDesign> design;  // nothing is a plain cube
  int texels_changed;
};
// Among the built-in designs that stop a body, and a world's `own`.
DesignMatch likest_design(const engine::Design& wanted, std::span<const engine::Design> own);

}  // namespace volume
