// What `exec` gives a program: a console, semihosting, and a report of its crash.
#include <fcntl.h>
#include <fmt/core.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <regex>

#include "tests/sdk/programs.hpp"

namespace sdk_test {
namespace {

namespace fs = std::filesystem;
using support::contents_of;

// Of the first line of fates.cpp that has it.
int line_with(const std::string& code) {
  const std::string source = contents_of("tests/sdk/programs/fates.cpp");
  return 1 + std::ranges::count(source.substr(0, source.find(code)), '\n');
}

class Terminal {
 public:
  Terminal() { REQUIRE((grantpt(master_) == 0 && unlockpt(master_) == 0)); }
  ~Terminal() { close(master_); }

  std::string name() const { return ptsname(master_); }
  bool waits_for_lines() const {
    termios settings{};
    tcgetattr(master_, &settings);
    return (settings.c_lflag & ICANON) != 0;
  }
  void type(std::string_view keys) const { REQUIRE(write(master_, keys.data(), keys.size()) > 0); }
  bool comes_to_show(std::string_view text) {
    return support::eventually([&] {
      for (char byte = 0; read(master_, &byte, 1) == 1;) shown_ += byte;
      return shown_ == text;
    });
  }

 private:
  int master_ = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  std::string shown_;
};

}  // namespace

TEST_CASE("a program that is slow to read loses none of its standard input, and sees its end") {
  std::string text, shouted;
  for (int line = 0; line < 1000; ++line) {
    text += "line " + std::to_string(line) + '\n';
    shouted += "LINE " + std::to_string(line) + '\n';
  }
  const support::Outcome outcome = exec(program("fates"), 'c' + text);
  CHECK((outcome.output == shouted));
  CHECK(outcome.status == 0);
}

TEST_CASE("at a terminal each key arrives at once, and the terminal is put right afterwards") {
  const bool echo = GENERATE(true, false);
  Terminal terminal;
  const std::string name = terminal.name();
  const std::ifstream kept_open(name);
  support::Process exec(kVoxbeam + "exec " + program("fates") + (echo ? "" : "--no-echo") + " <" +
                        name + " >" + name);
  REQUIRE(support::eventually([&] { return !terminal.waits_for_lines(); }));
  terminal.type("ca");
  CHECK(terminal.comes_to_show(echo ? "caA" : "A"));
  if (echo) terminal.type("\x04");
  CHECK((echo ? exec.wait() : exec.stop(SIGINT)).status == (echo ? 0 : 130));
  CHECK(terminal.waits_for_lines());
}

TEST_CASE("a crash has its function, its line and its true pc") {
  const std::string model = GENERATE("fast", "rtl");
  const support::Outcome outcome = exec(program("fates") + "--json --model " + model, "s");
  const std::string file = "tests/sdk/programs/fates.cpp";
  const int line = line_with("*nowhere = 1"), call = line_with(") poke();");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors,
             Contains("store to 0x00000000 failed at pc ") &&
                 Contains(" in poke (" + file + ":" + std::to_string(line) +
                          "), inlined in main (" + file + ":" + std::to_string(call)));
  const auto report = nlohmann::json::parse(outcome.output);
  const nlohmann::json& crash = report.at("crash");
  CHECK(crash.at("mcause").get<int>() == 7);
  CHECK(crash.at("function").get<std::string>() == "poke");
  CHECK(crash.at("line").get<int>() == line);
  CHECK(crash.at("callers").at(0).at("line").get<int>() == call);
  std::ostringstream pc;
  pc << std::hex << report.at("pc").get<std::uint32_t>();
  CHECK_THAT(
      require_success("riscv64-unknown-elf-addr2line -e " + program("fates") + pc.str()).output,
      Contains(file + ":" + std::to_string(line)));
}

TEST_CASE("a jump to nowhere is traced to its call") {
  CHECK_THAT(exec(program("fates"), "j").errors,
             Contains("no code at pc 0x00000000, after a call in main (") &&
                 Contains(":" + std::to_string(line_with(") nothing();")) + ")"));
}

TEST_CASE("a flag in the ELF header stops nothing") {
  const std::string variant = GENERATE("compressed", "float");
  const auto outcome =
      exec("build/tests/fast-programs/spin-" + variant + ".elf --max-cycles 999", "");
  CHECK_THAT(outcome.errors, Contains("stopped after 999 cycles: at pc 0x80000008"));
}

TEST_CASE("an instruction that the CPU lacks is named, with advice that works") {
  const auto [flags, extension] = GENERATE(table<std::string, std::string>(
      {{"-misa-spec=2.2 -march=rv32imac -mabi=ilp32", "compressed"},
       {"-misa-spec=2.2 -march=rv32imf -mabi=ilp32f", "floating-point"}}));
  const support::ScratchDirectory folder;
  std::ofstream(folder / "p.c") << R"c(
      volatile int tohost; volatile float half = 0.5f;
      __asm__(".globl _start; _start: li sp, 0x80100000; csrr a0, mcycle; fence.i; call main");
      int main(void) { tohost = half * 22; for (;;); })c";
  const auto build_and_run = [&](const std::string& with) {
    require_success("riscv64-unknown-elf-gcc " + with + " -mno-relax -nostdlib -Ttext=0x80000000 " +
                    folder / "p.c -lgcc -o " + folder / "p.elf");
    return exec(folder / "p.elf", "");
  };
  const std::string errors = build_and_run(flags).errors;
  CAPTURE(errors);
  std::smatch advice;
  REQUIRE(
      std::regex_search(errors, advice, std::regex("no (.*) instructions; build it with (.*)")));
  CHECK(advice.str(1) == extension);
  CHECK(build_and_run(advice.str(2)).status == 5);
}

TEST_CASE("semihosting gives a console and an exit status, and no file unless a folder is named") {
  const std::string model = GENERATE("--model fast", "--model rtl --lockstep");
  const support::Outcome outcome =
      exec(program("semihosted") + model, "read Makefile\nrun true\nexit 42\n");
  CHECK(outcome.output == "-\n-\n");
  CHECK(outcome.status == 42);
}

TEST_CASE("semihosting reaches the files of that folder, and no others") {
  const support::ScratchDirectory folder;
  fs::create_directories(folder / "lent/below");
  std::ofstream(folder / "outside") << "private";
  std::ofstream(folder / "lent/kept") << "abcdef";
  fs::create_symlink("../outside", folder / "lent/link");
  fs::create_symlink("../unmade", folder / "lent/dangling");
  fs::create_symlink("..", folder / "lent/up");
  const auto answers = [&](const std::string& lines) {
    return exec(program("semihosted") + "--files " + folder / "lent", lines + "\nexit 0\n").output;
  };

  for (const std::string& name : std::vector<std::string>{"../outside", folder / "outside", "link",
                                                          "up/outside", "below/../../outside"}) {
    CAPTURE(name);
    CHECK(answers(fmt::format("read {0}\nwrite {0}\nremove {0}\nrename {0}", name)) ==
          "-\n-\n-\n-\n");
  }
  CHECK(answers("write dangling\nwrite ../unmade") == "-\n-\n");
  CHECK(contents_of(folder / "outside") == "private");
  CHECK(!fs::exists(folder / "unmade"));

  CHECK(answers("read kept\nwrite below/new\nrename moved\nread kept\nread moved\nremove moved") ==
        "def+\n+\n+\n-\ndef+\n+\n");
  CHECK(contents_of(folder / "lent/below/new") == "written");
  CHECK(!fs::exists(folder / "lent/moved"));
}

}  // namespace sdk_test
