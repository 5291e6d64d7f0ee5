// The commands that reach a board through its serial port.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "engine/storage/layout.hpp"
#include "gen/regs.hpp"
#include "host/board/link.hpp"
#include "host/run/screen_files.hpp"
#include "host/world/flash_image.hpp"
#include "sim/elf.hpp"
#include "tests/board/cabled_board.hpp"
#include "tests/storage/samples.hpp"

namespace {

using Catch::Matchers::Contains;
using nlohmann::json;
using storage_test::Image;
using storage_test::read_image;
using test::CabledBoard;

const std::string kBanner = "build/tests/board-programs/banner.elf";
const std::string kBannerLine = "another firmware\n";

json succeed(CabledBoard& board, const std::string& arguments,
             const std::function<bool()>& meanwhile = {}) {
  const support::Outcome outcome = board.voxbeam(arguments + " --json", meanwhile);
  CAPTURE(arguments, outcome.errors);
  REQUIRE(outcome.status == 0);
  return json::parse(outcome.output);
}

std::string refusal(CabledBoard& board, const std::string& arguments) {
  const support::Outcome outcome = board.voxbeam(arguments);
  CAPTURE(arguments, outcome.errors);
  CHECK(outcome.status == 1);
  CHECK(std::ranges::count(outcome.errors, '\n') == 1);
  return outcome.errors;
}

// A sample with that many chunks, and with no place for the player yet.
std::string make_world(CabledBoard& board, int chunks) {
  storage_test::Contents world = storage_test::sample_world(chunks);
  world.erase(engine::storage::Key::player());
  std::string path = board.folder / "pushed.vxb";
  storage_test::write_image(path, storage_test::file_of(world));
  return path;
}

void check_round_trip(int chunks, std::size_t flash_bytes, sim::pins::FlashChip::Vendor vendor) {
  CabledBoard board(false, flash_bytes);
  board.flash().set_vendor(vendor);
  board.bytes_per_fault = 10'000;
  const std::string pushed = make_world(board, chunks), pulled = board.folder / "pulled.vxb";
  const unsigned repeats = succeed(board, "push " + pushed)["repeats"].get<unsigned>() +
                           succeed(board, "pull " + pulled)["repeats"].get<unsigned>();
  CHECK((read_image(pulled) == read_image(pushed)));
  CAPTURE(read_image(pushed).size());
  CHECK(board.faults >= 5);
  CHECK(repeats > 0);
}

// Kills `command` and cuts the power at its 1st write to the flash, then `stride` writes later, and
// so on until it finishes. `check` gets the first line of each boot after that.
void interrupt_everywhere(CabledBoard& board, const std::string& command, unsigned stride,
                          const std::function<void(const std::string&)>& check) {
  const Image before(board.machine->flash().begin(), board.machine->flash().end());
  for (unsigned writes = 1;; writes += stride) {
    CAPTURE(writes);
    board.flash().load(0, before);
    board.boot();
    const std::uint64_t last = board.flash().writes() + writes;
    const auto outcome = board.voxbeam(command, [&] { return board.flash().writes() >= last; });
    check(board.boot());
    if (outcome.status == -1) continue;
    CHECK(outcome.status == 0);
    CHECK(writes > 2);
    return;
  }
}

void check_interrupted_push(unsigned stride) {
  CabledBoard board;
  board.save_an_edit();
  const Image edited = board.world().image();
  REQUIRE(!board.world().records(engine::storage::Kind::kChunk).empty());
  succeed(board, "pull " + board.folder / "kept.vxb");
  const std::string pushed = make_world(board, 2);
  interrupt_everywhere(board, "push " + pushed, stride, [&](const std::string& greeting) {
    CHECK(greeting == engine::kGreeting);
    const Image now = board.world().image();
    CHECK((now == edited || now == read_image(pushed)));
  });
  CHECK((board.world().image() == read_image(pushed)));
}

void check_interrupted_upload(unsigned stride) {
  CabledBoard board;
  board.save_an_edit();
  const Image edited = board.world().image();
  interrupt_everywhere(board, "upload " + kBanner, stride, [&](const std::string& greeting) {
    CHECK((greeting == engine::kGreeting || greeting == kBannerLine));
    CHECK((board.world().image() == edited));
  });
  CHECK(board.boot() == kBannerLine);
}

}  // namespace

TEST_CASE("a world pushed over a noisy line pulls back identical") {
  check_round_trip(30, 4 << 20, sim::pins::FlashChip::Vendor::kIssi);
}

TEST_CASE("so does a large one, on the larger chip", "[.long]") {
  check_round_trip(600, 16 << 20, sim::pins::FlashChip::Vendor::kWinbond);
}

TEST_CASE("an interrupted push leaves the old world with its edits, or the new one") {
  check_interrupted_push(8);
}

TEST_CASE("an interrupted upload leaves a firmware that boots, and the edits") {
  check_interrupted_upload(2);
}

TEST_CASE("that holds at every write to the flash", "[.long]") {
  check_interrupted_push(1);
  check_interrupted_upload(1);
}

TEST_CASE("a board that the host deserts goes back to its game", "[.long]") {
  CabledBoard board;
  board.voxbeam("push " + make_world(board, 30), [&] { return board.flash().writes() > 3; });
  board.machine->run(std::uint64_t{engine::service::kRomWaitSeconds + 1} * regs::kCpuHz);
  CHECK_THAT(board.machine->receive(), Contains(std::string(engine::kGreeting)));
}

TEST_CASE("a push carries on after a replug") {
  CabledBoard board;
  const std::string pushed = make_world(board, 2);
  bool replugged = false;
  succeed(board, "push " + pushed, [&] {
    if (board.flash().writes() >= 3 && !std::exchange(replugged, true)) board.replug();
    return false;
  });
  CHECK(replugged);
  CHECK((board.world().image() == read_image(pushed)));
}

TEST_CASE("a push over edits needs --force, unless just those have been pulled") {
  CabledBoard board;
  const std::string push = "push " + make_world(board, 2);
  board.save_an_edit(1);
  const Image edited = board.world().image();
  CHECK_THAT(refusal(board, push), Contains("edits that were never pulled"));
  CHECK((board.world().image() == edited));

  refusal(board, "pull " + board.folder / "absent/kept.vxb");
  CHECK_THAT(refusal(board, push), Contains("--force"));
  succeed(board, "pull " + board.folder / "kept.vxb");
  board.boot();
  board.save_an_edit(2);
  CHECK_THAT(refusal(board, push), Contains("edits that were never pulled"));

  succeed(board, GENERATE(true, false) ? "pull " + board.folder / "again.vxb" : push + " --force");
  succeed(board, push);
  CHECK((board.world().image() == read_image(board.folder / "pushed.vxb")));
}

TEST_CASE("walking about is no edit, and a push may follow it") {
  CabledBoard board;
  const std::string push = "push " + make_world(board, 2);
  succeed(board, push);
  board.boot();
  test::GameLine line(*board.machine);
  line.send(engine::Teleport{{{0, 200 * engine::kOneBlock, 0}}});
  line.send(engine::Input{.controls = engine::control::kForward});
  line.send(engine::Save{});
  line.await([&] { return !board.world().find(engine::storage::Key::player()).empty(); });
  succeed(board, push);
}

TEST_CASE("a file's name reaches the terminal as text") {
  CabledBoard board;
  board.save_an_edit();
  const auto outcome = board.voxbeam("pull '" + board.folder / "a\033[2J\n.vxb'");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.output, Contains("a\\x1b[2J\\n.vxb: "));
  const auto doctor = support::run_command("build/bin/voxbeam doctor --board '/absent\033[2J'");
  CHECK_THAT(doctor.output, Contains("/absent\\x1b[2J") && !Contains("\033"));
}

TEST_CASE("a Tang Nano's bridge stays open through a firmware that has Ctrl-X and Ctrl-C in it") {
  REQUIRE_THAT(support::contents_of("build/firmware/game.img"), Contains("\x18\x03"));
  CabledBoard board(true, 8 << 20, sim::board_named("tangnano20k"));
  succeed(board, "upload --ram");
  CHECK(!succeed(board, "registers")["cpu"].is_null());
}

TEST_CASE("the game's own messages keep Ctrl-X off the wire too") {
  host::board::PseudoTerminal terminal;
  host::board::Link link(terminal.path(), 1);
  const engine::Message edit = engine::Edit{{0x0318, 0x1818, 0x18FA}, engine::Block{1}};
  engine::link::Decoder decoder;
  // Every sequence number, and so many checksums.
  for (int count = 0; count < 256; ++count) {
    const engine::link::Packet wanted{link.send(edit), edit};
    std::optional<engine::link::Packet> heard;
    REQUIRE(support::eventually([&] {
      for (const char byte : terminal.read(100)) {
        REQUIRE(byte != 0x18);
        if (const auto* packet = decoder.take(byte).packet) heard = *packet;
      }
      return heard.has_value();
    }));
    CHECK((heard == wanted));
  }
}

TEST_CASE("a blank board asks for firmware, and takes it") {
  CabledBoard board(true);
  CHECK_THAT(board.voxbeam("doctor").output, Contains("has no good firmware"));
  CHECK_THAT(refusal(board, "pull " + board.folder / "none.vxb"), Contains("there is no world"));
  CHECK(!std::filesystem::exists(board.folder / "none.vxb"));
  succeed(board, "upload --ram " + kBanner);
  CHECK(board.machine->flash_chip().writes() == 0);
  board.machine->halt();
  CHECK(board.machine->read_pc() >= regs::ram::kBase);

  CHECK_THAT(board.boot(), Contains("there is no firmware"));
  succeed(board, "upload " + kBanner);
  CHECK(board.boot() == kBannerLine);
  CHECK_THAT(refusal(board, "registers --timeout 0.2"),
             Contains("hold fire 2 while you plug a ULX3S in, or hold S1 and S2"));
}

TEST_CASE("a world too large for the flash is refused with both sizes, before any write") {
  CabledBoard board;
  const std::string path = board.folder / "large.vxb";
  storage_test::write_image(path, test::megabyte_world());
  CHECK_THAT(refusal(board, "push " + path),
             Contains(fmt::format("has {} bytes, and a flash of 4 MiB has room for {}",
                                  read_image(path).size(), host::world::largest_file_on(4 << 20))));
  CHECK(board.flash().writes() == 0);
}

TEST_CASE("a write-protected flash is named") {
  using Chip = sim::pins::FlashChip;
  CabledBoard board(true);
  for (const Image& command : {Image{Chip::kWriteEnable}, Image{Chip::kWriteStatus, 0x1C}}) {
    board.flash().select(true, {});
    for (const std::uint8_t byte : command) board.flash().exchange(byte, {});
    board.flash().select(false, {});
  }
  CHECK_THAT(refusal(board, "upload " + kBanner), Contains("if it is write-protected"));
}

TEST_CASE("screenshot and registers show what the board holds") {
  CabledBoard board;
  test::GameLine line(*board.machine);
  line.draw_once({.view = 16, .overlay = engine::Overlay::kNone},
                 {{{0, 3 * engine::kOneBlock, 0}, 0, -engine::degrees(30)}, true});
  const std::string shown = host::encode_png(board.machine->next_frame());
  succeed(board, "screenshot -o " + board.folder / "board.png");
  CHECK((support::contents_of(board.folder / "board.png") == shown));

  const json registers = succeed(board, "registers");
  CHECK(registers["cpu"]["gp"] ==
        sim::read_elf("build/firmware/game.elf").symbol("__global_pointer$"));
  CHECK(registers["devices"]["system.cpu_hz"] == regs::kCpuHz);
}

TEST_CASE("screenshot waits for the game's first picture") {
  CabledBoard board;
  test::GameLine line(*board.machine);
  line.send(engine::Draw{0});
  const std::string path = board.folder / "board.png";
  CHECK_THAT(refusal(board, "screenshot --timeout 1 -o " + path), Contains("drawn no picture"));
  CHECK(!std::filesystem::exists(path));

  // A game that is being looked at drops its messages, so this one is repeated.
  std::uint64_t next_draw = board.machine->cycles() + regs::kCpuHz / 2;
  succeed(board, "screenshot --timeout 120 -o " + path, [&] {
    if (board.machine->cycles() < next_draw) return false;
    next_draw += regs::kCpuHz / 7;
    line.send(engine::Settings{.view = 16, .overlay = engine::Overlay::kNone});
    line.send(engine::Draw{1});
    return false;
  });
  CHECK((support::contents_of(path) != host::encode_png(sim::Frame())));
}

TEST_CASE("screenshot waits for the terrain to load") {
  CabledBoard board;
  test::GameLine line(*board.machine);
  line.send(engine::Settings{.view = 96});
  line.await([] { return true; });
  REQUIRE(!line.status.settled);
  succeed(board, "screenshot --timeout 200 -o " + board.folder / "board.png");
  line.await([&line, earlier = line.status.frames] { return line.status.frames != earlier; });
  CHECK(line.status.settled);
}
