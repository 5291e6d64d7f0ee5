// The GDB server: against the real GDB, and against noise.
#include <random>
#include <vector>

#include "sim/elf.hpp"
#include "sim/gdb/server.hpp"
#include "tests/instrument/program.hpp"

namespace instrument_test {
namespace {

using Catch::Contains;
using sim::gdb::frame_packet;

const std::string kWatched = "build/tests/instrument-programs/watched.elf";

// voxbeam, waiting for a debugger on a port of its own choice.
class Target {
 public:
  explicit Target(const std::string& arguments)
      : process_("env SDL_VIDEODRIVER=dummy " + kVoxbeam + arguments + " --gdb 0 2>&1") {
    REQUIRE(support::eventually([&] { return contains(process_.output(), "\n"); }));
    port_ = number_after(process_.output(), "127.0.0.1:");
  }

  // What GDB prints for these commands.
  std::string debug(const std::string& elf, const std::vector<std::string>& commands) const {
    std::string line = "gdb-multiarch -nx -batch " + elf + " -ex 'set remotetimeout 100'" +
                       " -ex 'target remote 127.0.0.1:" + std::to_string(port_) + "'";
    for (const std::string& command : commands) line += " -ex '" + command + "'";
    const support::Outcome gdb = support::run_command(line + " 2>&1");
    INFO(gdb.output);
    CHECK(gdb.status == 0);
    return gdb.output;
  }

  support::Outcome wait() { return process_.wait(); }

 private:
  support::Process process_;
  unsigned long port_ = 0;
};

// The stub alone, on the fast machine.
struct Bench {
  Bench() {
    machine->load(program);
    machine->listen([this](const sim::Retired& record) { return stub.note(record); });
    stub.attach(*machine);
  }
  std::string ask(const std::string& packet) {
    return stub.receive(*machine, frame_packet(packet));
  }

  sim::Program program = sim::read_elf(kSums);
  std::unique_ptr<sim::Machine> machine = sim::make_fast_machine();
  sim::gdb::Stub stub;
};

}  // namespace

TEST_CASE("GDB breaks on a function, reads an argument, changes memory and continues") {
  const std::string model = GENERATE("--model fast", "--model rtl --lockstep");
  CAPTURE(model);
  Target target(kExecSums + model);
  const std::string said = target.debug(
      kSums, {"print $pc == _start", "break scale", "continue", "print amount", "set var bonus = 5",
              "print $mtvec == on_alarm", "set $mscratch = 99", "print $mscratch", "set $a1 = 10",
              "set $at = $pc", "set $count = $minstret", "stepi", "print (int)$pc - (int)$at",
              "print $minstret - $count", "x/1wx 0x40000000", "finish", "continue"});
  CHECK_THAT(said, Contains("$1 = 1\n") && Contains("scale (amount=") && Contains("$2 = 6\n") &&
                       Contains("$3 = true") && Contains("$4 = 99\n") && Contains("$5 = 4\n") &&
                       Contains("$6 = 1\n") &&
                       Contains("Cannot access memory at address 0x40000000") &&
                       Contains("exited with code 0101"));
  CHECK(target.wait().status == 6 * 10 + 5);
}

TEST_CASE("Ctrl-C stops a running program, and a crash stops at its instruction") {
  const std::string model = GENERATE("--model fast", "--model rtl");
  CAPTURE(model);
  Target target(kExecSums + model);
  // The shell's parent is GDB. However early the signal comes, the program then crashes.
  const std::string said =
      target.debug(kSums, {"break flip", "continue", "set var spinning = 1", "set var crashing = 1",
                           "shell (sleep 2; kill -INT $PPID) &", "continue", "set var spinning = 0",
                           "continue", "x/1wx $pc", "kill"});
  CHECK_THAT(said,
             Contains("signal SIGINT") && Contains("signal SIGILL") && Contains(">:\t0x00000000"));
  const support::Outcome outcome = target.wait();
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.output, Contains("GDB killed the program"));
}

TEST_CASE("GDB can mend a crash that the on-screen debugger has caught, and go on") {
  const std::string model = GENERATE("--model fast", "--model rtl --lockstep");
  CAPTURE(model);
  Target target(kExecSums + model);
  const std::string said = target.debug(kSums, {"break flip", "continue", "set var crashing = 1",
                                                "continue", "set $pc = $pc + 4", "continue"});
  CHECK_THAT(said, Contains("signal SIGILL") && Contains("exited with code 052"));
  CHECK(target.wait().status == 42);
}

TEST_CASE("each kind of watchpoint stops just after its access, and nothing is done twice") {
  const std::string model = GENERATE("--model fast", "--model rtl --lockstep");
  CAPTURE(model);
  Target target("exec " + kWatched + " " + model);
  const std::string said = target.debug(kWatched, {"watch counts.first",
                                                   "continue",
                                                   "print $pc == &after_first",
                                                   "print counts",
                                                   "continue",
                                                   "print counts",
                                                   "delete",
                                                   "rwatch counts.second",
                                                   "continue",
                                                   "print $pc == &after_load",
                                                   "delete",
                                                   "awatch *((char*)&counts.second + 3)",
                                                   "continue",
                                                   "print counts.second",
                                                   "continue",
                                                   "print $pc == &after_load",
                                                   "delete",
                                                   "watch alarms if alarms % 5 == 0",
                                                   "continue",
                                                   "backtrace 1",
                                                   "continue",
                                                   "delete",
                                                   "watch counts.first",
                                                   "ignore $bpnum 1000",
                                                   "continue",
                                                   "info watchpoints"});
  CHECK_THAT(said, Contains("Old value = 0\nNew value = 1\n") && Contains("$1 = true") &&
                       Contains("$2 = {first = 1, second = 0}") &&
                       Contains("$3 = {first = 2, second = 0}") && Contains("Value = 0\n") &&
                       Contains("$4 = true") && Contains("$5 = 1\n") && Contains("$6 = true") &&
                       Contains("#0  on_alarm") && Contains("exited normally"));
  const support::Outcome outcome = target.wait();
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.output, Contains("\n" + std::string(60, '.') + "\n"));
}

TEST_CASE("a watchpoint is hit every time, however the interrupts fall") {
  const std::string model = GENERATE("--model fast", "--model rtl");
  CAPTURE(model);
  Target target("exec " + kWatched + " " + model);
  const std::string watch =
      "watch counts.first if $wrong += ($pc != &after_first && $pc != &after_again), $wrong";
  const std::string said =
      target.debug(kWatched, {"set $wrong = 0", watch, "awatch counts.second", "ignore $bpnum 1000",
                              "continue", "info watchpoints"});
  // Two in each round, one as the program starts and one as it ends.
  CHECK_THAT(said, Contains("exited normally") && Contains("already hit 122 times"));
  CHECK(target.wait().status == 0);
}

TEST_CASE("monitor reset starts the program again, even after a crash") {
  const std::string model = GENERATE("--model fast", "--model rtl --lockstep");
  CAPTURE(model);
  Target target(kExecSums + model);
  const std::string said = target.debug(
      kSums, {"break flip", "continue", "set var crashing = 1", "set var factor = 2", "continue",
              "monitor reset", "maintenance flush register-cache", "print $pc == _start",
              "print $mie", "print factor", "monitor frob", "continue", "print alarms > 0",
              "monitor reset halt", "delete", "continue"});
  CHECK_THAT(said, Contains("signal SIGILL") && Contains("$1 = 1\n") && Contains("$2 = 0\n") &&
                       Contains("$3 = 7\n") && Contains("'monitor reset' starts") &&
                       Contains("$4 = true") && Contains("exited with code 052"));
  CHECK(target.wait().status == 42);
}

TEST_CASE("GDB can stop the game, and the game goes on when it leaves") {
  const support::ScratchDirectory directory;
  Target target(kRender + "-o " + directory / "debugged.png");
  const std::string said =
      target.debug("build/firmware/game.elf",
                   {"break game::Frames::start", "continue", "print this->presenter_.native_",
                    "backtrace", "monitor reset", "continue", "detach"});
  CHECK_THAT(said, Contains("$1 = false") && Contains("game::Game::run"));
  CHECK(target.wait().status == 0);
  voxbeam(kRender + "-o " + directory / "plain.png", 0);
  CHECK((support::contents_of(directory / "debugged.png") ==
         support::contents_of(directory / "plain.png")));
}

TEST_CASE("GDB can stop the game in the window") {
  const std::string model = GENERATE("fast", "rtl");
  Target target("play --view 16 --model " + model);
  const std::string said = target.debug(
      "build/firmware/game.elf", {"break game::Presenter::poll", "continue", "backtrace", "kill"});
  CHECK_THAT(said, Contains("#0  game::Presenter::poll") && Contains("game::Game::run"));
  CHECK(target.wait().status == 1);
}

TEST_CASE("a port that is taken gets one clear line") {
  const sim::gdb::Server occupant(0);
  const std::string port = std::to_string(occupant.port());
  CHECK(voxbeam(kExecSums + "--gdb " + port, 1).errors ==
        "voxbeam: cannot listen for GDB on 127.0.0.1:" + port +
            ": the port is taken; choose another, or 0 for any free one\n");
}

TEST_CASE("bad packets are refused and change nothing") {
  Bench bench;
  const std::string before = bench.ask("g") + bench.ask("m80000000,8");
  for (const char* packet : {"m", "m80000000", "m100000000,4", "M80000000,4:1122", "P5=12", "G00",
                             "M80000000,8:11223344zzzzzzzz", "Z0", "cq"}) {
    CAPTURE(packet);
    CHECK(bench.ask(packet) == "+" + frame_packet("E01"));
  }
  for (const char* packet : {"m0,4", "M10000,1:00", "p40", "pffffffff", "Z0,80000002,4"}) {
    CAPTURE(packet);
    CHECK(bench.ask(packet) == "+" + frame_packet("E0e"));
  }
  CHECK(bench.stub.receive(*bench.machine, "$P5=11111111#00") == "-");
  CHECK(bench.ask(std::string(sim::gdb::kLongestBody + 1, 'g')) == "-");
  CHECK(bench.ask("g") + bench.ask("m80000000,8") == before);
  CHECK(bench.ask("m81fffffe,4") == "+" + frame_packet("0000"));
  CHECK(bench.stub.receive(*bench.machine, "-") == frame_packet("0000"));
}

TEST_CASE("the stub survives damaged packets, and then answers a sound one") {
  const std::vector<std::string> sound = {"g",
                                          "p20",
                                          "P341=00000080",
                                          "m80000000,40",
                                          "c",
                                          "qRcmd,68656c70",
                                          "s80000000",
                                          "Z0,80000010,4",
                                          "z0,80000010,4",
                                          "?",
                                          "D",
                                          "qSupported:a+",
                                          "M80100000,6:0123456789ab",
                                          "m10000000,8",
                                          "qXfer:features:read:target.xml:0,fff"};
  constexpr std::string_view kLikely = "0123456789abcdef,:;=$#-\x03";
  Bench bench;
  std::mt19937 random(1);
  const auto damage = [&](std::string text) {
    for (auto faults = random() % 4; faults > 0; --faults) {
      const auto byte =
          static_cast<char>(random() % 4 ? kLikely[random() % kLikely.size()] : random());
      const std::size_t at = random() % (text.size() + 1), length = random() % 3;
      text.replace(at, length, random() % 3, byte);
    }
    return text;
  };

  unsigned refused = 0, accepted = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    const std::string& body = sound[random() % sound.size()];
    const std::string bytes = trial % 2 ? frame_packet(damage(body)) : damage(frame_packet(body));
    const std::string output = bench.stub.receive(*bench.machine, bytes);
    ++(contains(output, "$E") || output == "-" ? refused : accepted);
    if (!bench.stub.holding()) {
      bench.machine->run(20);
      bench.stub.after_run(*bench.machine);
    }
    if (bench.ask("p0") != "+" + frame_packet("00000000")) FAIL("after " << bytes);
  }
  CHECK(refused > 2000);
  CHECK(accepted > 2000);
}

}  // namespace instrument_test
