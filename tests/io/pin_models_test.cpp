// The flash and serial line models themselves.
#include <algorithm>
#include <chrono>
#include <initializer_list>
#include <string_view>

#include "sim/pins/flash_pins.hpp"
#include "sim/pins/uart_line.hpp"
#include "sim/pins/violation.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace std::chrono_literals;
using sim::pins::FlashChip;
using sim::pins::FlashPins;
using sim::pins::Violation;
using enum FlashChip::Opcode;

constexpr std::size_t kFlashBytes = 0x4'0000;

struct Flash {
  // Returns the last byte that came back.
  unsigned command(std::initializer_list<std::uint8_t> bytes) {
    unsigned last = 0;
    chip.select(true, now);
    for (const std::uint8_t byte : bytes) last = chip.exchange(byte, now);
    chip.select(false, now);
    return last;
  }

  FlashChip chip{kFlashBytes};
  FlashChip::Time now{};
};

// Each character is one clock of {CS#, SCK, MOSI}, in octal.
void drive(FlashPins& pins, std::string_view levels) {
  for (const char level : levels)
    pins.clock({(level & 4) != 0, (level & 2) != 0, (level & 1) != 0});
}

void drive(sim::pins::UartLine line, std::string_view levels) {
  for (const char level : levels) line.clock(level == '1');
}

}  // namespace

TEST_CASE_METHOD(Flash, "Programming needs a write enable, clears bits, and wraps in its page") {
  command({kProgram, 0, 1, 0, 0x00});
  command({kWriteEnable});
  command({kWriteDisable});
  command({kProgram, 0, 1, 0, 0x00});
  CHECK(chip.bytes()[0x100] == 0xFF);

  chip.bytes()[0x100] = 0x0F;
  command({kWriteEnable});
  CHECK(command({kReadStatus, 0}) == FlashChip::kStatusWriteEnabled);
  command({kProgram, 0, 1, 0xFF, 0x12, 0x3C});
  CHECK(command({kRead, 0, 1, 0xFF, 0}) == 0xFF);  // busy
  now += 1ms;
  CHECK(command({kReadStatus, 0}) == 0);
  CHECK(command({kRead, 0, 1, 0xFF, 0}) == 0x12);
  CHECK(command({kFastRead, 0, 1, 0, 0, 0}) == 0x0C);
  CHECK(chip.bytes()[0x200] == 0xFF);
}

TEST_CASE_METHOD(Flash, "An erase takes its whole aligned block, and its time") {
  const auto [opcode, size] = GENERATE(
      table<std::uint8_t, long>({{kErase4K, 0x1000}, {kErase32K, 0x8000}, {kErase64K, 0x1'0000}}));
  std::ranges::fill(chip.bytes(), 0);
  command({opcode, 1, 0x0A, 0xBC});
  command({kWriteEnable});
  command({opcode, 1, 0x0A, 0xBC, 0});  // too long
  CHECK(std::ranges::count(chip.bytes(), 0xFF) == 0);

  command({opcode, 1, 0x0A, 0xBC});
  CHECK(std::ranges::count(chip.bytes().subspan(0x1'0000, size), 0xFF) == size);
  CHECK(std::ranges::count(chip.bytes(), 0xFF) == size);
  now += 40ms;
  CHECK((command({kReadStatus, 0}) & FlashChip::kStatusBusy) != 0);
  now += 120ms;
  CHECK(command({kReadStatus, 0}) == 0);
}

TEST_CASE_METHOD(Flash, "A sleeping flash hears only a wake, and needs 3 us after it") {
  command({kSleep});
  CHECK(command({kReadId, 0}) == 0xFF);
  command({kWake});
  CHECK(command({kReadId, 0}) == 0xFF);
  now += 3us;
  CHECK(command({kReadId, 0}) == 0xEF);
}

TEST_CASE_METHOD(Flash, "Opcode 35h reads a Winbond's status, and makes an ISSI deaf") {
  CHECK(command({kReadStatus2, 0}) == 2);
  CHECK(command({kReadId, 0}) == 0xEF);
  chip.set_vendor(FlashChip::Vendor::kIssi);
  CHECK(command({kReadId, 0}) == 0x9D);
  command({kReadStatus2, 0});
  CHECK(command({kReadId, 0}) == 0xFF);
  chip.cut_power(now, 1);
  CHECK(command({kReadId, 0}) == 0x9D);
}

TEST_CASE_METHOD(Flash, "The same status bits protect other stretches on each vendor's chip") {
  // Which of the chip's 4 KiB sectors refuse a program.
  const auto protected_by = [this](std::uint8_t status) {
    command({kWriteEnable});
    command({kWriteStatus, status});
    chip.cut_power(now += 1s, 1);
    CHECK(command({kReadStatus, 0}) == status);
    std::uint64_t sectors = 0;
    for (unsigned sector = 0; sector < 64; ++sector, now += 1s) {
      const std::uint64_t before = chip.writes();
      command({kWriteEnable});
      command({kProgram, std::uint8_t(sector >> 4), std::uint8_t(sector << 4), 0, 0});
      if (chip.writes() == before) sectors |= 1ULL << sector;
    }
    return sectors;
  };
  CHECK(protected_by(0x0C) == 0xFULL << 60);
  CHECK(protected_by(0x2C) == 0xF);
  CHECK(protected_by(0x5C) == ~0ULL);
  CHECK(protected_by(0x54) == 0xFFULL << 56);
  chip.set_vendor(FlashChip::Vendor::kIssi);
  CHECK(protected_by(0x40) == 0);
  CHECK(protected_by(0x44) == 0xFFFFULL << 48);
  CHECK(protected_by(0x20) == ~0ULL);
}

TEST_CASE_METHOD(Flash, "Reads wrap at the flash's end, and loads must fit") {
  const std::array<std::uint8_t, 2> data{7, 8};
  chip.load(0, data);
  CHECK(command({kRead, 0xFF, 0xFF, 0xFF, 0, 0, 0}) == 8);
  CHECK_THROWS_AS(chip.load(kFlashBytes - 1, data), std::out_of_range);
  CHECK_THROWS_AS(FlashChip(100'000), std::invalid_argument);
}

TEST_CASE_METHOD(Flash, "The flash's pins drop a command that ends in mid-byte") {
  constexpr std::string_view kWriteEnableBits = "02020202021313020";
  FlashPins pins(chip, 50'000'000);
  drive(pins, kWriteEnableBits);
  drive(pins, "20444");
  CHECK(command({kReadStatus, 0}) == 0);
  drive(pins, kWriteEnableBits);
  drive(pins, "4");
  CHECK(command({kReadStatus, 0}) == FlashChip::kStatusWriteEnabled);
}

TEST_CASE_METHOD(Flash, "The flash's pins refuse bad timing") {
  const auto [clock_hz, levels] = GENERATE(table<std::uint32_t, std::string_view>(
      {{50'000'000, "03"}, {50'000'000, "42"}, {50'000'000, "0440"}, {200'000'000, "0202"}}));
  FlashPins pins(chip, clock_hz);
  drive(pins, levels.substr(0, levels.size() - 1));
  CHECK_THROWS_AS(drive(pins, levels.substr(levels.size() - 1)), Violation);
}

TEST_CASE("The serial line refuses a wrong rate and a missing stop bit") {
  const sim::pins::UartLine line(8);
  CHECK_NOTHROW(drive(line, std::string(16, '0') + std::string(80, '1')));
  CHECK_THROWS_AS(drive(line, std::string(12, '0') + std::string(80, '1')), Violation);
  CHECK_THROWS_AS(drive(line, "011111111"), Violation);
  CHECK_THROWS_AS(drive(line, std::string(80, '0')), Violation);
}
