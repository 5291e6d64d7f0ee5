// Minecraft's schematics and structures, and files that only look like them.
#include "tests/import/checks.hpp"

namespace {

using namespace import_test;
using namespace import_test::minecraft;

// The name says nothing, so the tags must.
Model read(const std::string& plain, const Strings& options = {}) {
  return Desk().read("build.dat", gzip(plain), options);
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

TEST_CASE("schematic: it may be packed in any usual way, and padded") {
  const std::string plain = sponge(2, {1, 1, 1}, {"stone"}, {0}), zeros(600, 0);
  for (const std::string& bytes :
       {plain + zeros, gzip(plain) + zeros, zlib(plain), gzip(gzip(plain)),
        gzip(plain.substr(0, 30)) + gzip(plain.substr(30))}) {
    CHECK(Desk().read("a.schem", bytes).name({0, 0, 0}) == "stone");
  }
}

TEST_CASE("schematic: optional parts may be missing") {
  CHECK(read(replaced(mcedit({1, 1, 1}, "\1", "\1"), "Data", "Else")).name({0, 0, 0}) == "stone");
  const nbt::Tag origin = nbt::list({nbt::int32(0), nbt::int32(0), nbt::int32(0)});
  CHECK(read(litematic({{"empty", nbt::compound({{"Position", origin}, {"Size", origin}})},
                        {"b", litematic_region({}, {1, 1, 1}, {"sand"}, {0})}}))
            .count() == 1);
  CHECK(read(mcedit({1, 1, 1}, "\1", "\1", {{"Materials", nbt::text("Pocket")}})).warned("Pocket"));
}

TEST_CASE("schematic: files from before 1.13 have the names of their time") {
  const Strings states{"wool[color=silver]",
                       "grass[snowy=false]",
                       "log[axis=y,variant=birch]",
                       "stone_slab[half=top,variant=brick]",
                       "torch[facing=east]",
                       "fence[east=false,north=false]",
                       "snow"};
  std::string dated =
      litematic({{"a", litematic_region({}, {7, 1, 1}, states, {0, 1, 2, 3, 4, 5, 6})}});
  dated = replaced(dated, big(3955, 4), big(1343, 4));
  const Model m =
      read(GENERATE(true, false) ? dated : sponge(2, {7, 1, 1}, states, {0, 1, 2, 3, 4, 5, 6}));
  CHECK(m.job->unknown_blocks.empty());
  CHECK(m.name({0, 0, 0}) == "light_gray");
  CHECK(m.name({1, 0, 0}) == "grass_block");
  CHECK(m.name({2, 0, 0}) == "birch_log");
  CHECK(m.name({3, 0, 0}) == "bricks");
  CHECK(m.design({3, 0, 0}) == "upper_slab 0");
  CHECK(m.design({4, 0, 0}) == "wall_torch 3");
  CHECK(m.design({5, 0, 0}) == "fence_end 1");
  CHECK(m.design({6, 0, 0}) == "cube");
}

TEST_CASE("foreign: an intact file of another format is named, whatever it is called") {
  const auto name = [](const std::string& text) {
    return little({std::ssize(text)}).substr(0, 2) + text;
  };
  const std::string tags = std::string("\n\0\0\3", 4) + name("format_version") + little({1}) + '\0';
  const auto [bytes, what] = GENERATE_COPY(table<std::string, std::string>({
      {tags, "Bedrock"},
      {gzip(tags), "Bedrock"},
      {little({10, std::ssize(tags)}) + tags, "Bedrock"},
      {"PK\3\4 db/CURRENT", "Bedrock"},
      {"PK\3\4 level.dat", "packed with ZIP"},
      {little({10, 1, 1}) + std::string(10 + 768, 1), "Slab6 VOX"},
      {little({30}) + std::string(30 + 768, 1), "Slab6 KVX"},
      {"Kvxl" + little({1, 1, 1}), "Slab6 KV6"},
      {"GOX " + little({2}), "Goxel"},
      {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
  }));
  for (const char* file : {"a", "a.vox", "a.nbt", "a.mca", "a.vxb"}) {
    CHECK_REFUSED(Desk().read(file, bytes), what);
  }
}

}  // namespace
