// The pictures of the items that are on the screen, each drawn once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/base/arena.hpp"
#include "engine/play/bar.hpp"

namespace game {

class IconCache {
 public:
  // Those of the bar come first, and then those of the palette.
  static constexpr int kPlacesInPalette = 40;
  static constexpr int kPlaces = engine::control::kSlots + kPlacesInPalette;

  // What it takes from the arena. A board that has no native pictures needs only small icons.
  static std::size_t bytes(bool can_be_native);
  IconCache(engine::Arena& arena, bool can_be_native);

  // Forgets the pictures if the types are those of another world.
  void follow(const engine::BlockTable& types);
  bool has(int place, const engine::Item& item, std::uint8_t turn) const {
    return subjects_[place] == Subject{item, turn, true};
  }
  void draw(int place, const engine::Item& item, std::uint8_t turn,
            const engine::BlockTable& types);
  const std::uint16_t* pixels(int place, bool native) const;

 private:
  struct Subject {
    engine::Item item;
    std::uint8_t turn = 0;
    bool drawn = false;

    friend bool operator==(const Subject&, const Subject&) = default;
  };

  std::span<std::uint16_t> halves_, natives_;
  std::array<Subject, kPlaces> subjects_{};
  int own_things_ = 0;  // types and designs, which grow in number for as long as a world lasts
};

}  // namespace game
