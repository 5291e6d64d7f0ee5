#include "sim/machine.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <random>

#include "gen/regs.hpp"
#include "sim/elf.hpp"
#include "sim/model/display/display_model.hpp"
#include "sim/snapshot.hpp"
#include "tests/support/catch.hpp"

namespace {

constexpr std::uint64_t kByteCycles = 10 * regs::kCpuHz / regs::kUartBaud;
constexpr std::uint64_t kAmple = 10'000'000;

const sim::Program& echo() {
  static const sim::Program program = sim::read_elf("build/tests/fast-programs/echo.elf");
  return program;
}

std::unique_ptr<sim::Machine> running_echo() {
  auto machine = sim::make_fast_machine();
  machine->load(echo());
  return machine;
}

std::uint32_t exit_code(sim::Machine& machine) {
  const auto stored = machine.run(kAmple, echo().symbol("tohost"));
  REQUIRE(stored);
  return stored.value_or(0) >> 1;
}

std::string random_letters(std::mt19937& rng, std::size_t count) {
  std::string letters(count, ' ');
  for (char& letter : letters) letter = static_cast<char>('a' + rng() % 26);
  return letters;
}

}  // namespace

TEST_CASE("machines live side by side and one after another, each with its own time") {
  auto first = running_echo();
  auto second = running_echo();
  first->send("one.");
  second->send("second.");
  first->run(1000);
  CHECK(second->cycles() == 0);
  CHECK(exit_code(*second) == 6);
  second = running_echo();
  CHECK(exit_code(*first) == 3);
  first.reset();
  second->send("third.");
  CHECK(exit_code(*second) == 5);
  second->halt_and_flush_uart();
  CHECK(second->receive() == "third");
}

TEST_CASE("the boot ROM loads a program from flash, and says when there is none") {
  const auto machine = sim::make_fast_machine();
  machine->boot_from_flash({});
  machine->run(kAmple);
  CHECK(machine->receive() == "Boot failed: there is no firmware in the flash\n");

  std::ifstream file("build/tests/fast-programs/echo.img", std::ios::binary);
  machine->boot_from_flash(std::vector<std::uint8_t>{std::istreambuf_iterator<char>(file), {}});
  machine->run(kAmple);
  machine->send("booted.");
  CHECK(exit_code(*machine) == 6);
}

TEST_CASE("how a run is divided up changes nothing") {
  std::mt19937 rng(1);
  const std::string message = random_letters(rng, 500) + '.';
  const auto whole = running_echo();
  const auto divided = running_echo();
  whole->send(message);
  divided->send(message);
  CHECK(exit_code(*whole) == 500);
  while (divided->cycles() < kAmple && !divided->run(rng() % 900, echo().symbol("tohost"))) {
  }
  CHECK(divided->cycles() == whole->cycles());
  CHECK(divided->receive() == whole->receive());
}

TEST_CASE("every register resets and masks its bits as the memory map says") {
  const auto machine = sim::make_fast_machine();
  for (const regs::Register& entry : regs::kRegisters) {
    const bool counts = std::string_view(entry.name).starts_with("timer.time_");
    if (!entry.saved || counts) continue;
    CAPTURE(entry.name);
    const std::uint32_t last = entry.address + (entry.count - 1) * entry.bytes;
    machine->write_bus(last, entry.bytes, ~0U);
    CHECK(machine->read_bus(last, entry.bytes) == sim::kDefaultBoard.bits_of(entry));
    machine->reset();
    const bool is_memory = entry.count > 1;  // which a reset leaves alone
    CHECK(machine->read_bus(last, entry.bytes) == (is_memory ? entry.mask : entry.reset));
  }
}

TEST_CASE("the bus refuses what is unmapped, misaligned or read-only") {
  const auto machine = sim::make_fast_machine();
  CHECK_THROWS(machine->read_bus(0, 4));
  CHECK_THROWS(machine->read_bus(regs::ram::kBase + regs::ram::kSize, 1));
  CHECK_THROWS(machine->read_bus(regs::ram::kBase + 2, 4));
  CHECK_THROWS(machine->write_bus(regs::boot_rom::kBase, 4, 0));
  CHECK_THROWS(machine->read_csr(0x7C0));
  CHECK(machine->read_bus(regs::system::kBase + 0x100, 4) == 0);
  CHECK(machine->read_bus(regs::system::kCpuHz + 2, 2) == regs::kCpuHz >> 16);
}

TEST_CASE("bytes arrive at the baud rate, and overflow a queue that nobody reads") {
  const auto machine = sim::make_fast_machine();
  const auto waiting = [&] {
    return regs::uart::kStatusReceived.get(machine->read_bus(regs::uart::kStatus, 1)) != 0;
  };
  machine->send(std::string(1000, 'x'));
  machine->run(kByteCycles - 20);
  CHECK_FALSE(waiting());
  machine->run(20);
  CHECK(waiting());

  machine->run(1000 * kByteCycles);
  unsigned kept = 0;
  for (; waiting() && kept < 1000; ++kept) machine->read_bus(regs::uart::kData, 1);
  CHECK(kept == 129);
}

TEST_CASE("a flip waits for the vertical blank, and then the picture is shown") {
  const auto machine = sim::make_fast_machine();
  const auto flipped = [&] {
    return regs::system::kIrqPendingDisplayFlipped.get(
        machine->read_bus(regs::system::kIrqPending, 4));
  };
  machine->write_bus(regs::ram::kBase, 2, 0xF800);
  machine->write_bus(regs::display::kPicture, 4, regs::ram::kBase | 1);
  CHECK(flipped() == 0);
  CHECK(machine->last_frame().at(1, 1) == 0);
  CHECK(machine->next_frame().at(1, 1) == 0xFF0000);
  CHECK(flipped() == 1);
  machine->run(3 * sim::display::kRefreshCpuCycles);
  CHECK(machine->frames_shown() == 4);
}

TEST_CASE("the raycaster stays busy for as long as it counts, and is deaf meanwhile") {
  namespace reg = regs::raycaster;
  const auto machine = sim::make_fast_machine();
  machine->write_bus(reg::kCommand, 4, 1);
  machine->write_bus(reg::kHorizon, 4, 0x123456);
  CHECK(machine->read_bus(reg::kCycles, 4) == 0);
  machine->await_register(reg::kStatus, 4, reg::kStatusBusy.mask, 0);
  CHECK(machine->read_bus(reg::kHorizon, 4) == 0);
  const std::uint64_t counted =
      std::uint64_t{machine->read_bus(reg::kCycles, 4)} * regs::kCpuHz / regs::kRayHz;
  CHECK(machine->cycles() > counted);
  CHECK(machine->cycles() < counted + 1000);
}

TEST_CASE("dropped frames repeat the last picture, seven times at most") {
  namespace reg = regs::raycaster;
  const auto machine = sim::make_fast_machine();
  const auto draw_sky = [&](std::uint32_t colour, std::uint32_t target) {
    machine->write_bus(reg::kHorizon, 4, colour);
    machine->write_bus(reg::kTarget, 4, target);
    machine->write_bus(reg::kCommand, 4, 1);
    machine->await_register(reg::kStatus, 4, reg::kStatusBusy.mask, 0);
    return machine->read_bus(target, 2);
  };
  const std::uint32_t first = regs::ram::kBase + (1 << 20), second = first + (1 << 20);
  machine->drop_frames(true);
  CHECK(draw_sky(0xFF0000, first) == 0xF800);
  for (int n = 0; n < 7; ++n) CHECK(draw_sky(0x0000FF, second) == 0xF800);
  CHECK(draw_sky(0x0000FF, second) == 0x001F);
  machine->drop_frames(false);
  CHECK(draw_sky(0xFF0000, first) == 0xF800);
  CHECK(machine->frames_dropped() == 7);
}

TEST_CASE("snapshots at any moment lose no byte, on the old machine or the new") {
  const bool move = GENERATE(false, true);
  constexpr unsigned kSeed = 2;
  CAPTURE(move, kSeed);
  std::mt19937 rng(kSeed);
  const std::string message = random_letters(rng, 800);
  auto machine = running_echo();
  auto spare = sim::make_fast_machine();
  machine->send(message + '.');

  for (unsigned count = 0; count < 10; ++count) {
    machine->run(rng() % 30'000);
    const sim::Snapshot snapshot = sim::take_snapshot(*machine);
    if (!move) continue;
    sim::restore_snapshot(*spare, snapshot);
    std::swap(machine, spare);
  }
  CHECK(exit_code(*machine) == message.size());
  machine->halt_and_flush_uart();
  CHECK(machine->receive() == message);
}

TEST_CASE("a snapshot waits for the raycaster, and carries devices, CSRs and flash") {
  const auto machine = running_echo();
  machine->halt();
  machine->write_bus(regs::raycaster::kTarget, 4, regs::ram::kBase + (1 << 20));
  machine->write_bus(regs::text::kCell + 4 * 5999, 4, 0x1241);
  machine->write_bus(regs::timer::kTimeHigh, 4, 7);
  machine->write_csr(sim::iss::csr::kMscratch, 0xABCD);
  machine->flash().back() = 0x5A;
  machine->resume();
  machine->send("!");
  machine->run(30'000);
  machine->halt();
  REQUIRE(machine->read_bus(regs::raycaster::kStatus, 4) == 1);

  const auto copy = sim::make_fast_machine();
  sim::restore_snapshot(*copy, sim::take_snapshot(*machine));
  CHECK(machine->halted());
  CHECK(machine->read_bus(regs::raycaster::kStatus, 4) == 0);
  copy->halt();
  CHECK(copy->read_pc() == machine->read_pc());
  CHECK(copy->read_bus(regs::text::kCell + 4 * 5999, 4) == 0x1241);
  CHECK(copy->read_bus(regs::timer::kTimeHigh, 4) == 7);
  CHECK(copy->read_csr(sim::iss::csr::kMscratch) == 0xABCD);
  CHECK(copy->flash().back() == 0x5A);
}
