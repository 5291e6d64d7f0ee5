// A model's block types, designs, coats and attributes under the numbers of the world that it goes
// into.
#include <bitset>
#include <utility>

#include "host/volume/placing.hpp"
#include "host/volume/refusal.hpp"

namespace volume {
namespace {

using engine::kFirstOwnDesign;
using engine::kFirstOwnType;

constexpr engine::TurnedDesign kPlainCube{engine::design::kCube};

struct Uses {
  std::bitset<engine::kMostBlockTypes> types;
  std::bitset<engine::kMostDesigns> designs;
  // Coats and smart designs are tied to these as they are, so a turned one will not do.
  std::bitset<engine::kMostDesigns> unturned;
  std::bitset<engine::kMostCoats> coats;
};

// Each refers only to earlier ones, so one pass from the last finds them all.
void add_indirect_uses(const Legend& own, Uses& uses) {
  for (std::size_t number = own.coats().size(); number > 0; --number) {
    if (!uses.coats[number]) continue;
    const engine::Coat& coat = own.coats()[number - 1];
    uses.coats.set(coat.under);
    uses.types.set(engine::type_of(coat.block));
    if (coat.form == engine::Coat::Form::kDecoration) uses.unturned.set(coat.what);
  }
  uses.designs |= uses.unturned;
  for (std::size_t number = kFirstOwnDesign + own.own_designs().size();
       number-- > kFirstOwnDesign;) {
    if (!uses.designs[number]) continue;
    const Design& design = own.own_designs()[number - kFirstOwnDesign];
    for (const Block block : design.cells) uses.types.set(engine::type_of(block));
    if (!design.smart.is_smart()) continue;
    uses.designs.set(design.smart.when_on);
    uses.unturned.set(design.smart.when_on).set(number);
  }
}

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
      if (custom.coat == 0 || custom.coat > own.coats().size()) continue;
      uses.coats.set(custom.coat);
      uses.unturned.set(custom.design);
    }
  }
  add_indirect_uses(own, uses);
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

// From the model's numbers to the world's.
struct NewNumbers {
  std::vector<Block> types;
  std::vector<std::optional<engine::TurnedDesign>> designs = {};  // nothing is a plain cube
  std::vector<std::uint16_t> coats = {0};

  std::optional<engine::TurnedDesign> of_design(std::uint8_t number) const {
    const unsigned own = number - kFirstOwnDesign;
    return own < designs.size() ? designs[own] : engine::TurnedDesign{number};
  }
  Cell of(Cell cell) const {
    cell = renumbered(cell, types);
    CustomCell& custom = cell.custom;
    custom.coat = custom.coat < coats.size() ? coats[custom.coat] : 0;
    const std::optional<engine::TurnedDesign> fitted = of_design(custom.design);
    if (!fitted) return {static_cast<Block>(custom.block & ~engine::kState)};
    custom.design = fitted->design;
    custom.turn += fitted->turn;
    return cell;
  }
};

void take_designs(const Legend& own, const Uses& uses, NewNumbers& numbers, Job& job) {
  Legend& world = job.legend;
  for (Design design : own.own_designs()) {
    for (Block& block : design.cells) block = renumbered(block, numbers.types);
    design.smart.when_on = numbers.of_design(design.smart.when_on).value_or(kPlainCube).design;
    const std::size_t number = kFirstOwnDesign + numbers.designs.size();
    std::optional<engine::TurnedDesign>& fitted = numbers.designs.emplace_back();
    const bool fits =
        world.has_room_for_design() || std::ranges::count(world.own_designs(), design) != 0;
    if (uses.unturned[number] && fits) {
      fitted = {world.add_design(design)};
    } else if (uses.designs[number]) {
      if (std::exchange(design.smart, {}).is_smart()) {
        job.warnings.insert(
            "the world has no room for more designs, so some smart blocks no longer work");
      }
      fitted = world.fit_design(design);
    }
  }
}

void take_coats(const Legend& own, const Uses& uses, NewNumbers& numbers, Legend& world) {
  for (engine::Coat coat : own.coats()) {
    coat.under = numbers.coats[coat.under];
    coat.block = renumbered(coat.block, numbers.types);
    if (coat.form == engine::Coat::Form::kDecoration) {
      const auto [design, turn] = numbers.of_design(coat.what).value_or(kPlainCube);
      coat.what = design;
      coat.turn = (coat.turn + turn) % 4;
    }
    numbers.coats.push_back(uses.coats[numbers.coats.size()] ? world.add_coat(coat) : 0);
  }
}

void renumber_cells(const Region& region, const NewNumbers& numbers) {
  const std::span<Block> cubes = region.layer<Block>(kMaterial);
  const std::span<CustomCell> customs = region.layer<CustomCell>(kCustom);
  for (int index = 0; index < std::ssize(cubes); ++index) {
    const Cell cell = numbers.of(region.cell(index));
    cubes[index] = cell.cube;
    if (!customs.empty()) customs[index] = cell.custom;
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
  NewNumbers numbers{std::move(types.of_new)};
  take_designs(own, uses, numbers, model.job());
  take_coats(own, uses, numbers, world);
  for (const auto& [key, region] : model.regions())
    renumber_attributes(model.region(key), own, world);
  mark_again(model, own.origins, [&](Origin origin) {
    origin.cell = numbers.of(origin.cell);
    return origin;
  });
  for (const auto& [key, region] : model.regions()) renumber_cells(region, numbers);
  return std::move(types.of_old);
}

}  // namespace volume
