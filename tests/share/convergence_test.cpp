// Players do things at random, over a network that delays, loses and is cut.
#include "tests/share/party.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace share_test;
using namespace engine::control;

constexpr Int3 kShore{-440, 50, -380};

// Just over the ground, near the shore or now and then far from it.
void go_somewhere(Party& party, Machine& machine) {
  const auto aside = [&](int most) {
    return static_cast<int>(party.rng() % (2 * most + 1)) - most;
  };
  const int spread = party.rng() % 6 == 0 ? 300 : 10;
  const int x = kShore.x + aside(spread), z = kShore.z + aside(spread);
  const int ground = Landscape(machine.world.terrain()).height(x, z) >> kHeightBits;
  machine.hover_at({x, std::max(ground, kSeaLevel) + 7, z}, aside(180), -60 + aside(30));
}

void do_something(Party& party, Machine& machine) {
  constexpr std::array<Block, 6> kBlocks{blocks::kWater, blocks::kLever, blocks::kWire,
                                         blocks::kDoor,  blocks::kLamp,  blocks::kSand};
  constexpr std::array kControls{
      kDig,      kDig,         kPlace, kPlace, kPlace, kUse, kPaint, kUndo, kForward | kPlace,
      kDecorate, kLeft | kDig, kNext};
  Bar& bar = machine.play->owner().bar;
  std::mt19937& rng = party.rng;
  switch (rng() % 16) {
    case 0: return go_somewhere(party, machine);
    case 1: bar.held() = {Item::Form::kCube, kBlocks[rng() % kBlocks.size()]}; break;
    case 2: bar.held() = {rng() % 3 == 0 ? Item::Form::kBlast : Item::Form::kCustom}; break;
    case 3: {
      machine.controls = 0;
      const auto type = machine.world.add(BlockType{.top = static_cast<std::uint32_t>(rng() >> 8)});
      if (type) bar.held() = {Item::Form::kCube, *type};
      break;
    }
    case 4: machine.is_cut_off = machine.guest && rng() % 2 == 0; break;
    case 5: machine.is_cut_off = false; break;
    default: machine.controls = kControls[rng() % kControls.size()];
  }
}

void play_at_random(unsigned seed) {
  CAPTURE(seed);
  Party party(test::flash_with(
                  WorldSettings::for_new_world(), [](auto) {}, 4 << 20),
              kShore, kFoulWeather, seed);
  std::vector<Machine*> players{&party.owner()};
  go_somewhere(party, party.owner());
  // A guest gives up after half a minute, and a turn can take a third of that.
  constexpr unsigned kLongestCut = 4 * kTicksPerSecond;
  std::map<const Machine*, unsigned> connected_at;
  for (int turn = 0; turn < 150; ++turn) {
    if (turn == 0 || turn == 5 || turn == 100) {
      players.push_back(&party.add_guest(turn == 5 ? Machine::kSmallBytes : Machine::kUsualBytes));
    }
    for (Machine* const machine : players) {
      const bool is_in =
          machine->owner || (machine->world.is_elsewhere() && machine->is_between_ticks());
      if (party.now() - connected_at[machine] > kLongestCut) machine->is_cut_off = false;
      if (!machine->is_cut_off) connected_at[machine] = party.now();
      if (is_in) do_something(party, *machine);
      if (!machine->is_between_ticks()) machine->is_cut_off = false;
    }
    party.run(1 + static_cast<int>(party.rng() % 12));
  }
  party.settle();

  CHECK(party.owner().world.edits() > 20);
  for (Machine* const machine : players) {
    CAPTURE(machine->builder.outlook.eye.x, machine->builder.outlook.eye.z);
    CHECK(Party::hash_of_view(*machine) == party.hash_of_saved_world(*machine));
  }
}

}  // namespace

TEST_CASE("with 150 ms of delay, 5% of loss and cuts, all end with the owner's world") {
  play_at_random(GENERATE(range(1U, 5U)));
}

TEST_CASE("so they do in a hundred runs", "[.long]") { play_at_random(GENERATE(range(1U, 101U))); }
