// Minecraft's regions and world folders.
#include "tests/import/checks.hpp"

namespace {

using namespace import_test;
using namespace import_test::minecraft;

const std::string kStone = region({slot(0, chunk_of("stone"))});

Model read(const std::vector<Slot>& slots, const Strings& options = {}) {
  return Desk().read("r.0.0.mca", region(slots), options);
}

TEST_CASE("region: empty ones mean no chunks, and entities and poi hold no terrain") {
  const Desk desk;
  CHECK(desk.read("world/region/r.1.0.mca", "").count() == 0);
  CHECK(desk.read("world/region/r.2.0.mca", region({})).count() == 0);
  CHECK(desk.read("world/entities/r.0.0.mca",
                  region({slot(0, nbt::document({{"Entities", nbt::list({})}}))}))
            .count() == 0);
  const nbt::Tag sections = nbt::compound({{"4", nbt::compound({{"Valid", nbt::int8(1)}})}});
  CHECK(desk.read("world/poi/r.0.0.mca",
                  region({slot(
                      0, nbt::document({{"Data", nbt::compound({{"Sections", sections}})}}))}))
            .count() == 0);
  desk.put("world/poi/r.3.0.mca", kStone);
  desk.put("world/region/r.0.0.mca", kStone);
  CHECK(Desk::load(desk / "world").places() == "0,0,0");
}

TEST_CASE("region: a chunk that was never written is a hole, and indices may be too wide") {
  Indices indices(4096);
  indices[17] = 1;
  const nbt::Tag states = nbt::compound(
      {{"palette", palette({"air", "stone"})}, {"data", nbt::packed(indices, 6, true)}});
  const std::string wide = chunk({nbt::compound({{"Y", nbt::int8(0)}, {"block_states", states}})});
  const Model m = Desk().read("r.0.0.mca", region({{1, "", 0, -1}, slot(0, wide)}));
  CHECK(m.places() == "1,0,1");
  CHECK(m.warned("never written"));
}

TEST_CASE("region: those from before 1.2 are read, unless the world has been upgraded") {
  std::string ids(32768, 0);
  ids[(2 * 16 + 3) * 128 + 70] = 1;
  const nbt::Tag level =
      nbt::compound({{"Blocks", nbt::bytes(ids)}, {"Data", nbt::bytes(std::string(16384, 0))}});
  const Desk desk;
  desk.put("world/region/r.1.0.mcr", region({slot(0, nbt::document({{"Level", level}}))}));
  CHECK(Desk::load(desk / "world").places() == "514,70,3");
  desk.put("world/region/r.1.0.mca", kStone);
  CHECK(Desk::load(desk / "world").places() == "512,0,0");
}

TEST_CASE("region: a length may be short, and the last sector unpadded") {
  std::vector slots{slot(0, chunk_of("stone")), slot(1, chunk_of("stone"))};
  slots[0].length_error = slots[1].length_error = -1;
  CHECK(Desk().read("r.0.0.mca", region(slots, false)).places() == "0,0,0 16,0,0");
}

TEST_CASE("region: each chunk has its own compression") {
  const std::string plain = chunk_of("stone");
  CHECK(read({slot(0, plain, kGzip), slot(1, plain, kZlib), slot(2, plain, kNone),
              slot(3, plain, kLz4)})
            .places() == "0,0,0 16,0,0 32,0,0 48,0,0");
  CHECK_REFUSED(read({{0, plain, 127}}), "chunk 0,0: it has compression type 127");
}

TEST_CASE("region: an oversized chunk is read from its own file, or its hole is reported") {
  const Desk desk;
  desk.put("c.-31.32.mcc", zlib(chunk_of("stone")));
  const Model m = desk.read("r.-1.1.mca", region({{1, "", 128 + kZlib}, {2, "", 128 + kZlib}}));
  CHECK(m.places() == "-496,0,512");
  CHECK(m.warned("c.-30.32.mcc is missing"));
}

TEST_CASE("region: each chunk has its own version") {
  const Model m = read({slot(0, old_chunk({numbered_section(0, {35, 35, 256 + 1}, {0, 14})}, 0)),
                        slot(1, old_chunk({old_section(0, {"air", "sand"}, {1}, false)}, 1976)),
                        slot(2, chunk_of("dirt"))});
  CHECK(m.places() == "0,0,0 1,0,0 2,0,0 16,0,0 32,0,0");
  CHECK(m.name({0, 0, 0}) == "white");
  CHECK(m.name({1, 0, 0}) == "red");
  CHECK(m.job->unknown_blocks == std::set<std::string>{"id 257"});
  CHECK(m.name({16, 0, 0}) == "sand");
  CHECK(m.name({32, 0, 0}) == "dirt");
}

TEST_CASE("region: indices cross longs before version 2529, and are padded from then on") {
  const int version = GENERATE(2528, 2529);
  const unsigned entries = GENERATE(2, 17, 33, 65, 300);
  const Strings names{"stone", "dirt", "sand"};
  Strings states;
  for (unsigned i = 0; i < entries; ++i) states.push_back(names[i % 3]);
  Indices indices;
  for (unsigned i = 0; i < 4096; ++i) indices.push_back((i * 7 + i / 5) % entries);
  const Model m =
      read({slot(0, old_chunk({old_section(0, states, indices, version >= 2529)}, version))});
  int wrong = 0;
  for (int i = 0; i < 4096; ++i)
    wrong += m.name({i % 16, i / 256, i / 16 % 16}) != states[indices[i]];
  CHECK(wrong == 0);
}

TEST_CASE("region: from 1.18 on, a section may be below zero and all of one block") {
  const Model m = read({slot(0, chunk({section(-4, {"deepslate"}), section(-3, {"air"})}))});
  CHECK(m.count() == 4096);
  CHECK(m.cells.bounds() == Box{{0, -64, 0}, {16, -48, 16}});
}

TEST_CASE("region: sections go by their Y, and may hold only light") {
  const nbt::Tag light =
      nbt::compound({{"Y", nbt::int8(-1)}, {"SkyLight", nbt::bytes(std::string(2048, 15))}});
  const auto at = [](int y) { return old_section(y, {"air", "stone"}, {1}, true); };
  CHECK(read({slot(0, old_chunk({light, at(5), at(2)}, 2566))}).places() == "0,32,0 0,80,0");
}

TEST_CASE("region: unfinished chunks are counted, and left out on request") {
  std::vector<Slot> slots;
  for (const char* status :
       {"full", "minecraft:full", "postprocessed", "minecraft:carvers", "noise"}) {
    slots.push_back(slot(slots.size(), chunk({section(0, {"air", "stone"}, {1})}, status)));
  }
  CHECK(read(slots).count() == 5);
  CHECK(read(slots).warned("2 of its 5 chunks are unfinished"));
  CHECK(read(slots, {"finished-only", "on"}).places() == "0,0,0 16,0,0 32,0,0");
}

TEST_CASE("region: negative coordinates round down") {
  const Desk desk;
  const std::string last = region({slot(1023, chunk({section(0, {"stone"})}, "full", -1, -1))});
  desk.put("region/r.-1.-1.mca", last);
  desk.put("region/r.0.0.mca", kStone);
  CHECK(Desk::load(desk / "region", {"area", "-1,0,-1,-1,0,-1"}).places() == "-1,0,-1");
  CHECK(Desk::load(desk / "region", {"area", "0,0,-1,-2"}).count() == 2 * 16 + 1);
  CHECK(desk.read("renamed", last).cells.bounds() == Box{{-16, 0, -16}, {0, 16, 0}});
}

TEST_CASE("region: there are three airs, old names, and a fallback for the unknown") {
  const Model m =
      read({slot(0, chunk({section(0,
                                   {"air", "cave_air", "void_air", "grass", "short_grass",
                                    "grass_path", "dirt_path", "mod:widget"},
                                   {0, 1, 2, 3, 4, 5, 6, 7})}))});
  CHECK(m.places() == "3,0,0 4,0,0 5,0,0 6,0,0 7,0,0");
  CHECK(m.type({3, 0, 0}) == m.type({4, 0, 0}));
  CHECK(m.type({5, 0, 0}) == m.type({6, 0, 0}));
  CHECK(m.name({7, 0, 0}) == "unknown");
  CHECK(m.job->unknown_blocks == std::set<std::string>{"mod:widget"});
}

TEST_CASE("region: the newest worlds have other folders and other palettes") {
  const auto of = [](const nbt::Tag& entry) {
    return chunk(
        {nbt::compound({{"Y", nbt::int8(0)},
                        {"block_states", nbt::compound({{"palette", nbt::list({entry})}})}})});
  };
  const Desk desk;
  desk.put("dimensions/minecraft/overworld/region/r.0.0.mca",
           region({slot(0, of(nbt::text("minecraft:sand"))),
                   slot(1, of(nbt::compound({{"id", nbt::text("minecraft:dirt")}}))),
                   slot(2, of(nbt::compound({{"", nbt::text("minecraft:stone")}})))}));
  const Model m = Desk::load(desk / "");
  CHECK(m.name({0, 0, 0}) == "sand");
  CHECK(m.name({16, 0, 0}) == "dirt");
  CHECK(m.name({32, 0, 0}) == "stone");
}

TEST_CASE("region: a world has dimensions and a spawn point, and level.dat stands for it") {
  const Desk desk;
  desk.put("region/r.0.0.mca", kStone);
  desk.put("DIM-1/region/r.1.0.mca", kStone);
  const nbt::Tag data = nbt::compound(
      {{"LevelName", nbt::text("home")}, {"SpawnX", nbt::int32(-5)}, {"SpawnZ", nbt::int32(9)}});
  const std::string level = desk.put("level.dat", gzip(nbt::document({{"Data", data}})));
  CHECK(Desk::load(level).job->focus == Int3{-5, 0, 9});
  CHECK(Desk::load(level, {"dimension", "nether"}).places() == "512,0,0");
  CHECK_REFUSED(Desk::load(level, {"dimension", "end"}), "no .mca regions for the end");
}

TEST_CASE("region: a damaged chunk is named, or left out on request") {
  const std::vector<Slot> slots{slot(0, chunk_of("stone")), {33, "not zlib"}};
  CHECK_REFUSED(read(slots), "r.0.0.mca: chunk 1,1: its compressed data");
  const Model m = read(slots, {"skip-damaged", "on"});
  CHECK(m.places() == "0,0,0");
  CHECK(m.warned("1 of its 2 chunks are damaged"));
}

}  // namespace
