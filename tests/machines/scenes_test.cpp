// The machines in scenes/, and circuits that are saved, cut off and left behind.
#include <fstream>
#include <random>

#include "host/volume/pipeline.hpp"
#include "tests/machines/bench.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace test {
namespace {

class Adder {
 public:
  explicit Adder(FlashBytes flash = flash_of_file("scenes/adder.toml")) : bench(std::move(flash)) {}

  void set(unsigned a, unsigned b, bool carry) {
    for (int bit = 0; bit < 4; ++bit) {
      set_lever({column_of(bit) + 3, 0, 12}, (a >> bit & 1) != 0);
      set_lever({column_of(bit) + 7, 0, 12}, (b >> bit & 1) != 0);
    }
    set_lever({36, 0, 12}, carry);
  }
  // Once it has settled.
  unsigned sum() {
    for (int ticks = 0; ticks < 2 || bench.updates_waiting() > 0; bench.wait(1)) {
      REQUIRE(++ticks < 60);
    }
    unsigned lamps = bench.is_on({0, 0, 0}) ? 16 : 0;
    for (int bit = 0; bit < 4; ++bit)
      lamps |= bench.is_on({column_of(bit) + 5, 0, 0}) ? 1 << bit : 0;
    return lamps;
  }

  Bench bench;

 private:
  static int column_of(int bit) { return 9 * (3 - bit); }
  void set_lever(const Int3& cell, bool on) {
    if (bench.is_on(cell) != on) bench.use(cell);
  }
};

constexpr Int3 kClocksLamp{18, 0, 0};

}  // namespace

TEST_CASE("the adder adds every two numbers, with and without a carry, within a second") {
  Adder adder;
  for (unsigned inputs = 0; inputs < 512; ++inputs) {
    const unsigned a = inputs & 15, b = inputs >> 4 & 15, carry = inputs >> 8;
    CAPTURE(a, b, carry);
    adder.set(a, b, carry != 0);
    REQUIRE(adder.sum() == a + b + carry);
  }
}

TEST_CASE("the adder finishes a sum that was saved at any tick of it") {
  Adder adder;
  adder.sum();
  adder.set(15, 0, true);
  for (int tick = 0; adder.bench.updates_waiting() > 0; ++tick) {
    CAPTURE(tick);
    if (tick % 3 == 0) CHECK(Adder(adder.bench.rig.save()).sum() == 16);
    adder.bench.wait(1);
  }
}

TEST_CASE("the piston door opens for a player from either side, and shuts behind them") {
  Bench bench(flash_of_file("scenes/piston-door.toml"));
  const auto each_row_is = [&bench](const std::string& wanted) {
    for (int y = 0; y < 4; ++y) CHECK(bench.row({-3, y, 0}, 6) == wanted);
  };
  bench.wait(10);
  each_row_is("p-gg-p");
  const int side = GENERATE(1, -1);
  bench.rig.stand(0, 0, 0.5 + 5 * side, side > 0 ? 0 : 180);
  bench.rig.hold(control::kForward, 80);
  CHECK(bench.rig.feet().z * side < -4);
  bench.wait(60);
  each_row_is("p-gg-p");
  bench.use({-3, 0, 4});
  bench.wait(10);
  each_row_is("pg..gp");
}

TEST_CASE("the clock goes on from a save in the same phase, and at the same pace") {
  Bench bench(flash_of_file("scenes/clock.toml"));
  bench.wait(GENERATE(3, 20, 43));
  Bench again(bench.rig.save());
  const std::string wanted = bench.trace(kClocksLamp, 200), found = again.trace(kClocksLamp, 200);
  // What else shares the ticks' budget differs for a moment, since it is not saved.
  for (const char* edge : {"01", "10"}) {
    CHECK(found.find(edge) == Approx(wanted.find(edge)).margin(1));
    CHECK(found.rfind(edge) == Approx(wanted.rfind(edge)).margin(1));
  }
}

// The flash is copied between any two of the saver's steps, while the clock runs on.
TEST_CASE("the clock runs, with no wire stuck on, after the power is cut in a save") {
  Bench bench(flash_of_file("scenes/clock.toml"));
  std::mt19937 random(7);
  for (int cut = 0; cut < 6; ++cut) {
    bench.wait(static_cast<int>(random() % 40));
    bench.rig.world().save();
    for (unsigned steps = random() % 120; steps > 0; --steps) {
      bench.rig.step_world();
      if (steps % 8 == 0) bench.wait(1);
    }
    CAPTURE(cut);
    Bench again(bench.rig.flash());
    CHECK(again.trace(kClocksLamp, 180).find("01", 80) != std::string::npos);
    again.dig({0, 0, 39});
    again.wait(60);
    for (int z = 2; z < 39; z += 2) CHECK_FALSE(again.is_on({12, 0, z}));
  }
}

TEST_CASE("a clock sleeps when the player is far away, and runs when its chunks come back") {
  Bench bench(flash_of_file("scenes/clock.toml"));
  bench.wait(50);
  bench.rig.stand(5000, 20, 0);
  bench.wait(120);
  const std::uint32_t changes = bench.rig.world().own_changes();
  bench.rig.save();
  bench.rig.close_chunks();
  bench.wait(120);
  CHECK(bench.rig.world().own_changes() == changes);
  bench.rig.stand(0, 20, 0);
  CHECK(bench.trace(kClocksLamp, 260).find("01", 150) != std::string::npos);
}

TEST_CASE("a circuit with a smart block works when it is turned and put into another world") {
  const support::ScratchDirectory folder;
  std::ofstream(folder / "model.toml") << R"(
      designs.gone.layers = []
      [designs.relay]
      layers = ["######## ######## ######## ######## ######## ######## ######## ########"]
      when_on = "gone"
      trigger = "signal"
      gives_signal = true
      [[plan]]
      key = { ">" = "inverter east", r = "red relay east", L = "signal_lamp" }
      layers = [">rL"])";
  std::ofstream(folder / "land.toml") << "solid = [{shape='cell', at=[9,9,9], block='red bell'}]";
  volume::Job first, second;
  volume::convert(first, folder / "land.toml", folder / "world.vxb");
  second.options.set("at", "0,0,15");
  second.options.set("turn", "90");
  volume::convert(second, folder / "model.toml", folder / "world.vxb");

  Bench bench(flash_of_file(folder / "world.vxb"));
  bench.wait(6);
  CHECK(bench.is_on({0, 0, 17}));
  const BlockTable& types = bench.rig.world().catalogue().types;
  CHECK((types.design(types.shape_of(bench.at({0, 0, 16}).custom.value())) == Design{}));
}

TEST_CASE("a scene with more machines than have updates of their own starts them all") {
  std::string row;
  for (int n = 0; n < 20; ++n) row += ">L.";
  std::string rows;
  for (int n = 0; n < 15; ++n) rows += row + " ";
  Bench bench({rows});
  bench.wait(90);
  for (int n = 0; n < 300; ++n) REQUIRE(bench.is_on({n % 20 * 3 + 1, 0, n / 20}));
}

}  // namespace test
