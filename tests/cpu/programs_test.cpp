// Compiled programs, with QEMU as an independent reference for both the simulator and the RTL.
#include <string>

#include "tests/cpu/lockstep.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace cpu_test {
namespace {

std::string elf_of(const std::string& name) { return "build/tests/cpu-programs/" + name + ".elf"; }

// The standard output of a command that must succeed.
std::string output_of(const std::string& command) {
  CAPTURE(command);
  const support::Outcome outcome = support::run_command(command + " </dev/null");
  CAPTURE(outcome.errors);
  REQUIRE(outcome.status == 0);
  return outcome.output;
}

// With -icount its timer follows the instructions, whatever else the host is doing.
std::string output_on_qemu(const std::string& name) {
  std::string output = output_of(
      "qemu-system-riscv32 -M virt -bios none -nic none -display none -monitor none "
      "-serial stdio -icount 4 -kernel " +
      elf_of(name));
  REQUIRE(output.ends_with("\nend\n"));
  return output;
}

TEST_CASE("compiled programs retire alike, and print what they print on QEMU", "[cpu]") {
  const std::string name = GENERATE("library", "traps");
  CAPTURE(name);
  Lockstep lockstep{sim::read_elf(elf_of(name)), {}};
  lockstep.finish();
  CHECK(lockstep.rtl.devices.console == output_on_qemu(name));

  if (name == "library") {
    const double cycles_per_instruction = 1.0 * lockstep.rtl.cycles() / lockstep.retired;
    CHECK(cycles_per_instruction < 1.55);
  }
}

TEST_CASE("voxbeam exec prints what QEMU prints, on both machines", "[cpu]") {
  const std::string name = GENERATE("library", "traps");
  const std::string expected = output_on_qemu(name);
  for (const std::string model : {"fast", "rtl"}) {
    CAPTURE(name, model);
    CHECK(output_of("build/bin/voxbeam exec --max-cycles 2000000 --model " + model + " " +
                    elf_of(name)) == expected);
  }
}

}  // namespace
}  // namespace cpu_test
