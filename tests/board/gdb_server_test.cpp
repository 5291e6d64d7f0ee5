// voxbeam gdb-server and the debug bridge: the real GDB, through a served board's serial line.
#include <csignal>
#include <random>
#include <vector>

#include "host/board/bridge_line.hpp"
#include "sim/elf.hpp"
#include "sim/rtl_options.hpp"
#include "tests/board/served_board.hpp"

namespace {

using Catch::Matchers::Contains;
using host::board::BridgeCommand;
using host::board::BridgeReply;
using host::board::ReplySifter;
using Access = BridgeCommand::Operation;

const std::string kHanging = "build/tests/board-programs/hanging.elf";

class GdbServer {
 public:
  explicit GdbServer(const std::string& port)
      : process("build/bin/voxbeam gdb-server --gdb 0 --timeout 120 --board " + port) {
    support::eventually([this] { return process.errors().ends_with('\n'); });
    const std::string said = process.errors();
    REQUIRE_THAT(said, Contains("target remote"));
    connect_ =
        said.substr(said.find("target remote"), said.find('\n') - said.find("target remote"));
  }

  // What GDB prints for these commands.
  std::string debug(const std::vector<std::string>& commands) const {
    std::string line = "gdb-multiarch -nx -batch " + kHanging +
                       " -ex 'set remotetimeout 200' -ex '" + connect_ + "'";
    for (const std::string& command : commands) line += " -ex '" + command + "'";
    return support::run_command(line + " 2>&1").output;
  }

  support::Process process;

 private:
  std::string connect_;
};

void check_debugging_on(const std::string& board_model) {
  CAPTURE(board_model);
  const test::ServedBoard board("--model rtl --board-model " + board_model + " --firmware " +
                                kHanging);
  GdbServer server(board.port);
  CHECK_THAT(server.debug({"monitor reset", "maintenance flush register-cache", "print/x $pc",
                           "break hang", "continue"}),
             Contains("$1 = 0x10000\n") && Contains("Breakpoint 1, hang ()"));

  // The shell's parent is GDB.
  const std::string said = server.debug(
      {"info symbol $pc", "shell (sleep 3; kill -INT $PPID) &", "continue", "print $mstatus & 8",
       "x/1wx 0x40000000", "set var stuck = 0", "break triple", "continue", "set $a0 = 9",
       "watch bytes.quiet", "rwatch alarms", "continue", "delete 3", "continue", "delete",
       "continue", "print $pc == &the_crash", "print alarms >= 3", "print/d bytes"});
  CHECK_THAT(said,
             Contains("hang") && Contains("signal SIGINT") && Contains("$1 = 0\n") &&
                 Contains("Cannot access memory at address 0x40000000") &&
                 Contains("triple (amount=") && Contains("Could not insert hardware watchpoint") &&
                 Contains("New value = 27") && Contains("signal SIGILL") && Contains("$2 = true") &&
                 Contains("$3 = true") && Contains("{busy = 3, quiet = 27}"));

  const support::Outcome outcome = server.process.stop(SIGINT);
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.output, Contains("about to  hang\n"));
}

// The RTL with the hung program, and a host that sends what it likes.
struct Bench {
  Bench() {
    machine->load(program);
    send("");
  }

  std::vector<BridgeReply> send(std::string_view bytes) {
    constexpr unsigned kByteCycles = 500, kBytesToAnswer = 40;
    machine->send(bytes);
    machine->run((bytes.size() + kBytesToAnswer) * kByteCycles);
    sifter.take(machine->receive());
    return std::exchange(sifter.replies, {});
  }
  bool is_halted() { return send(encode(BridgeCommand{})).at(0).halted; }

  sim::Program program = sim::read_elf(kHanging);
  std::unique_ptr<sim::Machine> machine =
      sim::make_rtl_machine(sim::RtlOptions{.board = sim::board_named("ulx3s-25f")});
  ReplySifter sifter;
  const std::string greeting{host::board::kBridgeGreeting};
  const std::string halt = encode(BridgeCommand{Access::kControl, true, 0, 1});
};

}  // namespace

TEST_CASE("GDB debugs a hung board through its serial line") { check_debugging_on("ulx3s-25f"); }

TEST_CASE("GDB debugs every other ULX3S too", "[.long]") {
  check_debugging_on(GENERATE("ulx3s-85f", "ulx3s-45f", "ulx3s-12f"));
}

TEST_CASE("gdb-server says so if a board has no debug bridge") {
  const test::ServedBoard board("--model rtl --board-model tangnano20k");
  const auto outcome = support::run_command(
      "build/bin/voxbeam gdb-server --gdb 0 --timeout 1 --board " + board.port);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, Contains("no debug bridge answers"));
}

TEST_CASE_METHOD(Bench, "the bridge obeys only after its greeting, and only sound commands") {
  const std::uint32_t stuck = program.symbols.at("stuck");
  const std::string clear = encode(BridgeCommand{Access::kByte, true, stuck, 0});
  const std::string read = encode(BridgeCommand{Access::kByte, false, stuck, 0});
  CHECK(send(halt + clear).empty());
  for (std::size_t byte = 0; byte < 13; ++byte) {
    CAPTURE(byte);
    REQUIRE(send(greeting).at(0).greeting);
    CHECK_FALSE(is_halted());
    CHECK(send(read).at(0).refused);
    send(halt);
    REQUIRE(is_halted());
    CHECK(send(read).at(0).data == 1);

    std::string damaged = clear;
    damaged[byte] = static_cast<char>(damaged[byte] ^ 1 << byte % 8);
    CHECK(send(damaged + clear).empty());
  }
}

TEST_CASE_METHOD(Bench, "commands may follow each other with no gap, and the program hears none") {
  send(greeting);
  send(halt);
  std::string batch;
  for (unsigned step = 0; step < 10; ++step)
    batch += encode(BridgeCommand{Access::kStep}) +
             encode(BridgeCommand{Access::kCsr, false, sim::iss::csr::kMinstret});
  for (unsigned byte = 0; byte <= greeting.size(); ++byte)
    batch += encode(BridgeCommand{Access::kByte, false, regs::uart::kData});
  const std::vector<BridgeReply> replies = send(batch);
  REQUIRE(replies.size() == 29);
  CHECK(replies[19].data == replies[1].data + 9);
  CHECK(replies[27].data == 0xFB);
  CHECK(replies[28].data == 0);

  // A frame for the program ends the loan, as the next host's greeting does.
  CHECK(send(greeting).at(0).greeting);
  CHECK_FALSE(is_halted());
}

TEST_CASE("replies are found among any other bytes, however they are cut up") {
  std::mt19937 random(1);
  const std::string reply("\xFC\xFC\x02\x78\x56\x34\x12\xB3\xFC\xCB\x32", 11);
  ReplySifter sifter;
  std::string line, noise;
  for (int round = 0; round < 2000; ++round) {
    const std::string more =
        reply.substr(0, random() % 10) + static_cast<char>(random() % 2 == 0 ? 0xFC : random() % 2);
    noise += more;
    line += more + reply;
  }
  for (std::string_view rest = line; !rest.empty();) {
    const std::string_view piece = rest.substr(0, random() % 20);
    sifter.take(piece);
    rest.remove_prefix(piece.size());
  }
  CHECK((sifter.program_bytes == noise));
  REQUIRE(sifter.replies.size() == 2000);
  CHECK(sifter.replies.back().halted);
  CHECK(sifter.replies.back().data == 0x1234'5678);
}
