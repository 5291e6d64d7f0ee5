// The arbiter and the controller against the pin-level SDRAM, which throws at any illegal timing.
// `make test-memory ARGS=-s` shows the figures that docs/reference/performance.md quotes.
#include "memory16/Vmemory16.h"
#include "memory32/Vmemory32.h"
#include "tests/memory/memory_bench.hpp"
#include "tests/support/catch.hpp"

namespace {

using test::Access;
using test::MemClient;
using Traffic = decltype(MemClient::next_access);

struct Narrow : test::MemoryBench<Vmemory16> {
  explicit Narrow(unsigned seed = 1) : MemoryBench({}, seed) {}
};
struct Wide : test::MemoryBench<Vmemory32> {
  explicit Wide(unsigned seed = 1)
      : MemoryBench({.row_bits = 11, .column_bits = 8, .data_bits = 32}, seed) {}
};

constexpr std::uint32_t kLinesPerPage = 64;  // of both chips
constexpr std::uint32_t kSameBankStride = 1
                                          << 18;  // in lines: only row bits outside the mix change
constexpr std::uint32_t kPictureRowLines = regs::kScreenWidth * 2 / 16;
constexpr std::uint64_t kRasterLineCycles = 1056ULL * regs::kRayHz / regs::kPixelHz;

Traffic stride(bool write, std::uint32_t line, std::uint32_t step) {
  return [=]() mutable { return Access{write, std::exchange(line, line + step) % (1U << 22)}; };
}

// The slowest there is: each access needs another row of bank 0.
Traffic thrash(std::mt19937& random, unsigned write_percent) {
  return [&random, write_percent, line = std::uint32_t{0}]() mutable {
    line = (line + kSameBankStride) % (8 * kSameBankStride);
    return Access{random() % 100 < write_percent, line};
  };
}

// Reads and writes that often collide, hit open rows, change rows and wrap at the chip's size.
Traffic jumble(std::mt19937& random, unsigned busy_percent) {
  return [&random, busy_percent, line = std::uint32_t{0}]() mutable -> std::optional<Access> {
    if (random() % 100 >= busy_percent) return std::nullopt;
    switch (random() % 4) {
      case 0: line = random(); break;
      case 1: line = random() & 0x4'01C1; break;
      default: ++line;
    }
    return Access{random() % 2 == 0, line % (1U << 22)};
  };
}

// Asks as the display does for a native picture: a run of 8 lines whenever the raster has made room
// for one and the run before has arrived.
struct ScanOut {
  static constexpr std::uint32_t kRunLines = 8;
  static constexpr std::uint64_t kRunPeriod = kRasterLineCycles * kRunLines / kPictureRowLines;
  static constexpr std::uint64_t kPause = 4;  // from a run's last beat to the next request

  explicit ScanOut(Narrow& bench) : due(bench.now) {
    bench.scan.next_access = [this, &bench]() -> std::optional<Access> {
      if (asked % kRunLines == 0) {
        if (bench.scan.lines_read < asked) {
          may_ask = bench.now + kPause;
          slowest_run = std::max(slowest_run, may_ask - began);
        }
        if (bench.now < std::max(due, may_ask)) return std::nullopt;
        began = bench.now;
        due += kRunPeriod;
      }
      return Access{false, asked++};
    };
  }

  std::uint32_t asked = 0;
  std::uint64_t due, began = 0, may_ask = 0, slowest_run = 0;
};

template <typename Bench>
void check_random_traffic(unsigned seed, std::uint64_t cycles) {
  CAPTURE(seed);
  Bench bench(seed);
  for (const unsigned busy_percent : {100, 1, 4, 30}) {  // the first begins before power-up ends
    for (MemClient* client : bench.clients()) {
      client->next_access = jumble(bench.random, busy_percent);
    }
    bench.run(cycles / 4);
  }
  for (const MemClient* client : bench.clients()) CHECK(client->taken > cycles / 200);
  CHECK(bench.drains_to_expected());
}

}  // namespace

TEMPLATE_TEST_CASE("Random traffic takes effect in order, with legal timing", "", Narrow, Wide) {
  check_random_traffic<TestType>(GENERATE(1, 2), 400'000);
}

TEMPLATE_TEST_CASE("Long random traffic takes effect in order", "[.long]", Narrow, Wide) {
  check_random_traffic<TestType>(GENERATE(range(10, 16)), 3'000'000);
}

TEMPLATE_TEST_CASE("Neighbouring lines stream with no gap but refresh", "", Narrow, Wide) {
  const bool write = GENERATE(false, true);
  TestType bench;
  bench.await_initialisation();
  bench.cpu.next_access = stride(write, 0, 1);
  CHECK(bench.utilisation(50'000) > 0.96);
  CHECK(bench.drains_to_expected());
}

TEST_CASE("A row of another bank is opened behind the burst before it") {
  const bool write = GENERATE(false, true);
  Narrow bench;
  bench.await_initialisation();
  bench.fetch.next_access = stride(write, 0, kLinesPerPage);
  CHECK(bench.utilisation(50'000) > 0.93);
  CHECK(bench.chip.activations() + 3 >= bench.fetch.taken);
}

TEST_CASE("Rows of one bank cost a precharge and an activate each") {
  Narrow bench;
  bench.await_initialisation();
  bench.fetch.next_access = thrash(bench.random, 0);
  const double utilisation = bench.utilisation(50'000);
  CHECK(utilisation > 0.55);
  CHECK(utilisation < 8.0 / 14);
}

TEST_CASE("A lone read is quick") {
  Narrow bench;
  bench.await_initialisation();
  const auto cycles_to_read = [&](std::uint32_t line) {
    bench.cpu.longest_read = 0;
    bench.cpu.next_access = [once = std::optional(Access{false, line})]() mutable {
      return std::exchange(once, std::nullopt);
    };
    bench.run(50);
    return bench.cpu.longest_read;
  };
  CHECK(cycles_to_read(0) == 22);                // a closed bank
  CHECK(cycles_to_read(1) == 19);                // the open row
  CHECK(cycles_to_read(kSameBankStride) == 25);  // another row
}

TEST_CASE("Whatever the others do, scan-out is fed and nobody is locked out") {
  const unsigned write_percent = GENERATE(0, 50, 100);
  Narrow bench(write_percent + 1);
  bench.await_initialisation();
  ScanOut scan_out(bench);
  for (MemClient* client : {&bench.cpu, &bench.fetch, &bench.store}) {
    client->next_access = thrash(bench.random, write_percent);
  }
  bench.run(100 * kRasterLineCycles);

  CHECK(scan_out.asked >= 99 * kPictureRowLines);
  CHECK(scan_out.slowest_run < ScanOut::kRunPeriod);
  for (const MemClient* client : bench.clients()) CHECK(client->longest_wait < 220);
  CHECK(bench.drains_to_expected());
}

TEST_CASE("A scan-out that never stops asking leaves the others their turns") {
  Narrow bench;
  bench.await_initialisation();
  for (MemClient* client : bench.clients()) client->next_access = thrash(bench.random, 50);
  bench.run(100'000);
  for (const MemClient* client : bench.clients()) {
    CHECK(client->taken > 350);
    CHECK(client->longest_wait < 520);
  }
}

TEST_CASE("Native scan-out and frame stores leave room for voxels") {
  Narrow bench;
  bench.await_initialisation();
  ScanOut scan_out(bench);
  // Tiles of 16x8 pixels, as fast as they are taken.
  bench.store.next_access = [count = std::uint32_t{0}]() mutable {
    const std::uint32_t n = count++;
    return Access{true, 0x1'0000 + n / 16 * 2 + n / 2 % 8 * kPictureRowLines + n % 2};
  };
  const auto voxel_line = [&] {
    return Access{false, static_cast<std::uint32_t>(bench.random() >> 13)};
  };
  bench.fetch.next_access = voxel_line;

  constexpr std::uint64_t kCycles = 100 * kRasterLineCycles;
  constexpr std::uint64_t kLinesAt60Hz =
      kCycles * 60 * kPictureRowLines * regs::kScreenHeight / regs::kRayHz;
  CHECK(bench.utilisation(kCycles) > 0.80);
  CHECK(scan_out.asked >= 99 * kPictureRowLines);
  CHECK(bench.store.taken + bench.fetch.taken > 2 * kLinesAt60Hz);

  // A frame of the raycaster misses up to 45,000 lines.
  const std::uint64_t stored = bench.store.taken;
  bench.fetch.next_access = [&, due = bench.now]() mutable -> std::optional<Access> {
    if (bench.now < due) return std::nullopt;
    due += regs::kRayHz / 60 / 45'000;
    return voxel_line();
  };
  bench.run(kCycles);
  CHECK(bench.store.taken - stored > kLinesAt60Hz);
}
