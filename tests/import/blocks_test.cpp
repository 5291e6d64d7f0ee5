// What Minecraft's blocks become.
#include <set>

#include "engine/content/designs.hpp"
#include "tests/import/checks.hpp"

namespace {

using namespace import_test;
using namespace import_test::minecraft;

Model read(const std::string& plain, const Strings& options = {}) {
  return Desk().read("build.dat", gzip(plain), options);
}

Model one(const std::string& state, const Strings& options = {}) {
  return read(sponge(2, {1, 1, 1}, {state}, {0}), options);
}

// Along x.
Model row(const Strings& states) {
  Indices indices;
  while (indices.size() < states.size()) indices.push_back(indices.size());
  return read(litematic(
      {{"a", litematic_region({}, {static_cast<int>(states.size()), 1, 1}, states, indices)}}));
}

TEST_CASE("blocks: stairs, slabs, fences and plants become custom blocks") {
  const auto [state, design] = GENERATE(table<std::string, std::string>({
      {"oak_stairs[facing=north,half=bottom,shape=straight]", "stairs 0"},
      {"brick_stairs[facing=east,half=top,shape=straight]", "hanging_stairs 1"},
      {"stone_brick_stairs[facing=north,half=bottom,shape=inner_right]", "inner_stairs 0"},
      {"quartz_stairs[facing=north,half=bottom,shape=outer_left]", "outer_stairs 3"},
      {"oak_slab[type=bottom]", "slab 0"},
      {"waxed_cut_copper_slab[type=top]", "upper_slab 0"},
      {"oak_slab[type=double]", "cube"},
      {"oak_fence[north=false,east=false,south=false,west=false]", "fence_post 0"},
      {"spruce_fence[north=false,east=true,south=true,west=false]", "fence_corner 1"},
      {"cobblestone_wall[north=low,east=none,south=tall,west=none]", "wall 0"},
      {"red_stained_glass_pane[north=true,east=true,south=true,west=true]", "pane_cross 0"},
      {"oak_door[facing=south,half=lower,open=false]", "door 0"},
      {"poppy", "flower 0"},
      {"short_grass", "tuft 0"},
      {"oak_sapling", "bush 0"},
  }));
  CAPTURE(state);
  const Model m = one(state);
  CHECK(m.design({0, 0, 0}) == design);
  CHECK(m.job->unknown_blocks.empty());
}

TEST_CASE("blocks: a shape has its material's colour, and may stand in water") {
  CHECK(one("birch_stairs").type({0, 0, 0}) == one("birch_planks").type({0, 0, 0}));
  CHECK(one("oak_slab[waterlogged=true]").cells.get({0, 0, 0}).cube == engine::blocks::kWater);
  CHECK(one("mod:rubber_slab").design({0, 0, 0}) == "slab 0");
}

TEST_CASE("blocks: old fences and stairs join their neighbours") {
  const Model fences = read(mcedit({3, 1, 1}, "\x55\x55\x01", std::string(3, 0)));
  CHECK(fences.design({0, 0, 0}) == "fence_end 1");
  CHECK(fences.design({1, 0, 0}) == "fence 1");
  // One faces east, and the one south of it north.
  const Model stairs = read(mcedit({1, 1, 2}, "55", {'\0', '\3'}));
  CHECK(stairs.design({0, 0, 0}) == "stairs 1");
  CHECK(stairs.design({0, 0, 1}) == "outer_stairs 0");
}

TEST_CASE("blocks: every old id has a look") {
  std::string ids, data;
  for (int i = 16; i < 253 * 16; ++i) {
    ids += static_cast<char>(i / 16);
    data += static_cast<char>(i % 16);
  }
  const Model m = read(mcedit({16, 1, 252}, ids, data));
  CHECK(m.count() == ids.size() - 16);  // 217 is structure_void
  CHECK(m.job->unknown_blocks.empty());
}

TEST_CASE("blocks: a user's table comes first") {
  const Desk desk;
  const Strings own{
      "blocks",
      desk.put("own.toml",
               "[minecraft]\noak_planks = '#102030'\n'mod:*' = 'lamp rod'\nwater = 'air'\n")};
  CHECK(one("oak_planks", own).colour({0, 0, 0}) == 0x102030);
  CHECK(one("oak_stairs", own).colour({0, 0, 0}) == 0x102030);
  CHECK(one("mod:widget", own).design({0, 0, 0}) == "rod 0");
  CHECK(one("water", own).count() == 0);
  CHECK_REFUSED(one("stone", {"blocks", desk.put("bad.toml", "[minecraft]\nstone = 'shiny'")}),
                "bad.toml:2: 'minecraft.stone' must not have 'shiny'");
}

TEST_CASE("blocks: those of the newest versions have looks") {
  const Model m =
      row({"waxed_exposed_copper_golem_statue", "potted_golden_dandelion", "potent_sulfur",
           "sulfur_spike", "polished_sulfur_wall", "chiseled_cinnabar", "cinnabar_brick_stairs",
           "stripped_poplar_wood", "poplar_wall_hanging_sign", "orange_poplar_leaves", "red_shrub",
           "shelf_mushroom", "straw_bed", "black_wool_stairs", "lime_concrete_slab"});
  CHECK(m.count() == 15);
  CHECK(m.job->unknown_blocks.empty());
}

TEST_CASE("blocks: a bare name is the default state, whatever is next to it") {
  const std::string state = GENERATE(
      "ladder[facing=north]", "wall_torch[facing=north]", "oak_wall_sign[facing=north]",
      "oak_sign[rotation=8]", "zombie_head[rotation=0]", "snow[layers=1]", "oak_log[axis=y]",
      "oak_fence[north=false,east=false,south=false,west=false]", "hopper[facing=down]",
      "oak_stairs[facing=north,half=bottom,shape=straight]", "observer[facing=south]",
      "end_rod[facing=up]", "red_shulker_box[facing=up]", "lever[face=wall,facing=north]",
      "fire_coral_wall_fan[facing=north,waterlogged=true]", "crafter[orientation=north_up]",
      "oak_door[facing=north,half=lower,hinge=left,open=false]", "nether_portal[axis=x]",
      "sulfur_spike[thickness=tip,vertical_direction=up]");
  CAPTURE(state);
  const Model m = row({"stone", state.substr(0, state.find('[')), "stone", state, "stone"});
  CHECK(m.cells.get({1, 0, 0}) == m.cells.get({3, 0, 0}));
}

TEST_CASE("blocks: each facing has a look of its own, and level ones are turns of one another") {
  const auto [name, ways] = GENERATE(table<std::string, int>({{"furnace", 4},
                                                              {"carved_pumpkin", 4},
                                                              {"chest", 4},
                                                              {"red_bed", 4},
                                                              {"repeater", 4},
                                                              {"blue_glazed_terracotta", 4},
                                                              {"lectern", 4},
                                                              {"zombie_wall_head", 4},
                                                              {"hopper", 5},
                                                              {"piston", 6},
                                                              {"barrel", 6},
                                                              {"end_rod", 6},
                                                              {"amethyst_cluster", 6},
                                                              {"shulker_box", 6}}));
  CAPTURE(name);
  Strings states;
  for (const char* way : {"south", "west", "north", "east", "down", "up"}) {
    states.push_back(name + "[facing=" + way + "]");
  }
  const Model m = row(states);
  std::set<std::string> looks;
  for (int x = 0; x < ways; ++x) looks.insert(m.texels({x, 0, 0}));
  CHECK(std::ssize(looks) == ways);
  for (int x = 0; x < 4; ++x) CHECK(m.cells.get({x, 0, 0}).custom.turn == x);
}

TEST_CASE("blocks: fronts, ends and hangings are on the side that the state names") {
  const auto [state, texel, what] = GENERATE(table<std::string, Int3, char>({
      {"furnace[facing=east]", {7, 3, 3}, 'o'},
      {"dispenser[facing=up]", {3, 7, 4}, 'o'},
      {"dropper[facing=down]", {3, 0, 4}, 'o'},
      {"crafter[orientation=west_up]", {0, 3, 3}, 'o'},
      {"red_bed[facing=north,part=head]", {3, 3, 0}, 'o'},
      {"oak_log[axis=x]", {0, 3, 3}, 'o'},
      {"oak_log[axis=x]", {3, 3, 0}, '#'},
      {"hay_block[axis=z]", {3, 3, 0}, 'o'},
      {"iron_chain[axis=x]", {0, 3, 3}, '#'},
      {"stone_button[face=ceiling]", {3, 7, 3}, '#'},
      {"pointed_dripstone[vertical_direction=down]", {3, 7, 3}, '#'},
      {"lantern[hanging=true]", {3, 7, 3}, 'o'},
      {"glow_lichen[down=true]", {1, 0, 3}, '#'},
      {"rail[shape=ascending_east]", {7, 7, 1}, '#'},
  }));
  CAPTURE(state);
  CHECK(one(state).texel({}, texel) == what);
}

TEST_CASE("blocks: a lying log has bark on top, and the upright one's top at its ends") {
  const Model m = row({"birch_log[axis=y]", "birch_log[axis=z]"});
  const engine::BlockType upright = m.type({0, 0, 0});
  CHECK(m.colour({1, 0, 0}) == upright.side);
  const engine::Design design = m.job->legend.own_designs().at(0);
  CHECK(m.job->legend.type_of(design.cells[engine::Design::index(3, 3, 0)]).side == upright.top);
}

TEST_CASE("blocks: old data values turn them as the states do") {
  const auto [id, data, state] = GENERATE(table<int, char, std::string>({
      {17, 6, "birch_log[axis=x]"},
      {170, 8, "hay_block[axis=z]"},
      {155, 3, "quartz_pillar[axis=x]"},
      {61, 4, "furnace[facing=west]"},
      {33, 1, "piston[facing=up]"},
      {86, 3, "carved_pumpkin[facing=east]"},
      {26, 9, "red_bed[facing=west,part=head]"},
      {66, 7, "rail[shape=south_west]"},
      {107, 5, "oak_fence_gate[facing=west,open=true]"},
  }));
  CAPTURE(state);
  CHECK(read(mcedit({1, 1, 1}, {static_cast<char>(id)}, {data})).texels({}) ==
        one(state).texels({}));
}

TEST_CASE("blocks: the halves of an old door agree on its hinge") {
  const Model m = read(mcedit({1, 2, 1}, "@@", "\x04\x09"));
  const std::string open = one("oak_door[facing=east,open=true,hinge=right]").texels({});
  CHECK(m.texels({0, 0, 0}) == open);
  CHECK(m.texels({0, 1, 0}) == open);
}

TEST_CASE("blocks: nothing that Minecraft's player walks through stops ours") {
  const Model m = row({"torch", "wall_torch", "oak_sign", "light", "nether_portal", "cobweb",
                       "lever", "stone_pressure_plate"});
  for (int x = 0; x < 8; ++x) CHECK(engine::is_passable(m.cells.get({x, 0, 0}).custom.design));
}

TEST_CASE("blocks: doors, trapdoors, gates and switches are machines, as they were left") {
  using namespace engine::design;
  const auto [state, design, on, filled] = GENERATE(table<std::string, int, bool, Int3>({
      {"iron_door[facing=east]", kDoor, false, {0, 3, 3}},
      {"oak_door[facing=east,open=true,hinge=left]", kDoor, true, {3, 3, 0}},
      {"oak_door[facing=east,open=true,hinge=right]", kDoor, true, {3, 3, 7}},
      {"oak_trapdoor[half=top]", kTrapdoor, false, {3, 7, 3}},
      {"oak_trapdoor[facing=north,open=true]", kTrapdoor, true, {3, 3, 7}},
      {"oak_fence_gate[facing=east]", kGate, false, {3, 3, 2}},
      {"oak_fence_gate[facing=east,open=true]", kGate, true, {7, 3, 0}},
      {"lever[face=floor,powered=true]", kLever, true, {3, 0, 3}},
      {"lever[face=wall,facing=west]", kLever, false, {7, 3, 3}},
      {"stone_button[face=ceiling,powered=true]", kButton, false, {3, 7, 3}},
      {"oak_pressure_plate", kPressurePlate, false, {3, 0, 3}},
  }));
  CAPTURE(state);
  const Model m = one(state);
  CHECK(m.cells.get({}).custom.design == design);
  CHECK(((m.cells.get({}).custom.block & engine::kOn) != 0) == on);
  CHECK(m.texel({}, filled) != '.');
}

TEST_CASE("blocks: states may be in capitals, with spaces") {
  CHECK(one("OAK_STAIRS[facing=EAST, half=Top]").design({}) == "hanging_stairs 1");
}

}  // namespace
