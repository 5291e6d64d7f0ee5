// The game, played with what is plugged into the board.
#include "tests/devices/console.hpp"
#include "tests/devices/stock.hpp"

namespace {

using namespace devices_test;
using Catch::Contains;
using engine::degrees;
using sim::pins::DualShock;

constexpr std::uint8_t kKeyE = 0x08, kKeyM = 0x10, kKeyQ = 0x14, kKeyW = 0x1A, kKeyZ = 0x1D,
                       kControl = 0x01;
constexpr int kTicksToStart = 30;

// Northwards, in blocks.
double way_gone(Console& console, const std::function<void()>& press,
                const std::function<void()>& release) {
  const std::int64_t before = console.status().camera.position.z;
  press();
  console.wait(20);
  release();
  console.wait(40);
  return host::to_blocks(before - console.status().camera.position.z);
}

}  // namespace

TEST_CASE("a USB keyboard plays the game, and may be pulled out with a key held") {
  Console console;
  const auto board = console.sockets().usb[0] = keyboard();
  console.wait(kTicksToStart);
  CHECK_THAT(console.screen(), Contains("USB keyboard: Plain Keys"));

  // The shortest taps count, in their order, and noise on the cable loses none.
  board->garble();
  for (const Bytes& report : {keys({kKeyQ}), keys({}), keys({kKeyE}), keys({})})
    board->report(report);
  console.wait(10);
  CHECK(console.status().edits == 2);
  for (const Bytes& report : {keys({}, kControl), keys({kKeyZ}, kControl), keys({kKeyZ}), keys({})})
    board->report(report);
  console.wait(10);
  CHECK(console.status().edits == 3);

  const double way = way_gone(
      console, [&] { board->report(keys({kKeyW})); }, [&] { console.sockets().usb[0].reset(); });
  CHECK((way > 2 && way < 3.5));
  CHECK_THAT(console.screen(), !Contains("USB"));

  const auto other = console.sockets().usb[0] = device("", {kBitmapKeyboardLayout});
  console.wait(kTicksToStart);
  other->report(Bytes{3, 0, 0, 1 << kKeyM % 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  console.wait(200);
  CHECK_THAT(console.screen(), Contains("Fill the bar") && !Contains("USB"));
}

TEST_CASE("a device that cannot be served is named, until it is swapped for one that can") {
  Console console;
  console.sockets().usb[0] = hub();
  console.wait(300);
  CHECK_THAT(console.screen(), Contains("USB: a hub or other full-speed device"));
  console.sockets().usb[0].reset();
  console.wait(3);
  console.sockets().usb[0] = device("Power\x1b[2J Supply", {kPowerLayout});
  console.wait(300);
  CHECK_THAT(console.screen(), Contains("USB: Power?[2J Supply is no keyboard, mouse or gamepad"));
  console.sockets().usb[0].reset();
  console.wait(3);
  console.sockets().usb[0] = keyboard();
  console.wait(kTicksToStart);
  console.sockets().usb[0] = mouse();  // too quickly for the gap to be seen
  console.wait(2 * kTicksToStart);
  CHECK_THAT(console.screen(), Contains("USB mouse: Wheel Mouse"));
}

TEST_CASE("the IcePi Zero takes a keyboard and a mouse together") {
  Console console(sim::board_named("icepi-zero"));
  const auto [rodent, board] = console.sockets().usb = {mouse(), keyboard()};
  console.wait(kTicksToStart);
  rodent->report(movement(0, 0, 1));
  rodent->report(movement(0, 0, 0, -2));
  console.wait(10);
  CHECK(console.status().edits == 1);
  CHECK_THAT(console.screen(),
             Contains("USB mouse") && Contains("USB keyboard") && Contains(" planks | walking"));

  const auto press = [&, &rodent = rodent, &board = board] {
    board->report(keys({kKeyW}));
    for (int count = 0; count < 4; ++count) rodent->report(movement(20, -10));
  };
  CHECK(way_gone(console, press, [&board = board] { board->report(keys({})); }) > 1);
  CHECK(std::abs(console.status().camera.yaw - degrees(10)) < degrees(1) / 100);
  CHECK(std::abs(console.status().camera.pitch - degrees(-30)) < degrees(1) / 100);
}

TEST_CASE("a USB gamepad plays with two sticks, or as the board's buttons if it has none") {
  Console console;
  const auto pad = console.sockets().usb[0] = device("Twin Sticks", {kGamepadLayout});
  const Bytes rest{128, 128, 0, 128, 128, 0x0F, 0, 0};
  console.wait(kTicksToStart);
  CHECK(way_gone(
            console, [&] { pad->report(Bytes{128, 0, 0, 128, 128, 0x0F, 0, 0}); },
            [&] { pad->report(rest); }) > 2);
  CHECK(console.status().camera.yaw == 0);
  pad->report(Bytes{128, 128, 0, 255, 128, 0x0F, 0x04, 0});
  console.wait(10);
  pad->report(rest);
  console.wait(3);
  CHECK((console.status().camera.yaw > degrees(25) && console.status().camera.yaw < degrees(35)));
  CHECK(console.status().edits == 1);

  const auto retro = console.sockets().usb[0] = device("Retro", {kRetroPadLayout});
  console.wait(2 * kTicksToStart);
  retro->report(Bytes{127, 0, 0x04, 0});  // A and up look up
  console.wait(10);
  CHECK(console.status().camera.pitch > degrees(-25));
}

TEST_CASE("the Tang Nano 20K takes a DualShock 2, and turns its sticks on") {
  Console console(sim::board_named("tangnano20k"));
  const auto pad = console.sockets().pad = std::make_shared<DualShock>();
  console.wait(30);
  REQUIRE(pad->is_analogue());
  CHECK(way_gone(console, [&] { pad->sticks[3] = 0; }, [&] { pad->sticks[3] = 128; }) > 2);
  pad->sticks[0] = 0;
  pad->pressed = 1 << DualShock::kL2;
  console.wait(10);
  console.sockets().pad.reset();
  console.wait(30);
  CHECK((console.status().camera.yaw < degrees(-25) && console.status().camera.yaw > degrees(-35)));
  CHECK(console.status().edits == 1);

  const auto old = console.sockets().pad = std::make_shared<DualShock>(false);
  console.wait(30);
  for (const std::uint16_t pressed : {1 << DualShock::kStart, 0}) {
    old->pressed = pressed;
    console.wait(3);
  }
  CHECK_THAT(console.screen(), Contains("Fill the bar"));
}
