// Allocators, attributes, chains of operators, and worlds as their input and output.
#include <random>

#include "engine/render/encoder.hpp"
#include "engine/terrain/probe.hpp"
#include "gen/regs.hpp"
#include "host/world/writer.hpp"
#include "tests/import/checks.hpp"

namespace {

using namespace import_test;
using namespace volume;
namespace blocks = engine::blocks;

std::string steps(const std::string& from, const std::string& to) {
  std::string names;
  for (const Operator& step : chain(from, to)) names += step.name + ' ';
  return names;
}

// A world with terrain, and a record that the pipeline knows nothing of.
const Key kStrangeKey = Key::player();
std::string make_world(const Desk& desk) {
  host::world::Writer file(desk / "world.vxb");
  file.put(Key::settings(), engine::WorldSettings{.seed = 7});
  file.put(kStrangeKey, engine::storage::Place{});
  file.finish();
  return desk / "world.vxb";
}

TEST_CASE("allocator: each gives the same volume, and hands out again what it got back") {
  const std::string name = GENERATE("heap", "mapped", "device");
  CHECK(look_the_same(Desk::load("scenes/garden.toml", {"allocator", name}),
                      Desk::load("scenes/garden.toml")));
  const std::unique_ptr<Allocator> allocator = Allocator::named(name);
  Buffer buffer = allocator->copy(as_bytes("used"));
  const void* const place = buffer.get();
  buffer.reset();
  buffer = allocator->take(4);
  CHECK(buffer.get() == place);
  CHECK(as_text(view(buffer)) == std::string(4, 0));
  CHECK(allocator->bus_address(place).value_or(0) == (name == "device" ? regs::ram::kBase : 0));
  if (name == "device") CHECK_REFUSED(allocator->take(regs::ram::kSize), "does not fit");
}

TEST_CASE("attribute: values of every width keep apart") {
  std::mt19937 random(1);
  for (std::uint8_t bits = 2; bits <= 32; ++bits) {
    const AttributeType type{Number::kSigned, bits, 3};
    std::vector<std::uint8_t> region(type.region_bytes());
    std::map<int, Value> wanted;
    for (int i = 0; i < 60; ++i) {
      const int cell = kCells - 1 - static_cast<int>(random() % 30);
      for (int c = 0; c < 3; ++c)
        wanted[cell][c] = static_cast<std::int32_t>(random()) >> (32 - bits);
      type.put(region, cell, wanted[cell]);
    }
    for (const auto& [cell, value] : wanted) REQUIRE(type.get(region, cell) == value);
  }
}

TEST_CASE("attribute: types convert, and only regions that have one pay for it") {
  Job job;
  Volume cells(job);
  const int heat = job.legend.add_attribute({"heat", {Number::kFloat, 32, 3}});
  const int coarse = job.legend.add_attribute({"coarse", {Number::kUnorm, 2, 3}});
  cells.set({100, 0, 0}, blocks::kBrick);
  cells.set_value(heat, {1, 2, 3}, {0.3, 7, -1});
  cells.convert_attribute(heat, coarse);
  CHECK(cells.value(coarse, {1, 2, 3}) == Value{1.0 / 3, 1, 0});
  CHECK(cells.regions().at(region_of({1, 2, 3})).layer(coarse).size() == kCells * 6 / 8);
  CHECK(cells.regions().at(region_of({100, 0, 0})).layer(coarse).empty());
}

TEST_CASE("attribute: a user's own survives programs that know nothing of it") {
  const Desk desk;
  Job job;
  Volume cells(job);
  const AttributeType type{Number::kSigned, 11, 2};
  cells.set({-1, 2, 3}, blocks::kBrick);
  cells.set_value(job.legend.add_attribute({"wind", type}), {-1, 2, 3}, {-1000, 5});
  save(std::move(cells), desk / "a.vxb");
  const std::string copy = desk.convert(desk / "a.vxb", "b.vxb");
  desk.convert(desk.put("dot.points", "points 0 0 0 ff0000"), "b.vxb", {"at", "-2,2,3"});

  const Model m = Desk::load(copy);
  const int wind = m.job->legend.attribute_named("wind").value_or(0);
  CHECK(m.places() == "-2,2,3 -1,2,3");
  CHECK(m.job->legend.attributes[wind].type == type);
  CHECK(m.cells.value(wind, {-1, 2, 3}) == Value{-1000, 5});
}

TEST_CASE("chain: the shortest is found") {
  CHECK(steps("obj", "vxb") == "voxelise-obj quantise downsample pack write-vxb ");
  CHECK(steps("scene", "raycaster") == "csg grow downsample encode ");
  CHECK(steps("packed", "mask") == "unpack keep-finest mask ");
  CHECK_REFUSED(steps("mask", "vox"), "no chain of operators leads from 'mask' to 'vox'");
}

TEST_CASE("chain: the formats that lose nothing lead back") {
  const std::string format = GENERATE("dense", "levels", "packed", "vox");
  Model m = Desk::load("scenes/garden.toml");
  const std::string places = m.places();
  m.cells = convert(convert(std::move(m.cells), kChunks, format), format, kChunks);
  CHECK(m.places() == places);
  if (format != "vox") CHECK(m.name({0, -2, 0}) == "earth");
}

TEST_CASE("chain: the mask, the coarser levels and the raycaster's layout") {
  Job job;
  Volume cells(job);
  cells.set({0, 0, 0}, blocks::kWater);
  Box{{8, 0, 0}, {16, 8, 8}}.for_each([&](Int3 at) { cells.set(at, blocks::kBrick); });
  const Key first = Key::chunk({0, 0, 0});

  const Volume mask = convert(cells.clone(), kChunks, "mask");
  CHECK(as_text(mask.regions().at(first).layer(kMaterial).first(2)) == big(0x00FF, 2));

  const Volume levels = convert(cells.clone(), kChunks, "levels");
  CHECK(levels.regions().size() == 4);
  CHECK(levels.regions().at(Key::chunk({0, 0, 0}, 3)).cell(1).cube == blocks::kBrick);

  const Volume encoded = convert(cells.clone(), kChunks, "raycaster");
  const auto nodes = encoded.regions().at(first).layer<engine::Node>(kMaterial);
  CHECK(engine::child_of(nodes[0], engine::morton({0, 0, 0})) == engine::kMixed);
  CHECK(engine::Kind(engine::child_of(nodes[0], engine::morton({3, 1, 1}))) ==
        engine::Kind::kSolid);
  CHECK(nodes[1] == engine::Node{static_cast<unsigned>(engine::Kind::kWater)});
}

TEST_CASE("world: an area of its terrain is the generator's") {
  const Desk desk;
  const Model m = Desk::load(make_world(desk), {"area", "-16,0,-1,15"});
  engine::ChunkData chunk;
  const auto probe =
      std::make_unique<engine::Probe>(engine::Terrain(engine::WorldSettings{.seed = 7}, 0));
  CHECK(m.count() > 1000);
  for (const auto& [key, region] : m.cells.regions()) {
    probe->read({0, key.at()}, chunk);
    CHECK(std::ranges::equal(region.layer<Block>(kMaterial), chunk.cells));
  }
}

TEST_CASE("world: a model is placed on its ground, and all else stays through an upgrade") {
  const Desk desk;
  const std::string world = make_world(desk);
  const Strings column{"area", "5,-9,6,-9"};
  const Model before = Desk::load(world, column);
  desk.convert(desk.put("pole.points", "points 70 70 70 ff0000 70 71 70 00ff00"), "world.vxb",
               {"at", "5,~40,-9"});
  const std::string upgraded = desk.convert(world, "upgraded.vxb");

  const Model after = Desk::load(upgraded, column);
  const int top = after.cells.bounds().high.y - 1;
  CHECK(after.count() == before.count() + 2);
  CHECK(after.colour({5, top, -9}) == 0x00FF00);
  CHECK(before.solid({5, top - 42, -9}));
  CHECK(host::world::Reader(upgraded).settings().seed == 7);
  CHECK(!host::world::Reader(upgraded).find(kStrangeKey).empty());
}

TEST_CASE("world: edits at its very edges can be read, cut out and built on") {
  constexpr int kEdge = engine::kWorldReach;
  const Int3 far = GENERATE_COPY(Int3{kEdge, kEdge, kEdge}, Int3{-kEdge, -kEdge, -kEdge},
                                 Int3{5, kEdge, 5}, Int3{4, -kEdge, 5});
  const Desk desk;
  host::world::Writer file(desk / "a.vxb");
  engine::ChunkData chunk;
  chunk.cells[index_of(far)] = blocks::kGold;
  file.put(region_of(far), chunk);
  file.put(Key::chunk({0, 20, 0}), chunk);
  file.finish();

  const std::string world = desk.convert(desk / "a.vxb", "b.vxb");
  CHECK(Desk::load(world).count() == 2);
  CHECK(Desk::load(desk.convert(world, "a.vox")).solid(far));
  const Model column = Desk::load(world, {"area", fmt::format("{0},{1},{0},{1}", far.x, far.z)});
  CHECK(column.name(far) == "gold");
  CHECK(column.count() > 1);
  desk.convert(desk.put("dot.points", "points 0 0 0 ff0000"), "b.vxb", {"at", "7,~0,7"});
  const Model ground = Desk::load(world, {"area", "7,7,7,7"});
  const Box heights = ground.cells.bounds();
  CHECK(ground.solid(heights.high - Int3{1, 2, 1}));
  CHECK(ground.colour(heights.high - Int3{1, 1, 1}) == 0xFF0000);
}

TEST_CASE("camera: a room is seen from its open side") {
  const int wall = GENERATE(0, 7);
  Job job;
  Volume room(job);
  Box{{}, {8, 8, 8}}.for_each([&](Int3 at) {
    if (at.y == 0 || at.z == wall) room.set(at, blocks::kBrick);
  });
  Census census;
  census.add(room);
  CHECK((census.camera({}).camera.position.z < 0) == (wall == 7));
}

TEST_CASE("format: the manual's one-file example is the file that these tests use") {
  CHECK(has(support::contents_of("docs/how-to/add-a-format.md"),
            support::contents_of("examples/formats/points.cpp")));
  CHECK(Desk().read("any", "points\n1 -2 3 10a0f0\n").colour({1, -2, 3}) == 0x10A0F0);
  CHECK_REFUSED(Desk().read("a.points", "points\n1 2"), "a.points: point 1 is not");
}

}  // namespace
