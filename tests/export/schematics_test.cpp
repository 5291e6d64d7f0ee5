// The schematics that convert writes, as mcschematic reads them.
#include <numeric>
#include <random>

#include "host/volume/export/families.hpp"
#include "tests/export/reading.hpp"

namespace {

using namespace export_test;
using volume::minecraft::StateText;

Indices one_of_each(std::size_t count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

// A schematic of them along x.
std::string row_of(const Strings& states) {
  Strings spelt;
  for (const std::string& state : states) spelt.push_back(StateText(state).text());
  return minecraft::sponge(2, {static_cast<int>(states.size()), 1, 1}, spelt,
                           one_of_each(states.size()));
}

// So many blocks in a line, without "minecraft:".
Strings line_in(const json& found, std::size_t count, Int3 step = {1, 0, 0}, Int3 at = {}) {
  Strings states;
  for (; states.size() < count; at = at + step) {
    const std::string state =
        found["blocks"].value(fmt::format("{},{},{}", at.x, at.y, at.z), "air");
    states.push_back(state.starts_with("minecraft:") ? state.substr(10) : state);
  }
  return states;
}

// Several of these are imported as the same cell.
const Strings kStates{"infested_stone",
                      "stone",
                      "polished_andesite",
                      "andesite",
                      "barrier",
                      "glass",
                      "water[level=3]",
                      "water[level=0]",
                      "oak_leaves[distance=2,persistent=false]",
                      "oak_leaves[distance=5,persistent=true]",
                      "oak_slab[type=double,waterlogged=false]",
                      "oak_planks",
                      "oak_stairs[facing=east,half=top,shape=inner_left,waterlogged=true]",
                      "oak_sign[rotation=5,waterlogged=false]",
                      "birch_log[axis=x]",
                      "rail[shape=south_west]",
                      "cobblestone_wall[east=tall,north=none,south=low,up=false,west=none]",
                      "chest[facing=west,type=left]",
                      "create:cogwheel[axis=z]"};

TEST_CASE("a block from Minecraft goes back as itself, by any way") {
  const Desk desk;
  Strings states = kStates;
  for (int note = 0; note < 150; ++note) states.push_back(fmt::format("note_block[note={}]", note));
  const std::string source = desk.put("a.schem", row_of(states));
  const json report = convert(source + " " + desk / "direct.schem");
  CHECK(report["original_blocks"] == states.size());
  CHECK(report["stand_in_blocks"] == 0);
  CHECK(warns(report, "2 blocks are chests, signs or the like"));

  // This world has other numbers for the types, and other states for the same cells.
  Strings reversed(states.rbegin(), states.rend());
  desk.convert(desk.put("b.schem", row_of(reversed)), "home.vxb");
  const std::string model = desk.convert(desk.convert(source, "a.vxb"), "upgraded.vxb");
  const std::string home = desk.convert(model, "home.vxb", {"at", "0,0,0"});
  desk.convert(source, "home.vxb", {"at", "-7,5,40", "turn", "90"});
  const std::string turned = desk.convert(home, "turned.schem", {"area", "-7,40,-7,400"});

  const json found = read_back({desk / "direct.schem", desk.convert(model, "stored.schem"),
                                desk.convert(home, "placed.schem", {"area", "0,0,400,0"}),
                                desk.convert(turned, "back.schem", {"turn", "270"}), turned});
  for (int way = 0; way < 4; ++way) {
    CAPTURE(way);
    CHECK(found[way]["blocks"].size() == states.size());
    CHECK(line_in(found[way], states.size()) == states);
  }
  CHECK(found[4]["offset"] == json{-7, 5, 40});
  CHECK(line_in(found[4], 7, {0, 0, 1}, {0, 0, 12}) ==
        Strings{"oak_stairs[facing=south,half=top,shape=inner_left,waterlogged=true]",
                "oak_sign[rotation=9,waterlogged=false]", "birch_log[axis=z]",
                "rail[shape=north_west]",
                "cobblestone_wall[east=none,north=none,south=tall,up=false,west=low]",
                "chest[facing=north,type=left]", "create:cogwheel[axis=x]"});
}

TEST_CASE("a region's blocks keep their version, until they meet newer ones") {
  const Desk desk;
  const Strings states{"grass", "grass_path", "cobblestone_wall[east=true,north=false]", "air"};
  Indices indices(4096, 3);
  std::iota(indices.begin(), indices.begin() + 3, 0);
  const std::string chunk =
      minecraft::old_chunk({minecraft::old_section(0, states, indices, false)}, 1976);
  const std::string world =
      desk.convert(desk.put("r.0.0.mca", minecraft::region({minecraft::slot(0, chunk)})), "a.vxb");
  const std::string alone = desk.convert(world, "alone.schem");
  desk.convert(desk.put("a.toml", cell({}, "planks")), "a.vxb", {"at", "3,0,0"});

  const json found = read_back({alone, desk.convert(world, "mixed.schem")});
  CHECK(found[0]["data_version"] == 1976);
  CHECK(line_in(found[0], 4) == states);
  CHECK(found[1]["data_version"] == 3955);
  CHECK(line_in(found[1], 4) ==
        Strings{"short_grass", "dirt_path", "cobblestone_wall[east=low,north=none]", "oak_planks"});
}

TEST_CASE("numbered blocks become today's, joined to their neighbours") {
  const Desk desk;
  const std::string ids{35, 43, 6, 59, 85, 85, 0, 64, '\xAF', 0, 0, 0, 0, 0, 0, 0, 64, '\xAF'};
  const std::string data{14, 4, 2, 7, 0, 0, 0, 5, 4, 0, 0, 0, 0, 0, 0, 0, 9, 10};
  const std::string source = desk.put("a.schematic", minecraft::mcedit({9, 2, 1}, ids, data));
  const json found = read_back({desk.convert(desk.convert(source, "a.vxb"), "a.schem")})[0];
  CHECK(line_in(found, 9) ==
        Strings{"red_wool", "brick_slab[type=double]", "birch_sapling[stage=0]", "wheat[age=7]",
                "oak_fence[east=true,north=false,south=false,west=false]",
                "oak_fence[east=false,north=false,south=false,west=true]", "air",
                "oak_door[facing=south,half=lower,hinge=right,open=true]",
                "rose_bush[half=lower]"});
  CHECK(line_in(found, 2, {1, 0, 0}, {7, 1, 0}) ==
        Strings{"oak_door[facing=south,half=upper,hinge=right,open=true,powered=false]",
                "rose_bush[half=upper]"});
}

TEST_CASE("what the player has changed goes back as it now is") {
  const Desk desk;
  const std::string source = desk.put(
      "a.schem", row_of({"birch_door[facing=west,half=lower,hinge=right,open=false,powered=false]",
                         "lever[face=floor,facing=east,powered=false]", "barrier", "infested_stone",
                         "polished_andesite", "stone"}));
  Model model = Desk::load(desk.convert(source, "a.vxb"));
  for (const int x : {0, 1}) {
    volume::Cell used = model.cells.get({x, 0, 0});
    used.custom.block |= engine::kOn;
    model.cells.set({x, 0, 0}, used);
  }
  model.cells.set({2, 0, 0}, engine::blocks::kGlass | engine::kBuilt);
  model.cells.set({3, 0, 0}, engine::kAir);
  model.cells.set({4, 0, 0}, model.cells.get({5, 0, 0}).cube | engine::kBuilt);
  volume::save(std::move(model.cells), desk / "a.schem");
  CHECK(model.job->counts["stand_in_blocks"] == 2);
  CHECK(line_in(read_back({desk / "a.schem"})[0], 6) ==
        Strings{"birch_door[facing=west,half=lower,hinge=right,open=true,powered=false]",
                "lever[face=floor,facing=east,powered=true]", "glass", "air", "stone", "stone"});
}

TEST_CASE("the game's own blocks become the likest of Minecraft's, and that is reported") {
  const Desk desk;
  const std::vector<std::pair<std::string, std::string>> pairs{
      {"meadow", "grass_block"},
      {"bedrock", "stone"},
      {"pine-needles", "spruce_leaves[persistent=true]"},
      {"cloth #a02824", "red_wool"},
      {"glass #70b81c", "lime_stained_glass"},
      {"brick stairs", "brick_stairs[facing=east,half=bottom,shape=straight,waterlogged=false]"},
      {"planks upper_slab submerged", "oak_slab[type=top,waterlogged=true]"},
      {"lamp wall_torch", "wall_torch[facing=west]"},
      {"lamp lantern", "lantern[hanging=false,waterlogged=false]"},
      {"signal_lamp", "redstone_lamp[lit=false]"},
      {"door", "oak_door[facing=west,half=lower,hinge=left,open=false]"},
      {"stone lump", "stone_slab[type=bottom,waterlogged=false]"}};
  const std::string layer = "'" + repeated("######## ", 8) + "'";
  std::string scene = fmt::format("[designs.lump]\nlayers=[{0},{0},{0}]\n", layer);
  Strings wanted;
  for (const auto& [look, state] : pairs) {
    scene += cell({static_cast<int>(wanted.size()), 0, 0}, look, 1);
    wanted.push_back(state);
  }
  const json report =
      convert(desk.put("a.toml", scene + cell({10, 1, 0}, "door", 1)) + " " + desk / "a.schem");
  CHECK(warns(report, "13 blocks are not known to come from Minecraft"));
  CHECK(warns(report, "1 blocks have a shape that Minecraft lacks"));
  const json found = read_back({desk / "a.schem"})[0];
  CHECK(line_in(found, wanted.size()) == wanted);
  CHECK(has(found["blocks"]["10,1,0"], "half=upper"));
}

// As in a world of the first release, or for blocks that have been copied.
TEST_CASE("with no record of its state, each listed block comes back with its type and its shape") {
  const Desk desk;
  Strings states;
  for (const auto& [name, family, stands_in] : volume::minecraft::members()) {
    const std::vector<StateText> poses = family->poses();
    StateText state = poses[states.size() % poses.size()];
    state.name = name;
    states.push_back(state.text());
  }
  const Model imported = desk.read("a.schem", row_of(states));
  CHECK(imported.job->unknown_blocks.empty());
  imported.job->legend.origins = {};
  volume::save(imported.cells.clone(), desk / "b.schem");
  const Model again = Desk::load(desk / "b.schem");
  for (int x = 0; x < std::ssize(states); ++x) {
    CAPTURE(states[x]);
    CHECK((again.name({x, 0, 0}) == imported.name({x, 0, 0}) &&
           again.type({x, 0, 0}) == imported.type({x, 0, 0}) &&
           again.texels({x, 0, 0}) == imported.texels({x, 0, 0})));
  }
}

TEST_CASE("a damaged list of states is refused, or read harmlessly") {
  const Desk desk;
  const std::string sound = desk.read("a.schem", row_of(kStates)).job->legend.origins.bytes();
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string bytes =
        sound.substr(0, trial % 2 == 0 ? sound.size() : 1 + random() % sound.size());
    bytes[random() % bytes.size()] = static_cast<char>(random());
    try {
      const volume::Origins origins = volume::Origins::read(volume::as_bytes(bytes));
      for (int mark = 1; const volume::Origin* origin = origins.find(mark, {}); ++mark) {
        StateText(origin->state).turn(1);
      }
    } catch (const volume::Refusal&) {
      ++refused;
    }
  }
  CHECK((refused > 500 && refused < 1500));
}

TEST_CASE("every block of the public Minecraft files goes back as itself") {
  const char* const samples = std::getenv("VOXBEAM_SAMPLES");
  if (samples == nullptr) SKIP("VOXBEAM_SAMPLES does not name a folder of samples");
  const Desk desk;
  const std::string folder = samples + std::string("/minecraft/");
  for (const std::string name :
       {"1.12.2/r.0.-1.mca", "1.21.1/r.0.0.mca", "2x2_chunk_vert.schem", "example.nbt",
        "tower.litematic", "viking-house1.schematic", "smallhouse1.schem"}) {
    CAPTURE(name);
    const json report = convert(desk.convert(folder + name, "a.vxb") + " " + desk / "a.schem");
    CHECK(report["original_blocks"] == report["solid_voxels"]);
  }
  const json found = read_back({folder + "smallhouse1.schem", desk / "a.schem"});
  CHECK((found[0]["blocks"] == found[1]["blocks"]));
}

}  // namespace
