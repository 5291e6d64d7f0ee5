// What a character looks like: boxes of colour, some of which turn about joints.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "engine/base/vector.hpp"

namespace engine {

// It stands on y = 0 round the origin, and faces -z. Lengths are in *grains* of a usual block.
struct Figure {
  static constexpr int kGrainsPerBlock = 128;
  static constexpr int kReach = 8 * kGrainsPerBlock;  // from the origin, along any axis
  static constexpr unsigned kMostSlabs = 32;
  // Stands for the colour of the player who wears it.
  static constexpr std::uint32_t kShirt = 0x100'0000;

  // All turn about a line along x. Two legs that take turns are a kLeg and a kOtherLeg.
  enum class Joint : std::uint8_t { kRigid, kNeck, kTail, kLeg, kOtherLeg };
  // There are two sets of slabs, and those of one set do not overlap.
  enum Sets : std::uint8_t { kFine = 1, kCoarse = 2, kBoth = 3 };

  struct Slab {
    Vector<std::int16_t> low, high;
    std::uint32_t colour = 0;  // 0xRRGGBB
    std::uint8_t sets = kBoth;
    Joint joint = Joint::kRigid;
    std::int16_t pivot_y = 0, pivot_z = 0;

    friend bool operator==(const Slab&, const Slab&) = default;
    void fields(auto&& visit) {
      visit(low.x, low.y, low.z, high.x, high.y, high.z, colour, sets, joint, pivot_y, pivot_z);
    }
    bool valid() const {
      const auto spans = [](int from, int to) {
        return -kReach <= from && from < to && to <= kReach;
      };
      return spans(low.x, high.x) && spans(low.y, high.y) && spans(low.z, high.z) &&
             spans(pivot_y, kReach) && spans(pivot_z, kReach) && colour <= kShirt &&
             sets >= kFine && sets <= kBoth && joint <= Joint::kOtherLeg;
    }
  };

  constexpr std::span<const Slab> slabs() const { return {slots.data(), count}; }
  constexpr const Slab& trunk() const { return slots[0]; }
  constexpr void add(const Slab& slab) {
    slots[count++] = slab;
    height = std::max(height, slab.high.y);
  }

  friend bool operator==(const Figure&, const Figure&) = default;
  void fields(auto&& visit) {
    visit(height, count);
    count = std::min<unsigned>(count, kMostSlabs);
    for (Slab& slab : std::span(slots).first(count)) visit(slab);
  }
  bool valid() const {
    return count > 0 && height > 0 && height <= kReach && (trunk().sets & kCoarse) != 0 &&
           std::ranges::all_of(slabs(), &Slab::valid);
  }

  std::int16_t height = 0;
  std::uint8_t count = 0;
  std::array<Slab, kMostSlabs> slots{};
};

}  // namespace engine
