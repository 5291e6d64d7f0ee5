// Reads the machines in the grid, and the signals between them. It changes nothing.
#pragma once

#include <array>

#include "engine/content/ports.hpp"
#include "engine/physics/grid.hpp"

namespace engine {

// Wires and doors: a signal spreads from each to those that it is linked with.
constexpr bool conducts(std::uint8_t number) { return is_wire(number) || is_hinged(number); }

// The leaves of a door or a gate are linked within its plane. A trapdoor works alone.
constexpr bool are_linked(const Custom& one, const Custom& other, const Int3& face) {
  if (is_wire(one.design)) return is_wire(other.design);
  if (one.design != design::kDoor && one.design != design::kGate) return false;
  return other.design == one.design && other.turn % 2 == one.turn % 2 &&
         (one.turn % 2 == 0 ? face.z : face.x) == 0;
}

class Circuit {
 public:
  // The custom block at each of kFaces of a cell.
  using Sides = std::array<Custom, kFaces.size()>;

  struct Place {
    Contents own;
    Sides sides;
  };

  explicit Circuit(Grid& grid) : grid_(grid), types_(grid.types()) {}

  // Where there is none, it gives one that is no machine.
  Custom at(const Int3& cell) const;
  Place round(const Int3& cell) const;

  bool is_giving(const Custom& custom, const Int3& face) const {
    return is_on(custom) && has_output(custom, face, types_);
  }
  bool takes(const Custom& custom, const Int3& face) const {
    return has_input(custom, face, types_);
  }
  // For a wire or a door: whether something that it is not linked with holds it on.
  bool has_source(const Custom& conductor, const Sides& sides) const;
  // For any other part: whether a signal reaches one of its inputs.
  bool has_signal(const Int3& cell, const Custom& part) const;

 private:
  bool has_live_switch(const Int3& block) const;

  Grid& grid_;
  const BlockTable& types_;
};

}  // namespace engine
