// All that moves round a guest, and the time of day. The owner tells of it again and again, outside
// the channel, so a datagram that is lost holds nothing up.
#pragma once

#include <cstdint>
#include <span>

#include "engine/play/play.hpp"
#include "engine/share/connection.hpp"

namespace engine::share {

// It is followed by so many characters, and then by boxes to the end of the datagram.
struct SightHeader {
  static constexpr std::uint16_t kMostCharacters = 44, kMostBoxes = 36;

  std::uint8_t epoch = 0;
  std::uint8_t number = 0;  // so that an older one is told from a newer
  std::uint16_t minute = 0;
  Int3 origin{};  // the cell that places count from
  std::uint8_t characters = 0;

  void fields(auto&& visit) {
    visit(epoch, number, minute, origin.x, origin.y, origin.z, characters);
  }
  bool valid() const { return characters <= kMostCharacters && minute < kMinutesPerDay; }
};

// The owner's half. `boxes` is scratch. Returns the part of `out` that it filled.
Bytes describe_sight(Play& play, const Player& guest, SightHeader header, std::span<Box> boxes,
                     Buffer out);

// The guest's half.
class Surroundings {
 public:
  explicit Surroundings(Entities& entities) : debris_(entities) {}

  void clear();
  // `rest` is what follows the header.
  void take(const SightHeader& header, Bytes rest);
  // Each character moves smoothly towards where it was last seen.
  void tick();
  std::span<const Character> characters() const { return shown_.items(); }

 private:
  struct Debris {
    Box seen;

    Box box(const BlockTable& /*types*/) const { return seen; }
  };

  List<Character, SightHeader::kMostCharacters> shown_, news_;  // in the same order
  Entities::Column<Debris, SightHeader::kMostBoxes> debris_;
};

}  // namespace engine::share
