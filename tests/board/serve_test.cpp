// voxbeam serve, and the file that keeps its chip.
#include <csignal>

#include "engine/storage/layout.hpp"
#include "host/world/flash_image.hpp"
#include "tests/board/served_board.hpp"
#include "tests/storage/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using Catch::Matchers::Contains;
using storage_test::Image;
using storage_test::read_image;
using support::run_command;
using test::kServe;
using test::ServedBoard;

struct Desk {
  Desk() {
    storage_test::write_image(chip, Image(4 << 20, 0xFF));
    storage_test::write_image(first, storage_test::file_of(storage_test::sample_world(1)));
    storage_test::write_image(second, storage_test::file_of(storage_test::sample_world(2)));
  }

  bool chip_holds(const std::string& world) const {
    const Image bytes = read_image(chip);
    const auto flash = std::span(bytes).subspan(engine::storage::kWorldOffset);
    return host::world::world_in_flash(flash, chip).image() == read_image(world);
  }

  support::ScratchDirectory folder;
  std::string chip = folder / "chip", first = folder / "first.vxb", second = folder / "second.vxb";
};

support::Outcome serve_briefly(const std::string& arguments) {
  return run_command(kServe + "--seconds 0 " + arguments);
}

std::string refusal(const std::string& arguments) {
  const support::Outcome outcome = serve_briefly(arguments);
  CAPTURE(arguments);
  CHECK(outcome.status == 1);
  return outcome.errors;
}

}  // namespace

TEST_CASE_METHOD(Desk, "`voxbeam serve` offers either model as a port") {
  const std::string model = GENERATE("fast", "rtl");
  const ServedBoard server("--flash " + chip + " --model " + model);
  CHECK_THAT(server.registers("120"), Contains("The boot ROM is running"));
}

TEST_CASE_METHOD(Desk, "a served Tang Nano drops its line at Ctrl-X and Ctrl-C, and a ULX3S not") {
  const ServedBoard ulx3s("--flash " + chip);
  ulx3s.type("\x18\x03");
  CHECK_THAT(ulx3s.registers("120"), Contains("system.cpu_hz"));

  const ServedBoard nano("--board-model tangnano20k");
  CHECK_THAT(nano.registers("120"), Contains("system.cpu_hz"));
  nano.type("\x18\x03");
  CHECK_THAT(nano.registers("1"), Contains("no answer"));
  nano.type("\rchoose uart\r");
  CHECK_THAT(nano.registers("120"), Contains("system.cpu_hz"));
}

TEST_CASE_METHOD(Desk, "serve replaces a chip's world only with --force") {
  REQUIRE(serve_briefly(first + " --flash " + chip).status == 0);
  CHECK_THAT(refusal(second + " --flash " + chip), Contains("holds a world already"));
  CHECK(serve_briefly("--flash " + chip).status == 0);
  CHECK(chip_holds(first));
  CHECK(serve_briefly(second + " --force --flash " + chip).status == 0);
  CHECK(chip_holds(second));
}

TEST_CASE_METHOD(Desk, "serve takes neither a world nor an input for its chip") {
  // As long as a chip, since anything after a world's end is ignored.
  Image padded = read_image(first);
  padded.resize(4 << 20);
  storage_test::write_image(folder / "padded", padded);
  for (const std::string& world : {first, folder / "padded", folder / "new.vxb"}) {
    CHECK_THAT(refusal("--force --flash " + world), Contains("not a world's"));
  }
  CHECK((read_image(folder / "padded") == padded));
  CHECK(!std::filesystem::exists(folder / "new.vxb"));
  CHECK_THAT(refusal(chip + " --flash " + chip), Contains("reads it too"));
  CHECK_THAT(refusal("--firmware " + chip + " --flash " + chip), Contains("reads it too"));
}

TEST_CASE_METHOD(Desk, "two served boards cannot share a chip") {
  if (GENERATE(false, true)) std::filesystem::remove(chip);
  ServedBoard server("--flash " + chip);
  CHECK_THAT(refusal("--flash " + chip), Contains("another simulated board"));
  CHECK(server.process.stop(SIGINT).status == 0);
  CHECK(serve_briefly("--flash " + chip).status == 0);
}
