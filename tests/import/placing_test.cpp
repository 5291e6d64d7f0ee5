// Models scaled, turned and put into worlds, some of which have no room for them.
#include <random>

#include "host/volume/colours.hpp"
#include "host/world/writer.hpp"
#include "tests/import/checks.hpp"

namespace {

using namespace import_test;
using namespace volume;

constexpr int kMostTypes = 3839;

std::string cell(Int3 at, const std::string& look) {
  return fmt::format("[[solid]]\nshape='cell'\nat=[{},{},{}]\nblock='{}'\n", at.x, at.y, at.z,
                     look);
}

Int3 place_of(int number) { return {number % 64, 0, number / 64}; }
std::uint32_t red(int number) { return 0x800000 + (number / 64 << 16) + (number % 64 << 8); }

std::string reds() {
  std::string scene;
  for (int i = 0; i < kMostTypes; ++i) scene += cell(place_of(i), fmt::format("#{:06x}", red(i)));
  return scene;
}

double difference(std::uint32_t a, std::uint32_t b) { return std::sqrt(colour_distance(a, b)); }

std::unique_ptr<Job> put_into(const std::string& world, const std::string& model,
                              const Strings& options) {
  auto job = std::make_unique<Job>(Desk::options(options));
  convert(*job, model, world);
  return job;
}

// The letter of Model::texels() for each texel of the box, along x, then z, then y.
std::string texels_of(const Model& model, Int3 cells, int step = 1) {
  std::map<Key, std::string> known;
  std::string text;
  Box{{}, cells * 8}.for_each([&](Int3 texel) {
    const Int3 fine = texel * step, at{fine.x / 8, fine.y / 8, fine.z / 8};
    std::string& letters = known[Key::chunk(at)];
    if (letters.empty()) letters = model.solid(at) ? model.texels(at) : std::string(512, '.');
    text += letters[Design::index(fine.x % 8, fine.y % 8, fine.z % 8)] == '.' ? '.' : '#';
  });
  return text;
}

TEST_CASE("placing: a turn is clockwise from above, and turns custom blocks and normals") {
  const Desk desk;
  const std::string scene =
      desk.put("a.toml",
               cell({5, 0, 5}, "brick stairs") + cell({7, 0, 5}, "sand") + cell({5, 0, 6}, "gold"));
  const Model m = Desk::load(scene, {"turn", GENERATE("1", "90", "-270"), "at", "10,0,20"});
  CHECK(m.places() == "10,0,20 11,0,20 11,0,22");
  CHECK(m.design({11, 0, 20}) == "stairs 1");
  CHECK(Desk::load(scene, {"turn", "180"}).places() == "5,0,6 7,0,5 7,0,6");
  CHECK_REFUSED(Desk::options({"turn", "45"}), "multiple of 90");

  Job job;
  Volume dot(job);
  dot.set({}, engine::blocks::kBrick);
  dot.set_value(job.legend.add_attribute(kNormal), {}, {0, 0, -1});
  save(std::move(dot), desk / "dot.vxb");
  const Model turned = Desk::load(desk / "dot.vxb", {"turn", "90", "scale", "2"});
  CHECK(turned.cells.value(kFirstOwnAttribute, {1, 1, 1}) == Value{1, 0, 0});
}

TEST_CASE("placing: scaling keeps every shape, whichever way it is turned") {
  const int scale = GENERATE(2, 3, 4, 8);
  const std::string turn = GENERATE("0", "1", "3");
  const Desk desk;
  const std::string scene =
      desk.put("a.toml", cell({}, "brick stairs") + "turn=1\n" + cell({1, 0, 0}, "planks lectern") +
                             cell({0, 0, 1}, "sand"));
  const Model small = Desk::load(scene, {"turn", turn});
  const Model large = Desk::load(scene, {"turn", turn, "scale", std::to_string(scale)});
  CHECK(large.size() == small.size() * scale);
  CHECK(texels_of(large, small.size(), scale) == texels_of(small, small.size()));
  CHECK(large.job->warnings.empty());
}

TEST_CASE("placing: an odd scale rounds edges, and so needs few designs") {
  const Model large = Desk::load("scenes/garden.toml", {"scale", GENERATE("7", "9")});
  CHECK(large.job->legend.own_designs().size() < 40);
  CHECK(large.size().x == Desk::load("scenes/garden.toml").size().x * large.job->options.scale);
}

TEST_CASE("placing: a Minecraft doorway is told what scale it needs, and has a double door there") {
  const Desk desk;
  const std::string world = desk.convert(desk.put("a.toml", cell({0, 0, 9}, "sand")), "a.vxb");
  const std::string door =
      desk.put("a.schem", minecraft::sponge(2, {1, 1, 1}, {"oak_door[facing=south]"}, {0}));
  CHECK(has(*put_into(world, door, {"at", "0,0,0"})->warnings.begin(), "--scale 2"));
  CHECK(put_into(world, door, {"at", "0,0,0", "scale", "2"})->warnings.empty());
  const Model m = Desk::load(world);
  CHECK(m.places() == "0,0,0 0,0,9 0,1,0 1,0,0 1,1,0");
  CHECK(m.design({1, 1, 0}) == "door 0");
  CHECK(m.cells.get({0, 1, 0}).custom.block != m.cells.get({1, 1, 0}).custom.block);
  CHECK(m.job->legend.settings.block_millimetres == 500);
  const std::string piece = desk.convert(desk.convert(door, "b.vxb"), "c.vxb", {"area", "0,0,1,1"});
  CHECK(Desk::load(piece).job->legend.settings.block_millimetres == 1000);
}

TEST_CASE("placing: a scale that is too large is refused") {
  CHECK_REFUSED(Desk::load("scenes/cornell-box.toml", {"scale", "64"}), "at --scale 64");
  CHECK_REFUSED(Desk::load("scenes/garden.toml", {"scale", "2", "at", "1073741820,0,0"}),
                "from the origin");
}

TEST_CASE("room: a far colour is kept, and the two nearest are merged instead") {
  const Desk desk;
  const std::string blue = cell({0, 1, 0}, "#0000ff");
  const bool together = GENERATE(false, true);
  const std::string world = desk / "a.vxb";
  if (!together) desk.convert(desk.put("reds.toml", reds()), "a.vxb");
  const auto job = together ? put_into(world, desk.put("all.toml", reds() + blue), {})
                            : put_into(world, desk.put("blue.toml", blue), {"at", "0,1,0"});
  const Model m = Desk::load(world);
  CHECK(m.colour({0, 1, 0}) == 0x0000FF);
  std::vector<int> changed;
  for (int i = 0; i < kMostTypes; ++i) {
    if (m.colour(place_of(i)) != red(i)) changed.push_back(i);
  }
  REQUIRE(changed.size() == 1);
  const std::uint32_t from = red(changed[0]), to = m.colour(place_of(changed[0]));
  CHECK(difference(from, to) < 0.001);
  CHECK(has(*job->warnings.begin(), fmt::format("from #{:06x} to #{:06x}", from, to)));
}

TEST_CASE("room: a world takes many colourful models, and no colour changes more than was said") {
  std::mt19937 random(1);
  const Desk desk;
  std::map<int, std::uint32_t> colours;  // by place
  for (int model = 0; model < 7; ++model) {
    std::string points = "points";
    for (int i = 1024 * model; i < 1024 * (model + 1); ++i) {
      points += fmt::format(" {} 0 {} {:x}", i % 64, i / 64, colours[i] = random() & 0xFFFFFF);
    }
    const auto job = put_into(desk / "a.vxb", desk.put("a.points", points),
                              {"at", fmt::format("0,0,{}", 16 * model)});
    const Model m = Desk::load(desk / "a.vxb");
    double largest = 0;
    for (auto& [i, rgb] : colours) {
      const std::uint32_t now = m.colour(place_of(i));
      largest = std::max(largest, difference(std::exchange(rgb, now), now));
    }
    CHECK(largest == std::max(job->legend.largest_colour_change.distance, 0.0));
    CHECK(job->warnings.empty() == (model < 3));
    CHECK(largest < 0.02);
  }
}

TEST_CASE("room: a type that the game's state names keeps its number") {
  const Desk desk;
  const std::string world = desk.convert(desk.put("reds.toml", reds()), "a.vxb");
  std::string state;  // all but the last two
  for (int i = 0; i < kMostTypes - 2; ++i)
    state += little({engine::kFirstOwnType + i}).substr(0, 2) + "\xFF\x7F";
  {
    host::world::Writer file(world);
    file.put_all(host::world::Reader(world));
    file.put_bytes({.kind = engine::storage::Kind::kGame}, as_bytes(state));
    file.finish();
  }
  put_into(world, desk.put("blue.toml", cell({}, "#0000ff")), {"at", "0,1,0"});
  const Model m = Desk::load(world);
  CHECK(m.colour({0, 1, 0}) == 0x0000FF);
  for (int i = 0; i < kMostTypes - 2; ++i) REQUIRE(m.job->legend.own_types()[i].top == red(i));
}

TEST_CASE(
    "room: in a world that is full of designs a new one becomes the likest, and that is said") {
  const Desk desk;
  Job full;
  for (int i = 0; i < 192; ++i) {
    Design design;
    design.cells[i] = engine::blocks::kGold;
    full.legend.append_design(design);
  }
  save(Volume(full), desk / "a.vxb");
  const auto job =
      put_into(desk / "a.vxb",
               desk.put("a.toml", cell({}, "brick fronted") + cell({1, 0, 0}, "brick bench")),
               {"at", "0,0,0"});
  const Model m = Desk::load(desk / "a.vxb");
  CHECK(m.design({0, 0, 0}) == "cube");
  CHECK(m.design({1, 0, 0}) == "slab 0");
  CHECK(has(*job->warnings.begin(), "12 of a design's 512 texels"));
}

TEST_CASE("room: a type too many for one job becomes the likest") {
  Legend legend;
  const BlockType plain = engine::built_in_type(engine::blocks::kPlaster);
  for (std::uint32_t rgb = 0; legend.free_types() > 0; rgb += 0x1000)
    legend.add_type(dyed(plain, rgb), std::to_string(rgb));
  CHECK(legend.own_types().size() == kMostTypes);
  CHECK(legend.type_of(legend.add_type(dyed(plain, 0x808001), "more")).top == 0x808000);
  CHECK(legend.largest_colour_change.from == 0x808001);
}

}  // namespace
