// The debug port and the probe.
#include <cstring>
#include <random>
#include <utility>

#include "tests/cpu/assembler.hpp"
#include "tests/cpu/lockstep.hpp"
#include "tests/cpu/random_program.hpp"
#include "tests/support/catch.hpp"

namespace cpu_test {
namespace {

using namespace sim::iss::csr;

void put(RtlCpu& cpu, Word address, Word word) {
  std::memcpy(&cpu.ram.at(address - kRamBase), &word, sizeof word);
}

Word get(const RtlCpu& cpu, Word address) {
  Word word = 0;
  std::memcpy(&word, &cpu.ram.at(address - kRamBase), sizeof word);
  return word;
}

// Leaves the CPU halted at the first of these instructions.
void start(RtlCpu& cpu, std::initializer_list<Word> instructions) {
  cpu.reset_and_halt();
  Word address = kRamBase;
  for (const Word instruction : instructions) {
    put(cpu, address, instruction);
    address += 4;
  }
  REQUIRE(cpu.write(Debug::kPc, 0, kRamBase));
}

// Does to the CPU what a snapshot does: reads its state, resets it, and writes the state back.
void save_and_restore(RtlCpu& cpu) {
  std::vector<std::pair<Debug, Word>> places{{Debug::kPc, 0}};
  for (Word index = 1; index < 32; ++index) places.emplace_back(Debug::kRegister, index);
  for (const Word number : kSaved) places.emplace_back(Debug::kCsr, number);

  std::vector<Word> values;
  for (const auto& [what, address] : places) {
    values.push_back(cpu.read(what, address).value());
    REQUIRE(cpu.write(what, address, ~values.back()));
  }
  cpu.reset_and_halt();
  for (std::size_t i = 0; i < places.size(); ++i) {
    REQUIRE(cpu.write(places[i].first, places[i].second, values[i]));
  }
}

void interfere_with_random_programs(unsigned first_seed, unsigned count) {
  for (unsigned seed = first_seed; seed < first_seed + count; ++seed) {
    CAPTURE(seed);
    std::mt19937 random{seed};
    Lockstep lockstep{random_program(seed, 400), random_conditions(seed)};
    RtlCpu& cpu = lockstep.rtl;
    const auto records = [&] {
      std::uint64_t total = lockstep.retired;
      for (const auto& [mcause, times] : lockstep.traps) total += times;
      return total;
    };

    unsigned halts = 0;
    for (; !lockstep.finished(); ++halts) {
      REQUIRE(halts < 5000);
      cpu.resume();
      cpu.run(random() % 600);
      cpu.halt();
      for (unsigned steps = random() % 4; steps > 0; --steps) {
        const std::uint64_t before = records();
        REQUIRE(cpu.step());
        REQUIRE(records() == before + 1);
      }
      lockstep.compare_state();
      if (random() % 4 == 0) save_and_restore(cpu);
    }
    CHECK(halts > 10);
  }
}

TEST_CASE("halts, steps and snapshots at random moments change no program's course", "[cpu]") {
  interfere_with_random_programs(1, 6);
}

TEST_CASE("nor do they in many more programs", "[cpu][.long]") {
  interfere_with_random_programs(2000, 80);
}

TEST_CASE("the CPU starts in the boot ROM, and a halt held through reset stops it first", "[cpu]") {
  RtlCpu cpu{{}};
  cpu.devices.rom[0] = addi(5, 0, 42);
  cpu.devices.rom[1] = jal(0, 0);
  cpu.reset_and_halt();
  CHECK(cpu.read(Debug::kPc) == regs::boot_rom::kBase);
  CHECK(cpu.read(Debug::kCsr, kMinstret) == 0);
  REQUIRE(cpu.write(Debug::kRegister, 5, 0));

  cpu.reset_and_run();
  cpu.run(200);
  CHECK(cpu.probe_register(5) == 42);
  CHECK(cpu.probe_pc() == regs::boot_rom::kBase + 4);
}

TEST_CASE("the debug port reads and writes every width, past no stale cache", "[cpu]") {
  RtlCpu cpu{random_conditions(GENERATE(1, 2, 3))};
  cpu.reset_and_halt();
  REQUIRE(cpu.write(Debug::kWord, kDataBase, 0x8899'AABB));
  REQUIRE(cpu.write(Debug::kByte, kDataBase + 1, 0x1234'56F0));
  CHECK(get(cpu, kDataBase) == 0x8899'F0BB);
  REQUIRE(cpu.write(Debug::kHalf, kDataBase + 2, 0x1234'CDEF));
  CHECK(cpu.read(Debug::kWord, kDataBase) == 0xCDEF'F0BB);
  CHECK(cpu.read(Debug::kHalf, kDataBase + 2) == 0xCDEF);
  CHECK(cpu.read(Debug::kByte, kDataBase + 1) == 0xF0);
  put(cpu, kDataBase, 7);
  CHECK(cpu.read(Debug::kWord, kDataBase) == 7);

  cpu.devices.rom[9] = 0x1122'3344;
  CHECK(cpu.read(Debug::kByte, regs::boot_rom::kBase + 4 * 9 + 2) == 0x22);
  REQUIRE(cpu.write(Debug::kByte, regs::uart::kData, 'v'));
  CHECK(cpu.devices.console == "v");

  REQUIRE(cpu.write(Debug::kRegister, 0, 5));
  CHECK(cpu.read(Debug::kRegister, 0) == 0);
}

TEST_CASE("a debug command that a program would trap on fails, and changes nothing", "[cpu]") {
  Code code = begin_program();
  Lockstep lockstep{end_program(code), {}};
  RtlCpu& cpu = lockstep.rtl;
  CHECK_FALSE(cpu.read(Debug::kCsr, 0x7C0));
  CHECK_FALSE(cpu.write(Debug::kCsr, kMhartid, 1));
  CHECK_FALSE(cpu.read(Debug::kWord, kDataBase + 2));
  CHECK_FALSE(cpu.write(Debug::kHalf, kDataBase + 1, 0));
  const auto follow_io = std::exchange(cpu.on_io, {});
  CHECK_FALSE(cpu.read(Debug::kWord, kRamBase + kRamBytes));
  CHECK_FALSE(cpu.write(Debug::kWord, regs::boot_rom::kBase, 0));
  cpu.on_io = follow_io;
  lockstep.compare_state();

  cpu.resume();
  CHECK_FALSE(cpu.write(Debug::kRegister, 5, 0));
  CHECK_FALSE(cpu.write(Debug::kPc, 0, 0));
  CHECK_FALSE(cpu.step());
  lockstep.finish();
}

TEST_CASE("code and data changed during a halt are seen after it, and mcycle has waited", "[cpu]") {
  RtlCpu cpu{{}};
  start(cpu, {lui(5, kDataBase), load(kWord, 6, 5, 0), addi(7, 0, 1), jal(0, -8U)});
  cpu.resume();
  cpu.run(400);
  cpu.halt();
  const Word cycles = cpu.read(Debug::kCsr, kMcycle).value();
  put(cpu, kDataBase, 99);
  put(cpu, kRamBase + 8, addi(7, 0, 2));
  cpu.run(1000);
  CHECK(cpu.read(Debug::kCsr, kMcycle) == cycles);

  cpu.resume();
  cpu.run(400);
  CHECK(cpu.probe_register(6) == 99);
  CHECK(cpu.probe_register(7) == 2);
}

TEST_CASE("wfi waits for an enabled interrupt or for a halt, but not in a step", "[cpu]") {
  RtlCpu cpu{{}};
  start(cpu, {kWfi, kWfi, kWfi, kWfi, jal(0, 0)});
  REQUIRE(cpu.write(Debug::kCsr, kMie, 1U << 11));
  cpu.devices.raised.timer = true;
  cpu.resume();
  cpu.run(1000);
  CHECK(cpu.probe_pc() == kRamBase);
  cpu.halt();
  CHECK(cpu.probe_pc() == kRamBase + 4);
  REQUIRE(cpu.step());
  cpu.resume();
  cpu.run(1000);
  CHECK(cpu.probe_pc() == kRamBase + 8);

  cpu.devices.raised.external = true;  // mstatus keeps it from trapping
  cpu.run(10);
  CHECK(cpu.probe_pc() == kRamBase + 16);
  cpu.halt();
  CHECK(cpu.read(Debug::kCsr, kMip) == (1U << 11 | 1U << 7));
}

TEST_CASE("the probe is true when the memory does not answer, and in reset", "[cpu]") {
  RtlCpu cpu{{}};
  start(cpu, {kWfi, addi(1, 1, 1), load(kWord, 1, 2, 0), addi(1, 1, 1)});
  std::vector<Word> expected(32);
  for (Word index = 1; index < 32; ++index) {
    expected[index] = kDataBase + 0x100 * index;
    REQUIRE(cpu.write(Debug::kRegister, index, expected[index]));
  }
  const auto probed = [&] {
    std::vector<Word> values(32);
    for (Word index = 0; index < 32; ++index) values[index] = cpu.probe_register(index);
    return values;
  };

  REQUIRE(cpu.write(Debug::kCsr, kMie, 1U << 7));
  cpu.resume();
  cpu.run(400);
  cpu.set_memory_stuck(true);
  cpu.devices.raised.timer = true;
  cpu.run(400);
  ++expected[1];
  CHECK(cpu.probe_pc() == kRamBase + 8);
  CHECK(probed() == expected);

  cpu.enter_reset();
  CHECK(cpu.probe_pc() == regs::boot_rom::kBase);
  CHECK(probed() == expected);
}

}  // namespace
}  // namespace cpu_test
