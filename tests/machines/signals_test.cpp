// Switches, wires, logic and lamps.
#include <random>
#include <set>

#include "tests/machines/bench.hpp"
#include "tests/support/catch.hpp"

namespace test {
namespace {

Contents part(std::uint8_t number, Block state = 0) {
  return {kAir, Custom{0, number, 0, static_cast<Block>(*type_of_design(number) | state)}};
}

std::string times(int count, char letter) { return std::string(count, letter); }

}  // namespace

TEST_CASE("a lever lights a lamp through wire, but not across a gap") {
  Bench bench({"/+++L .+... ..... .+L.."});
  bench.wait(5);
  CHECK_FALSE(bench.is_on({4, 0, 0}));
  bench.rig.use(control::kUse, {0, 0, 0}, kUp);
  bench.wait(2);
  CHECK(bench.is_on({1, 0, 1}));
  CHECK(bench.is_on({4, 0, 0}));
  CHECK_FALSE(bench.is_on({1, 0, 3}));
  CHECK_FALSE(bench.is_on({2, 0, 3}));

  bench.rig.hold(control::kUse, 60);  // which acts once, however long it is held
  CHECK_FALSE(bench.is_on({1, 0, 1}));
  CHECK_FALSE(bench.is_on({4, 0, 0}));
  CHECK(bench.updates_waiting() == 0);
}

TEST_CASE("a scene's circuit comes to life by itself, and its wire climbs") {
  Bench bench({"!+... >L...", ".+...", ".+++L"});
  bench.wait(3);
  CHECK(bench.is_on({4, 2, 0}));
  CHECK(bench.is_on({1, 0, 1}));
  CHECK(bench.at({1, 0, 0}).custom.value().design == design::kRisingWire);
}

TEST_CASE("a lamp does not blink when one of its two levers goes off, however long the wire") {
  Bench bench({"!" + times(300, '+') + "! ." + "L"});
  bench.wait(20);
  bench.use({0, 0, 0});
  CHECK(bench.trace({1, 0, 1}, 40) == times(40, '1'));
  bench.use({301, 0, 0});
  bench.wait(20);
  CHECK_FALSE(bench.is_on({1, 0, 1}));
}

TEST_CASE("an inverter and a delay work one way, and take their times") {
  Bench bench({"/>L ... /dL ... /eL ... Ld!"});
  bench.wait(5);
  bench.use({0, 0, 0});
  CHECK(bench.trace({1, 0, 0}, 4) == "1000");
  bench.use({0, 0, 2});
  CHECK(bench.trace({1, 0, 2}, 8) == "00000011");
  bench.use({0, 0, 4});
  CHECK(bench.trace({1, 0, 4}, 32) == times(30, '0') + "11");
  CHECK_FALSE(bench.is_on({0, 0, 6}));
  CHECK_FALSE(bench.is_on({1, 0, 6}));

  bench.use({1, 0, 2});
  bench.use({0, 0, 2});
  CHECK(bench.trace({1, 0, 2}, 17) == times(15, '1') + "00");
}

TEST_CASE("a delay draws a short pulse out to its own length") {
  Bench bench({"/d"});
  bench.use({0, 0, 0});
  bench.wait(1);
  bench.use({0, 0, 0});
  CHECK(bench.trace({1, 0, 0}, 14) == "00000111111000");
}

TEST_CASE("a button springs back after a second") {
  Bench bench({"b+"});
  bench.use({0, 0, 0});
  CHECK(bench.trace({1, 0, 0}, 62) == times(60, '1') + "00");
}

TEST_CASE("a pressure plate is on while someone stands on it, but not for a ghost") {
  Bench bench({"..._+L ...... ......"});
  bench.rig.stand(3.5, 0, 1.5);
  SECTION("on foot") {
    bench.rig.hold(control::kForward, 6);
    bench.wait(5);
    CHECK(bench.trace({5, 0, 0}, 100) == times(100, '1'));
    bench.rig.hold(control::kBack, 14);
    bench.wait(35);
  }
  SECTION("as a ghost") {
    bench.rig.stand(3.5, 0, 0.5);
    bench.rig.hold(control::kGhost | control::kLeft);
    bench.wait(5);
  }
  CHECK_FALSE(bench.is_on({5, 0, 0}));
}

TEST_CASE("a switch works a lamp through the block that it is fixed to, while that is there") {
  Bench bench({"Lsw .+."});
  bench.use({2, 0, 0});
  bench.wait(3);
  CHECK(bench.is_on({0, 0, 0}));
  CHECK_FALSE(bench.is_on({1, 0, 1}));
  SECTION("the block goes") { bench.dig({1, 0, 0}); }
  SECTION("the switch goes") { bench.dig({2, 0, 0}); }
  bench.wait(3);
  CHECK_FALSE(bench.is_on({0, 0, 0}));
}

TEST_CASE("a circuit does the same in each tick, however it is turned and wherever it lies") {
  // A clock, and two paths of unlike lengths whose race makes a pulse.
  const std::vector<std::string> plan{"+>d++++>+++L +...+.+...+. +++++.+>d>+."};
  const auto history = [&plan](const Placing& placing) {
    Bench bench(plan, placing);
    std::string states = bench.trace({11, 0, 0}, 100);
    return std::pair(states, bench.rig.play().hash());
  };
  const auto [wanted, hash] = history({{2, 2, 2}});
  REQUIRE(wanted.find("010") == std::string::npos);
  REQUIRE(wanted.find("01", 50) != std::string::npos);
  const Int3 origin = GENERATE(Int3{-5, 0, -1}, Int3{1'000'000'009, -70'000, -1'073'741'000});
  CHECK(history({origin}).second == hash);
  for (int turn = 0; turn < 4; ++turn) CHECK(history({origin, turn}).first == wanted);
}

TEST_CASE("a race has the same winner when long wires make the machines run slow") {
  // The wire between them is dark from when the inverter goes off until the delay comes on.
  const std::string tail = GENERATE(times(1, '+'), times(400, '+'));
  Bench bench({"/+d+ .+.+> .+>+ .+.. ." + tail});
  bench.wait(30);
  bench.use({0, 0, 0});
  const std::string states = bench.trace({4, 0, 1}, 40);
  CHECK(states.substr(states.find('1'), 6) == "111110");
}

TEST_CASE("after any edits, just those wires are on that lead to a lever that is") {
  constexpr int kSide = 7;
  const unsigned seed = GENERATE(1U, 2U, 3U);
  std::mt19937 random(seed);
  Bench bench({"s"}, {{-3, -4, 12}});
  const auto any_cell = [&] {
    const auto along = [&] { return static_cast<int>(random() % kSide); };
    return Int3{along(), along() % 3 + 2, along()};
  };
  for (int round = 0; round < 12; ++round) {
    for (int edit = 0; edit < 60; ++edit) {
      const unsigned dice = random() % 40;
      const Block state = random() % 2 == 0 ? kOn : 0;
      bench.put(any_cell(),
                dice == 0   ? part(design::kLever, state)
                : dice < 18 ? part(design::kWire, state)
                            : Contents{},
                Cause::kTool);
      if (random() % 8 == 0) bench.wait(1);
    }
    bench.wait(30);

    std::set<int> live;
    std::vector<Int3> cells, open;
    const auto number = [](const Int3& at) { return (at.y * 64 + at.z) * 64 + at.x; };
    const auto design_at = [&](const Int3& at) {
      return bench.at(at).custom.value_or(Custom{}).design;
    };
    for (int n = 0; n < kSide * kSide * 3; ++n) {
      cells.push_back({n % kSide, n / kSide / kSide + 2, n / kSide % kSide});
      if (design_at(cells.back()) == design::kLever && bench.is_on(cells.back())) {
        open.push_back(cells.back());
      }
    }
    while (!open.empty()) {
      const Int3 from = open.back();
      open.pop_back();
      for (const Int3& face : kFaces) {
        if (is_wire(design_at(from + face)) && live.insert(number(from + face)).second) {
          open.push_back(from + face);
        }
      }
    }
    for (const Int3& cell : cells) {
      CAPTURE(seed, round, cell.x, cell.y, cell.z);
      if (is_wire(design_at(cell))) REQUIRE(bench.is_on(cell) == live.contains(number(cell)));
    }
  }
}

TEST_CASE("more wire than the queue can hold at once is laid, lit and put out") {
  constexpr int kSide = 20;
  Bench bench({"!"});
  const auto for_each_cell = [](auto visit) {
    for (int n = 0; n < kSide * kSide * 6; ++n) {
      visit(Int3{1 + n % kSide, n / kSide / kSide, n / kSide % kSide});
    }
  };
  const auto count_when_calm = [&] {
    for (int ticks = 0; ticks == 0 || bench.updates_waiting() > 0; bench.wait(1)) {
      REQUIRE(++ticks < 2000);
    }
    int lit = 0;
    for_each_cell([&](const Int3& cell) { lit += bench.is_on(cell) ? 1 : 0; });
    return lit;
  };
  for_each_cell([&](const Int3& cell) { bench.put(cell, part(design::kWire), Cause::kTool); });
  CHECK(count_when_calm() == kSide * kSide * 6);

  // With updates that sleep in all but a few of its places.
  UpdateQueue& updates = bench.rig.play().simulation().updates;
  const auto sleeper = [](int n) {
    return UpdateQueue::Saved{{{n, 500, 0}},
                              8 * kMachinesNumber + static_cast<int>(BeatStep::kRest)};
  };
  for (int n = 0; updates.size() < UpdateQueue::kCapacity - UpdateQueue::kPlacesKept - 20; ++n) {
    updates.restore(sleeper(n));
  }
  bench.use({0, 0, 0});
  bench.wait(400);
  int lit = 0;
  for_each_cell([&](const Int3& cell) { lit += bench.is_on(cell) ? 1 : 0; });
  CHECK(lit == 0);
}

}  // namespace test
