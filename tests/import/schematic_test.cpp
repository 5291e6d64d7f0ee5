// Minecraft's schematics and structures, and what its blocks become.
#include "tests/import/checks.hpp"

namespace {

using namespace import_test;
using namespace import_test::minecraft;

// The name says nothing, so the tags must.
Model read(const std::string& plain, const Strings& options = {}) {
  return Desk().read("build.dat", gzip(plain), options);
}

Model one(const std::string& state, const Strings& options = {}) {
  return read(sponge(2, {1, 1, 1}, {state}, {0}), options);
}

TEST_CASE("schematic: its kind is known by its tags, whatever its name") {
  const auto [format, plain] = GENERATE(table<std::string, std::string>({
      {"schem", sponge(2, {1, 1, 1}, {"stone"}, {0})},
      {"schem", sponge(3, {1, 1, 1}, {"stone"}, {0})},
      {"schematic", mcedit({1, 1, 1}, "\1", {'\0'})},
      {"litematic", litematic({{"a", litematic_region({}, {1, 1, 1}, {"stone"}, {0})}})},
      {"nbt", structure({1, 1, 1}, {"palette", palette({"stone"})}, {{0, 0, 0, 0}})},
  }));
  const Desk desk;
  CHECK(volume::recognise(desk.put("wrong.schematic", gzip(plain))) == format);
  CHECK(desk.read("unpacked.vox", plain).name({0, 0, 0}) == "stone");
}

TEST_CASE("schematic: Sponge has varints in the order x, z, y, and unsigned sides") {
  Strings states(200, "air");
  states[199] = "stone";
  Indices indices(2 * 3 * 4, 130);
  indices[1] = indices[2] = indices[8] = 199;
  CHECK(read(sponge(GENERATE(2, 3), {2, 3, 4}, states, indices)).places() == "0,0,1 0,1,0 1,0,0");
  CHECK(read(sponge(2, {40000, 1, 1}, {"stone"}, Indices(40000))).size() == Int3{40000, 1, 1});
}

TEST_CASE("schematic: old ids are unsigned, with variants and either order of added nibbles") {
  const Model m = read(mcedit({2, 1, 1}, "\x9F\x01", "\x0E\x01"));
  CHECK(m.name({0, 0, 0}) == "red_terracotta");
  CHECK(m.name({1, 0, 0}) == "granite");
  const nbt::Member added{"AddBlocks", nbt::bytes("\x02")};
  const std::string zeros(2, 0);
  CHECK(*read(mcedit({2, 1, 1}, "\1\2", zeros, {added})).job->unknown_blocks.begin() == "id 513");
  CHECK(*read(mcedit({2, 1, 1}, "\1\2", zeros, {added, {"SchematicaMapping", nbt::compound({})}}))
             .job->unknown_blocks.begin() == "id 514");
}

TEST_CASE("schematic: a litematic's negative sizes flip nothing, and every region is read") {
  const Model m = read(litematic(
      {{"a", litematic_region({10, 10, 10}, {-3, -2, 1}, {"air", "stone"}, {1, 0, 0, 0, 1, 0})},
       {"b", litematic_region({8, 9, 10}, {1, 1, 2}, {"air", "sand"}, {0, 1})}}));
  CHECK(m.places() == "8,9,10 8,9,11 9,10,10");
}

TEST_CASE("schematic: a litematic's indices have two bits or more, and cross longs") {
  const unsigned entries = GENERATE(2, 4, 5, 100);
  Strings states(entries, "sand");
  states.back() = "stone";
  Indices indices;
  for (unsigned i = 0; i < 200; ++i)
    indices.push_back(i % 3 == 0 ? entries - 1 : i % (entries - 1));
  const Model m = read(litematic({{"a", litematic_region({}, {200, 1, 1}, states, indices)}}));
  for (int x = 0; x < 200; ++x) REQUIRE(m.name({x, 0, 0}) == states[indices[x]]);
}

TEST_CASE("schematic: a structure uses its first palette, and has voids") {
  const nbt::Tag both =
      nbt::list({palette({"sand", "structure_void"}), palette({"stone", "stone"})});
  const Model m = read(structure({3, 3, 3}, {"palettes", both}, {{2, 1, 0, 0}, {0, 0, 0, 1}}));
  CHECK(m.places() == "2,1,0");
  CHECK(m.name({2, 1, 0}) == "sand");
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
      {"oak_door[facing=south,half=lower,open=false]", "panel 0"},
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

}  // namespace
