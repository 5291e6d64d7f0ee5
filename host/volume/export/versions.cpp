#include "host/volume/export/versions.hpp"

#include "host/volume/export/families.hpp"

namespace volume::minecraft {
namespace {

// The data versions of releases.
constexpr int k1_14 = 1952, k1_16 = 2566, k1_17 = 2724, k1_20_3 = 3698, k1_21_9 = 4553;

struct Renaming {
  int version;
  std::string_view from, to;
};
constexpr Renaming kRenamings[] = {
    {kFirstFlattenedVersion, "flowing_water", "water"},
    {kFirstFlattenedVersion, "flowing_lava", "lava"},
    {kFirstFlattenedVersion, "tall_grass", "short_grass"},
    {kFirstFlattenedVersion, "double_grass", "tall_grass"},
    {kFirstFlattenedVersion, "double_fern", "large_fern"},
    {kFirstFlattenedVersion, "double_rose", "rose_bush"},
    {kFirstFlattenedVersion, "syringa", "lilac"},
    {kFirstFlattenedVersion, "paeonia", "peony"},
    {kFirstFlattenedVersion, "stone_slab", "smooth_stone_slab"},
    {k1_14, "sign", "oak_sign"},
    {k1_14, "wall_sign", "oak_wall_sign"},
    {k1_14, "stone_slab", "smooth_stone_slab"},
    {k1_17, "grass_path", "dirt_path"},
    {k1_20_3, "grass", "short_grass"},
    {k1_21_9, "chain", "iron_chain"},
};

}  // namespace

void upgrade(StateText& state, int from, int to) {
  const auto passes = [&](int version) { return from < version && version <= to; };
  for (const auto& [version, old_name, new_name] : kRenamings) {
    if (passes(version) && state.name == old_name) state.name = new_name;
  }
  if (passes(k1_16) && state.name.ends_with("_wall")) {
    for (const std::string_view side : kSides) {
      if (state[side] == "true") state.set(side, "low");
      if (state[side] == "false") state.set(side, "none");
    }
  }
  if (passes(k1_17) && state.name == "cauldron") {
    if (state["level"] == "0") state.erase("level");
    if (!state["level"].empty()) state.name = "water_cauldron";
  }
}

std::optional<StateText> flattened(const StateText& old) {
  StateText state(old.name);
  upgrade(state, 0, kOwnVersion);
  const Member* member = member_named(state.name);
  if (member == nullptr) return std::nullopt;
  for (const auto& [key, value] : old.properties) {
    const bool is_slabs_half = key == "half" && state.name.ends_with("_slab");
    if (is_slabs_half && old["type"].empty()) state.set("type", value);
    if (member->family->allows(key, value) || (key == "type" && value == "double")) {
      state.set(key, value);
    }
  }
  member->family->complete(state);
  return state;
}

}  // namespace volume::minecraft
