// The devices' models refuse what the real ones would.
#include "sim/pins/dualshock.hpp"
#include "tests/devices/cards.hpp"
#include "tests/devices/stock.hpp"

namespace {

using namespace devices_test;
using namespace std::chrono_literals;
using Catch::Contains;
using sim::pins::SdCard;

// Returns the answer, which is 0xFF for none.
std::uint8_t command(SdCard& card, const Bytes& bytes, std::chrono::nanoseconds bit_time = 2500ns) {
  card.select(true);
  for (const std::uint8_t byte : bytes) card.take(byte, bit_time, {});
  std::uint8_t answer = 0xFF;
  for (int count = 0; count < 9 && answer == 0xFF; ++count) {
    answer = card.next_output({});
    card.take(0xFF, bit_time, {});
  }
  card.select(false);
  return answer;
}

}  // namespace

TEST_CASE("a card wants its first clocks, a slow clock, right CRCs and commands in their turn") {
  const Bytes reset{0x40, 0, 0, 0, 0, 0x95}, voltage{0x48, 0, 0, 1, 0xAA, 0x87},
      read{0x51, 0, 0, 0, 0, 0x55};
  SdCard card(std::make_shared<Card>());
  CHECK(command(card, reset) == 0xFF);
  for (int count = 0; count < 10; ++count) card.take(0xFF, 2500ns, {});
  CHECK(command(card, {0x40, 0, 0, 0, 0, 0x97}) == 0xFF);
  CHECK(command(card, reset) == 0x01);
  CHECK(command(card, {0x48, 0, 0, 1, 0xAA, 0x89}) == 0x09);
  CHECK(command(card, voltage) == 0x01);
  CHECK(command(card, read) == 0x05);
  CHECK_THROWS_WITH(command(card, voltage, 40ns), Contains("faster than 400 kHz"));
}

TEST_CASE("a pad wants a pause before each byte, and a slow clock") {
  sim::pins::DualShock pad;
  pad.drive({}, 0ms);
  pad.drive({.select_n = false}, 1ms);
  SECTION("no pause") {
    CHECK_THROWS_WITH(pad.drive({.select_n = false, .clock = false}, 1005us), Contains("no pause"));
  }
  SECTION("too quick") {
    pad.drive({.select_n = false, .clock = false}, 1020us);
    CHECK_THROWS_WITH(pad.drive({.select_n = false}, 1021us), Contains("above 250 kHz"));
  }
}

TEST_CASE("a USB device wants time to settle before its reset") {
  CHECK_THROWS_WITH(keyboard()->reset(50ms, 60ms), Contains("within 100 ms"));
}
