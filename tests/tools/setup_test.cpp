// tools/setup.sh on a new system, with stand-ins for apt.
#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/tools/script.hpp"

namespace {

using Catch::Matchers::Contains;

constexpr const char* kUbuntu22 =
    "g++ 4:11.2.0-1ubuntu1\ngcc-riscv64-unknown-elf 10.2.0-0ubuntu1\npython3 3.10.6-1~22.04\n"
    "verilator 4.038-1\n";
constexpr const char* kDebian12 =
    "g++ 4:12.2.0-3\ngcc-riscv64-unknown-elf 12.2.0-14+11+b1\npython3 3.11.2-1+b1\n"
    "verilator 5.006-3\n";
constexpr const char* kDebian13 =
    "g++ 4:14.2.0-1\ngcc-riscv64-unknown-elf 14.2.0+19\npython3 3.13.5-1\nverilator 5.032-1+b2\n"
    "libstdc++-riscv64-unknown-elf-dev 14.2.0+7\nlibstdc++-riscv64-unknown-elf-picolibc 14.2.0+7\n"
    "yosys-abc 0.52-2\n";

// Nothing is installed. apt offers the `packages`, at once or after it has fetched its lists.
struct System {
  System(const char* packages, bool has_lists) {
    std::ofstream(folder / "archive") << packages;
    std::ofstream(folder / "lists") << (has_lists ? packages : "");
    const std::string enter = "cd " + folder / "; ";
    test::write_script(
        folder / "apt-cache",
        enter + R"(awk -v name="$2" '$1 == name { print "  Candidate: " $2 }' lists)");
    test::write_script(folder / "apt-get", enter + R"(cp archive lists; echo "$* " >>asked)");
    test::write_script(folder / "dpkg-query", "exit 1");
    test::write_script(folder / "sudo", R"(exec "$@")");
  }

  support::Outcome set_up() const {
    return support::run_command(
        fmt::format("env PATH={}:\"$PATH\" CXX=absent RV_PREFIX=absent PYTHON=absent "
                    "VERILATOR=absent tools/setup.sh build formal",
                    folder.path().string()));
  }
  std::string asked_of_apt() const { return support::contents_of(folder / "asked"); }

  support::ScratchDirectory folder;
};

}  // namespace

TEST_CASE("set-up stops on a system that is too old, and names the versions needed") {
  const bool has_lists = GENERATE(true, false);
  const System system(kUbuntu22, has_lists);
  const support::Outcome outcome = system.set_up();
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, Contains("g++ 12, and this system has 11.2.0") &&
                                 Contains("python3 3.11, and this system has 3.10.6") &&
                                 Contains("verilator 5.006, and this system has 4.038"));
  CHECK(system.asked_of_apt() == (has_lists ? "" : "update -qq \n"));
}

TEST_CASE("set-up asks for each package by the name that the release gives it") {
  const System twelve(kDebian12, false), thirteen(kDebian13, false);
  CHECK(twelve.set_up().status == 0);
  CHECK_THAT(twelve.asked_of_apt(),
             Contains(" berkeley-abc ") && Contains(" libstdc++-arm-none-eabi-dev "));
  CHECK(thirteen.set_up().status == 0);
  CHECK_THAT(thirteen.asked_of_apt(), Contains(" yosys-abc ") &&
                                          Contains(" libstdc++-riscv64-unknown-elf-dev ") &&
                                          !Contains("-elf-picolibc"));
}
