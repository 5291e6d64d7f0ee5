// The boot ROM's program and the image that the build makes, on the fast machine.
#include <algorithm>
#include <cstddef>
#include <cstring>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <vector>

#include "boot/image.hpp"
#include "engine/wire/framing.hpp"
#include "engine/wire/service.hpp"
#include "gen/regs.hpp"
#include "sim/machine.hpp"
#include "sim/model/display/screen_text.hpp"
#include "sim/pins/flash_chip.hpp"
#include "tests/support/catch.hpp"

namespace {

using boot::ImageHeader;
using Failure = engine::service::BootFailure;
using Bytes = std::vector<std::uint8_t>;

constexpr std::uint64_t kReportCycles = 300'000;
constexpr std::uint32_t kEndlessLoop = 0x0000'006F;  // j .

constexpr std::uint64_t boot_cycles(std::uint64_t bytes) { return 150'000 + 36 * bytes; }

Bytes bytes_of(const auto& object) {
  Bytes bytes(sizeof object);
  std::memcpy(bytes.data(), &object, sizeof object);
  return bytes;
}

Bytes joined(Bytes first, const Bytes& second) {
  std::ranges::copy(second, std::back_inserter(first));
  return first;
}

// Random bytes, with an endless loop as the last word and the entry.
struct Image {
  explicit Image(std::uint32_t length)
      : header{boot::kImageMagic, boot::kImageVersion, length, regs::ram::kBase + length - 4, 0},
        program(length - 4) {
    std::ranges::generate(program, std::mt19937(length));
    program = joined(program, bytes_of(kEndlessLoop));
  }

  Bytes packed() {
    Bytes fields = bytes_of(header);
    fields.resize(offsetof(ImageHeader, crc));
    header.crc = engine::crc32(joined(fields, program));
    return joined(bytes_of(header), program);
  }

  ImageHeader header;
  Bytes program;
};

std::unique_ptr<sim::Machine> boot_for(const Bytes& image, std::uint64_t cycles) {
  auto machine = sim::make_fast_machine();
  machine->boot_from_flash(image);
  machine->run(cycles);
  machine->halt();
  return machine;
}

void check_reported(const Bytes& image, Failure failure, const std::string& cause) {
  const auto machine = boot_for(image, kReportCycles);
  const std::string message = machine->receive();
  CAPTURE(cause, message);
  CHECK(machine->read_bus(regs::system::kLeds, 4) == 0x80 + static_cast<unsigned>(failure));
  REQUIRE(message.starts_with("Boot failed: "));
  CHECK(message.find(cause) != std::string::npos);
  CHECK(message.find('\n') == message.size() - 1);
  const std::string screen = sim::display::screen_text(machine->next_frame());
  CHECK(screen.find(message.substr(0, message.size() - 1)) != std::string::npos);
}

}  // namespace

TEST_CASE("The boot ROM loads an image of any size at the flash's pace, and enters it") {
  const std::uint32_t length = GENERATE(4, 4100, regs::kFlashFirmwareBytes - sizeof(ImageHeader));
  Image image(length);
  const auto machine = boot_for(image.packed(), boot_cycles(length));
  Bytes ram(length);
  machine->read_ram(0, ram);
  CHECK(std::ranges::equal(ram, image.program));
  CHECK(machine->read_pc() == image.header.entry);
  CHECK(machine->read_bus(regs::system::kLeds, 4) == 0);
  CHECK(machine->read_bus(regs::spi::kControl, 4) == 0);
  CHECK(machine->receive().empty());
}

TEST_CASE("The boot ROM accepts the image that the build makes") {
  std::ifstream file("build/firmware/game.img", std::ios::binary);
  const Bytes image(std::istreambuf_iterator<char>(file), {});
  const auto machine = boot_for(image, boot_cycles(image.size()));
  CHECK(machine->read_pc() >= regs::ram::kBase);
}

TEST_CASE("The boot ROM wakes a sleeping flash, and waits out an erase") {
  using Chip = sim::pins::FlashChip;
  const auto commands =
      GENERATE(std::vector<Bytes>{{Chip::kSleep}},
               std::vector<Bytes>{{Chip::kWriteEnable}, {Chip::kErase4K, 0, 0, 0}});
  const auto machine = sim::make_fast_machine();
  for (const Bytes& command : commands) {
    machine->write_bus(regs::spi::kControl, 4, 1);
    for (const std::uint8_t byte : command) {
      machine->write_bus(regs::spi::kData, 4, byte);
      machine->await_register(regs::spi::kStatus, 4, regs::spi::kStatusBusy.mask, 0);
    }
    machine->write_bus(regs::spi::kControl, 4, 0);
  }
  Image image(64);
  machine->boot_from_flash(image.packed());
  machine->run(regs::kCpuHz / 20);
  machine->halt();
  CHECK(machine->read_pc() == image.header.entry);
}

TEST_CASE("The boot ROM says what is wrong on the LEDs, the screen and the UART") {
  const auto with = [](std::uint32_t ImageHeader::* field, std::uint32_t value) {
    Image image(64);
    image.header.*field = value;
    return image.packed();
  };
  check_reported({}, Failure::kNoImage, "no firmware");
  check_reported(with(&ImageHeader::version, 2), Failure::kVersion, "version");
  for (const std::uint32_t length : {0U, 66U, regs::kFlashFirmwareBytes, 0xFFFF'FFFCU}) {
    check_reported(with(&ImageHeader::length, length), Failure::kHeader, "length");
  }
  for (const int offset : {-4, 2, 64}) {
    check_reported(with(&ImageHeader::entry, regs::ram::kBase + offset), Failure::kHeader, "entry");
  }
  Bytes truncated = Image(64).packed();
  truncated.pop_back();
  check_reported(truncated, Failure::kChecksum, "checksum");
}

TEST_CASE("The boot ROM enters no image with a bit changed") {
  const Bytes good = Image(12).packed();
  const auto machine = sim::make_fast_machine();
  for (std::size_t bit = 0; bit < 8 * good.size(); ++bit) {
    Bytes image = good;
    image[bit / 8] ^= 1 << bit % 8;
    machine->boot_from_flash(image);
    std::string message;
    for (int slice = 0; slice < 200 && !message.ends_with('\n'); ++slice) {
      machine->run(kReportCycles / 2);
      message += machine->receive();
    }
    CAPTURE(bit);
    REQUIRE(message.starts_with("Boot failed: "));
  }
}

TEST_CASE("The boot ROM takes the spare image only if the first is bad") {
  const bool first_is_good = GENERATE(true, false);
  Image first(64), spare(128);
  Bytes both = first.packed();
  if (!first_is_good) both.back() ^= 1;
  both.resize(regs::kFlashSpareFirmwareOffset - regs::kFlashFirmwareOffset);
  const auto machine = boot_for(joined(both, spare.packed()), boot_cycles(1000));
  CHECK(machine->read_pc() == (first_is_good ? first : spare).header.entry);
}

TEST_CASE("With fire 2 held, the boot ROM leaves a good firmware alone") {
  const auto machine = sim::make_fast_machine();
  machine->set_buttons(regs::system::kButtonsFire2.mask);
  machine->boot_from_flash(Image(64).packed());
  machine->run(kReportCycles);
  const std::string screen = sim::display::screen_text(machine->next_frame());
  CHECK(screen.find("Listening on the serial port") != std::string::npos);
}
