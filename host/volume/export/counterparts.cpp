#include "host/volume/export/counterparts.hpp"

#include <fmt/core.h>

#include "engine/content/fluids.hpp"
#include "engine/content/machines.hpp"

namespace volume::minecraft {
namespace {

// clang-format off
constexpr std::pair<std::string_view, std::string_view> kTypeNames[] = {
    {"meadow", "grass_block"}, {"grass", "grass_block"}, {"soil", "dirt"}, {"earth", "dirt"},
    {"rock", "stone"}, {"bedrock", "stone"}, {"beach", "sand"}, {"dune", "sand"},
    {"snowfield", "snow"}, {"poppies", "red"}, {"buttercups", "yellow"},
    {"trunk", "oak_log"}, {"log", "oak_log"}, {"birch-trunk", "birch_log"},
    {"leaves", "oak_leaves"}, {"oak-leaves", "oak_leaves"}, {"birch-leaves", "birch_leaves"},
    {"maple-leaves", "acacia_leaves"}, {"pine-needles", "spruce_leaves"},
    {"planks", "oak_planks"}, {"brick", "bricks"}, {"lamp", "glowstone"}, {"metal", "iron_block"},
    {"cloth", "white"}, {"plaster", "white"}, {"portal", "purple"},
    {"door", "oak_planks"}, {"trapdoor", "oak_planks"}, {"gate", "oak_planks"},
    {"button", "stone"}, {"pressure_plate", "stone"},
};
// clang-format on

std::string_view front_name(const engine::Custom& custom) {
  const int up = engine::front_of(custom).y;
  return up > 0 ? "up" : up < 0 ? "down" : kSides[(custom.turn + 2) % 4];
}

std::string wire_state(const engine::Custom& wire) {
  constexpr int kFullPower = 15;
  const unsigned arms =
      engine::turned_arms(engine::kWireArms[engine::pose_of(wire.block)], wire.turn);
  std::string text = fmt::format("redstone_wire[power={}", engine::is_on(wire) ? kFullPower : 0);
  for (unsigned side = 0; side < kSides.size(); ++side) {
    text += fmt::format(",{}={}", kSides[side], (arms >> side & 1) != 0 ? "side" : "none");
  }
  return text + ']';
}

// Minecraft counts a stream's level from its source, and has 8 for one that falls.
std::string stream_state(const engine::Liquid& liquid) {
  using engine::Liquid;
  const int level = liquid.level == Liquid::kFalling ? 8 : Liquid::kFull - liquid.depth();
  return fmt::format("{}[level={}]", liquid.is_water() ? "water" : "lava", level);
}

std::string state_for_design(const engine::Custom& custom, const Legend& legend) {
  using namespace engine::design;
  const bool on = engine::is_on(custom);
  switch (custom.design) {
    case kWire:
    case kRisingWire: return wire_state(custom);
    case kInverter: return fmt::format("redstone_torch[lit={}]", on);
    case kDelay:  // a repeater faces its input
      return fmt::format("repeater[delay={},facing={},powered={}]",
                         engine::pose_of(custom.block) + 1, kSides[custom.turn], on);
    case kSignalLamp: return fmt::format("redstone_lamp[lit={}]", on);
    case kPiston:
      return fmt::format("sticky_piston[extended={},facing={}]", on, front_name(custom));
    case kPistonHead: return fmt::format("piston_head[facing={},type=sticky]", front_name(custom));
    case kSapling: {
      const std::string_view leaves = minecrafts_type_name(custom.block, legend);
      const bool has_species = engine::is_foliage(engine::type_of(custom.block));
      return fmt::format("{}_sapling", has_species ? leaves.substr(0, leaves.find('_')) : "oak");
    }
    default: return "";
  }
}

}  // namespace

std::optional<StateText> counterpart_of(const Cell& cell, const Legend& legend) {
  std::string text;
  if (cell.custom.present) {
    text = state_for_design(cell.custom.in_chunk(), legend);
  } else if (engine::has_flowed(cell.cube)) {
    text = stream_state(engine::flowed_liquid(cell.cube));
  }
  return text.empty() ? std::nullopt : std::optional(StateText(text));
}

std::string_view minecrafts_type_name(Block block, const Legend& legend) {
  const std::string_view name = legend.name_of(block);
  if (engine::type_of(block) >= engine::kFirstOwnType) return name;
  for (const auto& [ours, theirs] : kTypeNames) {
    if (name == ours) return theirs;
  }
  return name;
}

}  // namespace volume::minecraft
