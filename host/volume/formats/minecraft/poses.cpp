#include "host/volume/formats/minecraft/poses.hpp"

#include <array>
#include <bit>
#include <charconv>

#include "engine/content/machines.hpp"

namespace volume::minecraft {
namespace {

using namespace engine::design;

// By turn: -z, +x, +z and -x.
constexpr std::array<std::string_view, 4> kCompass{"north", "east", "south", "west"};

int turn_towards(std::string_view side) {
  return static_cast<int>(std::ranges::find(kCompass, side) - kCompass.begin()) % 4;
}

struct State : Properties {
  bool is(std::string_view key) const { return (*this)[key] == "true"; }
  std::uint8_t number(std::string_view key, std::uint8_t usual) const {
    const std::string_view digits = (*this)[key];
    std::from_chars(digits.data(), digits.data() + digits.size(), usual);
    return usual;
  }
  // A crafter has an `orientation` such as "east_up" or "down_east" instead.
  int facing() const {
    std::string_view side = (*this)["orientation"];
    side = side.ends_with("_up") ? side.substr(0, side.find('_')) : side.substr(side.find('_') + 1);
    return turn_towards(side.empty() ? (*this)["facing"] : side);
  }
  // The turn that brings a design's front round to where it faces. That of a sign is in sixteenths.
  int fronting() const {
    return (*this)["rotation"].empty() ? facing() + 2 : (number("rotation", 0) + 2) / 4;
  }
  // Whether its front is up, if it is not level.
  std::optional<bool> points_up() const {
    for (const char* key : {"facing", "face", "vertical_direction", "orientation"}) {
      const std::string_view way = (*this)[key];
      if (way.starts_with("up") || way == "floor") return true;
      if (way.starts_with("down") || way == "ceiling") return false;
    }
    return std::nullopt;
  }
  // The turn of something that lies along z, if it is not upright.
  std::optional<int> lying() const {
    if ((*this)["axis"] == "x") return 1;
    return (*this)["axis"] == "z" ? std::optional(0) : std::nullopt;
  }
  // A bit for each side that has an arm, a wall or a vine.
  unsigned sides() const {
    unsigned bits = 0;
    for (unsigned side = 0; side < kCompass.size(); ++side) {
      const std::string_view value = (*this)[kCompass[side]];
      bits |= value == "true" || value == "low" || value == "tall" ? 1U << side : 0;
    }
    return bits;
  }
};

// With neither a design nor a drawing, it is a cube.
struct Pose {
  std::optional<int> design{};
  int turn = 0;
  bool loose = false;
  std::optional<Design> drawing{};
  Block state = 0;
};

Pose drawn(const Design& design, int turn = 0) { return {.turn = turn, .drawing = design}; }
Pose drawn(std::string_view shape, int turn = 0) { return drawn(shape_named(shape)->design, turn); }

// For a design that may face any of six ways.
Pose aimed(const Design& design, const State& state) {
  const std::optional<bool> up = state.points_up();
  return drawn(up ? tipped(design, *up) : design, state.fronting());
}

Pose pose_of_stairs(const State& state) {
  const std::string_view shape = state["shape"];
  const int corner = shape.starts_with("inner")   ? kInnerStairs
                     : shape.starts_with("outer") ? kOuterStairs
                                                  : kStairs;
  return {corner + (state["half"] == "top" ? kHangingStairs : kStairs),
          state.facing() + (shape.ends_with("left") ? 3 : 0),
          corner == kStairs && state.is("unjoined")};
}

Pose working(int design, int turn, bool on, bool flipped = false) {
  return {.design = design,
          .turn = turn,
          .state = static_cast<Block>((on ? engine::kOn : 0) | (flipped ? engine::kFlipped : 0))};
}

// A button is never imported pressed.
Pose pose_of_switch(int design, const State& state) {
  Pose pose = working(design, state.fronting(), design == kLever && state.is("powered"));
  if (const std::optional<bool> up = state.points_up()) {
    pose.state = engine::with_pose(pose.state, *up ? engine::kFacingUp : engine::kFacingDown);
  }
  return pose;
}

// Before 1.13 the upper half knew only the hinge, and the lower half all else.
Pose pose_of_door(const State& state) {
  Pose pose = working(kDoor, state.fronting(), state.is("open"), state["hinge"] == "right");
  pose.loose = state.is("unjoined");
  return pose;
}

// A door or a portal that never moves.
Pose pose_of_panel(int design, const State& state) {
  if (const std::optional<int> turn = state.lying()) return {design, *turn + 1};  // a portal
  const bool old = state.is("unjoined"), right = state["hinge"] == "right";
  if (old && state["half"] == "upper") return {design, right ? 2 : 0, true};
  if (!state.is("open")) return {design, state.fronting()};
  return {design, state.facing() + (right && !old ? 1 : 3), old};
}

Pose pose_of_rail(const State& state) {
  constexpr std::array<std::string_view, 4> kCurves{"south_east", "south_west", "north_west",
                                                    "north_east"};
  const std::string_view shape = state["shape"];
  if (const auto* curve = std::ranges::find(kCurves, shape); curve != kCurves.end()) {
    return drawn("rail_curve", static_cast<int>(curve - kCurves.begin()));
  }
  if (!shape.starts_with("ascending_")) return {kRail, shape == "east_west"};
  return drawn("rail_slope", turn_towards(shape.substr(shape.find('_') + 1)));
}

Pose pose_of_vine(const State& state) {
  if (!state["facing"].empty()) return {kVine, state.fronting()};
  if (state.sides() == 0 && (state.is("up") || state.is("down"))) {
    return drawn(tipped(engine::built_in_design(kVine), state.is("down")));
  }
  return {kVine, std::countr_zero(state.sides() | 16)};
}

Pose pose_of_rod(const State& state) {
  const bool level = !state["facing"].empty() && !state.points_up();
  const std::optional<int> turn = level ? state.facing() : state.lying();
  return turn ? drawn(tipped(engine::built_in_design(kRod), false), *turn) : Pose{kRod};
}

Pose pose_of(int design, const State& state) {
  switch (design) {
    case kStairs: return pose_of_stairs(state);
    case kSlab:
      if (state["type"] == "double") return {};
      return {state["type"] == "top" || state["half"] == "top" ? kUpperSlab : kSlab};
    case kFence:
    case kWall:
    case kPane: {
      if (state.is("unjoined")) return {design, 0, true};
      const engine::TurnedDesign armed = engine::with_arms(design, state.sides());
      return {armed.design, armed.turn};
    }
    case kDoor: return pose_of_door(state);
    case kCurtain:
    case kPanel: return pose_of_panel(design, state);
    case kGate: return working(kGate, state.facing(), state.is("open"));
    case kSwingGate: return {state.is("open") ? kOpenGate : design, state.facing()};
    case kTrapdoor:
      return working(kTrapdoor, state.fronting(), state.is("open"), state["half"] == "top");
    case kUpperPlate:  // a trapdoor that never moves
      if (state.is("open")) return {kPanel, state.fronting()};
      return {state["half"] == "top" ? kUpperPlate : kCarpet};
    case kLayer: {
      const int layers = state.number("layers", 1);
      if (layers >= 7) return {};
      return {layers >= 4 ? kSlab : layers == 1 ? kCarpet : kLayer};
    }
    case kRail: return pose_of_rail(state);
    case kVine: return pose_of_vine(state);
    case kRod: return pose_of_rod(state);
    case kLantern: return state.is("hanging") ? drawn("hanging_lantern") : Pose{kLantern};
    case kTorch:  // which before 1.13 was also the one on a wall
      if (state["facing"].empty() || state.points_up()) return {kTorch};
      return {kWallTorch, state.fronting()};
    case kButton:
    case kLever: return pose_of_switch(design, state);
    case kLadder:
    case kPlaque:
    case kSign:
    case kWallTorch: return {design, state.fronting()};
    default: return {design, state["facing"].empty() ? 0 : state.fronting()};
  }
}

Pose pose_of(const Shape& shape, const State& state) {
  const std::string_view thickness = state["thickness"];
  if (shape.name == "spike" && !thickness.empty() && !thickness.starts_with("tip")) return {kRod};
  if (shape.name == "hopper" && state.points_up()) return drawn("hopper_down");
  if (shape.name == "bed" && state["part"] == "head") return drawn("bed_head", state.fronting());
  // Minecraft counts a skull's rotation from the north, and a sign's from the south.
  const bool from_north = shape.name == "skull" && !state["rotation"].empty();
  return from_north ? drawn(shape.design, state.fronting() + 2) : aimed(shape.design, state);
}

// A block type has the top's colour only on top, so a cube on its side needs two types and a
// design.
Cell lying_cube(const Look& look, int turn, Legend& legend) {
  using engine::Material;
  const BlockType upright = look.type(legend);
  const std::uint32_t darker = upright.top - (upright.top >> 3 & 0x1F1F1F);
  const Block end = legend.add_type(
      dyed(upright, upright.top != upright.side ? upright.top : darker), look.name + " end");
  BlockType body = dyed(upright, upright.side);
  // The grain of sand is level, and that of bark upright.
  if (body.mix[0].material == Material::kBark)
    body.mix = {{{Material::kSand, 1}, {Material::kBark, 1}}};
  return look.cell(legend.add_type(body, look.name), legend.fit_design(with_ends(end)), turn);
}

}  // namespace

std::string_view Properties::operator[](std::string_view key) const {
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find(','));
    if (pair.starts_with(key) && pair.substr(key.size()).starts_with('=')) {
      return pair.substr(key.size() + 1);
    }
    rest.remove_prefix(std::min(pair.size() + 1, rest.size()));
  }
  return {};
}

Cell posed(Look look, const Properties& properties, Legend& legend) {
  if (look.base == kAir) return {};
  const State state{properties};
  look.submerged = look.submerged || state.is("waterlogged");
  if (const std::optional<int> turn = state.lying(); turn && look.is_cube()) {
    return lying_cube(look, *turn, legend);
  }
  const Pose pose = look.shape != nullptr ? pose_of(*look.shape, state)
                    : look.design         ? pose_of(*look.design, state)
                                          : Pose{};
  std::optional<engine::TurnedDesign> design;
  if (pose.design) design = {static_cast<std::uint8_t>(*pose.design)};
  if (pose.drawing) design = legend.fit_design(*pose.drawing);
  Cell cell = look.cell(look.block(legend) | pose.state, design, pose.turn);
  cell.custom.loose = pose.loose;
  return cell;
}

}  // namespace volume::minecraft
