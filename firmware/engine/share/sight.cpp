#include "engine/share/sight.hpp"

#include <algorithm>

#include "engine/render/recipes.hpp"

namespace engine::share {
namespace {

// A place within 127 blocks of a sight's origin, in 1/256 block.
struct Offset {
  static constexpr unsigned kReach = 120;

  std::int16_t x = 0, y = 0, z = 0;

  static Offset of(const Vector<std::int64_t>& place, const Int3& origin) {
    const auto along = [](std::int64_t at, int cell) {
      return static_cast<std::int16_t>((at - cell * kOneBlock) >> 8);
    };
    return {along(place.x, origin.x), along(place.y, origin.y), along(place.z, origin.z)};
  }
  Vector<std::int64_t> from(const Int3& origin) const {
    const auto along = [](int cell, std::int64_t offset) {
      return cell * kOneBlock + offset * 256;
    };
    return {along(origin.x, x), along(origin.y, y), along(origin.z, z)};
  }
  void fields(auto&& visit) { visit(x, y, z); }
};

struct SeenCharacter {
  Character character;
  Offset feet;

  void fields(auto&& visit) {
    auto& [place, number, breed, yaw, nod, motion, crouches, stride, swing, sunk] = character;
    visit(feet, number, breed, yaw, nod, motion, crouches);
  }
  bool valid() const { return character.motion <= Character::Motion::kSwimming; }
};

struct SeenBox {
  static constexpr std::size_t kBytes = 28;
  static constexpr int kSizeBits = kPositionFractionBits - 4, kAxisStep = Box::kOne / INT8_MAX;

  Offset centre;
  std::array<std::uint8_t, 3> half_size{};
  std::array<std::int8_t, 9> axes{};
  std::uint16_t top = 0, side = 0;  // RGB565
  std::uint32_t texture = 0;
  std::uint8_t faded = 0;
  bool glows = false;

  static SeenBox of(const Box& box, const Int3& origin) {
    SeenBox seen{Offset::of(box.centre, origin),
                 {},
                 {},
                 rgb565(box.top),
                 rgb565(box.side),
                 box.texture,
                 box.faded,
                 box.glows};
    for (unsigned n = 0; n < 3; ++n) {
      seen.half_size[n] = std::clamp(box.half_size.*kAxes[n] >> kSizeBits, 1, 255);
      for (unsigned axis = 0; axis < 3; ++axis) {
        seen.axes[3 * axis + n] = static_cast<std::int8_t>(box.axes[axis].*kAxes[n] / kAxisStep);
      }
    }
    return seen;
  }
  Box from(const Int3& origin) const {
    const auto rgb = [](unsigned colour) {
      return (colour >> 11) * 255 / 31 << 16 | (colour >> 5 & 63) * 255 / 63 << 8 |
             (colour & 31) * 255 / 31;
    };
    Box box{.centre = centre.from(origin),
            .half_size = {},
            .top = rgb(top),
            .side = rgb(side),
            .texture = texture,
            .faded = faded,
            .glows = glows};
    for (unsigned n = 0; n < 3; ++n) {
      box.half_size.*kAxes[n] = half_size[n] << kSizeBits;
      for (unsigned axis = 0; axis < 3; ++axis)
        box.axes[axis].*kAxes[n] = axes[3 * axis + n] * kAxisStep;
    }
    return box;
  }
  void fields(auto&& visit) { visit(centre, half_size, axes, top, side, texture, faded, glows); }
  bool valid() const { return faded < 16; }
};

bool is_seen_from(const Int3& origin, const Vector<std::int64_t>& place, unsigned reach) {
  return are_within(Camera{place}.block(), origin, reach);
}

}  // namespace

// What there is no room for is the farther animals, and then boxes. Crumbs are left out.
Bytes describe_sight(Play& play, const Player& guest, SightHeader header, std::span<Box> boxes,
                     Buffer out) {
  constexpr unsigned kNear = 32;
  const Int3 origin = header.origin = guest.walker.feet().cell();
  std::size_t size = fields::pack(header, out).size();
  const auto add = [&](const Character& character) {
    if (header.characters == SightHeader::kMostCharacters) return;
    ++header.characters;
    const SeenCharacter seen{character, Offset::of(character.feet, origin)};
    size += fields::pack(seen, out.subspan(size)).size();
  };
  for (const Player& other : play.players()) {
    const Character character = other.character();
    if (&other != &guest && is_seen_from(origin, character.feet, Offset::kReach)) add(character);
  }
  for (const bool near : {true, false}) {
    play.systems().creatures.for_each_awake([&](const Creature& creature) {
      const Int3& cell = creature.stance.cell;
      if (are_within(cell, origin, kNear) == near &&
          are_within(cell, origin, Creatures::kWakingReach)) {
        add(creature.look);
      }
    });
  }
  fields::pack(header, out);

  const Simulation& simulation = play.simulation();
  for (const Box& box : boxes.first(simulation.entities.list(boxes, simulation.grid.types()))) {
    const auto [x, y, z] = box.half_size;
    if (size + SeenBox::kBytes > out.size()) break;
    if (std::max({x, y, z}) < kTexel || !is_seen_from(origin, box.centre, Offset::kReach)) continue;
    size += fields::pack(SeenBox::of(box, origin), out.subspan(size)).size();
  }
  return out.first(size);
}

void Surroundings::clear() {
  shown_.clear();
  news_.clear();
  debris_.clear();
}

// Those that are known keep their places in the lists.
void Surroundings::take(const SightHeader& header, Bytes rest) {
  std::uint64_t are_seen = 0;
  List<Character, SightHeader::kMostCharacters> newcomers;
  SeenCharacter seen;
  for (unsigned count = 0; count < header.characters && take_from(rest, seen); ++count) {
    Character& character = seen.character;
    character.feet = seen.feet.from(header.origin);
    const auto known = std::ranges::find_if(news_.items(), [&](const Character& other) {
      return other.number == character.number && other.breed == character.breed;
    });
    if (known == news_.items().end()) {
      newcomers.add(character);
    } else {
      *known = character;
      are_seen |= std::uint64_t{1} << (known - news_.items().begin());
    }
  }
  for (unsigned place = news_.size(); place-- > 0;) {
    if ((are_seen >> place & 1) != 0) continue;
    news_.remove(place);
    shown_.remove(place);
  }
  for (const Character& character : newcomers.items()) {
    news_.add(character);
    shown_.add(character);
  }
  debris_.clear();
  for (SeenBox box; !rest.empty() && take_from(rest, box);) debris_.add({box.from(header.origin)});
}

void Surroundings::tick() {
  for (unsigned place = 0; place < shown_.size(); ++place) shown_[place].follow(news_[place]);
}

}  // namespace engine::share
