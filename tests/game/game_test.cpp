// The firmware on the fast machine, seen through its buttons, serial line, screen and RAM.
#include <algorithm>
#include <memory>
#include <random>

#include "host/run/firmware.hpp"
#include "host/run/session.hpp"
#include "host/support/files.hpp"
#include "sim/board_model.hpp"
#include "sim/iss/csr.hpp"
#include "tests/engine/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/frames.hpp"

namespace {

using namespace engine;
using host::Session;

constexpr std::uint64_t kSecond = regs::kCpuHz;

Session start(const Settings& settings, const std::string& camera = "") {
  return {sim::make_fast_machine(), host::load_firmware({}), settings,
          camera.empty() ? std::nullopt : std::optional(host::parse_camera(camera))};
}

Camera camera_now(Session& session) {
  session.send(Draw{0});
  session.synchronize();
  return session.status().camera;
}

std::string screen_row(const sim::Frame& frame, int row) {
  const std::string text = sim::display::screen_text(frame).substr(row * 101, 100);
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::uint32_t instructions_retired(sim::Machine& machine) {
  machine.halt();
  const std::uint32_t count = machine.read_csr(sim::iss::csr::kMinstret);
  machine.resume();
  return count;
}

bool contains(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("the soft CPU and the host generate the same bits") {
  const auto [seed, camera] = GENERATE(std::pair{9U, "-70,~5,33,0,0"},
                                       std::pair{0xFFFF'FFFFU, "1073741824,~5,-1073741000,0,0"});
  Session session = start({.seed = seed, .view = 200}, camera);
  session.settle();
  sim::Machine& machine = session.machine();
  machine.halt();
  std::vector<std::uint8_t> ram(regs::ram::kSize);
  machine.read_ram(0, ram);
  sim::raycast::Registers registers;
  for (auto at = regs::raycaster::kRegionNodes; at <= regs::raycaster::kColourTable; at += 4) {
    registers[at] = machine.read_bus(at, 4);
  }

  const Int3 eye = session.status().camera.block();
  const auto world = std::make_unique<test::World>(test::World::kUsualBytes, test::blank_flash(),
                                                   Fitted{sim::kDefaultBoard.fitted()});
  world->settle({seed, eye, 200});
  REQUIRE(world->loader.last_ring() == kStoredRings - 1);
  const test::WindowReader on_cpu(registers, ram), on_host = world->reader();
  int present = 0, different = 0;
  for (const ChunkAddress& chunk : test::slots_round(eye)) {
    different += on_cpu.present(chunk) != on_host.present(chunk) ? 1 : 0;
    if (!on_host.present(chunk)) continue;
    ++present;
    for (unsigned n = 0; n < 4096; ++n) {
      different += on_cpu.cell(chunk, test::nth_cell(n)) != on_host.cell(chunk, test::nth_cell(n));
    }
  }
  CHECK(present == session.status().chunks);
  CHECK(different == 0);
}

TEST_CASE("loading keeps within its budget of instructions, and then the CPU sleeps") {
  const auto [view, budget] = GENERATE(std::pair{16, 5'700'000U}, std::pair{800, 490'000'000U});
  Session session = start({.view = static_cast<std::uint16_t>(view)}, "0,~5,0,0,0");
  session.settle();
  const std::uint32_t loading = instructions_retired(session.machine());
  CAPTURE(view);
  CHECK(loading < budget);
  session.send(host::parse_camera("0,~200,0,0,0"));  // where no animal is near
  session.settle();
  session.send(Draw{});
  session.run(kSecond / 4);  // the first frames make the bar's pictures
  const std::uint32_t started = instructions_retired(session.machine());
  session.run(kSecond / 4);
  CHECK(instructions_retired(session.machine()) - started < kSecond / 4 / 17);
}

TEST_CASE("every refresh gets a new frame while the terrain streams") {
  Session session = start({});
  session.send(Input{.controls = control::kForward | control::kFast | control::kGhost});
  session.run(kSecond / 10);
  const auto frames_drawn = [&] {
    session.send(Draw{});
    session.synchronize();
    return static_cast<int>(session.status().frames - session.machine().frames_shown());
  };
  const int lead = frames_drawn();
  session.run(2 * kSecond);
  CHECK(frames_drawn() >= lead - 1);  // the frame under way may or may not be finished
  CHECK_FALSE(session.status().settled);
  CHECK(session.status().last_frame.hits > 400 * 240 / 2);
}

TEST_CASE("a bare board boots from flash into the default world, with its status line") {
  const std::string image = host::read_file("build/firmware/game.img");
  const auto machine = sim::make_fast_machine();
  machine->boot_from_flash(std::vector<std::uint8_t>(image.begin(), image.end()));
  machine->run(kSecond * 3 / 4);
  const sim::Frame frame = machine->next_frame();
  CHECK_THAT(
      screen_row(frame, 0),
      Catch::Matches(
          R"( x -?\d+  y \d+  z -?\d+ \| -- fps \| 400x240 \| view 2000 \| \d+ chunks\.\.\.)"));
  CHECK(contains(machine->receive(), kGreeting));
  const auto is_green = [](sim::Frame::Pixel rgb) { return (rgb >> 8 & 255) > (rgb & 255) + 30; };
  CHECK(std::ranges::count_if(frame.pixels, is_green) > 800 * 480 / 20);
}

TEST_CASE("the status line gives the position, rate, resolution and chunks") {
  Session session = start({.view = 16}, "-1000000000.5,70,12.25,0,0");
  session.run(kSecond * 21 / 10);
  const std::string line = screen_row(session.machine().next_frame(), 0);
  CHECK_THAT(line,
             Catch::Matches(
                 R"( x -1000000001  y 70  z 12 \| 6[01] fps \| 400x240 \| view 16 \| 27 chunks)"));
  session.run(kSecond);
  CHECK(contains(session.take_console(), line + "\n"));

  session.send(Settings{.view = 16, .resolution = Resolution::kNative});
  session.run(kSecond / 10);
  CHECK(contains(screen_row(session.machine().next_frame(), 0), "| 800x480 |"));
  session.send(Settings{.view = 16, .overlay = Overlay::kNone});
  session.run(kSecond / 10);
  CHECK(screen_row(session.machine().next_frame(), 0).empty());
}

TEST_CASE("the automatic resolution follows the view, and every refresh gets a frame") {
  // The 85F seldom has to leave native resolution.
  Session session(sim::make_fast_machine(sim::board_named("ulx3s-45f")), host::load_firmware({}),
                  {.resolution = Resolution::kAuto}, host::parse_camera("0.5,~3,-20.5,10,90"));
  session.settle();
  session.send(Draw{});
  const auto shows = [&](std::string_view rays) {
    return contains(screen_row(session.machine().next_frame(), 0), rays);
  };
  session.run(kSecond / 2);
  CHECK(shows("400x240"));
  session.run(kSecond);
  CHECK(shows("800x480"));  // of the sky

  session.send(Input{.controls = control::kLookDown});
  std::uint32_t dearest = 0;
  for (unsigned tick = 0; tick < kTicksPerSecond; ++tick) {
    session.run(kSecond / kTicksPerSecond);
    session.send(Draw{});  // for a status
    dearest = std::max(dearest, session.status().last_frame.cycles);
  }
  session.send(Input{});
  session.run(kSecond / 4);
  CHECK(shows("400x240"));
  CHECK(dearest < regs::kRayHz / kTicksPerSecond);
  CHECK(session.status().late_frames == 0);
}

TEST_CASE("the buttons alone fly a ghost") {
  using namespace regs::system;
  const std::uint32_t fire1 = kButtonsFire1.mask, fire2 = kButtonsFire2.mask;
  struct Case {
    std::uint32_t buttons;
    std::array<double, 5> after_half_a_second;  // x, y, z, yaw, pitch
  };
  const Case cases[] = {{kButtonsUp.mask, {0, 0, -10, 0, 0}},
                        {kButtonsDown.mask, {0, 0, 10, 0, 0}},
                        {kButtonsRight.mask, {0, 0, 0, 45, 0}},
                        {kButtonsLeft.mask, {0, 0, 0, -45, 0}},
                        {fire1 | kButtonsUp.mask, {0, 0, 0, 0, 45}},
                        {fire2 | kButtonsDown.mask, {0, -10, 0, 0, 0}},
                        {fire2 | kButtonsLeft.mask, {-10, 0, 0, 0, 0}},
                        {fire1 | fire2 | kButtonsUp.mask, {0, 0, -40, 0, 0}}};
  Session session = start({.view = 1});
  for (const auto& [buttons, wanted] : cases) {
    session.send(Teleport{});
    session.send(Input{.controls = control::kGhost});
    session.send(Input{});
    session.run(kSecond / 20);
    camera_now(session);
    session.machine().set_buttons(buttons);
    session.run(kSecond / 2);
    session.machine().set_buttons(0);
    session.run(kSecond / 10);
    const auto [position, yaw, pitch] = camera_now(session);
    const std::array got{host::to_blocks(position.x), host::to_blocks(position.y),
                         host::to_blocks(position.z), host::to_degrees(yaw),
                         host::to_degrees(pitch)};
    CAPTURE(buttons, got);
    for (std::size_t i = 0; i < got.size(); ++i) {
      CHECK(std::abs(got[i] - wanted[i]) <= std::abs(wanted[i]) / 25);  // a tick either way
    }
  }
}

TEST_CASE("the host's input flies the camera at 60 ticks a second, however slow the frames") {
  Session session = start({.resolution = Resolution::kNative}, "0,200,0,0,0");
  session.send(Input{.controls = control::kForward | control::kGhost, .turn_right = kQuarterTurn});
  session.synchronize();
  const Camera before = camera_now(session);
  session.send(Draw{});
  session.run(kSecond / 2);
  const Camera after = camera_now(session);
  CHECK(after.yaw == kQuarterTurn);
  CHECK(after.position.z == 0);
  CHECK(std::abs(host::to_blocks(after.position.x - before.position.x) - 10) < 0.7);
}

TEST_CASE("noise on the line and absurd settings do no harm") {
  Session session = start({.view = 16}, "1,2,3,4,5");
  const Camera before = camera_now(session);
  std::mt19937 rng(1);
  std::string noise(20'000, ' ');
  std::ranges::generate(noise, [&] { return rng() % 8 == 0 ? link::kStart + rng() % 3 : rng(); });
  session.machine().send(noise);
  CHECK(camera_now(session) == before);

  session.send(Settings{.view = 0});
  session.send(Teleport{{{INT64_MAX, INT64_MAX, INT64_MIN}, 0, INT32_MIN}, true});
  session.settle();
  session.draw_frame();
  CHECK(session.status().view == kLeastView);
  CHECK(session.status().camera.block() == Int3{kWorldReach, kWorldReach, -kWorldReach});
  CHECK(session.status().camera.pitch == -kQuarterTurn);
}

TEST_CASE("a change of seed and a teleport in mid-load end in the same picture as a fresh start") {
  const auto picture_of = [](Session& session) {
    session.settle();
    session.draw_frame();
    return session.capture();
  };
  const Settings settings{.seed = 21, .view = 100, .overlay = Overlay::kNone};
  Session used = start({.seed = 20}, "300,~9,-40,10,-20");
  used.run(kSecond / 3);
  used.send(settings);
  used.run(kSecond / 7);
  used.send(host::parse_camera("44,~9,-40,10,-20"));
  Session fresh = start(settings, "44,~9,-40,10,-20");
  CHECK(test::difference(picture_of(used), picture_of(fresh)) == test::kSame);
}

TEST_CASE("a trap opens the CPU page on the registers as they were, and states its cause") {
  Session session = start({.view = 16, .overlay = Overlay::kNone});
  session.settle();
  sim::Machine& machine = session.machine();
  machine.halt();
  for (unsigned index = 1; index < 32; ++index) machine.write_x(index, 0x0BAD'0001 + 16 * index);
  machine.write_pc(0x4000'0000);
  machine.resume();

  const std::string cause = "fetch from an unmapped address at pc 40000000, mtval 40000000";
  CHECK_THROWS_WITH(session.settle(), "the firmware stopped: " + cause);
  machine.next_frame();
  const sim::Frame frame = machine.next_frame();
  CHECK(screen_row(frame, 2) == "Stopped: " + cause);
  CHECK(sim::display::screen_text(frame).find("mepc     40000000") != std::string::npos);
  const test::CpuPage shown = test::read_cpu_page(frame);
  for (unsigned index = 1; index < 32; ++index) CHECK(shown.x[index] == 0x0BAD'0001 + 16 * index);
}

TEST_CASE("after a hand-over without pictures, the display has none until a frame is drawn") {
  Session session = start({.view = 48, .overlay = Overlay::kNone});
  session.settle();
  session.draw_frame();
  session.draw_frame();
  const sim::Frame drawn = session.capture();
  session.hand_over_without_pictures(sim::make_fast_machine());

  std::vector<std::uint8_t> back(2 * 400 * 240);
  sim::Machine& machine = session.machine();
  machine.halt();
  machine.read_ram(machine.read_bus(regs::raycaster::kTarget, 4) - regs::ram::kBase, back);
  machine.resume();
  const sim::Frame front = machine.next_frame();
  int survivors = 0;
  for (unsigned i = 0; i < 400 * 240; ++i) {
    const sim::Frame::Pixel pixel = drawn.at(i % 400 * 2, i / 400 * 2);
    survivors += front.at(i % 400 * 2, i / 400 * 2) == pixel ? 1 : 0;
    survivors += sim::from_rgb565(back[2 * i] | back[2 * i + 1] << 8) == pixel ? 1 : 0;
  }
  CHECK(survivors < 20);
  session.draw_frame();
  CHECK(test::difference(session.capture(), drawn) == test::kSame);
}
