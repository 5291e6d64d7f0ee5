// `render` and `bench`, and the text that they read.
#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "engine/terrain/probe.hpp"
#include "host/bench/bench_views.hpp"
#include "host/config/camera_text.hpp"
#include "host/config/script.hpp"
#include "sim/board_model.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using namespace engine;
using nlohmann::json;
using support::contents_of;
using support::ScratchDirectory;

json voxbeam(const std::string& arguments) {
  const support::Outcome outcome =
      support::run_command("build/bin/voxbeam " + arguments + " --json");
  CAPTURE(arguments, outcome.errors);
  REQUIRE(outcome.status == 0);
  return json::parse(outcome.output);
}

// Renders on both models, and returns what the RTL's run printed.
json render_on_both(const std::string& options) {
  const ScratchDirectory folder;
  const json fast = voxbeam("render -o " + folder / "fast.png " + options);
  json rtl = voxbeam("render --model rtl -o " + folder / "rtl.png " + options);
  CAPTURE(options);
  CHECK(rtl["hits"] == fast["hits"]);
  CHECK(rtl["hits"] > 0);
  CHECK((contents_of(folder / "rtl.png") == contents_of(folder / "fast.png")));
  return rtl;
}

std::string random_view(std::mt19937& rng) {
  const auto between = [&](double a, double b) {
    return std::uniform_real_distribution(a, b)(rng);
  };
  const std::array numbers{between(-1e9, 1e9), between(1, 60), between(-1e9, 1e9),
                           between(-180, 180), between(-60, 10)};
  return fmt::format("--seed {} --camera={},~{},{},{},{}", rng(), numbers[0], numbers[1],
                     numbers[2], numbers[3], numbers[4]);
}

// Calls `parse` on many damaged copies of `text`, and counts those that it refuses with an Error.
template <typename Error>
int count_refusals(const std::string& text, auto parse) {
  std::mt19937 rng(1);
  int refused = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string damaged = text;
    for (auto faults = 1 + rng() % 3; faults > 0; --faults) {
      const std::size_t at = rng() % (damaged.size() + 1), length = rng() % 3, copies = rng() % 3;
      damaged.replace(at, length, copies, rng() % 2 == 0 ? text[rng() % text.size()] : rng());
    }
    try {
      parse(damaged);
    } catch (const Error&) {
      ++refused;
    }
  }
  return refused;
}

}  // namespace

TEST_CASE("the RTL's LCD pins show the fast model's picture of a random view") {
  std::mt19937 rng(1);
  render_on_both(random_view(rng) + " --resolution half --overlay hud");
}

TEST_CASE("the models agree on the benchmark's first view, along an axis, within a cycle bound") {
  Camera camera = host::bench_views(kDefaultSeed).front().camera;
  camera.pitch = 0;
  REQUIRE(camera.yaw % kQuarterTurn == 0);
  const json result = render_on_both("--resolution half --camera=" + host::format_camera(camera));
  CHECK(result["view_blocks"] == 2000);
  CHECK(result["clock_hz"] == 100'000'000);
  CHECK(result["cycles"] < 605'000);
}

TEST_CASE("the models agree on a camera inside a block") {
  const json result = render_on_both("--camera=0.5,-99.5,0.5,30,10 --resolution half --view 16");
  CHECK(result["hits"] == 400 * 240);
}

TEST_CASE("the models agree on more views, at either resolution", "[.long]") {
  std::mt19937 rng(2);
  for (int trial = 0; trial < 4; ++trial) {
    render_on_both(random_view(rng) + (trial % 2 == 0 ? "" : " --resolution half"));
  }
  render_on_both("--seed 3 --camera=16,~30,16,0,-90");
  render_on_both("--seed 4 --camera=8.5,~-0.5,8.5,180,0 --resolution half --view 112");
}

TEST_CASE("bench reports every view, their mean and the worst, and saves their pictures") {
  const ScratchDirectory folder;
  const json result =
      voxbeam("bench --model fast --jobs 3 --view 32 --pictures " + folder / "views");
  REQUIRE(result["views"].size() >= 12);
  double cycles = 0, slowest = 0;
  for (const json& view : result["views"]) {
    cycles += view["cycles"].get<double>();
    slowest = std::max(slowest, view["cycles"].get<double>());
    CHECK(contents_of(folder / "views/" + view["name"].get<std::string>() + ".png").size() > 500);
  }
  const double mean = 800.0 * 480 * result["views"].size() * 100e6 / cycles;
  CHECK(std::abs(result["mean"]["rays_per_second"].get<double>() - mean) < 1);
  CHECK(result["worst"]["cycles"] == slowest);

  // The camera that it prints gives the same picture again.
  const json& forest = result["views"][1];
  voxbeam(fmt::format("render --view 32 --camera={} -o {}", forest["camera"].get<std::string>(),
                      folder / "again.png"));
  CHECK((contents_of(folder / "again.png") == contents_of(folder / "views/forest.png")));
}

TEST_CASE("bench --flight reports a cold start and a flight") {
  const json result = voxbeam("bench --flight 10 --view 16 --camera=8,~5,8,90,-30");
  CHECK(result["start"]["first_picture_seconds"] > 0.01);
  CHECK(result["start"]["chunks_resident"] == 27);
  CHECK(std::abs(result["flight"]["blocks"].get<double>() - 10.3) < 0.4);
  CHECK(result["flight"]["chunks_generated_per_second"] > 9);
  CHECK(support::run_command("build/bin/voxbeam bench --flight 10 --model rtl").status == 2);
}

TEST_CASE("bench --moving counts the CPU's share of each frame of a flight among boxes") {
  const json result = voxbeam("bench --moving --model fast --view 32 --resolution half");
  CHECK(result["boxes"] == 64);
  REQUIRE(result["legs"].size() == 3);
  for (const json& leg : result["legs"]) {
    CHECK(leg["frames"] > 100);
    CHECK(leg["chunks_generated"] > 0);
    CHECK((leg["cpu_share"] > 0.01 && leg["cpu_share"] < 0.9));
    CHECK(leg["worst_rays_per_second"] <= leg["rays_per_second"]);
  }
}

TEST_CASE("bench --herd has 16 animals near the player, and no frame is late") {
  const json result = voxbeam("bench --herd --model fast --view 32 --resolution half");
  CHECK(result["animals_ahead"] >= 16);
  for (const json& leg : result["legs"]) {
    CHECK(leg["late_frames"] == 0);
    CHECK(leg["worst_tick_cycles"] < regs::kCpuHz / 60 / 4);
  }
}

TEST_CASE("the benchmark's views are what they are called, whatever the seed") {
  const std::uint32_t seed = GENERATE(0U, 1U, kDefaultSeed, 77U, 0xFFFF'FFFFU);
  Probe probe(seed);
  for (const auto& [name, camera, is_of_village] : host::bench_views(seed)) {
    const Int3 eye = camera.block();
    const int surface = probe.surface(eye.x, eye.z), altitude = eye.y - probe.ground(eye.x, eye.z);
    const Block top = probe.block({eye.x, surface - 1, eye.z});
    CAPTURE(seed, name, altitude);
    CHECK(kind_of(probe.block(eye)) ==
          (name == "under-water" || name == "lake-bed" ? Kind::kWater : Kind::kEmpty));
    if (name == "lake") CHECK(kWater.has(top));
    if (name == "forest") CHECK((altitude == 3 && surface > eye.y && is_foliage(top)));
    if (name == "shore") CHECK((altitude == 3 && eye.y < kSeaLevel + 6));
    if (name == "summit") CHECK((altitude == 3 && eye.y > kSnowLine));
    if (name == "cave") CHECK((altitude < -12 && surface > eye.y));
    if (name == "flying" || name == "horizon" || name == "looking-down") CHECK(altitude > 40);
  }
}

TEST_CASE("render flies a ghost's script, and the picture is the one from where it ends") {
  const ScratchDirectory folder;
  std::ofstream(folder / "script") << "90 forward ghost\n30\n30 right jump\n";
  const json flown = voxbeam(
      fmt::format("render --view 64 --without boxes --camera=0,90,0,90,-50 --script {} -o {}",
                  folder / "script", folder / "flown.png"));
  const auto [x, y, z] = flown["player"].get<std::array<double, 3>>();
  CHECK(std::abs(x - 30) + std::abs(y - 100) + std::abs(z - 10) < 0.01);
  CHECK(flown["width"] == 800);
  CHECK_FALSE(flown.contains("cycles"));
  voxbeam(fmt::format("render --view 64 --without boxes --camera={},{},{},90,-50 -o {}", x, y, z,
                      folder / "put.png"));
  CHECK((contents_of(folder / "flown.png") == contents_of(folder / "put.png")));
}

TEST_CASE("each option for the look changes the picture, and a wrong one is named") {
  const ScratchDirectory folder;
  const std::string render = "render --view 64 --resolution half --camera=0,~3,-22,0,-30 -o ";
  const auto refusal = [&](const std::string& options) {
    const auto outcome =
        support::run_command("build/bin/voxbeam " + render + folder / "b.png " + options);
    CHECK(outcome.status == 2);
    return outcome.errors;
  };
  std::set<std::string> pictures;
  const auto check_new_picture = [&](const std::string& options) {
    voxbeam(render + folder / "a.png " + options);
    CAPTURE(options);
    CHECK(pictures.insert(contents_of(folder / "a.png")).second);
  };
  for (const char* options : {"", "--time 17:45", "--detail 1", "--without dither"})
    check_new_picture(options);
  if (sim::kDefaultBoard.effects) {
    for (const char* options :
         {"--shadows off", "--time 0:00", "--time 0:00 --lamp eye", "--without light",
          "--lamp 0,40,-26", "--lamp 0,40,-26,200", "--without textures", "--without occlusion",
          "--without water,dither", "--without daylight", "--without all"}) {
      check_new_picture(options);
    }
  } else {
    CHECK_THAT(refusal("--shadows on"), Catch::Contains("EFFECTS=1"));
    CHECK_THAT(refusal("--lamp eye"), Catch::Contains("EFFECTS=1"));
  }
  for (const auto& [options, cause] : {std::pair{"--time 24:00", "the hour is '24'"},
                                       {"--time noon", "HH:MM"},
                                       {"--lamp 1,2", "X,Y,Z[,REACH]"},
                                       {"--lamp eye,256", "from 1 to 255"},
                                       {"--detail 4", "from 0 to 3"},
                                       {"--without fog", "'fog' is not an effect"}}) {
    CHECK_THAT(refusal(options), Catch::Contains(cause));
  }
}

TEST_CASE("a script sets the time of day and the lamp, and is written back the same") {
  const host::Script script = host::parse_script("2 time=7:05 lamp=eye\n", "s");
  CHECK(script.at(0).minute == 7 * 60 + 5);
  CHECK(script.at(0).lamp == Lamp::kCarried);
  CHECK(host::format_script(script) == "2 time=07:05 lamp=eye\n");
}

TEST_CASE("render names a program that shows nothing, and writes nothing") {
  const ScratchDirectory folder;
  const auto outcome = support::run_command(
      "build/bin/voxbeam render --firmware build/tests/game-programs/mute.elf -o " +
      folder / "a.png");
  CHECK(outcome.status == 1);
  CHECK(outcome.errors ==
        "voxbeam: build/tests/game-programs/mute.elf: the program ended with nothing on the "
        "screen\n");
  CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("a script reads the same however it was saved") {
  using namespace std::string_literals;
  const host::Script wanted{{control::kForward | control::kJump, 60}, {0, 5}};
  std::string little = "\xFF\xFE", big = "\xFE\xFF";
  for (const char character : "60 forward\xA0jump # caf\xE9\r\n5"s) {
    little += {character, '\0'};
    big += {'\0', character};
  }
  for (const std::string& text :
       {"60 forward jump\n5\n"s, "\xEF\xBB\xBF# caf\xC3\xA9\r\n\r\n 60\tForward  JUMP# up\r\n5"s,
        "60\xC2\xA0jump forward\r0 dig\r5\r"s, "60 forward jump # caf\xE9\n5"s, little, big}) {
    CAPTURE(text);
    CHECK((host::parse_script(text, "s") == wanted));
  }
  CHECK((host::parse_script("70000 back", "s") ==
         host::Script{{control::kBack, 65535}, {control::kBack, 4465}}));
}

TEST_CASE("a mistake in a script is reported with its line") {
  using namespace std::string_literals;
  const auto [text, start] = GENERATE(table<std::string, std::string>(
      {{"1\r\n\r\n2 foward", "walk.txt:3: 'foward' is not a control; use forward back"},
       {"forward 10", "walk.txt:1: 'forward' is not a count of ticks"},
       {"#\n-1 left", "walk.txt:2: '-1' is not a count"},
       {"1.5", "walk.txt:1: '1.5' is not a count"},
       {"99999999999 jump", "walk.txt:1: '99999999999' is not a count"},
       {"\xFF\xFE\n\0\0\xDC"s, "walk.txt:2: the file begins as UTF-16, but is not that here"},
       {"\x89PNG\r\n", "walk.txt:1: '?PNG' is not a count"}}));
  CHECK_THROWS_WITH(host::parse_script(text, "walk.txt"), Catch::StartsWith(start));
}

TEST_CASE("cameras are read in blocks and degrees") {
  CHECK(
      (host::parse_camera("1.5, ~-2,+3e2,450,-90") ==
       Teleport{{{kOneBlock * 3 / 2, -2 * kOneBlock, 300 * kOneBlock}, kQuarterTurn, -kQuarterTurn},
                true}));
  CHECK(host::format_camera(host::parse_camera("-1e9,0.25,-0.001,270,12.5").camera) ==
        "-1000000000,0.25,0,-90,12.5");
  for (const char* bad : {"", "1,2,3,4", "1,2,3,4,5,", "~1,2,3,4,5", "1,2,3,4,91", "nan,2,3,4,5",
                          "2e9,2,3,4,5", "1,2,,4,5", "1,2,3,inf,5", "1,~~2,3,4,5"}) {
    CAPTURE(bad);
    CHECK_THROWS_AS(host::parse_camera(bad), std::invalid_argument);
  }
}

TEST_CASE("damaged scripts and cameras are refused cleanly, or read as something in range") {
  CHECK(count_refusals<std::runtime_error>("\xEF\xBB\xBF"
                                           "10 forward jump # go\r\n200 left\n3\n",
                                           [](auto& text) { host::parse_script(text, "s"); }) >
        1000);
  CHECK(count_refusals<std::invalid_argument>("-12.5,~3e1,99999999,270,-45", [](auto& text) {
          const Camera camera = host::parse_camera(text).camera;
          Camera confined = camera;
          confined.confine();
          if (confined != camera) FAIL(text);
        }) > 1000);
}
