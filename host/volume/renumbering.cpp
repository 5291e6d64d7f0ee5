// A model's block types, designs and attributes under the numbers of the world that it goes into.
#include <bitset>
#include <utility>

#include "host/volume/placing.hpp"
#include "host/volume/refusal.hpp"

namespace volume {
namespace {

using engine::kFirstOwnDesign;
using engine::kFirstOwnType;

struct Uses {
  std::bitset<engine::kMostBlockTypes> types;
  std::bitset<engine::kMostDesigns> designs;
};

// What a model defines but does not use comes along only if there is room for everything.
Uses uses_of(const Volume& model, const Legend& own, const Legend& world) {
  Uses uses;
  if (std::ssize(own.own_types()) <= world.free_types()) uses.types.set();
  if (kFirstOwnDesign + own.own_designs().size() + world.own_designs().size() <=
      uses.designs.size()) {
    uses.designs.set();
  }
  for (const auto& [key, region] : model.regions()) {
    for (const Block cube : region.layer<Block>(kMaterial)) uses.types.set(engine::type_of(cube));
    for (const CustomCell& custom : region.layer<CustomCell>(kCustom)) {
      uses.types.set(engine::type_of(custom.block));
      uses.designs.set(custom.design);
    }
  }
  for (std::size_t i = 0; i < own.own_designs().size(); ++i) {
    if (!uses.designs[kFirstOwnDesign + i]) continue;
    for (const Block block : own.own_designs()[i].cells) uses.types.set(engine::type_of(block));
  }
  return uses;
}

// The game's state names types, such as those on the bar, and is carried along unread. So any
// number that occurs in it must keep its meaning.
std::bitset<engine::kMostBlockTypes> types_in_game_state(const Legend& world) {
  std::bitset<engine::kMostBlockTypes> types;
  for (const auto& [key, bytes] : world.other_records) {
    for (std::size_t i = 1; i < bytes.size() && key.kind == engine::storage::Kind::kGame; ++i) {
      const Block block = (bytes[i] << 8 | bytes[i - 1]) & ~engine::kBuilt;
      if (block < types.size()) types.set(block);
    }
  }
  return types;
}

// `of_new` has a number for each of the model's types.
Legend::Numbers take_types(const Legend& own, const Uses& uses, Legend& world) {
  std::vector<NamedType> wanted;
  for (int block = kFirstOwnType; block < own.table().size(); ++block) {
    if (uses.types[block]) wanted.push_back({own.type_of(block), std::string(own.name_of(block))});
  }
  const auto pinned = types_in_game_state(world);
  Legend::Numbers numbers = world.add_types(wanted, [&](Block block) { return pinned[block]; });
  std::vector<Block> of_all;
  auto next = numbers.of_new.begin();
  for (int block = kFirstOwnType; block < own.table().size(); ++block) {
    of_all.push_back(uses.types[block] ? *next++ : kAir);
  }
  numbers.of_new = std::move(of_all);
  return numbers;
}

using Designs = std::vector<std::optional<engine::TurnedDesign>>;

Designs take_designs(const Legend& own, const Uses& uses, std::span<const Block> types,
                     Legend& world) {
  Designs fitted;
  for (Design design : own.own_designs()) {
    for (Block& block : design.cells) block = renumbered(block, types);
    const bool used = uses.designs[kFirstOwnDesign + fitted.size()];
    fitted.push_back(used ? world.fit_design(design) : std::nullopt);
  }
  return fitted;
}

void renumber_cells(const Region& region, std::span<const Block> types, const Designs& designs) {
  const std::span<Block> cubes = region.layer<Block>(kMaterial);
  for (Block& cube : cubes) cube = renumbered(cube, types);
  const std::span<CustomCell> customs = region.layer<CustomCell>(kCustom);
  for (std::size_t index = 0; index < customs.size(); ++index) {
    CustomCell& custom = customs[index];
    custom.block = renumbered(custom.block, types);
    const unsigned own = custom.design - kFirstOwnDesign;
    if (own >= designs.size()) continue;
    if (const std::optional<engine::TurnedDesign>& fitted = designs[own]) {
      custom.design = fitted->design;
      custom.turn += fitted->turn;
    } else {
      cubes[index] = std::exchange(custom, {}).block;
    }
  }
}

void renumber_attributes(Region& region, const Legend& own, Legend& world) {
  Region old = std::exchange(region, {});
  for (std::size_t attribute = 0; attribute < old.layers.size(); ++attribute) {
    if (!old.layers[attribute]) continue;
    const Attribute& wanted = own.attributes[attribute];
    const int number = world.add_attribute(wanted);
    if (world.attributes[number].type != wanted.type) {
      refuse("its attribute '{}' has another type in the world", printable(wanted.name));
    }
    region.put_layer(number, std::move(old.layers[attribute]));
  }
}

void compare_block_sizes(const Legend& own, Job& job) {
  const int theirs = own.settings.block_millimetres, ours = job.legend.settings.block_millimetres;
  if (theirs == engine::kUsualBlockMillimetres || ours * job.options.scale >= theirs) return;
  job.warnings.insert(fmt::format(
      "its blocks are {} m and the world's {} m; --scale {} makes it large enough to walk through",
      theirs / 1000.0, ours / 1000.0, (theirs + ours - 1) / ours));
}

}  // namespace

std::vector<Block> take_into_world(Volume& model, const Legend& own) {
  Legend& world = model.job().legend;
  world.largest_colour_change = own.largest_colour_change;
  world.most_texels_changed = own.most_texels_changed;
  compare_block_sizes(own, model.job());

  const Uses uses = uses_of(model, own, world);
  Legend::Numbers types = take_types(own, uses, world);
  const Designs designs = take_designs(own, uses, types.of_new, world);
  for (const auto& [key, region] : model.regions()) {
    renumber_cells(region, types.of_new, designs);
    renumber_attributes(model.region(key), own, world);
  }
  return std::move(types.of_old);
}

}  // namespace volume
