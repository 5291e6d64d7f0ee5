// Recorded play ends in the same state, on any machine, anywhere, and however it is held up.
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>

#include "engine/terrain/probe.hpp"
#include "host/run/firmware.hpp"
#include "host/run/scripted_input.hpp"
#include "host/run/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/long_bench.hpp"
#include "tests/support/process.hpp"

namespace {

using namespace engine;
using host::Session;

const std::string kMinute = "examples/tour/minute.script";
const std::string kCamera = "-203.5,~3.25,18.5,-90,0";

nlohmann::json voxbeam(const std::string& arguments) {
  const support::Outcome outcome =
      support::run_command("env SDL_VIDEODRIVER=dummy build/bin/voxbeam " + arguments + " --json");
  CAPTURE(arguments, outcome.errors);
  REQUIRE(outcome.status == 0);
  return nlohmann::json::parse(outcome.output);
}

nlohmann::json minute_with(const std::string& command) {
  return voxbeam(command + " --camera=" + kCamera + " --script " + kMinute);
}

// High above the terrain, the player digs the foot from under a beam, which wakes some water.
// Then they step aside and build.
PlayStatus play_short_scene(int x, std::string_view model) {
  Session session(
      sim::make_fast_machine(), host::load_firmware({}), {.view = 1},
      Teleport{{{x * kOneBlock + kOneBlock / 2, 604 * kOneBlock, kOneBlock / 2}, 0, degrees(-35)}});
  session.play({});
  session.send(Draw{0});
  const auto put = [&](const Int3& at, Block block) {
    session.send(Edit{{x + at.x, 600 + at.y, at.z}, block});
    session.synchronize();
  };
  for (int i = 0; i < 7 * 7; ++i) put({i % 7 - 3, -1, 1 - i / 7}, blocks::kCobble);
  for (const int y : {0, 1}) put({0, y, -4}, blocks::kBrick | kBuilt);
  for (const int side : {-2, -1, 0, 1, 2}) put({side, 2, -4}, blocks::kPlanks | kBuilt);
  for (const int y : {0, 1}) put({-1, y, -4}, blocks::kWater);
  session.send(Save{});
  session.settle();
  session.hand_over(sim::make_machine(model));

  int most_bodies = 0;
  for (const host::ScriptStep& step :
       host::parse_script("14\n1 dig\n10 right\n1 place\n20 jump left\n", "scene")) {
    session.play(step);
    session.synchronize();
    most_bodies = std::max<int>(most_bodies, session.play_status()->bodies);
  }
  CHECK(most_bodies == 1);
  session.send(AskCell{{x - 3, 600, -4}});
  session.synchronize();
  CHECK(session.take_cells().at(0).water > 0);
  CHECK(session.status().edits >= 49 + 7 + 2 + 6 + 1);
  return session.play_status().value();
}

}  // namespace

TEST_CASE("a recorded minute ends in the same hash, whatever the frames and the streaming do") {
  const nlohmann::json undisturbed = minute_with("render -o /dev/null --view 1 --resolution half");
  CHECK(undisturbed["ticks"] == 60 * kTicksPerSecond);
  CHECK(undisturbed["edits"] > 300);

  // From a cold start with the whole view to load, while frames come and go and saves are forced.
  Session session(sim::make_fast_machine(), host::load_firmware({}), {},
                  host::parse_camera(kCamera));
  std::mt19937 rng(1);
  int most_bodies = 0;
  for (const host::ScriptStep& step : host::read_script(kMinute)) {
    session.play(step);
    session.send(Draw{static_cast<std::uint8_t>(rng() % 3)});
    if (rng() % 8 == 0) session.send(Save{});
    session.synchronize();
    session.run(rng() % host::kTickCycles);
    most_bodies = std::max<int>(most_bodies, session.play_status()->bodies);
  }
  CHECK(host::format_hash(session.play_status()->hash) ==
        undisturbed["state_hash"].get<std::string>());
  CHECK(most_bodies >= 64);
  CHECK(session.status().frames > 50);
}

TEST_CASE("a shorter scene has the same hash when it is moved to x = 10^9") {
  CHECK(play_short_scene(1'000'000'000, "fast").hash == play_short_scene(0, "fast").hash);
}

TEST_CASE("that scene has the same hash on the RTL", "[.long]") {
  CHECK(play_short_scene(1'000'000'000, "rtl").hash == play_short_scene(0, "fast").hash);
}

TEST_CASE("with 64 bodies or more moving, a tick takes at most a quarter of a frame on the RTL",
          "[.long]") {
  const nlohmann::json result = support::long_bench("bench-bodies", "--bodies");
  CHECK(result["model"] == "rtl");
  for (const nlohmann::json& tick : result["ticks"]) CHECK(tick["bodies"] >= 64);
  CHECK(result["worst_tick_cycles"] <= host::kTickCycles / 4);
}

TEST_CASE(
    "the fast model's estimate of those ticks, which is high, is within that quarter on average") {
  const nlohmann::json result = voxbeam("bench --bodies --model fast --view 16");
  std::uint64_t cycles = 0;
  for (const nlohmann::json& tick : result["ticks"]) cycles += tick["cycles"].get<std::uint64_t>();
  REQUIRE(result["ticks"].size() > 30);
  CHECK(cycles / result["ticks"].size() <= host::kTickCycles / 4);
}

TEST_CASE("in the busy scene no tick takes over 30% of a frame on the RTL, and no frame is late",
          "[.long]") {
  const nlohmann::json result = support::long_bench("bench-busy", "--busy");
  CHECK(result["samples"].size() == 4);
  CHECK(result["worst_tick_cycles"] <= host::kTickCycles * 3 / 10);
  CHECK(result["late_frames"] == 0);
  CHECK(result["fast"]["ticks"] >= 10 * kTicksPerSecond - 2);
}

TEST_CASE("render walks a script, and saves pictures on the way") {
  const support::ScratchDirectory folder;
  std::ofstream(folder / "walk") << "60\n30 forward\n";
  const nlohmann::json result = voxbeam(
      "render --view 16 --resolution half --camera=-440.5,~9,-380.5,0,0 --every 45 --script " +
      folder / "walk" + " --pictures " + folder / "film" + " -o " + folder / "last.png");
  const auto [x, y, z] = result["player"].get<std::array<double, 3>>();
  CHECK(std::abs(y - Probe(kDefaultSeed).ground(-441, static_cast<int>(std::floor(z))) - 3.25) <=
        1);
  CHECK(std::abs(z + 384.3) < 0.3);
  CHECK((support::contents_of(folder / "film/0001.png") !=
         support::contents_of(folder / "last.png")));
  CHECK((support::contents_of(folder / "film/0002.png") ==
         support::contents_of(folder / "last.png")));
  CHECK_FALSE(std::filesystem::exists(folder / "film/0003.png"));
}

TEST_CASE("the host's count of edits goes on past 16 bits") {
  constexpr unsigned kEdits = 66'000;
  Session session(sim::make_fast_machine(), host::load_firmware({}), {.view = 1}, {});
  session.send(Draw{0});
  for (unsigned edit = 0; edit < kEdits; ++edit) {
    session.send(Edit{{0, 900, 0}, edit % 2 == 0 ? blocks::kGold : blocks::kRed});
    if (edit % 50 == 49) session.synchronize();
  }
  CHECK(session.edits() == kEdits);
}
