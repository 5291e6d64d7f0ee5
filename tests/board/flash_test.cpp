// make flash, load, install and dist, and what `voxbeam doctor` makes of a computer.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <numeric>

#include "engine/storage/layout.hpp"
#include "gen/regs.hpp"
#include "host/board/checkup.hpp"
#include "host/board/usb.hpp"
#include "host/world/flash_image.hpp"
#include "tests/board/cabled_board.hpp"
#include "tests/board/fake_jtag.hpp"
#include "tests/storage/samples.hpp"

namespace {

using Catch::Matchers::Contains;
using engine::storage::kWorldOffset;
using storage_test::Image;
using support::run_command;
using test::FakeJtag;

bool holds(const Image& chip, std::size_t offset, const Image& bytes) {
  return std::equal(bytes.begin(), bytes.end(), &chip[offset]);
}

void require_success(const support::Outcome& outcome) {
  CAPTURE(outcome.errors);
  REQUIRE(outcome.status == 0);
}

std::string failure(const support::Outcome& outcome) {
  CHECK(outcome.status > 0);
  return outcome.errors;
}

void put(const std::filesystem::path& file, const std::string& line) {
  create_directories(file.parent_path());
  std::ofstream(file) << line << '\n';
}

std::string make_world(const FakeJtag& jtag, int chunks = 2) {
  std::string path = jtag.folder / "world.vxb";
  storage_test::write_image(path, storage_test::file_of(storage_test::sample_world(chunks)));
  return path;
}

}  // namespace

TEST_CASE("make flash writes bitstream and firmware, and a world only when it is named") {
  const FakeJtag jtag(4 << 20);
  const std::string path = jtag.folder / "it's my $(world).vxb";
  const Image world = storage_test::file_of(storage_test::sample_world(5));
  storage_test::write_image(path, world);
  const std::string word = '"' + jtag.folder / "it's my \\$(world).vxb\"";
  require_success(jtag.make("flash WORLD=" + word));
  const Image chip = jtag.chip();
  CHECK(holds(chip, 0, storage_test::read_image(jtag.folder / "fake.bit")));
  CHECK(
      holds(chip, regs::kFlashFirmwareOffset, storage_test::read_image("build/firmware/game.img")));
  CHECK((host::world::world_in_flash(std::span(chip).subspan(kWorldOffset), "").image() == world));

  require_success(run_command("env WORLD=" + word + ' ' + jtag.command("flash")));
  CHECK((jtag.chip() == chip));
}

TEST_CASE("make flash writes a Tang Nano 20K's bitstream as bits, and refuses what is none") {
  FakeJtag jtag(8 << 20, FakeJtag::kGowin);
  jtag.habits = GENERATE("--release 11", "--release 13");
  require_success(jtag.make("flash BOARD=tangnano20k"));
  CHECK(holds(jtag.chip(), 0, {0xFF, 0xFF, 0xA5, 0xC3}));
  CHECK(holds(jtag.chip(), regs::kFlashFirmwareOffset,
              storage_test::read_image("build/firmware/game.img")));

  put(jtag.bitstream, "0101");
  CHECK_THAT(failure(jtag.make("flash BOARD=tangnano20k")), Contains("or a Gowin one (.fs)"));
}

TEST_CASE("make flash writes nothing if the world is bad or too large") {
  const FakeJtag jtag(4 << 20);
  const std::string path = jtag.folder / "world.vxb";
  CHECK_THAT(failure(jtag.make("flash WORLD=" + path)), Contains(path));
  storage_test::write_image(path, test::megabyte_world());
  CHECK_THAT(failure(jtag.make("flash WORLD=" + path)), Contains("a flash of 4 MiB has room for"));
  CHECK((jtag.chip() == Image(4 << 20, 0xFF)));
}

TEST_CASE("make flash and make load look for the right board before they build anything") {
  const std::string target = GENERATE("flash MAKE='echo BUILDS' ", "load MAKE='echo BUILDS' ");
  const auto check_stops = [&](const FakeJtag& jtag, const std::string& board, const char* cause) {
    const support::Outcome outcome = jtag.make(target + board);
    CHECK_THAT(failure(outcome), Contains(cause));
    CHECK_THAT(outcome.output, !Contains("BUILDS"));
  };
  check_stops(FakeJtag(0), "", "finds no board. Check that the cable is in the socket marked US1");
  FakeJtag jtag(4 << 20);
  check_stops(jtag, "BOARD=ulx3s-45f", "this FPGA is not that of BOARD=ulx3s-45f");
  jtag.habits = "--trouble empty-chain";
  check_stops(jtag, "", "no FPGA answers");
  jtag.habits = "--release 10";
  check_stops(jtag, "BOARD=tangnano20k", "needs openFPGALoader 0.11");
  check_stops(jtag, "BOARD=ulx3s-25f", "this FPGA is not that of BOARD=ulx3s-25f");
  CHECK_THAT(jtag.make(target + "ARGS=--help").output, Contains("BUILDS bitstream"));
}

TEST_CASE(
    "a bitstream that the FPGA refuses is not called loaded, though the programmer succeeds") {
  FakeJtag jtag(8 << 20, FakeJtag::kGowin);
  jtag.habits = "--trouble refused-bitstream --release " + std::to_string(GENERATE(11, 13));
  CHECK_THAT(failure(jtag.make("load BOARD=tangnano20k ARGS='--board " + jtag.folder / "port'")),
             Contains("The FPGA has not started") && !Contains("is loaded"));
}

TEST_CASE("a flash that is silent is told from one that a bootloader protects") {
  FakeJtag nano(8 << 20, FakeJtag::kGowin);
  nano.habits = "--trouble silent-flash";
  const std::string world = GENERATE(true, false) ? " WORLD=" + make_world(nano) : "";
  CHECK_THAT(failure(nano.make("flash BOARD=tangnano20k" + world)),
             Contains("it is not protected. Plug the board in again, holding S2"));

  FakeJtag ulx3s(16 << 20);
  ulx3s.habits = "--trouble dfu-bootloader";
  CHECK_THAT(failure(ulx3s.make("flash" + world)),
             Contains("erases that bootloader") && Contains("hold fire 2"));
  CHECK((ulx3s.chip() == Image(16 << 20, 0xFF)));
}

TEST_CASE("make flash replaces edits only once they are pulled, or with FORCE=1") {
  const FakeJtag jtag(16 << 20);
  test::CabledBoard board(false, 16 << 20);
  const std::string world = make_world(jtag, 200);
  const std::string flash = board.environment() + jtag.command("flash WORLD=" + world);
  require_success(run_command(flash));
  require_success(run_command(flash));
  board.flash().load(0, jtag.chip());
  board.boot();
  board.save_an_edit();
  jtag.set_chip(board.machine->flash());

  std::filesystem::remove(jtag.folder / "chip.read");
  CHECK_THAT(failure(run_command(flash)), Contains("edits that were never pulled"));
  std::ifstream dumps(jtag.folder / "chip.read");
  CHECK(std::reduce(std::istream_iterator<int>(dumps), {}) < 1 << 20);
  CHECK_THAT(failure(run_command("env FORCE=1 " + flash)), Contains("FORCE=1 for make"));
  CHECK_THAT(failure(run_command(flash + " FORCE=0")), Contains("FORCE=1 for make"));
  CHECK(std::ranges::equal(jtag.chip(), board.machine->flash()));

  const bool forced = GENERATE(false, true);
  if (!forced) require_success(board.voxbeam("pull " + board.folder / "kept.vxb"));
  require_success(run_command(flash + (forced ? " FORCE=1" : "")));
  const Image chip = jtag.chip();
  CHECK((host::world::world_in_flash(std::span(chip).subspan(kWorldOffset), "").image() ==
         storage_test::read_image(world)));
}

TEST_CASE("make flash does not write over a world that it cannot read") {
  FakeJtag jtag(8 << 20, FakeJtag::kGowin);
  const std::string flash = "flash BOARD=tangnano20k WORLD=" + make_world(jtag);
  require_success(jtag.make(flash));
  Image chip = jtag.chip();
  chip[kWorldOffset + 12] ^= 1;
  jtag.set_chip(chip);
  CHECK_THAT(failure(jtag.make(flash)), Contains("cannot be read"));
  jtag.habits = "--release 11";
  CHECK_THAT(failure(jtag.make(flash)), Contains("needs version 0.12"));
  CHECK((jtag.chip() == chip));
  require_success(jtag.make(flash + " FORCE=1"));
}

TEST_CASE("no name of a file, and nothing that the programmer says, steers the terminal") {
  const FakeJtag jtag(4 << 20);
  const std::string bitstream = jtag.folder / "a.svf\033[2J\r.bit", world = jtag.folder / "\a.vxb";
  std::filesystem::rename(jtag.bitstream, bitstream);
  std::filesystem::rename(make_world(jtag), world);
  put(jtag.folder / "loud", "echo '\033]0;title'; exec " + jtag.programmer() + " -b ulx3s \"$@\"");
  const support::Outcome outcome =
      run_command("build/bin/voxbeam flash '" + bitstream + "' --world '" + world +
                  "' --programmer 'sh " + jtag.folder / "loud'");
  require_success(outcome);
  CHECK_THAT(outcome.errors, Contains("a.svf\\x1b[2J\\r.bit") && Contains("\\x1b]0;title"));
  CHECK((outcome.output + outcome.errors).find_first_of("\033\r\a") == std::string::npos);
}

TEST_CASE("load runs the firmware, and writes no flash") {
  const FakeJtag jtag(4 << 20);
  test::CabledBoard board(true);
  require_success(board.voxbeam("load " + jtag.folder / "fake.bit" +
                                " --firmware build/tests/board-programs/banner.elf --programmer '" +
                                jtag.programmer() + " -b ulx3s'"));
  board.machine->halt();
  CHECK(board.machine->read_pc() >= regs::ram::kBase);
  CHECK(board.flash().writes() == 0);
  CHECK((jtag.chip() == Image(4 << 20, 0xFF)));
}

TEST_CASE("an installed program runs from anywhere, and finds its bitstreams by the board's name") {
  const FakeJtag jtag(4 << 20);
  const std::string prefix = jtag.folder / "prefix";
  require_success(jtag.make("install PREFIX=" + prefix));
  put(prefix + "/share/voxbeam/some-board/voxbeam.bit", std::string(FakeJtag::kEcp5.contents));
  const std::string program = "env -C " + jtag.folder / " " + prefix + "/bin/voxbeam ";
  require_success(run_command(program + "render --view 16 -o picture.png"));
  require_success(
      run_command(program + "flash some-board --programmer '" + jtag.programmer() + " -b ulx3s'"));
  CHECK(jtag.chip().front() == FakeJtag::kEcp5.contents.front());

  require_success(jtag.make("uninstall PREFIX=" + prefix));
  for (const auto& entry : std::filesystem::recursive_directory_iterator(prefix)) {
    CHECK(entry.is_directory());
  }
}

TEST_CASE("doctor finds a board by its USB identity, and says what is missing") {
  using Verdict = host::board::Finding::Verdict;
  const support::ScratchDirectory root;
  const auto verdicts = [&root] {
    std::vector<Verdict> all;
    for (const auto& finding : host::board::check_usb(root.path())) {
      CHECK(finding.remedy.empty() == (finding.verdict == Verdict::kGood));
      all.push_back(finding.verdict);
    }
    return all;
  };
  const std::filesystem::path device = root / "sys/bus/usb/devices/1-2";
  put(device / "idVendor", "0403");
  put(device / "idProduct", "6015");
  put(device / "busnum", "1");
  put(device / "devnum", "14");
  put(device / "product", "FT231X USB UART");
  CHECK(verdicts() == std::vector{Verdict::kNote});
  put(device / "product", "ULX3S FPGA 85K v3.1.7");
  CHECK(verdicts() == std::vector{Verdict::kGood, Verdict::kBad, Verdict::kBad});

  put(root / "dev/bus/usb/001/014", "");
  put(device / "1-2:1.0/ttyUSB3/port_number", "0");
  put(root / "dev/ttyUSB3", "");
  CHECK(verdicts() == std::vector(3, Verdict::kGood));
  create_directories(root.path() / "dev/serial/by-id");
  std::filesystem::create_symlink("../../ttyUSB3", root / "dev/serial/by-id/ulx3s");
  CHECK(host::board::only_port(host::board::usb_boards(root.path())) ==
        root / "dev/serial/by-id/ulx3s");
}

TEST_CASE("a Tang Nano's serial port is the second of its two") {
  const support::ScratchDirectory root;
  const std::filesystem::path device = root / "sys/bus/usb/devices/3-1";
  put(device / "idVendor", "0403");
  put(device / "idProduct", "6010");
  put(device / "3-1:1.0/ttyUSB0/port_number", "0");
  put(device / "3-1:1.1/ttyUSB1/port_number", "0");
  put(device / "manufacturer", "FTDI");
  CHECK(host::board::usb_boards(root.path()).empty());
  put(device / "manufacturer", "SIPEED");
  CHECK(host::board::only_port(host::board::usb_boards(root.path())) == root / "dev/ttyUSB1");
  CHECK(host::board::check_usb(root.path()).at(1).subject == "openFPGALoader");
}

TEST_CASE("doctor names a tool that is missing or too old, and its package") {
  const support::ScratchDirectory tools;
  put(tools / "verilator", "#!/bin/sh\necho Verilator 4.038 2020-07-11");
  permissions(tools.path() / "verilator", std::filesystem::perms::owner_all);
  const support::Outcome outcome = run_command("env PATH=" + tools / " build/bin/voxbeam doctor");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.output, Contains("version '4.038', and building needs 5.006"));
  CHECK_THAT(outcome.output, Contains("sudo apt-get install openfpgaloader"));
}
