// What players in one world see of each other, over a slow network that loses things.
#include "engine/content/carving.hpp"
#include "engine/content/ports.hpp"
#include "tests/share/party.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace share_test;
using namespace engine::control;
using State = share::Guest::State;

struct Yard : Party {
  Yard() : Party(yard(), {-8, 4, 8}, kFoulWeather) {}

  // Straight down on that cell, from where the player could reach it.
  void act_on(Machine& machine, const Int3& cell, Controls controls) {
    machine.hover_at(cell + kUp * 7, 0, -90);
    tap(machine, controls);
  }
  void check_alike(Machine& machine) {
    CHECK(hash_of_view(machine) == hash_of_saved_world(machine));
  }
};

std::vector<Character> seen_by(const Machine& machine) {
  std::vector<Character> all;
  machine.play->for_each_character([&](const Character& one) { all.push_back(one); });
  return all;
}

}  // namespace

TEST_CASE("a guest's own steps and blocks show at once, and reach the others") {
  Yard party;
  Machine &guest = party.admit_guest(), &other = party.admit_guest(Machine::kSmallBytes);
  guest.hover_at({3, 6, 3}, 0, -90);
  party.run(60);
  guest.controls = kPlace;
  party.run(1);
  CHECK(guest.shown({3, 0, 3}) == blocks::kBrick);
  CHECK(party.owner().shown({3, 0, 3}) == kAir);
  const std::int64_t x = guest.play->camera().position.x;
  guest.controls = kRight;
  party.run(1);
  CHECK(guest.play->camera().position.x > x);
  guest.controls = 0;
  party.run(120);
  CHECK(party.owner().shown({3, 0, 3}) == blocks::kBrick);
  CHECK(other.shown({3, 0, 3}) == blocks::kBrick);

  // The owner's word on the first of two quick edits does not bring that back.
  party.act_on(guest, {5, 0, 5}, kPlace);
  party.run(8);
  party.tap(guest, kDig);
  for (int tick = 0; tick < 90; ++tick, party.run(1)) REQUIRE(guest.shown({5, 0, 5}) == kAir);
}

TEST_CASE("what the owner refuses goes again from the guest's picture") {
  Yard party;
  Machine& guest = party.admit_guest();
  party.owner().hover_at({3, 3, 3});
  party.act_on(guest, {3, 0, 3}, kPlace);
  CHECK(guest.shown({3, 0, 3}) == blocks::kBrick);
  party.settle();
  CHECK(guest.shown({3, 0, 3}) == kAir);
}

TEST_CASE("players see each other and the animals, and a guest's feeding is obeyed") {
  Yard party;
  Machine &guest = party.admit_guest(), &other = party.admit_guest();
  guest.hover_at({10, 3, 0}, 90, -30);
  other.hover_at({-20, 9, 0});
  party.run(90);
  const auto feet_of = [](const Machine& viewer, int seat) {
    const std::vector<Character> all = seen_by(viewer);
    const auto found = std::ranges::find(all, kFirstPlayerBreed + seat, &Character::breed);
    return found != all.end() ? std::optional(Camera{found->feet}.block()) : std::nullopt;
  };
  CHECK(feet_of(party.owner(), 1) == Int3{10, 0, 0});
  CHECK(feet_of(other, 1) == Int3{10, 0, 0});
  CHECK(feet_of(guest, 0) == Int3{-8, 1, 8});
  CHECK(feet_of(guest, 1) == std::nullopt);

  Creatures& creatures = party.owner().play->systems().creatures;
  party.owner().builder.fill({15, 0, -1}, {17, 1, 1}, {blocks::kGlass});
  party.owner().builder.fill({16, 0, 0}, {16, 1, 0}, {});
  party.owner().builder.set({15, 1, 0}, {});
  party.owner().builder.set({15, 0, 0}, {kAir, Custom{0, design::kFence, 0, blocks::kPlanks}});
  creatures.release(0, {16, 0, 0}, 3);
  guest.hover_at({16, 8, 0}, 0, -90);
  party.run(90);
  party.tap(guest, kUse);
  party.run(90);
  CHECK(creatures.all()[0].mood == Creature::Mood::kFollowing);
  CHECK(creatures.all()[0].bent == 1);
}

TEST_CASE("paint, types, designs and breeds that two guests make at once reach everyone") {
  Yard party;
  Machine &first = party.admit_guest(), &second = party.admit_guest();
  party.owner().world.add(blend({{{Material::kSand, 1}}}));
  const BlockType mossy = blend({{{Material::kBrick, 3}, {Material::kLeaves, 1}}});
  const Block type = first.world.add(mossy).value();
  Design post;
  post.cells[Design::index(3, 0, 3)] = post.cells[Design::index(3, 1, 3)] = type;
  const std::uint8_t design = second.world.add(post).value();
  second.play->release_animal(
      second.world.add(Breed{{}, Biome::kNone, carve_figure(post, {}).value()}).value());
  CHECK(party.owner().world.catalogue().types[type] == mossy);

  second.play->owner().bar.items[0] = {Item::Form::kCustom, type, design};
  party.act_on(second, {-3, 0, 0}, kPlace);
  first.hover_at({2, 3, 0}, 0, -90);
  second.hover_at({4, 3, 0}, 0, -90);
  party.run(30);
  first.controls = second.controls = kPaint | kLookUp;
  party.run(20);
  party.settle();
  CHECK(first.get({-3, 0, 0}).custom.value().design == design);
  CHECK(first.get({4, -1, 0}).custom.value().coat != 0);
  CHECK(second.get({2, -1, 0}).custom.value().coat != 0);
  CHECK(std::ranges::count(seen_by(first), kFirstOwnBreed, &Character::breed) == 1);
  for (Machine* machine : {&first, &second, &party.admit_guest()}) party.check_alike(*machine);
}

TEST_CASE(
    "water and machines work for a guest who is far from the owner, and falling blocks show") {
  Yard party;
  party.owner().builder.set({0, 0, 0}, {kAir, Custom{0, design::kLever, 0, blocks::kLever}});
  party.owner().builder.set({1, 0, 0}, {kAir, Custom{0, design::kWire, 0, blocks::kWire}});
  party.owner().builder.set({2, 0, 0},
                            {kAir, Custom{0, design::kSignalLamp, 0, blocks::kSignalLamp}});
  Machine& guest = party.admit_guest();
  party.owner().hover_at({5000, 4, 0});
  party.act_on(guest, {0, 0, 0}, kUse);
  guest.play->owner().bar.items[0] = {Item::Form::kCube, blocks::kWater};
  party.act_on(guest, {-20, 0, -20}, kPlace);
  party.run(300);
  CHECK(is_on(guest.get({2, 0, 0}).custom.value()));
  CHECK(has_flowed(guest.get({-18, 0, -20}).cube));

  party.tap(guest, slot(8));
  party.act_on(guest, {20, -1, 20}, kPlace);
  std::array<Box, kMostBoxes> boxes;
  party.run_until([&] { return guest.play->simulation().entities.list(boxes, {}) > 10; });
  party.settle();
  party.check_alike(guest);
}

TEST_CASE("a guest who steps into a portal takes everyone through, and they go on together") {
  Party party(test::flash_with({}, [](auto) {}, 4 << 20), {0, 150, 0}, kFoulWeather);
  Machine &guest = party.admit_guest(), &other = party.admit_guest();
  party.owner().builder.set({0, 150, -8}, {blocks::kPortal});
  party.run(120);
  guest.controls = kForward;
  guest.play->owner().walker.gait = Gait::kFly;
  party.run_until([&] { return guest.world.dimension() == 1 && other.world.dimension() == 1; });
  party.settle();
  CHECK(party.owner().world.dimension() == 1);
  CHECK(are_within(other.play->camera().block(), party.owner().play->camera().block(), 2));

  const std::uint32_t edits = party.owner().world.edits();
  other.hover_at(other.play->camera().block() + Int3{4, 2, 0}, 0, -90);
  party.tap(other, kDig);
  party.settle();
  CHECK(party.owner().world.edits() > edits);
  CHECK(Party::hash_of_view(guest) == party.hash_of_saved_world(guest));
}

TEST_CASE("a guest hears that an edit is saved only once the owner's flash has it") {
  Yard party;
  Machine& guest = party.admit_guest();
  party.owner().saves = false;
  party.act_on(guest, {3, 0, 3}, kPlace);
  party.run(300);
  CHECK(guest.guest->progress() == share::Progress{1, 0});
  party.owner().saves = true;
  party.run_until([&] { return guest.guest->progress().saved == 1; });
  test::Builder reopened(party.owner().builder.world->flash_bytes, {});
  CHECK(type_of(reopened.get({3, 0, 3}).cube) == blocks::kBrick);
  CHECK(guest.builder.world->flash_bytes == test::blank_flash());
}

TEST_CASE("the owner's undo leaves a guest's work alone, and a guest has no such tools") {
  Yard party;
  Machine& guest = party.admit_guest();
  party.act_on(party.owner(), {0, 0, 0}, kPlace);
  party.act_on(guest, {3, 0, 3}, kPlace);
  party.run(90);
  party.tap(guest, kUndo);
  CHECK_THAT(std::string(guest.play->tools().notice()), Catch::Contains("owner"));
  party.tap(party.owner(), kUndo);
  party.settle();
  CHECK(guest.shown({0, 0, 0}) == kAir);
  CHECK(guest.shown({3, 0, 3}) == blocks::kBrick);
}

TEST_CASE("a guest that hangs stalls nobody, and catches up with all that it has missed") {
  Yard party;
  Machine &guest = party.admit_guest(), &sleeper = party.admit_guest();
  const int seconds = GENERATE(5, 40);
  sleeper.is_hung = true;
  const unsigned missed = party.owner().ticks_missed;
  party.run(60);
  party.act_on(guest, {3, 0, 3}, kPlace);
  party.run(150);
  CHECK(guest.guest->progress().saved == 1);
  CHECK(party.owner().ticks_missed == missed);
  CHECK(party.owner().owner->guests() == 1);
  CHECK(party.owner().play->players().size() == 2);

  for (int n = 0; n < 300; ++n) {
    party.owner().builder.set({n % 10 * 16 - 80, n / 100 * 16, n / 10 % 10 * 16 - 80},
                              {blocks::kGold});
  }
  party.run(seconds * 60);
  sleeper.is_hung = false;
  party.settle();
  CHECK(sleeper.shown({0, 16, 0}) == blocks::kGold);
  for (Machine* machine : {&guest, &sleeper}) party.check_alike(*machine);
}

TEST_CASE("a guest whose owner has gone, or is of another version, is told which") {
  Yard party;
  Machine &dismissed = party.admit_guest(), &abandoned = party.admit_guest();
  abandoned.is_cut_off = true;
  abandoned.hover_at({4000, 0, 0});
  abandoned.controls = kForward;
  party.run(31 * 60);
  CHECK(abandoned.guest->state() == State::kAbandoned);
  CHECK(abandoned.play->ticks() > 0);

  party.meddle = [](unsigned from, Datagram& datagram) {
    if (from == 3 || datagram[0] == share::kFirstPeer + 2) ++datagram[1];
  };
  Machine& newer = party.add_guest();
  party.run(60);
  CHECK(newer.guest->state() == State::kOtherVersion);
  party.owner().owner->close();
  party.run(20);
  CHECK(dismissed.guest->state() == State::kDismissed);
}
