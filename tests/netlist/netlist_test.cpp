// What `make flash` writes, booted by the board's top module and by its netlist.
#include <set>

#include "sim/machine.hpp"
#include "tests/board/fake_jtag.hpp"
#include "tests/netlist/circuit.hpp"
#include "tests/support/flashed_terrain.hpp"
#include "tests/support/frames.hpp"

namespace {

using netlist_test::Circuit;

const std::vector<std::uint8_t>& flashed_chip() {
  static const std::vector<std::uint8_t> chip = [] {
    const test::FakeJtag jtag(4 << 20);
    const std::string world = jtag.folder / "world.vxb";
    REQUIRE(support::run_command("build/bin/voxbeam new --seed 9 " + world).status == 0);
    REQUIRE(jtag.make("flash WORLD=" + world).status == 0);
    return jtag.chip();
  }();
  return chip;
}

sim::Frame fast_picture(std::span<const std::uint8_t> flash) {
  // The bench fits no effects. The firmware sees that, and colours grass to suit.
  sim::BoardModel bench = sim::board_named("ulx3s-25f");
  bench.effects = false;
  return test::fast_terrain(bench, 4 << 20, flash);
}

// Until both outputs have shown a whole frame that began after the picture was drawn.
std::unique_ptr<Circuit> boot(std::unique_ptr<netlist_test::Fpga> fpga,
                              const std::vector<std::uint64_t>& expected = {}) {
  auto circuit = std::make_unique<Circuit>(std::move(fpga), flashed_chip());
  circuit->expect(expected);
  test::draw_terrain(*circuit);
  const std::uint64_t wanted = circuit->monitor().frames() + 2;
  REQUIRE(wanted > 2);
  while (circuit->monitor().frames() < wanted) circuit->run(Circuit::kCyclesPerDigest);
  return circuit;
}

const Circuit& booted_source() {
  static const std::unique_ptr<Circuit> circuit = boot(netlist_test::fpga_from_source());
  return *circuit;
}

}  // namespace

TEST_CASE("the bytes of `make flash` boot the board's RTL to a picture on DVI and the LCD",
          "[long]") {
  sim::Frame wanted = fast_picture(flashed_chip());
  CHECK(std::set(wanted.pixels.begin(), wanted.pixels.end()).size() > 30);
  // The terrain is that of the world in the flash.
  CHECK(test::difference(wanted, fast_picture(std::span(flashed_chip()).first(3 << 20))) !=
        test::kSame);

  const Circuit& board = booted_source();
  CHECK(test::difference(board.monitor().frame(), wanted) == test::kSame);
  for (sim::Frame::Pixel& pixel : wanted.pixels) pixel &= 0xFCFCFC;
  CHECK(test::difference(board.panel().frame(), wanted) == test::kSame);
  CHECK(board.pins().straps == 0b1111'00);
}

TEST_CASE("the netlist boots likewise, and matches the RTL at every pin and every clock",
          "[long]") {
  const Circuit& source = booted_source();
  const auto netlist = boot(netlist_test::fpga_from_netlist(), source.digests());
  CHECK((netlist->digests() == source.digests()));
  CHECK(test::difference(netlist->monitor().frame(), source.monitor().frame()) == test::kSame);
  WARN(source.digests().size() * Circuit::kCyclesPerDigest << " CPU clocks were compared");
}
