// Before 1.13 a block had four bits of data, whose meaning mostly goes with its shape.
#include <array>

#include "engine/content/designs.hpp"
#include "host/volume/formats/minecraft/poses.hpp"

namespace volume::minecraft {
namespace {

using namespace engine::design;

// Each of these is a property's values, by the low bits of the data.
constexpr std::string_view kSixWays = "down up north south west east north north";
constexpr std::string_view kOnWalls = "north north north south west east north north";
constexpr std::string_view kFromSouth = "south west north east";
constexpr std::string_view kFromEast = "east east west south north east north east";
constexpr std::string_view kRailShapes =
    "north_south east_west ascending_east ascending_west ascending_north ascending_south "
    "south_east south_west north_west north_east";

std::string property(std::string_view key, std::string_view values, unsigned data) {
  const std::vector<std::string_view> words = words_of(values);
  return std::string(key).append("=").append(words[data % words.size()]).append(",");
}

std::string of_switch(unsigned data) {
  return property("facing", "north east west south north north east east", data) +
         property("face", "ceiling wall wall wall wall floor floor ceiling", data);
}

std::string of_design(int design, unsigned id, unsigned data) {
  constexpr unsigned kPlainRail = 66;  // the others use the high bit for power
  const auto flag = [&](unsigned bit, const char* text) {
    return std::string((data & bit) != 0 ? text : "");
  };
  switch (design) {
    case kStairs: return property("facing", "east west south north", data) + flag(4, "half=top");
    case kSlab: return flag(8, "type=top");
    case kDoor:
    case kCurtain:
    case kPanel:
      if ((data & 8) != 0) return "half=upper," + flag(1, "hinge=right");
      return property("facing", "east south west north", data) + flag(4, "open=true");
    case kTrapdoor:
    case kUpperPlate:
      return property("facing", "north south west east", data) + flag(4, "open=true,") +
             flag(8, "half=top");
    case kLayer: return "layers=" + std::to_string(data % 8 + 1);
    case kRail: return property("shape", kRailShapes, id == kPlainRail ? data : data % 8);
    case kVine:
      return flag(1, "south=true,") + flag(2, "west=true,") + flag(4, "north=true,") +
             flag(8, "east=true");
    case kSign: return "rotation=" + std::to_string(data);
    case kGate:
    case kSwingGate: return property("facing", kFromSouth, data) + flag(4, "open=true");
    case kButton: return of_switch(data);
    case kLever: return of_switch(data) + flag(8, "powered=true");
    case kWallTorch: return property("facing", kFromEast, data);
    case kLadder:
    case kPlaque: return property("facing", kOnWalls, data);
    default: return "";
  }
}

std::string of_shape(std::string_view shape, unsigned data) {
  const auto among = [&](std::string_view shapes) {
    return std::ranges::count(words_of(shapes), shape) != 0;
  };
  if (shape == "skull") return "";  // its rotation is with the block's entity
  if (shape == "bed")
    return property("facing", kFromSouth, data) + property("part", "foot head", data / 8);
  if (among("face tile diode anvil pod hook")) return property("facing", kFromSouth, data);
  return property("facing", among("strongbox wall_skull") ? kOnWalls : kSixWays, data);
}

}  // namespace

std::string legacy_properties(const Look& look, unsigned id, unsigned data) {
  constexpr std::array kPillars{17U, 162U, 170U, 202U, 216U};
  constexpr std::array kFurnaces{61U, 62U};
  if (std::ranges::count(kPillars, id) != 0) return property("axis", "y x z y", data / 4);
  if (std::ranges::count(kFurnaces, id) != 0) return property("facing", kOnWalls, data);
  if (look.shape != nullptr) return of_shape(look.shape->name, data);
  return look.design ? of_design(*look.design, id, data) : "";
}

}  // namespace volume::minecraft
