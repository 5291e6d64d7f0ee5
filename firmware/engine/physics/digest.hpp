// A hash of the game's state, in which places count from an origin. So the same game played
// elsewhere in the world has the same hash.
#pragma once

#include <cstdint>

#include "engine/content/contents.hpp"
#include "engine/physics/fixed.hpp"

namespace engine {

class Digest {
 public:
  explicit Digest(const Int3& origin = {}) : origin_(origin) {}
  std::uint32_t value() const { return scramble(value_); }

  void add(auto... numbers) { (mix(static_cast<std::uint32_t>(numbers)), ...); }
  void add(const Int3& v) { add(v.x, v.y, v.z); }
  void add(const Contents& contents) {
    add(contents.cube);
    if (const auto& custom = contents.custom) {
      add(custom->design, custom->turn,
          static_cast<std::uint32_t>(custom->coat) << 16 | custom->block);
    }
  }
  void add(const Position& position) {
    add_cell(position.cell());
    add(position.local & (kUnit - 1));
  }
  void add_cell(const Int3& cell) {
    for (const Axis axis : kAxes) mix(static_cast<std::uint32_t>(cell.*axis) - origin_.*axis);
  }

 private:
  void mix(std::uint32_t number) { value_ = (value_ ^ value_ >> 15 ^ number) * kHashStrideX + 1; }

  Int3 origin_;
  std::uint32_t value_ = 0;
};

}  // namespace engine
