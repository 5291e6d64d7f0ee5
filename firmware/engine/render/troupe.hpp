// Poses the characters that are in view, as moving boxes: docs/design/creatures.md.
#pragma once

#include <cstddef>
#include <span>

#include "engine/base/list.hpp"
#include "engine/content/physique.hpp"
#include "engine/content/world_settings.hpp"
#include "engine/render/boxes.hpp"
#include "engine/render/character.hpp"

namespace engine {

class Troupe {
 public:
  static constexpr std::uint16_t kMostCharacters = 100;

  // For another frame, which shows animals within so many blocks.
  void begin(const Camera& camera, const Physique& physique, int view = kGreatestView);
  // Unless it is out of view. The figure must last until list(). `light_at` takes a cell.
  void add(const Character& character, const Figure& figure, auto light_at) {
    if (Actor* const actor = admit(character, figure)) actor->light = light_at(heart_of(*actor));
  }
  std::size_t size() const { return actors_.size(); }
  // Each gets one box at least, if there are so many. The nearest get their joints next, and then
  // their details. Returns how many boxes that makes.
  std::size_t list(std::span<Box> room, bool native = true);

 private:
  struct Actor {
    Character character;
    const Figure* figure;
    Int3 way;  // from the eye to its feet
    int distance;
    CellLight light;
    std::uint8_t set;  // of Figure::Sets; or 0 for a single box
  };
  class Poser;

  Actor* admit(const Character& character, const Figure& figure);
  Int3 heart_of(const Actor& actor) const;

  Camera camera_;
  Basis basis_;
  int grain_ = 0, farthest_ = 0;  // in 1 / kOneBlock
  List<Actor, kMostCharacters> actors_;
};

}  // namespace engine
