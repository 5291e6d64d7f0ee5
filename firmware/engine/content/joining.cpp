#include "engine/content/joining.hpp"

#include <algorithm>
#include <bit>

#include "engine/content/ports.hpp"

namespace engine {
namespace {

Custom reshaped(Custom custom, TurnedDesign shape) {
  custom.design = shape.design;
  custom.turn = shape.turn;
  return custom;
}

bool holds_an_arm(const Contents& contents, const BlockTable& types) {
  using namespace design;
  if (!contents.custom) return types.kind_of(contents.cube) == Kind::kSolid;
  const std::uint8_t number = contents.custom->design;
  if (const unsigned own = number - kFirstOwnDesign; own < types.own_designs().size()) {
    return std::ranges::count(types.own_designs()[own].cells, kAir) == 0;
  }
  return is_post(number) || number == kGate || number == kSwingGate || number == kOpenGate ||
         number == kCube || number == kSignalLamp || number == kPiston;
}

// A flight of stairs and its corners, which are all upright or all hanging.
class Flight {
 public:
  Flight(const Custom& stair, const Neighbours& neighbours)
      : straight_(straight_of(stair.design)), neighbours_(neighbours) {}

  // A corner does not say which of its two ways it rose when it was straight.
  TurnedDesign joined(const Custom& stair) const {
    if (stair.design == straight_) return rising(stair.turn);
    const unsigned first = stair.turn, second = (first + 1) % 4;
    const TurnedDesign now{stair.design, stair.turn};
    if (rising(first) == now || rising(second) == now) return now;
    const bool goes_on = ((rises_at(second + 1) | rises_at(second + 3)) >> second & 1) != 0;
    return rising(goes_on ? second : first);
  }

 private:
  static std::uint8_t straight_of(std::uint8_t number) {
    return number < design::kHangingStairs ? design::kStairs : design::kHangingStairs;
  }

  // A bit for each turn towards which the stair on that side rises.
  unsigned rises_at(unsigned side) const {
    const std::optional<Custom>& other = neighbours_.sides[side % 4].custom;
    if (!other || !is_stairs(other->design) || straight_of(other->design) != straight_) return 0;
    return turned_arms(other->design == straight_ ? 0b01 : 0b11, other->turn);
  }

  // As in Minecraft: a stair across the back makes an outer corner, and one across the front an
  // inner one, unless the flight goes straight on at that side.
  TurnedDesign rising(unsigned turn) const {
    for (const bool outer : {true, false}) {
      const unsigned ways = rises_at(outer ? turn : turn + 2) & turned_arms(0b1010, turn);
      if (ways == 0) continue;
      const unsigned across = std::countr_zero(ways);
      if ((rises_at(outer ? across + 2 : across) >> turn & 1) != 0) continue;
      return {static_cast<std::uint8_t>(straight_ +
                                        (outer ? design::kOuterStairs : design::kInnerStairs)),
              static_cast<std::uint8_t>(across == (turn + 1) % 4 ? turn : across)};
    }
    return {straight_, static_cast<std::uint8_t>(turn)};
  }

  std::uint8_t straight_;
  const Neighbours& neighbours_;
};

// Only its look follows its neighbours. An end runs on across its cell, and a lone wire is a cross.
Custom joined_wire(Custom wire, const Neighbours& neighbours, const BlockTable& types) {
  const auto meets = [&types](const Contents& other, const Int3& face) {
    return other.custom && (has_input(*other.custom, opposite(face), types) ||
                            has_output(*other.custom, opposite(face), types));
  };
  unsigned arms = 0;
  for (unsigned side = 0; side < kBacks.size(); ++side) {
    if (meets(neighbours.sides[side], kBacks[side])) arms |= 1U << side;
  }
  if (std::has_single_bit(arms)) arms |= turned_arms(arms, 2);
  wire.design = meets(neighbours.above, {0, 1, 0}) ? design::kRisingWire : design::kWire;
  for (wire.turn = 0; wire.turn < 4; ++wire.turn) {
    for (unsigned pose = 0; pose < kWireArms.size(); ++pose) {
      wire.block = with_pose(wire.block, pose);
      if (arms == 0 || turned_arms(kWireArms[pose], wire.turn) == arms) return wire;
    }
  }
  return wire;
}

// Doors that stand side by side open from the middle.
Custom joined_door(Custom door, const Neighbours& neighbours) {
  const auto is_door = [&](unsigned side) {
    const std::optional<Custom>& other = neighbours.sides[(door.turn + side) % 4].custom;
    return other && other->design == design::kDoor && other->turn == door.turn;
  };
  if (is_door(1) && !is_door(3)) door.block |= kFlipped;
  if (is_door(3) && !is_door(1)) door.block &= ~kFlipped;
  return door;
}

}  // namespace

Custom joined_at(Custom post, unsigned side, const Contents& there, const BlockTable& types) {
  const unsigned others = arms_of({post.design, post.turn}) & ~(1U << side);
  const std::uint8_t bare = post.design - (post.design - design::kFence) % design::kArmSets;
  return reshaped(post, with_arms(bare, others | (holds_an_arm(there, types) ? 1U << side : 0)));
}

Custom joined(Custom custom, const Neighbours& neighbours, const BlockTable& types) {
  if (is_stairs(custom.design)) return reshaped(custom, Flight(custom, neighbours).joined(custom));
  if (is_wire(custom.design)) return joined_wire(custom, neighbours, types);
  if (custom.design == design::kDoor) return joined_door(custom, neighbours);
  for (unsigned side = 0; side < kBacks.size() && is_post(custom.design); ++side) {
    custom = joined_at(custom, side, neighbours.sides[side], types);
  }
  return custom;
}

}  // namespace engine
