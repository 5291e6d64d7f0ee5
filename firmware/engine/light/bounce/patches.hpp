// The surfaces among which light bounces. A *patch* is the faces in one brick that look one way,
// into one pocket of air, so none reaches through a wall.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/light/bounce/great_lamps.hpp"

namespace engine::light {

using PatchNumber = std::uint16_t;

struct Outline {
  Children fronts, pocket;
};

struct Patch {
  // The patch that goes on from it, by side_of(). Where none does, this one stands in.
  std::array<PatchNumber, 4> links;
  std::array<std::int16_t, 3> at;  // the one of its fronts that speaks for all
  std::uint8_t ring, normal;
  std::array<std::uint8_t, 3> reflectance;
  std::array<std::uint8_t, 3> flood;  // as CellLight::lamp_light()
  std::uint8_t sky;                   // as CellLight::sky_share()
  // Of 128: how much it takes of the sky's light and of any that bounces.
  std::uint8_t takes_sky, takes;
  bool fills_brick;  // it is the largest, in a brick with only one pocket

  Spot front() const { return {ring, {at[0], at[1], at[2]}}; }
};

class Patches {
 public:
  static constexpr unsigned kMost = 9216, kMostChunks = 640;
  // With no great lamp there are only so many as can be worked out in a second.
  static constexpr unsigned kMostForSmallLamps = 1408;
  static constexpr PatchNumber kNone = UINT16_MAX;

  // The patches of one chunk.
  struct Group {
    unsigned slot;
    std::array<PatchNumber, kChildren + 1> firsts;  // by brick, and then the end
  };

  static constexpr std::size_t kSlots = LightMap::slots_in(kStoredRings);
  static_assert(kMost * sizeof(Patch) + kSlots * sizeof(std::uint16_t) <= Window::kLayerBytes &&
                kMost * sizeof(Outline) + kMostChunks * sizeof(Group) <= Window::kLayerBytes);

  Patches(const Surroundings& surroundings, const GreatLamps& lamps)
      : surroundings_(surroundings), lamps_(lamps) {}

  // By day, what has been built takes the sky's light too. It works in two spare layers.
  void start(unsigned most, bool is_day, Arena first, Arena second);
  // A chunk's bricks come in order, between these. Its patches count only once it has ended.
  bool begin_chunk(unsigned slot);
  // False if there is no room for them.
  bool add_brick(const FaceFinder::Faces& faces);
  void end_chunk();
  // Once all have been added.
  void link(PatchNumber number);

  std::span<const Patch> all() const { return patches_.first(count_); }
  const Outline& outline_of(const Patch& patch) const {
    return outlines_[&patch - patches_.data()];
  }
  std::span<const Group> groups() const { return groups_.first(group_count_); }
  bool has_chunk(unsigned slot) const { return group_of(slot) != nullptr; }
  PatchNumber met_by(const Surroundings::Landing& landing) const;

 private:
  const Group* group_of(unsigned slot) const {
    if (slot >= kSlots || group_numbers_[slot] >= group_count_) return nullptr;
    const Group& group = groups_[group_numbers_[slot]];
    return group.slot == slot ? &group : nullptr;
  }
  // The first in the brick that holds this cell that `fits`.
  PatchNumber find(unsigned slot, const Spot& cell, auto fits) const;
  // Whether it matters. Nothing does that only glows.
  std::optional<bool> describe(const Spot& brick, Children fronts, Patch& patch) const;
  bool is_a_step_away(const Patch& lower, const Patch& higher) const;
  void close_bricks_before(unsigned brick);

  const Surroundings& surroundings_;
  const GreatLamps& lamps_;
  std::span<Patch> patches_;
  std::span<Outline> outlines_;
  std::span<Group> groups_;
  std::span<std::uint16_t> group_numbers_;  // by slot; good only if that group agrees
  unsigned most_ = 0;
  unsigned count_ = 0, group_count_ = 0, bricks_ = 0;
  unsigned next_ = 0, next_brick_ = 0;  // in the chunk that has begun
  bool is_day_ = false;
  Children last_whole_room_ = 0;  // of those that are one pocket. Bricks in a wall are all alike
};

}  // namespace engine::light
