// What `make flash` writes, booted by the Tang Nano 20K's top module with the Gowin cells in it.
#include <cstring>
#include <set>

#include "sim/machine.hpp"
#include "tests/board/fake_jtag.hpp"
#include "tests/support/flashed_terrain.hpp"
#include "tests/support/frames.hpp"
#include "tests/tangnano/circuit.hpp"

namespace {

constexpr std::size_t kFlashBytes = 8 << 20;

sim::Frame fast_picture(std::span<const std::uint8_t> flash) {
  return test::fast_terrain(sim::board_named("tangnano20k"), kFlashBytes, flash);
}

// Whether the boot ROM, and no firmware, answers the host.
bool rom_answers(nano_test::Circuit<Vnano>& board) {
  using namespace engine::service;
  Body body{};
  body.header = {Operation::kIdentify, Result::kRequest, 1, 0, 0};
  engine::link::write_frame(body.with_data(0), [&](char byte) { board.send({&byte, 1}); });
  board.run(50'000);
  engine::link::Decoder decoder;
  for (const char byte : board.receive()) {
    decoder.take(byte);
    const auto reply = decoder.service_frame();
    if (!reply.empty()) std::memcpy(&body, reply.data(), reply.size());
  }
  return body.header.result == Result::kDone && body.identity.in_rom != 0;
}

}  // namespace

TEST_CASE("the bytes of `make flash` boot the Tang Nano 20K to a picture on its LCD", "[long]") {
  const test::FakeJtag jtag(kFlashBytes, test::FakeJtag::kGowin);
  const std::string world = jtag.folder / "world.vxb";
  REQUIRE(support::run_command("build/bin/voxbeam new --seed 9 " + world).status == 0);
  REQUIRE(jtag.make("flash BOARD=tangnano20k WORLD=" + world).status == 0);
  const std::vector<std::uint8_t> chip = jtag.chip();

  sim::Frame wanted = fast_picture(chip);
  CHECK(std::set(wanted.pixels.begin(), wanted.pixels.end()).size() > 30);
  // The terrain is that of the world in the flash.
  CHECK(test::difference(wanted, fast_picture(std::span(chip).first(3 << 20))) != test::kSame);

  nano_test::Circuit<Vnano> board(chip);
  test::draw_terrain(board);
  for (const auto frames = board.panel().frames() + 2; board.panel().frames() < frames;) {
    board.run(1000);
  }
  for (sim::Frame::Pixel& pixel : wanted.pixels) pixel &= 0xF8FCF8;  // the socket's RGB565
  CHECK(test::difference(board.panel().frame(), wanted) == test::kSame);
  CHECK(board.pins().straps_o == 0b111);
}

TEST_CASE("the Tang Nano 20K's DVI build gives a monitor the same picture, in full colour",
          "[long]") {
  const test::FakeJtag jtag(kFlashBytes, test::FakeJtag::kGowin);
  REQUIRE(jtag.make("flash BOARD=tangnano20k").status == 0);
  nano_test::Circuit<Vnano_dvi> board(jtag.chip());
  test::draw_terrain(board);
  const sim::pins::DviMonitor& monitor = board.plug_in_monitor();
  for (int milliseconds = 0; monitor.frames() < 2 && milliseconds < 60; ++milliseconds)
    board.run(50'000);
  CHECK(test::difference(monitor.frame(), fast_picture(jtag.chip())) == test::kSame);
}

TEST_CASE("S1 and S2, held long, take the Tang Nano 20K past a firmware that hangs", "[long]") {
  constexpr std::uint64_t kLongPress = 1 << 14;  // as nano_harness.sv sets it
  constexpr std::uint32_t kS1 = regs::system::kButtonsFire1.mask;
  constexpr std::uint32_t kS2 = regs::system::kButtonsFire2.mask;
  const test::FakeJtag jtag(kFlashBytes, test::FakeJtag::kGowin);
  const std::string hung = "ARGS='--firmware build/tests/board-programs/banner.elf'";
  REQUIRE(jtag.make("flash BOARD=tangnano20k " + hung).status == 0);
  nano_test::Circuit<Vnano> board(jtag.chip());
  CHECK_THROWS(board.set_buttons(kS2));
  std::uint64_t boot_cycles = 0;
  for (; board.receive().empty(); boot_cycles += 10'000) {
    REQUIRE(boot_cycles < 10'000'000);
    board.run(10'000);
  }
  CHECK(!rom_answers(board));

  // The debugger's chord restarts nothing, and nor does either button alone.
  for (const auto& [pressed, presses] : {std::pair{kS1 | kS2, 3}, {kS2, 5}, {kS1, 5}, {0, 1}}) {
    board.set_buttons(pressed);
    board.run(presses * kLongPress);
    CHECK(board.pins().leds_n_o == 0b11111);
  }

  // The restart reaches each clock at its own moment, and no contract holds in between.
  board.pins().contextp()->assertOn(false);
  board.set_buttons(kS1 | kS2);
  board.run(4 * kLongPress + boot_cycles);
  board.set_buttons(0);
  CHECK(rom_answers(board));
}
