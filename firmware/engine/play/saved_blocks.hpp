// The blocks that the game's saved state holds, for a program that reads them without playing.
#pragma once

#include <array>
#include <cstdint>

#include "engine/physics/walker.hpp"
#include "engine/play/bar.hpp"
#include "engine/systems/falling/rubble.hpp"

namespace engine {

// The first part of the payload of Key::game(0).
struct SavedBlocks {
  static constexpr std::uint32_t kMagic = 0x3147'5856;  // "VXG1"

  std::uint32_t magic = 0;
  Gait gait{};
  Bar bar;
  std::array<std::int32_t, 7> last_portal{};
  List<Body, Rubble::kMostBodies> bodies;

  void fields(auto&& visit) {
    visit(magic, gait, bar, last_portal);
    bodies.fields(visit, [&](Body& body) { body.fields(visit); });
  }
  bool valid() const { return magic == kMagic; }
};

}  // namespace engine
