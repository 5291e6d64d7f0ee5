// What `make flash` writes, booted by the Tang Nano 20K's top module with the Gowin cells in it.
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

  nano_test::Circuit board(chip);
  test::draw_terrain(board);
  for (const auto frames = board.panel().frames() + 2; board.panel().frames() < frames;) {
    board.run(1000);
  }
  for (sim::Frame::Pixel& pixel : wanted.pixels) pixel &= 0xF8FCF8;  // the socket's RGB565
  CHECK(test::difference(board.panel().frame(), wanted) == test::kSame);
  CHECK(board.pins().straps_o == 0b111);
}
