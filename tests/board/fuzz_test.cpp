// Senseless requests to a board, and damaged firmware images.
#include <algorithm>
#include <random>

#include "engine/wire/service.hpp"
#include "gen/regs.hpp"
#include "host/board/firmware_image.hpp"
#include "tests/board/cabled_board.hpp"
#include "tests/storage/samples.hpp"

namespace {

using namespace engine::service;
using storage_test::Image;

// Any that keeps the listener where it is, near the edges of the flash and of the bus's blocks.
std::string random_request(std::mt19937& random) {
  using enum Operation;
  const auto one_of = [&random](const auto& choices) { return choices[random() % choices.size()]; };
  constexpr std::array kOperations{kIdentify, kReadBus, kReadCpu,  kReadFlash,     kChecksum,
                                   kErase,    kProgram, kWriteRam, Operation{0xF0}};
  constexpr auto kEdges = std::to_array<std::uint32_t>(
      {0, regs::kFlashFirmwareOffset, 4 << 20, regs::timer::kBase, regs::system::kBase,
       regs::raycaster::kBase, regs::ram::kBase, regs::ram::kBase + (32 << 20)});
  constexpr auto kSizes = std::to_array<std::uint32_t>({0, 1, 4, 64, 1028, 4096, 65536, ~3U});

  Body body{};
  const Operation operation = one_of(kOperations);
  const std::uint32_t edge = one_of(kEdges), step = one_of(kSizes), length = one_of(kSizes);
  body.header = {operation, Result::kRequest, 0, random() % 2 ? edge + step : edge - step, length};
  std::string frame;
  engine::link::write_frame(body.with_data(length <= kLongestData ? length : 0),
                            [&frame](std::uint8_t byte) { frame += static_cast<char>(byte); });
  return frame;
}

}  // namespace

TEST_CASE("the game and the boot ROM answer every request, and none reaches the bitstream") {
  const bool in_rom = GENERATE(false, true);
  test::CabledBoard board(in_rom);
  const Image bitstream(regs::kFlashFirmwareOffset, 0x5A);
  board.flash().load(0, bitstream);
  std::mt19937 random(1);
  engine::link::Decoder decoder;
  for (int request = 0; request < 400; ++request) {
    CAPTURE(in_rom, request);
    board.machine->send(random_request(random));
    bool answered = false;
    for (int slices = 0; !answered && slices < 2000; ++slices) {
      board.machine->run(10'000);
      for (const char byte : board.machine->receive()) {
        decoder.take(byte);
        answered = answered || !decoder.service_frame().empty();
      }
    }
    REQUIRE(answered);
  }
  CHECK(std::ranges::equal(board.machine->flash().first(bitstream.size()), bitstream));
  CHECK((board.flash().writes() > 0) == in_rom);
}

TEST_CASE("a firmware image that is cut short or has a bit changed is refused") {
  const Image whole =
      host::board::load_firmware_image("build/tests/board-programs/banner.elf").bytes;
  const support::ScratchDirectory folder;
  const std::string path = folder / "damaged.img";
  storage_test::write_image(path, whole);
  CHECK((host::board::load_firmware_image(path).bytes == whole));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    Image changed = whole;
    changed[at] ^= 1 << at % 8;
    for (const Image& damaged : {changed, Image(&whole[0], &whole[at])}) {
      storage_test::write_image(path, damaged);
      REQUIRE_THROWS_WITH(host::board::load_firmware_image(path),
                          Catch::Matchers::StartsWith(path));
    }
  }
}
