// The game, with its world on a microSD card.
#include <csignal>
#include <random>

#include "host/bench/flight.hpp"
#include "host/world/reader.hpp"
#include "host/world/save_file.hpp"
#include "host/world/writer.hpp"
#include "tests/devices/cards.hpp"
#include "tests/devices/console.hpp"

namespace {

using namespace devices_test;
using namespace engine::control;
using Catch::Contains;
using host::world::Reader;
using sim::pins::SdCard;

// The player is in the air over flat ground, and looks down at it.
std::string flat_world(const Card& card) {
  std::ofstream(card.folder / "flat.toml")
      << "camera = [8.5, 11.25, 8.5, 0, -60]\n[[solid]]\nshape = 'box'\nfrom = [0, 0, 0]\n"
         "to = [16, 8, 16]\nblock = 'brick'\n";
  shell(fmt::format("build/bin/voxbeam convert {} -o {}", card.folder / "flat.toml",
                    card.folder / "flat.vxb"));
  return card.folder / "flat.vxb";
}

int blocks_dug(const std::string& path) {
  const Reader world(path);
  const auto chunk = std::make_unique<engine::ChunkData>();
  REQUIRE(world.read(engine::storage::Key::chunk({0, 0, 0}), *chunk));
  return static_cast<int>(
      std::ranges::count(std::span(chunk->cells).first(16 * 16 * 8), engine::kAir));
}

void list_card(Console& console) {
  console.tap(kMenu);
  console.tap(kBack, 8);
  console.tap(kJump);
  console.wait(30);
}

void open_first(Console& console) {
  list_card(console);
  console.tap(kBack);
  console.tap(kJump);
  console.session.settle();
}

void await_save(Console& console) {
  console.session.await("save", [&] {
    return console.session.status().edits_saved == console.session.status().edits;
  });
}

void dig(Console& console) {
  console.session.send(engine::Input{.turn_right = engine::degrees(90)});
  console.tap(kDig);
}

// Cells of random types take the most bytes and the most work. The sizes are in chunks from the
// origin.
std::string mixed_ground(const Card& card, int round, int northwards) {
  std::string path = new_world(card.folder);
  host::world::Writer writer(path);
  writer.put_all(Reader(path));
  std::mt19937 random(1);
  const auto chunk = std::make_unique<engine::ChunkData>();
  for (int z = -northwards; z < round; ++z) {
    for (int x = -round; x < round; ++x) {
      for (int y = 0; y < 4; ++y) {
        for (engine::Block& block : chunk->cells) block = 1 + random() % 4;
        writer.put(engine::storage::Key::chunk({x, y, z}), *chunk);
      }
    }
  }
  writer.finish();
  return path;
}

host::Flight check_flight(Console& console, unsigned blocks) {
  open_first(console);
  console.session.send(host::parse_camera("0,80,0,0,-20"));
  console.session.settle();
  const std::uint64_t before = console.sockets().card->blocks_read();
  console.session.send(engine::Draw{});
  const host::Flight flight = host::fly(console.session, blocks);
  CHECK(console.sockets().card->blocks_read() - before > 2 * blocks);
  CHECK(flight.late_frames == 0);
  return flight;
}

}  // namespace

TEST_CASE(
    "the menu lists the card's worlds, and edits to one are there on the PC and at the next "
    "start") {
  const auto generation =
      GENERATE(SdCard::Generation::kFirst, SdCard::Generation::kStandardCapacity,
               SdCard::Generation::kHighCapacity);
  const auto card = std::make_shared<Card>();
  card->put(flat_world(*card), "Brick yard.vxb");
  card->put(new_world(card->folder), "hills.vxb");
  for (const int dug : {1, 2}) {
    Console console;
    console.sockets().card = std::make_shared<SdCard>(card, SdCard::Kind{.generation = generation});
    console.sockets().card->garble();
    list_card(console);
    REQUIRE_THAT(console.screen(), Contains("Brick yard.vxb") && Contains("hills.vxb"));
    console.tap(kBack);
    console.tap(kJump);
    CHECK(console.status().camera.yaw == engine::degrees(90) * (dug - 1));
    console.sockets().card->garble();
    dig(console);
    await_save(console);
    card->require_clean();
    CHECK(blocks_dug(card->fetch("Brick yard.vxb")) == dug);
  }

  // Playing it on the PC takes the tail in, and it can go back to the card afterwards.
  const std::string fetched = card->fetch("Brick yard.vxb");
  shell("SDL_VIDEODRIVER=dummy build/bin/voxbeam play --seconds 0.1 --view 8 " + fetched);
  CHECK(std::filesystem::file_size(fetched) < 100'000);
  CHECK(blocks_dug(fetched) == 2);
}

TEST_CASE("whenever the power fails, the card is clean and has every edit that was called saved") {
  const auto card = std::make_shared<Card>(Format{"small", 270, "-s 4"});
  card->put(flat_world(*card), "a.vxb");
  Console console;
  console.sockets().card = std::make_shared<SdCard>(card);
  int most = 0;
  card->after_write = [&] {
    card->require_clean();
    const int dug = blocks_dug(card->fetch("a.vxb"));
    CHECK(dug >= console.session.status().edits_saved);
    CHECK(dug >= std::exchange(most, dug));
  };
  open_first(console);
  for (int count = 0; count < 3; ++count) {
    dig(console);
    await_save(console);
  }
  CHECK(most == 3);
}

TEST_CASE("a card that is pulled out stops the game, which goes on when that same card is back") {
  const auto card = std::make_shared<Card>(), other = std::make_shared<Card>();
  for (const auto& each : {card, other}) each->put(flat_world(*each), "a.vxb");
  Console console;
  console.sockets().card = std::make_shared<SdCard>(card);
  open_first(console);
  dig(console);
  await_save(console);
  console.sockets().card.reset();
  dig(console);
  console.wait(400);
  REQUIRE_THAT(console.screen_as_it_is(),
               Contains("Put the card back, with a.vxb as it was left."));
  console.sockets().card = std::make_shared<SdCard>(other);
  console.wait(90);
  CHECK(other->writes == 0);
  CHECK(console.session.status().edits_saved == 1);

  SECTION("it is put back") {
    console.sockets().card = std::make_shared<SdCard>(card);
    await_save(console);
    CHECK(blocks_dug(card->fetch("a.vxb")) == 2);
  }
  SECTION("the player gives it up") {
    console.hold(regs::system::kButtonsFire2.mask, 220);
    console.hold(0, 10);
    CHECK(host::to_blocks(console.status().camera.position.y) != Approx(11.25));
    CHECK(blocks_dug(card->fetch("a.vxb")) == 1);
  }
  CHECK_THAT(console.screen(), !Contains("Put the card"));
  CHECK(other->writes == 0);
  card->require_clean();
}

TEST_CASE("saves that a PC had added to a file are in the world on the board") {
  const auto card = std::make_shared<Card>();
  const std::string path = flat_world(*card);
  {
    host::world::SaveFile file(path);
    const Reader before = file.read();
    const auto chunk = std::make_unique<engine::ChunkData>();
    const engine::storage::Key key = engine::storage::Key::chunk({0, 0, 0});
    before.read(key, *chunk);
    chunk->cells[0] = engine::kAir;
    const auto buffer = std::make_unique<engine::storage::PayloadBuffer>();
    file.add(std::array{host::world::Record{key, engine::storage::encode(*chunk, *buffer)}});
  }
  REQUIRE(!Reader(path).compact());
  REQUIRE(blocks_dug(path) == 1);
  card->put(path, "a.vxb");
  Console console;
  console.sockets().card = std::make_shared<SdCard>(card);
  open_first(console);
  CHECK(blocks_dug(card->fetch("a.vxb")) == 1);
  dig(console);
  await_save(console);
  CHECK(blocks_dug(card->fetch("a.vxb")) == 2);
}

TEST_CASE("the menu says what is wrong with a card") {
  Console console;
  list_card(console);
  CHECK_THAT(console.screen(), Contains("There is no card"));
  const auto card = std::make_shared<Card>();
  shell("mkfs.exfat " + card->volume);
  console.sockets().card = std::make_shared<SdCard>(card);
  console.tap(kBack);
  console.tap(kJump);
  CHECK_THAT(console.screen(), Contains("The card has exFAT. Format it as FAT32 on a PC."));
}

TEST_CASE("--sd puts an image in the slot, which play saves to and render leaves alone") {
  const Card card;
  card.put(flat_world(card), "a.vxb");
  std::ofstream script(card.folder / "script");
  script << "1 menu\n1\n";
  for (int row = 0; row < 8; ++row) script << "1 back\n1\n";
  script << "1 jump\n1\n1 back\n1\n1 jump\n5\n1 dig\n5\n" << std::flush;
  const std::string options =
      fmt::format(" --view 8 --sd {} --script {}", card.volume, card.folder / "script");

  const std::string before = support::contents_of(card.volume);
  CHECK_THAT(shell("build/bin/voxbeam render --json -o " + card.folder / "a.png" + options),
             Contains("\"edits\":1,"));
  CHECK((support::contents_of(card.volume) == before));
  support::Process game("env SDL_VIDEODRIVER=dummy build/bin/voxbeam play" + options);
  REQUIRE(support::eventually(
      [&] { return game.errors().find("| saved") != std::string::npos || !game.running(); }));
  game.stop(SIGINT);
  card.require_clean();
  CHECK(blocks_dug(card.fetch("a.vxb")) == 1);
}

TEST_CASE("a card that is often slow delays chunks, and no frame", "[.long]") {
  const auto card = std::make_shared<Card>();
  card->put(mixed_ground(*card, 4, 12), "a.vxb");
  Console console(sim::board_named("ulx3s-25f"), 48);
  console.sockets().card = std::make_shared<SdCard>(card, SdCard::Kind{.slow_one_in = 10});
  check_flight(console, 120);
}

TEST_CASE("a world of 200 MB streams from the card in flight, with no late frame", "[.long]") {
  const auto card = std::make_shared<Card>(Format{"sold", 7576, "-s 64"});
  const std::string path = mixed_ground(*card, 60, 160);
  REQUIRE(std::filesystem::file_size(path) >= 200'000'000);
  card->put(path, "great.vxb");
  Console console(GENERATE(sim::board_named("ulx3s-85f"), sim::board_named("ulx3s-25f")),
                  engine::kGreatestView);
  console.sockets().card = std::make_shared<SdCard>(card);
  CHECK(check_flight(console, 400).whole_reach > 16);
}
