// All that the game can say of one cell, for the host's probes and for the status line.
#pragma once

#include <cstdint>

#include "engine/content/fluids.hpp"
#include "engine/content/machines.hpp"
#include "engine/render/cell_light.hpp"
#include "engine/world/editor.hpp"

namespace engine {

struct CellReport {
  static constexpr std::uint8_t kFull = 255;

  Int3 at;
  Block block = kAir;      // the type of its custom block, or else of its cube
  std::uint8_t water = 0;  // of kFull
  bool powered = false;
  bool open = false;  // a door, a trapdoor or a gate
  CellLight light = {};

  static CellReport of(Int3 at, const Contents& contents, const BlockTable& types) {
    const auto& custom = contents.custom;
    const bool is_wet = types.kind_of(contents.cube) == Kind::kWater;
    return {at, type_of(custom ? custom->block : contents.cube),
            static_cast<std::uint8_t>(is_wet ? kFull * depth_of(contents.cube) / Liquid::kFull : 0),
            custom && is_powered(*custom, types),
            custom && is_hinged(custom->design) && is_on(*custom)};
  }

  friend bool operator==(const CellReport&, const CellReport&) = default;
  void fields(auto&& visit) {
    visit(at.x, at.y, at.z, block, water, powered, open, light.sky, light.lamps[0], light.lamps[1],
          light.lamps[2]);
  }
};

}  // namespace engine
