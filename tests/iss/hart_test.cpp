#include "sim/iss/hart.hpp"

#include <algorithm>
#include <cstring>
#include <random>

#include "gen/regs.hpp"
#include "sim/elf.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace sim::iss;

constexpr std::uint32_t kRam = regs::ram::kBase;
constexpr std::uint32_t kNop = 0x00000013;
constexpr std::uint32_t kWfi = 0x10500073;
constexpr std::uint32_t kSpin = 0x0000006F;  // j .
constexpr std::uint32_t kTimerEnable = 1U << 7;
constexpr std::uint32_t kExternalEnable = 1U << 11;
constexpr std::uint32_t kInterruptsOn = 1U << 3;

// A hart with some RAM, and one word of a device.
struct Bench final : Bus {
  static constexpr std::uint32_t kDevice = 0x100;

  explicit Bench(const std::vector<std::uint32_t>& code) {
    std::ranges::copy(std::as_bytes(std::span(code)),
                      std::as_writable_bytes(std::span(ram)).data());
    hart.set_pc(kRam);
  }

  std::optional<std::uint32_t> read(std::uint32_t address, unsigned /*bytes*/) override {
    return address == kDevice ? std::optional(device) : std::nullopt;
  }
  bool write(std::uint32_t address, unsigned /*bytes*/, std::uint32_t value) override {
    if (address == kDevice) device = value;
    return address == kDevice;
  }

  std::vector<std::uint8_t> ram = std::vector<std::uint8_t>(1 << 20);
  Build build;
  Hart hart{*this, ram, build};
  std::uint32_t device = 0;
};

// Mostly legal, with loads and stores near x1 and short jumps. Nothing writes x1 or x2.
std::uint32_t random_instruction(std::mt19937& rng) {
  constexpr std::array<std::uint32_t, 9> kOpcodes = {0x03, 0x13, 0x13, 0x17, 0x23,
                                                     0x33, 0x33, 0x37, 0x63};
  const std::uint32_t opcode = kOpcodes[rng() % kOpcodes.size()];
  const std::uint32_t word = (rng() & 0xFFFFF000) | (3 + rng() % 29) << 7 | opcode;
  switch (opcode) {
    case 0x03:
    case 0x23: return (word & ~(31U << 15)) | 1U << 15;
    case 0x33: return (word & 0x01FFFFFF) | std::array{0U, 1U, 0x20U}[rng() % 3] << 25;
    case 0x63: return (word & 0x01FFF07F) | (2 + rng() % 6) << 8;
    default: return word;
  }
}

}  // namespace

TEST_CASE("the corners of the instruction set give the specification's results") {
  const sim::Program program = sim::read_elf("build/tests/iss-programs/corners.elf");
  const std::uint32_t tohost = program.symbols.at("tohost");
  Bench bench({});
  for (const sim::Segment& segment : program.segments) {
    REQUIRE(segment.address - kRam + segment.bytes.size() <= bench.ram.size());
    std::ranges::copy(segment.bytes, bench.ram.begin() + (segment.address - kRam));
  }

  std::optional<std::uint32_t> stored;
  SECTION("at full speed") { stored = bench.hart.run(100'000, tohost); }
  SECTION("step by step") {
    while (!stored && bench.hart.clock() < 100'000) {
      const auto store = bench.hart.step().store;
      if (store && store->address == tohost) stored = store->value;
    }
  }
  INFO("corners.S failed at line " << (stored.value_or(0) >> 1));
  CHECK(stored == 1);
}

TEST_CASE("run() and step() agree on random code, to the clock") {
  const unsigned seed = GENERATE(range(1, 21));
  CAPTURE(seed);
  std::mt19937 rng(seed);
  // The handler comes first and skips the instruction: csrr x2, mepc; addi; csrw; mret.
  std::vector<std::uint32_t> code = {0x34102173, 0x00410113, 0x34111073, 0x30200073};
  const std::uint32_t entry = kRam + 4 * code.size();
  std::generate_n(std::back_inserter(code), 200, [&] { return random_instruction(rng); });
  code.insert(code.end(), 4, 0x01000067 | 1U << 15);  // jr 16(x1)

  Bench quick(code);
  Bench slow(code);
  for (Bench* bench : {&quick, &slow}) {
    // The data lies in the code, so the program also rewrites itself.
    bench->hart.set_x(1, kRam);
    bench->hart.set_csr(csr::kMtvec, kRam);
    bench->hart.set_pc(entry);
  }
  for (std::uint64_t deadline = 0; deadline < 20'000; deadline += rng() % 300) {
    quick.hart.run(deadline);
    while (slow.hart.clock() < deadline) slow.hart.step();
    REQUIRE(quick.hart.pc() == slow.hart.pc());
    REQUIRE(quick.hart.clock() == slow.hart.clock());
  }
  for (unsigned index = 0; index < 32; ++index) CHECK(quick.hart.x(index) == slow.hart.x(index));
  CHECK(quick.hart.instructions() == slow.hart.instructions());
  CHECK((quick.ram == slow.ram));
}

TEST_CASE("a step records what the instruction did") {
  Bench bench({0x10000283, 0x10501023, 0xB0002373});  // lb t0; sh t0; csrr t1, mcycle
  bench.device = 0x1280;

  const Retirement load = bench.hart.step();
  CHECK(load.pc == kRam);
  CHECK(load.instruction == 0x10000283);
  CHECK(load.rd == 5);
  CHECK(load.rd_value == 0xFFFFFF80);
  CHECK(load.load == Retirement::Access{Bench::kDevice, 1, 0x80});
  CHECK_FALSE(load.timing_dependent);

  const Retirement store = bench.hart.step();
  CHECK(store.rd == 0);
  CHECK(store.store == Retirement::Access{Bench::kDevice, 2, 0xFF80});
  CHECK(bench.device == 0xFF80);

  CHECK(bench.hart.step().timing_dependent);
  CHECK(bench.hart.step().trap == Trap{cause::kIllegalInstruction, 0});
  CHECK(bench.hart.step().trap == Trap{cause::kFetchFault, 0});
  CHECK(bench.hart.instructions() == 3);
}

TEST_CASE("wfi sleeps until an enabled interrupt, and costs no instructions") {
  Bench bench({kWfi, kNop, kSpin});
  Hart& hart = bench.hart;
  hart.set_csr(csr::kMie, kTimerEnable);
  hart.set_interrupt_lines({.timer = false, .external = true});
  hart.run(1ULL << 50);
  CHECK(hart.clock() == 1ULL << 50);
  CHECK(hart.instructions() == 1);

  hart.set_interrupt_lines({.timer = true, .external = true});
  hart.run(hart.clock() + 10);
  CHECK(hart.pc() == kRam + 8);  // interrupts are off in mstatus, so it only wakes
}

TEST_CASE("the external interrupt goes before the timer's, through its own vector") {
  Bench bench(std::vector(16, kSpin));
  Hart& hart = bench.hart;
  const bool external = GENERATE(false, true);
  hart.set_csr(csr::kMtvec, kRam + 1);
  hart.set_csr(csr::kMie, kTimerEnable | kExternalEnable);
  hart.set_interrupt_lines({.timer = true, .external = external});
  CHECK_FALSE(hart.pending_interrupt());

  hart.set_csr(csr::kMstatus, kInterruptsOn);
  hart.run(100);
  CHECK(hart.csr(csr::kMcause) == (external ? cause::kExternalInterrupt : cause::kTimerInterrupt));
  CHECK(hart.pc() == kRam + 4 * (external ? 11 : 7));
  CHECK(hart.csr(csr::kMepc) == kRam);
  CHECK(hart.csr(csr::kMstatus) == 0x1880);
}
