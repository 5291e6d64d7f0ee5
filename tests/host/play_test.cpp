// `play`: the real window, and its parts.
#include <algorithm>
#include <cmath>
#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <vector>

#include "engine/input/control_queue.hpp"
#include "engine/terrain/probe.hpp"
#include "host/play/button_queue.hpp"
#include "host/play/frame_meter.hpp"
#include "host/play/gamepad.hpp"
#include "host/play/model_drop.hpp"
#include "host/world/reader.hpp"
#include "host/world/writer.hpp"
#include "tests/host/desktop.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using sim::Frame;
using support::eventually;
using test::Desktop;

constexpr const char* kScene = "--view 48 --camera=0.5,~10,0.5,0,-30";

}  // namespace

TEST_CASE("the keys mark a box and fill it, and Ctrl-Z and Ctrl-Y take that back and forth") {
  Desktop desktop("--no-save --view 16 --camera=0.5,~10,0.5,0,-60");
  desktop.tap("b", "Mark its other corner");
  desktop.tap("b", "Box 1 x 1 x 1 | Power");
  desktop.xdotool("key bracketleft sleep 0.1");
  desktop.tap("ctrl+z", "Undone");
  desktop.tap("ctrl+z", "Nothing to undo");
  desktop.tap("ctrl+y", "Redone");
  desktop.tap("c", "Copied");
  desktop.tap("v", "Paste 1 x 1 x 1");
  desktop.xdotool("key Escape");
  desktop.await_text("Paste", false);
  desktop.quit();
}

TEST_CASE("a dropped file is read aside, and one that is no model is refused by name") {
  host::ModelDrop drop;
  const auto outcome_of = [&](const char* path) {
    SDL_DropEvent event{};
    event.file = SDL_strdup(path);
    drop.handle(event);
    std::optional<host::ModelDrop::Outcome> outcome;
    REQUIRE(eventually([&] { return (outcome = drop.take()).has_value(); }));
    return outcome.value();
  };
  CHECK_FALSE(outcome_of("scenes/cornell-box.toml").model.value().parts.empty());
  const host::ModelDrop::Outcome refusal = outcome_of("LICENSE");
  CHECK_FALSE(refusal.model);
  CHECK_THAT(refusal.news.at(0), Catch::StartsWith("LICENSE: "));
}

TEST_CASE("the keys and the mouse move the player") {
  Desktop desktop(kScene);
  desktop.await_text("x 0 ");
  desktop.xdotool("keydown d");
  desktop.await_text("x 0 ", false);
  desktop.xdotool("keyup d keydown Up");  // the board's own button
  desktop.await_text("z -");
  desktop.xdotool("keyup Up");

  // The mouse turns the camera only while it is captured. F4 shows that the game has caught up.
  desktop.xdotool("mousemove_relative 0 100 click 1 key F4");
  desktop.await_text("800x480");
  desktop.xdotool("mousemove_relative 160 0 key F4");
  desktop.await_text("400x240");
  desktop.xdotool("key Escape key F4");
  desktop.await_text("800x480");
  desktop.xdotool("mousemove_relative 0 100 key F4");
  desktop.await_text("400x240");
  desktop.await_title("frames a second");

  const auto report = desktop.quit();
  CHECK(report.at("player").at(0).get<double>() >= 1);
  CHECK(report.at("player").at(2).get<double>() < 0);
  CHECK(report.at("yaw").get<double>() > 10);
  CHECK(std::lround(report.at("pitch").get<double>()) == -30);
  CHECK(report.at("frames_per_second").is_number());
  CHECK(report.at("first_picture_seconds").is_number());
}

TEST_CASE("the window shows the registers and the help, saves screenshots and keeps its shape") {
  Desktop desktop(kScene);
  desktop.xdotool("key F2");
  desktop.await_text("x31");
  desktop.xdotool("key F2");
  desktop.await_text("x31", false);

  const auto white_in_middle = [&] {
    const Frame frame = desktop.screen();
    return std::count(&frame.at(0, 150), &frame.at(0, 330), 0xFFFFFF) > 1000;
  };
  CHECK_FALSE(white_in_middle());
  desktop.xdotool("key F1");
  desktop.await("the help", white_in_middle);

  desktop.xdotool("key F12 key F12");
  desktop.await("two screenshots", [&] {
    return support::contents_of(desktop.directory / "voxbeam-0002.png").starts_with("\x89PNG");
  });

  desktop.resize("400 480");
  desktop.await("black bars above and below", [&] {
    const Frame frame = desktop.screen();
    return frame.at(9, 118) == 0 && frame.at(9, 130) != 0 && frame.at(9, 358) != 0 &&
           frame.at(9, 362) == 0;
  });
  desktop.quit();
}

TEST_CASE("the keys work the debugger, and a replay of them ends on the same page") {
  Desktop desktop(std::string(kScene) + " --record presses");
  // With no delay, SDL would take a second press of a key for its auto-repeat.
  desktop.xdotool("key --delay 20 p+z+x z p Left Left Left Left Left Up Up Up p+Up");
  desktop.await_text("breakpoint 80300000");
  desktop.await_text("2/3 Memory     halted");
  desktop.xdotool("key z");
  desktop.await_text("running");
  desktop.quit();

  const auto replay = support::run_command(
      "build/bin/voxbeam render -o /dev/null --screen-text /dev/stdout --script " +
      desktop.directory / "presses" + " " + kScene);
  CHECK_THAT(replay.output,
             Catch::Contains("2/3 Memory") && Catch::Contains("breakpoint 80300000"));
}

TEST_CASE("quick presses reach a slow machine one by one, and a chord at once") {
  host::ButtonQueue queue;
  for (const unsigned buttons : {4, 0, 4, 0, 1, 3, 7, 6, 2, 0}) queue.change(buttons);
  std::vector<std::uint32_t> seen;
  for (int turn = 0; turn < 7; ++turn) {
    seen.push_back(queue.take());
    queue.pass(host::ButtonQueue::kReleaseCycles - 1);
    CHECK(queue.take() == seen.back());
    queue.pass(host::ButtonQueue::kPressCycles);
  }
  CHECK(seen == std::vector<std::uint32_t>{4, 0, 4, 0, 7, 0, 0});
}

TEST_CASE("each press gets a tick of its own, in order, and what is held stays held") {
  using namespace engine::control;
  engine::ControlQueue queue;
  queue.hold(kForward | kPlace);
  queue.turn_wheel(-2);
  queue.press(kPlace);
  std::vector<engine::Controls> seen(6);
  for (engine::Controls& tick : seen) tick = queue.take() ^ kForward;
  CHECK(seen == std::vector<engine::Controls>{kNext, 0, kNext, kPlace, kPlace, kPlace});
}

TEST_CASE("a flick of the wheel counts every notch, and Esc closes the menu") {
  Desktop desktop(std::string(kScene) + " --no-save");
  desktop.xdotool("click --repeat 6 --delay 5 5 key m");
  desktop.await_text("> Play");
  desktop.xdotool("key Escape");
  desktop.await_text("> Play", false);
  desktop.await_text("| walking");
  CHECK_THAT(sim::display::screen_text(desktop.screen()), Catch::Contains(" red | walking"));
  desktop.quit();
}

TEST_CASE("the game moves to the RTL and back while it runs") {
  Desktop desktop(kScene);
  desktop.await_title("fast model");
  desktop.xdotool("key F5");
  desktop.await_title("rtl model");
  desktop.xdotool("key F4 key F5");
  desktop.await_title("fast model");
  desktop.await_text("800x480");
  CHECK(desktop.quit().at("model").get<std::string>() == "fast");
}

TEST_CASE("the window pauses the RTL, runs it N clocks, and shows the frame as far as it has got") {
  Desktop desktop(std::string(kScene) + " --model rtl");
  desktop.await_title("rtl model");
  const auto beam = [&] {
    const Frame frame = desktop.screen();
    unsigned row = 0;
    while (row < Frame::kHeight &&
           std::count(&frame.at(0, row), &frame.at(100, row), 0xFFFFFF) != 100)
      ++row;
    return row;
  };
  desktop.await("the beam", [&] { return beam() > 20 && beam() < 300; });
  desktop.xdotool("key F6 key F8 key F8 key F8 key F8");
  unsigned before = 0;
  desktop.await("the beam to stop", [&] {
    before = beam();
    desktop.xdotool("sleep 1");
    return beam() == before;
  });
  desktop.xdotool("key F7");  // 10,000 CPU clocks are 7.6 rows
  desktop.await("the beam to move",
                [&] { return beam() != before || before >= Frame::kHeight - 8; });
  desktop.xdotool("sleep 0.5");
  if (before < Frame::kHeight - 8) CHECK(beam() - before <= 8);
  desktop.quit();
}

TEST_CASE("a recorded game is played again exactly") {
  Desktop desktop(std::string(kScene) + " --record flight");
  desktop.await_text("x 0 ");
  desktop.xdotool("keydown d click 1 key F4");
  desktop.await_text("800x480");
  desktop.await_text("x 0 ", false);
  desktop.xdotool("mousemove_relative 160 30 keyup d key Up sleep 0.3 key F4");
  desktop.await_text("400x240");
  desktop.xdotool("key F4");
  desktop.await_text("800x480");
  const auto flown = desktop.quit();
  CHECK(flown.at("yaw").get<double>() > 10);
  CHECK_THAT(support::contents_of(desktop.directory / "flight"), Catch::Contains(" button=up"));

  const auto replayed = nlohmann::json::parse(
      support::run_command("build/bin/voxbeam render --json -o /dev/null --script " +
                           desktop.directory / "flight" + " " + kScene)
          .output);
  for (const char* field : {"player", "yaw", "pitch"})
    CHECK(replayed.at(field).dump() == flown.at(field).dump());
}

TEST_CASE("a game from a snapshot reports no state hash unless it is scripted or recorded") {
  const support::ScratchDirectory directory;
  const std::string snapshot = directory / "state";
  REQUIRE(support::run_command("build/bin/voxbeam render -o /dev/null --save-snapshot " + snapshot +
                               " " + kScene)
              .status == 0);
  const std::string options = "--view 48 --load-snapshot " + snapshot;

  const auto live = Desktop(options).quit();
  CHECK(live.at("ticks").is_null());
  CHECK(live.at("state_hash").is_null());
  CHECK(Desktop(options + " --record flight").quit().at("state_hash").is_string());
}

TEST_CASE("the player walks, digs, designs and places a block, quits, and finds it all again") {
  using namespace engine;
  const support::ScratchDirectory home;
  const std::string world = home / "home.vxb";
  std::ofstream(home / "flat.toml")
      << "mode = '2d'\nwater_level = 0\ntrees.density = 0\nflowers.density = 0\n"
         "hills.octaves = 0\nmountains.octaves = 0\n";
  REQUIRE(support::run_command("build/bin/voxbeam new " + world + " --config " + home / "flat.toml")
              .status == 0);
  const auto stored = [&](auto matters) {
    const host::world::Reader reader(world);
    const auto chunk = std::make_unique<ChunkData>(), natural = std::make_unique<ChunkData>();
    int count = 0;
    for (const auto& [key, payload] : reader.records(storage::Kind::kChunk)) {
      if (key.level != 0 || !reader.read(key, *chunk)) continue;
      Probe({reader.settings(), 0}).read({0, key.at()}, *natural);
      count += matters(*chunk, *natural);
    }
    return count;
  };

  nlohmann::json left;
  {
    Desktop desktop(world + " --view 16 --camera=0.5,~4,0.5,0,-40");
    desktop.xdotool("keydown w");
    desktop.await_text("z -");
    desktop.xdotool("keyup w");
    desktop.tap("q", "saved");
    desktop.tap("m", "> Play");
    desktop.tap("s", "> Fill the bar");
    desktop.tap("s", "> Mix a block type");
    desktop.tap("s", "> Design a block");
    desktop.tap("Return", "> Edit its cells");
    desktop.tap("Return", "3, 0, 4");
    desktop.tap("e", "[#]");
    desktop.tap("space", "3, 1, 4");
    desktop.tap("7", "red | walking");
    desktop.tap("e", "[#]");
    desktop.tap("m", "> Edit its cells");
    desktop.tap("s", "> Slot");
    desktop.tap("s", "> Save it");
    desktop.tap("Return", "> No, leave the bar");
    desktop.tap("s", "> Yes, in place of red");
    desktop.tap("Return", "design 1, turned 0");
    desktop.tap("r", "design 1, turned 90");
    desktop.xdotool("key e");
    desktop.await("the block to be saved", [&] {
      return stored([](const ChunkData& chunk, const ChunkData&) { return chunk.custom_count; }) !=
             0;
    });
    left = desktop.quit();
  }

  Desktop desktop(world + " --view 16");
  desktop.await_text("design 1, turned 90");
  CHECK(desktop.quit().at("player") == left.at("player"));
  CHECK(left.at("player").at(2).get<double>() < 0);
  CHECK(stored([](const ChunkData& chunk, const ChunkData& natural) {
          return std::ranges::count(chunk.cells, kAir) - std::ranges::count(natural.cells, kAir);
        }) == 1);
  CHECK(stored([](const ChunkData& chunk, const ChunkData&) {
          return std::ranges::count_if(chunk.customs(), [](const Custom& custom) {
            return custom.design == kFirstOwnDesign && custom.turn == 1;
          });
        }) == 1);
  Design wanted, saved;
  wanted.cells[Design::index(3, 0, 4)] = blocks::kBrick;
  wanted.cells[Design::index(3, 1, 4)] = blocks::kRed;
  REQUIRE(host::world::Reader(world).read(storage::Key::design(kFirstOwnDesign), saved));
  CHECK((saved == wanted));
}

TEST_CASE(
    "a gamepad that is plugged in gives the controls, and lets go of them when it is pulled out") {
  using namespace engine::control;
  host::Gamepad pad;
  const auto held = [&] {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) pad.handle(event);
    return pad.held();
  };
  const int device = SDL_JoystickAttachVirtual(
      SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
  REQUIRE(device >= 0);
  held();
  SDL_Joystick* const stick = SDL_JoystickOpen(device);
  const auto tilt = [&](SDL_GameControllerAxis axis, Sint16 value) {
    SDL_JoystickSetVirtualAxis(stick, axis, value);
  };
  tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
  tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
  tilt(SDL_CONTROLLER_AXIS_LEFTY, -30'000);
  tilt(SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
  tilt(SDL_CONTROLLER_AXIS_RIGHTY, 2000);  // a stick that does not quite centre
  SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
  CHECK(held() == (kForward | kJump | kPlace));
  const engine::Input input = pad.take_input(0.05);
  CHECK(std::abs(input.turn_right - engine::degrees(9)) < engine::degrees(1) / 1000);
  CHECK(input.turn_up == 0);

  // With the right stick pressed in, the pad undoes until it is let go.
  const auto change = [&](SDL_GameControllerButton button, Uint8 state) {
    SDL_JoystickSetVirtualButton(stick, button, state);
    engine::Controls pressed = 0;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) pressed |= pad.handle(event).value_or(0);
    return pressed;
  };
  CHECK(change(SDL_CONTROLLER_BUTTON_RIGHTSTICK, SDL_PRESSED) == 0);
  CHECK(change(SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_PRESSED) == kUndo);
  CHECK(change(SDL_CONTROLLER_BUTTON_RIGHTSTICK, SDL_RELEASED) == 0);
  CHECK((held() & kLeft) == 0);
  change(SDL_CONTROLLER_BUTTON_RIGHTSTICK, SDL_PRESSED);
  CHECK(change(SDL_CONTROLLER_BUTTON_RIGHTSTICK, SDL_RELEASED) == kUse);
  SDL_JoystickDetachVirtual(device);
  CHECK(held() == 0);
}

TEST_CASE("the frame rate counts only frames that were both drawn and shown") {
  host::FrameMeter meter;
  CHECK_FALSE(meter.first_picture());
  meter.add({.seconds = 0.5, .drawn = 10, .shown = 10});
  CHECK_FALSE(meter.mean());
  meter.add({.seconds = 1.5, .drawn = 70, .shown = 30});
  meter.add({.seconds = 2.5, .drawn = 125, .dropped = 25, .shown = 90});
  CHECK(meter.first_picture() == 0.5);
  CHECK(meter.least() == 20);
  CHECK(meter.recent() == 30);
  CHECK(meter.mean() == 40);
}
