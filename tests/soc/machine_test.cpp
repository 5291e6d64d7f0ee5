// The RTL machine against the fast one, with a small program.
#include <random>

#include "sim/elf.hpp"
#include "sim/model/display/screen_text.hpp"
#include "sim/snapshot.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/frames.hpp"

namespace {

constexpr std::uint64_t kCycleLimit = 2'000'000;

const sim::Program& churn() {
  static const sim::Program kProgram = sim::read_elf("build/tests/soc-programs/churn.elf");
  return kProgram;
}

struct Outcome {
  std::uint32_t tohost = 0;
  std::string output;
  bool operator==(const Outcome&) const = default;
  friend std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
    return stream << outcome.tohost << " after \"" << outcome.output << '"';
  }
};

Outcome outcome_of(sim::Machine& machine, std::optional<std::uint32_t> tohost) {
  REQUIRE(tohost);
  machine.halt_and_flush_uart();
  return {tohost.value_or(0), machine.receive()};
}

Outcome run_to_end(sim::Machine& machine) {
  machine.load(churn());
  return outcome_of(machine, machine.run(kCycleLimit, churn().symbol("tohost")));
}

}  // namespace

TEST_CASE("the RTL takes the same cycles to the same result, whatever state it comes up in") {
  const Outcome wanted = run_to_end(*sim::make_fast_machine());
  REQUIRE(wanted.output.size() == 24);

  const auto first = sim::make_rtl_machine(0), second = sim::make_rtl_machine(2);
  CHECK(first->read_x(5) != second->read_x(5));
  CHECK(first->read_bus(regs::ram::kBase, 4) != second->read_bus(regs::ram::kBase, 4));
  CHECK(run_to_end(*first) == wanted);
  CHECK(run_to_end(*second) == wanted);
  CHECK(first->cycles() == second->cycles());
}

TEST_CASE("snapshots from fast to rtl and back keep a running program's results") {
  const std::array machines = {sim::make_fast_machine(), sim::make_rtl_machine(3)};
  const Outcome wanted = run_to_end(*sim::make_fast_machine());

  std::mt19937 random(1);
  machines[0]->load(churn());
  std::optional<std::uint32_t> tohost;
  unsigned moves = 0;
  for (; moves < 100; ++moves) {
    sim::Machine& machine = *machines[moves % 2];
    tohost = machine.run(20'000 + random() % 40'000, churn().symbol("tohost"));
    if (tohost) break;
    sim::restore_snapshot(*machines[(moves + 1) % 2], sim::take_snapshot(machine));
  }
  CHECK(moves >= 6);
  CHECK(outcome_of(*machines[moves % 2], tohost) == wanted);
}

TEST_CASE("a snapshot of the RTL lets the CPU finish the flash command that it is in") {
  const auto machine = sim::make_rtl_machine(3);
  machine->boot_from_flash({});
  const auto is_selected = [&] { return machine->read_bus(regs::spi::kControl, 4) != 0; };
  for (machine->halt(); !is_selected(); machine->halt()) {
    machine->resume();
    REQUIRE(machine->run(kCycleLimit, regs::spi::kControl));
  }
  const std::uint32_t pc = machine->read_pc();
  machine->resume();
  const std::uint64_t start = machine->cycles();
  const sim::Snapshot snapshot = sim::take_snapshot(*machine);
  CHECK(machine->cycles() - start < 200'000);
  CHECK(snapshot.pc != pc);
}

TEST_CASE("every saved register resets and masks its bits in the RTL as the memory map says") {
  const auto machine = sim::make_rtl_machine(4);
  for (const regs::Register& entry : regs::kRegisters) {
    if (!entry.saved || entry.address == regs::timer::kTimeLow) continue;
    CAPTURE(entry.name);
    const std::uint32_t address = entry.address + (entry.count - 1) * entry.bytes;
    CHECK(machine->read_bus(address, entry.bytes) == entry.reset);
    machine->write_bus(address, entry.bytes, ~0U);
    CHECK(machine->read_bus(address, entry.bytes) == sim::kDefaultBoard.bits_of(entry));
    machine->write_bus(address, entry.bytes, entry.reset);
  }
}

TEST_CASE("the debugger sees RAM and the bus alike, and refuses what is not there") {
  const auto machine = sim::make_rtl_machine(5);
  machine->write_ram(0x1000, std::array<std::uint8_t, 4>{1, 2, 3, 4});
  CHECK(machine->read_bus(regs::ram::kBase + 0x1002, 2) == 0x0403);
  machine->write_bus(regs::ram::kBase + 0x1001, 1, 9);
  std::array<std::uint8_t, 4> bytes{};
  machine->read_ram(0x1000, bytes);
  CHECK(bytes == std::array<std::uint8_t, 4>{1, 9, 3, 4});

  CHECK_THROWS_WITH(machine->read_bus(0x4000'0000, 4), "cannot read address 0x40000000");
  CHECK_THROWS_WITH(machine->write_csr(0x7FF, 0), "cannot write CSR 0x7ff");
  CHECK_THROWS(machine->read_ram(regs::ram::kSize - 2, bytes));
  machine->resume();
  CHECK_THROWS_WITH(machine->read_pc(), "the debugger needs a halted CPU");
}

TEST_CASE("with no firmware, the LCD says so and the buttons open the CPU page") {
  const auto machine = sim::make_rtl_machine(6);
  machine->boot_from_flash({});
  machine->set_buttons(sim::display::kCpuPageChord);
  machine->run(sim::display::kRefreshCpuCycles / 2);  // the buttons are debounced
  machine->halt();
  const sim::Frame frame = machine->next_frame();
  CHECK_THAT(sim::display::screen_text(frame), Catch::Contains("there is no firmware"));

  const test::CpuPage shown = test::read_cpu_page(frame);
  CHECK(shown.pc - regs::boot_rom::kBase < regs::boot_rom::kSize);
  for (unsigned index = 0; index < shown.x.size(); ++index) {
    CHECK(shown.x[index] == machine->read_x(index));
  }
}

TEST_CASE("from many power-up states, and after a reset in mid-boot, the SoC starts alike") {
  const std::uint32_t seed = GENERATE(range(100, 108));
  CAPTURE(seed);
  const auto machine = sim::make_rtl_machine(seed);
  machine->boot_from_flash({});
  machine->run((seed - 100) * 11'003);  // at each step of the bring-up
  machine->load(churn());
  machine->receive();
  CHECK_FALSE(machine->run(60'000, churn().symbol("tohost")));
  machine->halt_and_flush_uart();

  static const std::string kWholeOutput = run_to_end(*sim::make_fast_machine()).output;
  const std::string output = machine->receive();
  CHECK_FALSE(output.empty());
  CHECK(kWholeOutput.starts_with(output));
}
