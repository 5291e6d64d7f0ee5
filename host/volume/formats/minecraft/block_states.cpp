#include "host/volume/formats/minecraft/block_states.hpp"

#include <array>
#include <charconv>

#include "engine/designs.hpp"

namespace volume::minecraft {
namespace {

using namespace engine::design;

// By turn: -z, +x, +z and -x.
constexpr std::array<std::string_view, 4> kCompass{"north", "east", "south", "west"};

// A list such as "facing=east,half=top".
struct Properties {
  std::string_view text;

  std::string_view operator[](std::string_view key) const {
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view pair = rest.substr(0, rest.find(','));
      if (pair.starts_with(key) && pair.substr(key.size()).starts_with('=')) {
        return pair.substr(key.size() + 1);
      }
      rest.remove_prefix(std::min(pair.size() + 1, rest.size()));
    }
    return {};
  }
  std::uint8_t number(std::string_view key) const {
    const std::string_view digits = (*this)[key];
    std::uint8_t value = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
  }
  int facing() const {
    return (std::ranges::find(kCompass, (*this)["facing"]) - kCompass.begin()) % 4;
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

struct Pose {
  std::optional<int> design;  // a cube has none
  int turn = 0;
  bool loose = false;
};

Pose pose_of_stairs(const Properties& state) {
  const std::string_view shape = state["shape"];
  const int corner = shape.starts_with("inner")   ? kInnerStairs
                     : shape.starts_with("outer") ? kOuterStairs
                                                  : kStairs;
  return {corner + (state["half"] == "top" ? kHangingStairs : kStairs),
          state.facing() + (shape.ends_with("left") ? 3 : 0), shape.empty()};
}

Pose pose_of(int design, const Properties& state) {
  const int behind = state.facing() + 2;  // what hangs on a wall faces away from it
  const bool open = state["open"] == "true";
  switch (design) {
    case kStairs: return pose_of_stairs(state);
    case kSlab:
      if (state["type"] == "double") return {};
      return {state["type"] == "top" ? kUpperSlab : kSlab};
    case kFence:
    case kWall:
    case kPane: {
      if (state["north"].empty()) return {design, 0, true};
      const engine::TurnedDesign armed = engine::with_arms(design, state.sides());
      return {armed.design, armed.turn};
    }
    case kPanel:  // a door, whose upper half used not to say how it stands
      if (open) return {kPanel, state.facing() + (state["hinge"] == "right" ? 1 : 3)};
      return {kPanel, behind, state["facing"].empty() && state["half"] == "upper"};
    case kUpperPlate:  // a trapdoor
      if (open) return {kPanel, behind};
      return {state["half"] == "top" ? kUpperPlate : kCarpet};
    case kLayer: {
      const int layers = state.number("layers");
      if (layers >= 7) return {};
      return {layers >= 4 ? kSlab : layers == 1 ? kCarpet : kLayer};
    }
    case kRail:
      return {kRail, state["shape"].ends_with("east") || state["shape"].ends_with("west")};
    case kVine: return {kVine, std::countr_zero(state.sides() | 16)};
    case kSign: return {kSign, (state.number("rotation") + 2) / 4};
    case kButton:
      if (state["face"] == "floor") return {kPebble};
      [[fallthrough]];
    default: return {design, state["facing"].empty() ? 0 : behind};
  }
}

// What the four bits of data said before 1.13.
std::string legacy_properties(int design, unsigned data) {
  const auto facing = [&](std::string_view turns, unsigned value) {
    return fmt::format("facing={}", kCompass.at(turns[value % turns.size()] - '0'));
  };
  const auto flag = [&](unsigned bit, const char* property) {
    return (data & bit) != 0 ? property : "";
  };
  switch (design) {
    case kStairs: return facing("1320", data) + flag(4, ",half=top");
    case kSlab: return flag(8, "type=top");
    case kPanel:
      return (data & 8) != 0 ? "half=upper" : facing("1230", data) + flag(4, ",open=true");
    case kUpperPlate: return facing("0231", data) + flag(4, ",open=true") + flag(8, ",half=top");
    case kLayer: return fmt::format("layers={}", data % 8 + 1);
    case kRail: return data % 8 >= 1 && data % 8 <= 3 ? "shape=east_west" : "";
    case kVine:
      return std::string(flag(1, "south=true,")) + flag(2, "west=true,") + flag(4, "north=true,") +
             flag(8, "east=true");
    case kSign: return fmt::format("rotation={}", data);
    case kGate: return facing("2301", data);
    case kButton:
    case kWallTorch: return facing("01320000", data);
    case kLadder:
    case kPlaque: return facing("00023100", data);
    default: return "";
  }
}

Cell cell_of(Look look, const Properties& state, Legend& legend) {
  const Pose pose = look.design ? pose_of(*look.design, state) : Pose{};
  look.design = pose.design;
  look.submerged = look.submerged || state["waterlogged"] == "true";
  Cell cell = look.cell(legend, pose.turn);
  cell.custom.loose = pose.loose && cell.custom.present;
  return cell;
}

}  // namespace

Cell BlockStates::of_text(std::string_view state) {
  if (state.starts_with("minecraft:")) state.remove_prefix(state.find(':') + 1);
  const std::string_view name = state.substr(0, state.find('['));
  std::string_view properties = state.substr(std::min(name.size() + 1, state.size()));
  if (properties.ends_with(']')) properties.remove_suffix(1);
  return cell_of(table_.look_of(name), {properties}, job_.legend);
}

Cell BlockStates::of_entry(const Tag& entry) {
  if (entry.type() == Tag::kString) return of_text(entry.text());
  // In a list of mixed types, a string is wrapped in a compound with one nameless member.
  if (const Tag wrapped = entry[""]) return of_text(wrapped.text());
  const bool lower_case = !entry["Name"] && entry["id"];
  std::string state(entry[lower_case ? "id" : "Name"].text());
  state += '[';
  const Tag properties = entry["Properties"] ? entry["Properties"] : entry["properties"];
  properties.for_each_member([&](const Tag& property) {
    if (property.type() != Tag::kString) return;
    state.append(property.name()).append("=").append(property.text()).append(",");
  });
  return of_text(state);
}

std::vector<Cell> BlockStates::of_palette(const Tag& palette) {
  std::vector<Cell> cells;
  std::string bytes;
  palette.for_each_item([&](const Tag& entry) {
    if (cells.size() == limit::kPalette) refuse("a palette has over {} entries", limit::kPalette);
    bytes = as_text(entry.payload());
    auto known = entries_.find(bytes);
    if (known == entries_.end()) known = entries_.emplace(bytes, of_entry(entry)).first;
    cells.push_back(known->second);
  });
  return cells;
}

Cell BlockStates::legacy(unsigned id, unsigned data) {
  const Look look = table_.look_of(table_.legacy_name(id, data));
  return cell_of(look, {look.design ? legacy_properties(*look.design, data) : ""}, job_.legend);
}

}  // namespace volume::minecraft
