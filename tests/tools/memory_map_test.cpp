// What tools/memory_map.py makes of a block that is added to the real map.
#include <fstream>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using Catch::Matchers::Contains;
using support::run_command;

// Its output is the generated file.
support::Outcome generate(const std::string& name, const std::string& block) {
  const support::ScratchDirectory folder;
  std::ofstream(folder / "map.toml")
      << std::ifstream("rtl/soc/memory_map.toml").rdbuf() << "[blocks.extra]\ndoc = ''\n"
      << block << '\n';
  auto outcome = run_command("python3 tools/memory_map.py " + folder / "map.toml " + folder / name);
  outcome.output = support::contents_of(folder / name);
  return outcome;
}

std::string with_register(const std::string& settings) {
  return "base = 0x7000_0000\nsize = 0x100\nregisters = [{ name = 'a', " + settings + " }]";
}

}  // namespace

TEST_CASE("a standalone block is decoded, wired into both machines and shown on the last page") {
  const std::string block =
      with_register("offset = 4, access = 'rw', watch = 'Level'") + "\nstandalone = true";
  CHECK_THAT(generate("regs_pkg.sv", block).output, Contains("IoBases = {ExtraBase, "));
  CHECK_THAT(generate("regs_pkg.sv", block).output, Contains("ExtraA: return ExtraAMask;"));
  CHECK_THAT(generate("standalone_devices.sv", block).output, Contains(".a_o(extra_a)"));
  CHECK_THAT(generate("devices.hpp", block).output, Contains("Extra extra;"));
  CHECK_THAT(generate("watched_registers.txt", block).output, Contains("{extra_a:08x}"));
}

TEST_CASE("a block that the bus cannot serve is refused by name") {
  const auto refusal = [](const std::string& block) {
    const auto outcome = generate("regs_pkg.sv", block);
    CHECK(outcome.status == 1);
    return outcome.errors;
  };
  CHECK_THAT(refusal("base = 0x1000_0000\nsize = 0x100"), Contains("extra overlaps uart"));
  CHECK_THAT(refusal("base = 0x7000_1000\nsize = 0x100"), Contains("extra needs a base"));
  CHECK_THAT(refusal("base = 0x7000_0000\nsize = 0x180"), Contains("power of two"));
  CHECK_THAT(refusal("standalon = true"), Contains("extra has 'standalon'"));
  CHECK_THAT(refusal(with_register("offset = 2, access = 'rw'")), Contains("offset of extra.a"));
  CHECK_THAT(refusal(with_register("offset = 0, access = 'r'")), Contains("access of extra.a"));
  CHECK_THAT(refusal(with_register("offset = 0, access = 'rw', watch = 'A'")),
             Contains("standalone"));
  CHECK_THAT(refusal(with_register("offset = 0, access = 'rw', fields.b = [30, 3, '']")),
             Contains("do not fit"));
  CHECK_THAT(refusal(with_register(
                 "offset = 0, access = 'rw', fields.b = [0, 2, ''], fields.c = [1, 1, '']")),
             Contains("fields of extra.a overlap"));
}
