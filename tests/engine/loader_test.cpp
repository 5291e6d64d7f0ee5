// The encoder, the window and the loader, judged by what the raycaster would read.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <numbers>
#include <random>

#include "engine/terrain/probe.hpp"
#include "tests/engine/world.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;
using TestWorld = test::World;

Int3 offset_of(const ChunkAddress& chunk, Int3 eye) {
  const Int3 centre = ChunkAddress::holding(eye, chunk.ring).at;
  return {chunk.at.x - centre.x, chunk.at.y - centre.y, chunk.at.z - centre.z};
}

std::vector<ChunkAddress> present_chunks(const TestWorld& world, Int3 eye) {
  std::vector<ChunkAddress> chunks = test::slots_round(eye);
  std::erase_if(chunks, [reader = world.reader()](auto& chunk) { return !reader.present(chunk); });
  return chunks;
}

// Whether each cell is the generator's, and below the top that the loader claims.
bool is_correct(const TestWorld& world, std::uint32_t seed, const ChunkAddress& chunk) {
  Probe probe(seed, chunk.ring);
  const test::WindowReader reader = world.reader();
  for (unsigned n = 0; n < 4096; ++n) {
    const Int3 cell = test::nth_cell(n);
    const auto along = [&](int at, int within) { return (16 * at + within) << chunk.ring; };
    const Int3 at{along(chunk.at.x, cell.x), along(chunk.at.y, cell.y), along(chunk.at.z, cell.z)};
    const Block block = probe.block(at);
    if (reader.cell(chunk, cell) != test::WindowReader::cell_holding(block)) return false;
    if (block != kAir && at.y + (1 << chunk.ring) > world.loader.top()) return false;
  }
  return true;
}

constexpr std::uint32_t kRays = TestWorld::kRays;

}  // namespace

TEST_CASE("a chunk reads back the same in the uniform, palette and byte forms") {
  const auto [types, bytes] = GENERATE(std::pair{1, 0U}, std::pair{2, 2080U}, std::pair{16, 2080U},
                                       std::pair{17, 4096U}, std::pair{kNaturalTypes - 1, 4096U});
  std::vector<std::uint8_t> ram(4 << 20, 0xA7);
  Arena arena(ram, regs::ram::kBase);
  Window window(arena, 1);
  sim::raycast::Registers registers;
  engine::describe_world(window, [&](auto at, auto value) { registers[at] = value; });

  // Some bricks are empty, some full and some mixed.
  std::mt19937 rng(types);
  const auto chunk = std::make_unique<Chunk>();
  for (unsigned n = 0; n < 4096; ++n) {
    const Int3 at = test::nth_cell(n);
    const unsigned fullness = (at.x / 4 + at.y / 4 + 2 * (at.z / 4)) % 3;
    chunk->pillar(at.x, at.z)[at.y] = rng() % 2 < fullness ? chunk->cell_for(1 + rng() % types) : 0;
  }
  const ChunkAddress address{0, {-3, 2, 21}};
  const test::WindowReader reader(registers, ram);
  REQUIRE(window.store(address, *chunk));
  CHECK_FALSE(reader.present(address));
  window.publish();
  REQUIRE(reader.present(address));
  for (unsigned n = 0; n < 4096; ++n) {
    const Int3 at = test::nth_cell(n);
    if (reader.cell(address, at) != reader.cell_holding(chunk->block(at))) FAIL("cell " << n);
  }
  CHECK(window.material_bytes() == bytes);
  window.evict(address);
  CHECK(window.material_bytes() == 0);
}

TEST_CASE(
    "each ring fills nearest first, ahead before behind, and there is a picture long before they "
    "are full") {
  const auto world = std::make_unique<TestWorld>();
  const test::Outlook focus{11, {-5, Probe(11).surface(-5, 900) + 20, 900}, 800, degrees(90)};
  const std::vector<ChunkAddress> slots = test::slots_round(focus.eye);
  std::vector<bool> seen(slots.size());
  std::array<int, kMostRings> reached{};
  int steps = 0, chunks = 0;
  std::uint32_t early_hits = 0;
  for (world->follow(focus); world->step(); ++steps) {
    world->follow(focus);
    if (steps == 1200) early_hits = world->draw(focus.eye, degrees(-10), focus.yaw).hits;
    const int before = std::exchange(chunks, world->loader.window().chunks_present());
    const test::WindowReader reader = world->reader();
    for (std::size_t i = 0; i < slots.size() && chunks != before; ++i) {
      if (seen[i] || !reader.present(slots[i])) continue;
      seen[i] = true;
      const Int3 offset = offset_of(slots[i], focus.eye);
      const int squared = offset.x * offset.x + offset.z * offset.z;
      const bool ahead = std::atan2(std::abs(offset.z), offset.x) < 67.5 * std::numbers::pi / 180;
      const int distance = ahead || squared <= 2 ? squared : 3 * squared;
      if (distance < reached[slots[i].ring]) FAIL("a nearer chunk came later, at step " << steps);
      reached[slots[i].ring] = distance;
    }
  }
  CHECK(reached[0] == 3 * 2 * 7 * 7);
  CHECK(std::ranges::count(seen, true) == chunks);
  CHECK(steps > 15 * 1200);
  CHECK(early_hits > world->draw(focus.eye, degrees(-10), focus.yaw).hits * 8 / 10);
}

TEST_CASE("a view gets every chunk that it reaches, and no ring that it does not need") {
  const auto [view, last_ring, most] =
      GENERATE(std::tuple{1, 0, 27}, std::tuple{16, 0, 27}, std::tuple{48, 0, 343},
               std::tuple{49, 1, 700}, std::tuple{112, 2, 2500}, std::tuple{800, 3, 6000},
               std::tuple{801, 4, 7000}, std::tuple{2000, 5, 8000});
  CAPTURE(view);
  const auto world = std::make_unique<TestWorld>();
  const Int3 eye{127, 64, -128};
  world->settle({3, eye, view});
  CHECK(world->loader.last_ring() == last_ring);
  CHECK(world->loader.window().chunks_present() <= most);

  std::mt19937 rng(view);
  std::uniform_int_distribution<int> along(-view, view),
      up(-std::min(view, 384), std::min(view, last_ring < kStoredRings ? 384 : 128));
  for (int trial = 0; trial < 20'000; ++trial) {
    const Int3 d{along(rng), up(rng), along(rng)};
    if (d.x * d.x + d.y * d.y + d.z * d.z > view * view) continue;
    const bool fine = std::max(std::abs(d.x), std::abs(d.z)) <= 112 && std::abs(d.y) <= 48;
    const Int3 at{eye.x + d.x, eye.y + d.y, eye.z + d.z};
    if (!world->reader().present(ChunkAddress::holding(at, fine ? 0 : last_ring))) {
      FAIL("nothing at offset " << d.x << ", " << d.y << ", " << d.z);
    }
  }
}

TEST_CASE("under random flight, turns, teleports and new settings the window is never wrong") {
  const unsigned seed = GENERATE(1, 2);
  std::mt19937 rng(seed);
  const auto within = [&](int reach) { return std::uniform_int_distribution(-reach, reach)(rng); };
  const auto world = std::make_unique<TestWorld>();
  test::Outlook focus{seed, {0, 60, 0}, kGreatestView};
  for (int frame = 0; frame < 150; ++frame) {
    CAPTURE(seed, frame);
    Int3& eye = focus.eye;
    eye = {eye.x + within(20), std::clamp(eye.y + within(20), -40, 120), eye.z + within(20)};
    // Some jumps are by a whole number of rings, which brings every slot round to itself.
    if (rng() % 25 == 0) eye.x += 256 << rng() % kMostRings;
    if (rng() % 40 == 0) eye = {within(kWorldReach - 9999), 60, within(kWorldReach - 9999)};
    if (rng() % 20 == 0) focus.view = 1 + static_cast<int>(rng() % kGreatestView);
    if (rng() % 3 == 0) focus.yaw = static_cast<Angle>(rng());
    if (rng() % 50 == 0) focus.seed = rng();
    world->follow(focus);

    // A frame is being drawn while the loader works.
    const std::vector<ChunkAddress> chunks = present_chunks(*world, eye);
    for (unsigned steps = rng() % 1500; steps > 0; --steps) world->step();
    REQUIRE((present_chunks(*world, eye) == chunks));
    REQUIRE(std::ranges::none_of(chunks, [&](const ChunkAddress& chunk) {
      const Int3 offset = offset_of(chunk, eye);
      return offset.x == 8 || offset.z == 8 || offset.y == 4;  // the layers that end a ring
    }));
    for (int sample = 0; sample < 20 && !chunks.empty(); ++sample) {
      REQUIRE(is_correct(*world, focus.seed, chunks[rng() % chunks.size()]));
    }
  }

  // The way there leaves no trace.
  const auto fresh = std::make_unique<TestWorld>();
  fresh->settle(focus);
  world->settle(focus);
  CHECK((present_chunks(*world, focus.eye) == present_chunks(*fresh, focus.eye)));
  CHECK(world->loader.window().material_bytes() == fresh->loader.window().material_bytes());
  CHECK(world->loader.top() == fresh->loader.top());
  CHECK((world->draw(focus.eye, 0) == fresh->draw(focus.eye, 0)));
}

TEST_CASE("coarse rings that may wait move one at a time, and end where they would have") {
  const auto world = std::make_unique<TestWorld>(), fresh = std::make_unique<TestWorld>();
  world->settle({5, {-1, 60, 9}, kGreatestView});
  const Int3 eye{0, 60, 9};  // in another chunk of every ring
  for (int moved = 1; moved <= kMostRings; ++moved) {
    world->manager.follow({eye, kGreatestView, 0, 1});
    for (int ring = 0; ring < kMostRings; ++ring) {
      CHECK(world->loader.wants({ring, {-8, 60 >> (kChunkBits + ring), 0}}) ==
            (ring >= moved && ring < kMostRings - 1));
    }
    while (world->step()) continue;
    world->manager.follow({eye, kGreatestView, 0, 0});
    while (world->step()) continue;
    CHECK(world->loader.settled() == (moved == kMostRings));
  }
  fresh->settle({5, eye, kGreatestView});
  CHECK((world->draw(eye, 0) == fresh->draw(eye, 0)));
}

TEST_CASE("the ground shows from high above, and the world's corners are like anywhere else") {
  const Int3 eye = GENERATE(Int3{0, 500, 0}, Int3{kWorldReach, 300, -kWorldReach});
  const auto world = std::make_unique<TestWorld>();
  world->settle({4, eye, 800});
  CHECK(world->draw(eye, -kQuarterTurn).hits == kRays);
  CHECK(world->draw(eye, kQuarterTurn).hits == 0);
}

TEST_CASE("the headroom cuts nothing off") {
  const auto world = std::make_unique<TestWorld>();
  const Int3 eye{-480, GENERATE(74, 79, 80), -360};
  world->settle({5, eye, 800});
  const auto limited = world->draw(eye, degrees(10));
  world->registers[regs::raycaster::kLimits] |= regs::raycaster::kLimitsHeadroom.mask;
  CHECK(sim::raycast::draw_frame(world->registers, world->ram).hits == limited.hits);
}

TEST_CASE("with too little room for materials, fine chunks give way to coarse ones") {
  std::size_t bytes = 1 << 20;
  while (engine::World::rings_that_fit(bytes) < kStoredRings) bytes += 1 << 16;
  const auto small = std::make_unique<TestWorld>(bytes), large = std::make_unique<TestWorld>();
  test::Outlook focus{5, {0, Probe(5).surface(0, 0) + 30, 0}, 800};
  for (int leg = 0; leg < 2; ++leg, focus.eye.x += 200) {
    small->settle(focus);
    large->settle(focus);
    int refused = 0;
    for (const ChunkAddress& chunk : present_chunks(*large, focus.eye)) {
      if (small->reader().present(chunk)) continue;
      ++refused;
      const Int3 offset = offset_of(chunk, focus.eye);
      REQUIRE(chunk.ring < kStoredRings - 1);
      if (chunk.ring == 0) REQUIRE(std::max(std::abs(offset.x), std::abs(offset.z)) > 2);
    }
    CHECK(refused > 100);
    CHECK(small->draw(focus.eye, degrees(-60)).hits == kRays);
  }
}

TEST_CASE("a smaller SDRAM gets fewer rings and a shorter view") {
  CHECK(engine::World::rings_that_fit(1 << 20) == 0);
  const std::size_t bytes = 8 << 20;
  const auto world = std::make_unique<TestWorld>(bytes);
  world->settle({1, {0, 60, 0}, 800});
  CHECK(world->loader.view() == 224);
  CHECK(std::all_of(world->ram.begin() + TestWorld::kPictureBytes + bytes, world->ram.end(),
                    [](std::uint8_t byte) { return byte == 0xA7; }));
}

TEST_CASE("with two rings, which keep few columns, new layers have the right terrain") {
  const auto world = std::make_unique<TestWorld>(8 << 20);
  world->settle({5, {0, 330, 0}, 800});
  const Int3 eye{20, 40, -9};
  world->settle({5, eye, 800});
  const std::vector<ChunkAddress> chunks = present_chunks(*world, eye);
  REQUIRE(chunks.size() > 1000);
  for (std::size_t n = 0; n < chunks.size(); n += 37) CHECK(is_correct(*world, 5, chunks[n]));
}
