// The RTL against its C++ model, in every byte of memory.
#include <algorithm>
#include <random>

#include "raycaster/Vraycaster.h"
#include "raycaster_frugal/Vraycaster_frugal.h"
#include "raycaster_paced/Vraycaster_paced.h"
#include "raycaster_plain/Vraycaster_plain.h"
#include "raycaster_quick/Vraycaster_quick.h"
#include "sim/board_model.hpp"
#include "tests/raycast/scene.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mem_bus.hpp"
#include "tests/support/waves.hpp"

namespace {

namespace r = regs::raycaster;
namespace model = sim::raycast;
using test::Scene;

constexpr model::FrameSize kFullSize, kSmallSize{64, 48};
constexpr int kLongReset = 130;  // cycles

bool is_setting(const regs::Register& entry) {
  return entry.saved && entry.address - r::kBase < r::kSize;
}

// The parameters of each, as in suite.mk.
template <typename Rtl>
constexpr sim::BoardModel kBuild{.name = "quick", .effects = true, .pace = 1, .rings = 6};
template <>
constexpr sim::BoardModel kBuild<Vraycaster_paced>{.name = "paced", .effects = true};
template <>
constexpr sim::BoardModel kBuild<Vraycaster_frugal>{
    .name = "frugal", .effects = true, .without = 6643};
template <>
constexpr sim::BoardModel kBuild<Vraycaster_plain>{
    .name = "plain", .effects = true, .without = 7167};

// A raycaster that comes up in a random state, with a memory behind each of its ports.
template <typename Rtl>
class Bench {
 public:
  Bench(std::span<std::uint8_t> read, std::span<std::uint8_t> written, model::FrameSize size,
        test::MemBusTiming timing)
      : ram_(written), size_(size), fetch_(read, timing), store_(written, timing) {
    context_.randReset(2);
    context_.randSeed(static_cast<int>(timing.seed));
    context_.assertOn(false);
    rtl_ = std::make_unique<test::Traceable<Rtl>>(&context_);
    rtl_->io_i = rtl_->fetch_response_i = rtl_->store_response_i = 0;
    rtl_->rst_cpu_i = rtl_->rst_ray_i = 1;
    for (int i = 0; i < 4; ++i) edge(true);
    rtl_->rst_cpu_i = rtl_->rst_ray_i = 0;
    for (int i = 0; i < kLongReset; ++i) edge(true);
    context_.assertOn(true);
  }

  std::uint32_t access(bool write, std::uint32_t address, std::uint32_t value = 0) {
    rtl_->io_i = 1ULL << 53 | std::uint64_t{write} << 52 | (address & 0xFFFFULL) << 36 |
                 0xFULL << 32 | value;
    tick(true);
    rtl_->io_i = 0;
    return rtl_->io_rdata_o;
  }
  std::uint32_t read(std::uint32_t address) { return access(false, address); }

  void start(const model::Registers& registers) {
    for (const regs::Register& entry : regs::kRegisters) {
      if (is_setting(entry)) access(true, entry.address, registers[entry.address]);
    }
    access(true, r::kCommand, r::kCommandStart.mask);
  }

  // Returns the cycles that it waited.
  std::uint32_t finish(std::uint32_t most_cycles) {
    std::uint32_t cycles = 0;
    for (; !rtl_->idle_o && cycles < most_cycles; ++cycles) tick(cycles % 2 == 0);
    REQUIRE(rtl_->idle_o);
    REQUIRE((fetch_.idle() && store_.idle()));
    return cycles;
  }

  // Draws a frame on both, and returns the RTL's count of cycles.
  std::uint32_t check_frame(model::Registers registers, std::uint32_t most_cycles) {
    std::vector<std::uint8_t> expected(ram_.begin(), ram_.end());
    start(registers);
    for (const regs::Register& entry : regs::kRegisters) {
      if (is_setting(entry)) registers[entry.address] &= kBuild<Rtl>.bits_of(entry);
    }
    CAPTURE(kBuild<Rtl>.name, registers[r::kEffects]);
    const model::FrameCounts counts =
        model::draw_frame(registers, expected, size_, {.beams = kBuild<Rtl>.has_beams()});
    const std::uint32_t waited = finish(most_cycles);

    const std::size_t first_wrong_byte =
        std::ranges::equal(ram_, expected)
            ? ram_.size()
            : std::ranges::mismatch(ram_, expected).in1 - ram_.begin();
    REQUIRE(first_wrong_byte == ram_.size());
    CHECK(read(r::kHits) == counts.hits);
    CHECK(read(r::kPasses) == counts.passes);
    const std::uint32_t cycles = read(r::kCycles);
    CHECK((cycles <= waited && cycles + 80 > waited));  // the rest is the crossings
    return cycles;
  }

 private:
  void tick(bool with_cpu_clock) {
    rtl_->fetch_response_i = fetch_.respond(rtl_->fetch_request_o);
    rtl_->store_response_i = store_.respond(rtl_->store_request_o);
    edge(with_cpu_clock);
  }

  void edge(bool with_cpu_clock) {
    rtl_->clk_cpu_i = rtl_->clk_ray_i = 0;
    rtl_->eval();
    rtl_->clk_ray_i = 1;
    rtl_->clk_cpu_i = with_cpu_clock;
    rtl_->eval();
  }

  VerilatedContext context_;
  std::unique_ptr<test::Traceable<Rtl>> rtl_;
  std::span<std::uint8_t> ram_;
  model::FrameSize size_;
  test::MemBusPort fetch_, store_;
};

test::MemBusTiming random_timing(std::mt19937& random) {
  const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
  return {.latency = 1 + below(40),
          .beat_cycles = 1 + below(2),
          .stall_percent = below(2) * 50,
          .seed = 1 + below(1000)};
}

// All of them, in every other view.
void choose_effects(Scene& scene, const test::Int3& centre, unsigned view, std::mt19937& random) {
  const auto spread = [&](int reach) { return int(random() % (2 * reach)) - reach; };
  model::Registers& registers = scene.registers;
  registers[r::kEffects] = view % 2 == 0 ? ~r::kEffectsLampCasts.put(random() % 2) : random();
  registers[r::kMode] &= ~(r::kModeFirstRing.mask | r::kModeBanded.mask);
  if (view % 8 == 5)
    registers[r::kMode] |= r::kModeFirstRing.put(random() % 4) | r::kModeBanded.mask;
  registers[r::kShadow] = view % 4 == 0 ? random() : random() % 100;
  registers[r::kShadowCut] = view % 3 == 0 ? 0 : random() & 0x0707'0707;
  registers[r::kSharpness] = 40 + random() % 120;
  registers[r::kStars] = view % 3 == 2 ? 0 : 255 - random() % 100;
  scene.place_sun({1.0 * spread(4), 0.5 + spread(3) + 2, 1.0 * spread(4)});
  scene.place_lamp({centre[0] + spread(20), centre[1] + spread(20), centre[2] + spread(20)},
                   1 + random() % 255);
  for (unsigned axis = 0; axis < 3; ++axis) {
    registers[r::kOutlineX + 4 * axis] = registers[r::kCameraX + 4 * axis] + (spread(1) << 16);
  }
  scene.add_random_boxes(random(), view % 3 == 0 ? 127 : random() % 20, kSmallSize);
}

template <typename Rtl>
void check_random_views(Scene& scene, const test::Int3& centre, unsigned views,
                        std::mt19937& random) {
  Bench<Rtl> bench(scene.ram, scene.ram, kSmallSize, random_timing(random));
  for (unsigned view = 0; view < views; ++view) {
    CAPTURE(view);
    // The eye is anywhere from deep in the ground to above the poles.
    const auto near = [&](int at, int spread) {
      return at + int(random() % (256 * spread)) / 128.0 - spread;
    };
    scene.look({near(centre[0], 8), near(centre[1], 40), near(centre[2], 8)}, random() % 24 * 15.0,
               view % 5 == 1 ? 0 : random() % 13 * 15.0 - 90, kSmallSize, view % 4 != 0,
               view % 5 < 3 ? 4 + random() % 20 : 1);  // only narrow beams get far
    if (view % 3 == 0) {                               // every ray parallel to one axis's planes
      const unsigned offset = random() % 3 * 4;
      for (const auto row : {r::kCornerX, r::kRightX, r::kDownX}) scene.registers[row + offset] = 0;
    }
    scene.registers[r::kLimits] =
        r::kLimitsView.put(view % 2 == 0 ? 2047 : random()) | r::kLimitsHeadroom.put(random() % 12);
    choose_effects(scene, centre, view, random);
    bench.check_frame(scene.registers, 5'000'000);
  }
}

void check_random_scene(unsigned seed, unsigned views) {
  CAPTURE(seed);
  std::mt19937 random(seed);
  const test::Int3 centre{int(random() % 8192), int(random() % 8192), int(random() % 8192)};
  Scene scene(test::rough_terrain(seed, centre[1]), centre, 6, 3);
  scene.add_random_light(seed);
  check_random_views<Vraycaster_quick>(scene, centre, 2 * views, random);
  scene.registers[r::kMode] = r::kModeLastRing.put(3);
  check_random_views<Vraycaster_paced>(scene, centre, views, random);
  check_random_views<Vraycaster_frugal>(scene, centre, views, random);
  check_random_views<Vraycaster_plain>(scene, centre, views, random);
}

// Random registers over random memory, in which `air_percent` of the bytes are 0.
template <typename Rtl>
void check_nonsense(unsigned seed) {
  CAPTURE(seed);
  std::mt19937 random(seed);
  const unsigned air_percent = std::array{0U, 60U, 95U, 100U}[seed % 4];
  std::vector<std::uint8_t> ram(1 << 16);
  for (std::uint8_t& byte : ram)
    byte = random() % 100 < air_percent ? 0 : random() | (seed & 4 ? 0xAA : 0);
  model::Registers registers;
  for (const regs::Register& entry : regs::kRegisters) {
    if (is_setting(entry))
      registers[entry.address] = random() % 8 == 0 ? -(random() % 2) : random();
  }
  const test::MemBusTiming timing = random_timing(random);
  std::vector<std::uint8_t> picture = ram;
  Bench<Rtl>(ram, picture, kSmallSize, timing).check_frame(registers, 20'000'000);

  // When the picture overwrites what the rays read, it depends on timing, but it still ends.
  Bench<Rtl> overwriting(ram, ram, kSmallSize, timing);
  overwriting.start(registers);
  overwriting.finish(20'000'000);
}

void check_nonsense_on_each(unsigned seed) {
  check_nonsense<Vraycaster_quick>(seed);
  check_nonsense<Vraycaster_paced>(seed);
  check_nonsense<Vraycaster_frugal>(seed);
  check_nonsense<Vraycaster_plain>(seed);
}

}  // namespace

TEST_CASE("the RTL draws what the model draws, from any camera and with any memory timing") {
  check_random_scene(1, 12);
}

TEST_CASE("the RTL draws what the model draws in many more scenes", "[.long]") {
  for (unsigned seed = 2; seed < 10; ++seed) check_random_scene(seed, 15);
}

TEST_CASE("any registers over any memory end in a finished frame") {
  for (unsigned seed = 0; seed < 16; ++seed) check_nonsense_on_each(seed);
}

TEST_CASE("nonsense of many more kinds ends in a finished frame", "[.long]") {
  for (unsigned seed = 16; seed < 116; ++seed) check_nonsense_on_each(seed);
}

TEST_CASE("the 85F's raycaster draws a whole frame within a bound of cycles") {
  Scene scene(test::rough_terrain(7, 60), {100, 70, 100}, 4);
  scene.look({100.3, 72.6, 100.9}, 40, -15, kFullSize, false);
  scene.registers[r::kEffects] = ~r::kEffectsLampCasts.mask & ~r::kEffectsNormals.mask;
  scene.add_random_light(7);
  Bench<Vraycaster> bench(scene.ram, scene.ram, kFullSize, {});
  const std::uint32_t cycles = bench.check_frame(scene.registers, 5'000'000);
  CAPTURE(bench.read(r::kPasses), bench.read(r::kRetries), bench.read(r::kFills),
          bench.read(r::kHits));
  CHECK(cycles < 510'000);
}

TEST_CASE("settings read back as the memory map says, and hold still during a frame") {
  std::vector<std::uint8_t> ram(1 << 16);
  Bench<Vraycaster_quick> bench(ram, ram, kSmallSize, {});
  for (const regs::Register& setting : regs::kRegisters) {
    if (!is_setting(setting)) continue;
    CAPTURE(setting.name);
    CHECK(bench.read(setting.address) == setting.reset);
    bench.access(true, setting.address, ~0U);
    CHECK(bench.read(setting.address) == kBuild<Vraycaster_quick>.bits_of(setting));
  }
  bench.start({});
  CHECK(bench.read(r::kStatus) == r::kStatusBusy.mask);
  bench.access(true, r::kHorizon, 0x123456);
  CHECK(bench.read(r::kCycles) == 0);
  bench.finish(100'000);
  CHECK(bench.read(r::kHorizon) == 0);
}
