// Stored chunks and edits: in the window, in the coarse rings, and in the flash.
#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <random>
#include <tuple>

#include "engine/base/sight.hpp"
#include "host/world/open_store.hpp"
#include "tests/engine/building.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;
using storage::Key;
using storage::SaveState;
using test::Builder;

constexpr WorldSettings kSpace = WorldSettings::empty_space();
constexpr Block kBrick = blocks::kBrick | kBuilt;

void build_tower(Builder& builder, Int3 foot, int width, int height) {
  for (int n = 0; n < width * width * height; ++n) {
    const Int3 at{foot.x + n % width, foot.y + n / width / width, foot.z + n / width % width};
    if (builder.set(at, {blocks::kRed}) != EditResult::kDone) FAIL("block " << n);
  }
}

// The pixels that differ, as columns and rows.
std::vector<std::pair<int, int>> changes(const test::World::Picture& a,
                                         const test::World::Picture& b) {
  std::vector<std::pair<int, int>> pixels;
  for (unsigned i = 0; i < test::World::kRays; ++i) {
    if (a.bytes[2 * i] != b.bytes[2 * i] || a.bytes[2 * i + 1] != b.bytes[2 * i + 1]) {
      pixels.emplace_back(i % 400, i / 400);
    }
  }
  return pixels;
}

}  // namespace

TEST_CASE("an edit shows in the next frame and not before, and then in every ring") {
  const Int3 at{-7, Probe(5).surface(-7, 20) + 30, 20};
  Builder builder(test::blank_flash(), {5, at, 800});
  builder.settle();
  REQUIRE(builder.get(at) == Contents{});
  REQUIRE(builder.manager.set(at, {kBrick}) == EditResult::kDone);
  CHECK(builder.shown(at) == kAir);
  builder.world->follow(builder.outlook);
  CHECK(builder.shown(at) == kBrick);
  CHECK(builder.world->loader.top() > at.y);

  for (const Block block : {Block{blocks::kBrick}, kAir}) {
    builder.set(at, {block});
    builder.settle();
    for (int ring = 0; ring < kStoredRings; ++ring) CHECK(builder.shown(at, ring) == block);
  }
}

TEST_CASE("random edits in mid-load are all kept, shown and saved") {
  const unsigned seed = GENERATE(1, 2);
  std::mt19937 rng(seed);
  const auto within = [&](int reach) { return std::uniform_int_distribution(-reach, reach)(rng); };
  const Int3 home{seed == 1 ? 0 : kWorldReach - 99, 48, -40};
  Builder builder(test::blank_flash(4 << 20), {seed, home, 100});
  std::map<std::tuple<int, int, int>, Contents> wanted;
  for (int edit = 0; edit < 600; ++edit) {
    const int reach = edit % 2 == 0 ? 3 : 44;  // some cells again and again, and over 64 chunks
    const Int3 at{home.x + within(reach), home.y + within(reach), home.z + within(reach)};
    const Custom stairs{0, design::kStairs, static_cast<std::uint8_t>(rng() % 4), kBrick};
    const auto cube = static_cast<Block>((1 + rng() % (kBuiltInTypes - 1)) | (rng() & kBuilt));
    const std::array<Contents, 4> choices{{{}, {cube}, {kAir, stairs}, {blocks::kWater, stairs}}};
    const Contents contents = wanted[{at.x, at.y, at.z}] = choices[rng() % 4];
    REQUIRE(builder.set(at, contents) == EditResult::kDone);
    if (rng() % 10 == 0) builder.outlook.eye.x = home.x - static_cast<int>(rng() % 300);
    if (rng() % 200 == 0) builder.manager.save();
    for (unsigned steps = rng() % 40; steps > 0; --steps) builder.world->step();
  }
  builder.outlook.eye = home;
  builder.settle();
  Builder reopened(builder.save(), {~seed, home, 100});
  CHECK(builder.manager.saver().edits_saved() == builder.manager.edits());
  reopened.settle();
  for (const auto& [place, contents] : wanted) {
    const Int3 at{std::get<0>(place), std::get<1>(place), std::get<2>(place)};
    CAPTURE(seed, at.x, at.y, at.z);
    for (Builder* each : {&builder, &reopened}) {
      if (!contents.custom) REQUIRE(each->shown(at) == contents.cube);
      REQUIRE((each->get(at) == contents));
    }
    for (int ring = 1; ring <= 2; ++ring)
      REQUIRE(builder.shown(at, ring) == reopened.shown(at, ring));
  }
  CHECK((builder.world->draw(home, 0) == reopened.world->draw(home, 0)));
}

TEST_CASE("a tower shows from 780 blocks away, where geometry puts it") {
  const Int3 eye{4, 300, 780}, foot{0, Probe(5).ground(0, 0), 0};
  Builder builder(test::blank_flash(), {5, eye, 800});
  builder.settle();
  const auto before = builder.world->draw(eye, 0, 0);
  build_tower(builder, foot, 8, 360 - foot.y);
  Builder reopened(builder.save(), builder.outlook);
  for (Builder* each : {&builder, &reopened}) {
    each->settle();
    const auto after = each->world->draw(eye, 0, 0);
    const auto pixels = changes(before, after);
    // 200 pixels span the distance: it is 2 wide, and its top is 60 blocks above the eye.
    REQUIRE(pixels.size() > 2 * 40);
    CHECK(pixels.front().second == 120 - 16);
    CHECK(std::ranges::all_of(
        pixels, [](auto pixel) { return pixel.first / 2 * 2 == 198 || pixel.first == 200; }));
    // The fog leaves enough of it to see: it is less blue than the sky by several steps.
    const unsigned middle = 2 * (118 * 400 + 200);
    CHECK((before.bytes[middle] & 31) - (after.bytes[middle] & 31) >= 3);
  }
}

// Textures depend on the place, so it is the outlines against the sky that are compared.
TEST_CASE("a scene draws the same shapes at the origin and at x = 10^9") {
  const auto outlines_at = [](int x) {
    Builder builder(test::flash_with(kSpace), {0, {x, 20, 0}, 800});
    const auto draw = [&] {
      builder.settle();
      return builder.world->draw(builder.outlook.eye, degrees(-5), degrees(10));
    };
    const auto sky = draw();
    for (const int distance : {9, 60, 150, 300, 700}) {
      build_tower(builder, {x + distance / 3 + 9, 0, -distance}, 3, 30);
    }
    std::vector<std::vector<std::pair<int, int>>> outlines;
    for (const int step : {0, 1, 37}) {
      builder.outlook.eye.x = x - step;
      outlines.push_back(changes(sky, draw()));
      CHECK(outlines.back().size() > 100);
    }
    return outlines;
  };
  CHECK((outlines_at(0) == outlines_at(1'000'000'000)));
}

TEST_CASE("a stored chunk shows with a world's own types, however many, and high above the sky") {
  const int types = GENERATE(3, 40, 300);
  const Int3 corner{16, 608, -32};
  const auto chunk = std::make_unique<ChunkData>();
  for (int n = 0; n < ChunkData::kCells; ++n) {
    chunk->cells[n] = n % 7 == 0 ? kAir : kFirstOwnType + n / 3 % types;
  }
  const auto flash = test::flash_with(kSpace, [&](auto put) {
    for (int i = 0; i < types; ++i) {
      put(Key::block_type(kFirstOwnType + i),
          storage::NamedBlockType{blend({{{Material::kCloth, 1}}}), {}});
    }
    put(Key::chunk(ChunkAddress::holding(corner, 0).at), *chunk);
  });
  Builder builder(flash, {0, {0, 580, 0}, 48});
  builder.settle();
  CHECK(builder.manager.catalogue().types.size() == kFirstOwnType + types);
  for (int n = 0; n < ChunkData::kCells; ++n) {
    const Int3 at{corner.x + n % 16, corner.y + n / 256, corner.z + n / 16 % 16};
    if (builder.shown(at) != chunk->cells[n]) FAIL("cell " << n);
  }
  const Teleport above{{{corner.x * kOneBlock, 0, corner.z * kOneBlock}}, true};
  CHECK(builder.manager.arrive(above).block().y == corner.y + 16);
}

TEST_CASE("a full flash says so, keeps what was saved, and in the end refuses edits") {
  Builder builder(test::flash_with(kSpace, [](auto) {}, 320 << 10), {0, {}, 16});
  std::mt19937 rng(1);
  const auto scribble = [&](int chunk) {
    EditResult result = EditResult::kDone;
    for (int n = 0; n < 1500 && result == EditResult::kDone; ++n) {
      const Int3 cell = test::nth_cell(n);
      result =
          builder.set({16 * chunk + cell.x, cell.y, cell.z}, {static_cast<Block>(1 + rng() % 90)});
    }
    return result;
  };
  int saved = 0;
  for (; builder.manager.saver().state() == SaveState::kSaved; ++saved) {
    REQUIRE(scribble(saved) == EditResult::kDone);
    builder.save();
  }
  CHECK(builder.manager.saver().state() == SaveState::kFull);
  CHECK_THAT(std::string(builder.manager.notice()), Catch::Contains("full"));
  int chunk = saved;
  while (scribble(chunk) == EditResult::kDone) REQUIRE(++chunk < saved + 64);

  Builder reopened(builder.save(), builder.outlook);
  CHECK(saved > 10);
  for (int i = 0; i < saved - 1; ++i)
    REQUIRE((reopened.get({16 * i, 0, 0}) == builder.get({16 * i, 0, 0})));
  CHECK(reopened.get({16 * saved, 0, 0}).cube == kAir);
  CHECK(builder.get({16 * saved, 0, 0}).cube != kAir);
}

TEST_CASE("a save of any size is in the flash whole or not at all, at every step") {
  constexpr int kChunks = 48;
  const auto chunk_at = [](int n) { return Int3{n % 4, n / 16, n / 4 % 4}; };
  Builder builder(test::flash_with(kSpace, [](auto) {}, 2 << 20), {0, {}, 16});
  std::mt19937 rng(1);
  const auto buffer = std::make_unique<storage::PayloadBuffer>();
  const auto stored_chunk = std::make_unique<ChunkData>();
  for (const Block mark : {blocks::kGold, blocks::kRed}) {
    for (int n = 0; n < kChunks * ChunkData::kCells; ++n) {
      const Int3 cell = test::nth_cell(n);
      const auto block = static_cast<Block>(cell == Int3{} ? mark : 1 + rng() % 90);
      const auto [x, y, z] = chunk_at(n / ChunkData::kCells);
      builder.set({16 * x + cell.x, 16 * y + cell.y, 16 * z + cell.z}, {block});
    }
    REQUIRE(builder.manager.store().saves() == (mark == blocks::kGold ? 0 : 1));

    int marked = 0;
    builder.manager.save();
    for (int steps = 0; builder.manager.saver().busy(); ++steps) {
      builder.step();
      if (steps % 64 != 0 && builder.manager.saver().busy()) continue;
      auto flash = storage::MemoryFlash::read_only(builder.world->flash_bytes);
      host::world::OpenStore store(flash);
      marked = 0;
      for (int x = 0; x < kChunks; ++x) {
        const storage::Bytes payload = store->read_now(Key::chunk(chunk_at(x)), *buffer);
        if (!payload.empty() && storage::decode(payload, *stored_chunk))
          marked += stored_chunk->cells[0] == mark;
      }
      REQUIRE((marked == 0 || marked == kChunks));
    }
    CHECK(marked == kChunks);
    CHECK(builder.manager.saver().edits_saved() == builder.manager.edits());
  }
  CHECK(builder.manager.store().journal().directory().bytes() > World::kMostBytesCopied);
  CHECK(builder.manager.edits() > 2 * UINT16_MAX);
}

TEST_CASE("the finest ring leans towards a model, and keeps the chunks round the eye") {
  const Int3 eye{8, 72, 200}, far_corner{-100, 0, 0};
  const bool has_bounds = GENERATE(false, true);
  const auto chunk = std::make_unique<ChunkData>();
  chunk->fill(kBrick);
  Builder builder(test::flash_with(
                      kSpace,
                      [&](auto put) {
                        put(Key::chunk(ChunkAddress::holding(far_corner, 0).at), *chunk);
                        if (has_bounds)
                          put(Key::model_bounds(), storage::ModelBounds{far_corner, {100, 40, 90}});
                      }),
                  {0, eye, 800});
  const auto is_fine = [&](Int3 at) {
    return builder.world->reader().present(ChunkAddress::holding(at, 0));
  };
  builder.settle();
  CHECK(is_fine({eye.x + 16, eye.y + 16, eye.z + 16}));
  // The slots wrap, so it is the chunk's contents that tell.
  CHECK((is_fine(far_corner) && builder.shown(far_corner) == kBrick) == has_bounds);

  builder.outlook.eye.z = 1000;
  builder.settle();
  CHECK(is_fine({eye.x, eye.y + 48, 1000 + 112}));
}

TEST_CASE("in empty space, fog leaves all but the edge of the view alone") {
  const auto colour_from = [](int distance) {
    Builder builder(test::flash_with(kSpace), {0, {8, 8, distance}, 800});
    build_tower(builder, {}, 16, 16);
    builder.world->look.dither = false;
    builder.settle();
    const auto picture = builder.world->draw(builder.outlook.eye, 0, 0);
    constexpr unsigned kMiddle = 2 * (120 * 400 + 200);
    return picture.bytes[kMiddle] & 31;  // the blue of a red block
  };
  CHECK(std::abs(colour_from(680) - colour_from(40)) <= 1);
  CHECK(colour_from(790) > colour_from(40) + 5);
}

TEST_CASE("a world from a newer generator is named as such, and never written") {
  WorldSettings newer;
  ++newer.generator;
  const test::FlashBytes flash = test::flash_with(newer);
  Builder builder(flash, {0, {}, 16});
  builder.set({}, {kBrick});
  CHECK((builder.save() == flash));
  CHECK(builder.manager.saver().state() == SaveState::kFailed);
  CHECK_THAT(std::string(builder.manager.notice()), Catch::Contains("newer"));
}

TEST_CASE("each dimension has its own terrain and edits, and the player's is remembered") {
  WorldSettings settings;
  settings.dimensions[2].mode = TerrainMode::kNone;
  settings.set_load_radius(20);
  const Int3 deep{0, -200, 0};
  Builder builder(test::flash_with(settings), {0, deep, 800});
  CHECK(builder.world->loader.view() == 20);
  builder.set(deep, {kBrick});
  while (!builder.manager.enter(2)) builder.step();
  CHECK(builder.get(deep).cube == kAir);
  builder.set(deep, {blocks::kGold});
  builder.manager.set_player({{1, 2, 3}});

  Builder reopened(builder.save(), builder.outlook);
  reopened.settle();
  CHECK(reopened.manager.start() == Teleport{{{1, 2, 3}}});
  CHECK(reopened.shown(deep) == blocks::kGold);
  REQUIRE(reopened.manager.enter(0));
  reopened.settle();
  CHECK(reopened.shown(deep) == kBrick);
  CHECK(reopened.shown({1, -200, 0}) == kPlainBedrock);
}

TEST_CASE("contents that a cell cannot hold are refused") {
  Builder builder(test::blank_flash(), {1, {}, 16});
  const Custom slab{0, design::kSlab, 0, kBrick};
  const std::array<Contents, 6> wrong{{{kFirstOwnType},
                                       {kBuilt},
                                       {kBrick, slab},
                                       {kAir, Custom{0, kFirstOwnDesign, 0, kBrick}},
                                       {kAir, Custom{0, design::kSlab, 4, kBrick}},
                                       {kAir, Custom{}}}};
  for (const Contents& contents : wrong) CHECK(builder.set({}, contents) == EditResult::kInvalid);
  CHECK(builder.set({0, INT_MAX, 0}, {kBrick}) == EditResult::kInvalid);
  CHECK((builder.save() == test::blank_flash()));
}

TEST_CASE("the line of sight goes face by face through the cells that a fine march finds") {
  std::mt19937 rng(1);
  for (int trial = 0; trial < 500; ++trial) {
    const auto anywhere = [&] { return std::int64_t{static_cast<std::int32_t>(rng())} * 4099; };
    const Camera camera{{anywhere(), anywhere(), anywhere()},
                        static_cast<Angle>(rng()),
                        static_cast<Angle>(rng()) / 2};
    Sight sight(camera, 16);
    std::vector<Int3> cells{sight.cell()};
    while (sight.advance()) cells.push_back(sight.cell());

    const double yaw = camera.yaw * std::numbers::pi / 0x1p31,
                 pitch = camera.pitch * std::numbers::pi / 0x1p31;
    auto cell = cells.begin();
    for (int eighths = 0; eighths <= 16 * 8; ++eighths) {
      const double distance = eighths / 8.0;
      const auto along = [&](std::int64_t from, double direction) {
        return static_cast<int>(std::floor(1.0 * from / kOneBlock + distance * direction));
      };
      const auto& [x, y, z] = camera.position;
      cell = std::find(cell, cells.end(),
                       Int3{along(x, std::sin(yaw) * std::cos(pitch)), along(y, std::sin(pitch)),
                            along(z, -std::cos(yaw) * std::cos(pitch))});
      if (cell == cells.end()) FAIL("trial " << trial << ", distance " << distance);
    }
    REQUIRE(cell + 1 == cells.end());
  }
}
