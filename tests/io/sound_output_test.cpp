// The `sound` block, heard through the ULX3S's resistors.
#include <array>

#include "tests/io/io_bench.hpp"
#include "tests/support/catch.hpp"

namespace {

constexpr unsigned kCarrierCycles = 256, kSampleCycles = regs::kCpuHz / regs::kSoundHz + 1;

// The mean of one side over a period of the carrier, with 15 for the full 3.3 V.
double listen(test::IoBench& bench, unsigned side) {
  constexpr std::array<double, 4> kOhms{1100, 549, 270, 130};
  constexpr double kPadOhms = 12;
  double sum = 0, all = 0;
  for (const double ohms : kOhms) all += 1 / (ohms + kPadOhms);
  for (unsigned cycle = 0; cycle < kCarrierCycles; ++cycle) {
    bench.run(1);
    for (unsigned bit = 0; bit < 4; ++bit) {
      sum += (bench.design.sockets_o >> (4 * side + bit) & 1) / (kOhms.at(bit) + kPadOhms);
    }
  }
  return 15 * sum / all / kCarrierCycles;
}

}  // namespace

TEST_CASE("the jack rises to silence without a click, and then follows each sample") {
  test::IoBench bench;
  double level = 0;
  for (unsigned period = 0; period < regs::kCpuHz / 11 / kCarrierCycles; ++period) {
    const double next = listen(bench, 0);
    REQUIRE((next >= level && next < level + 0.05));
    level = next;
  }
  CHECK(std::abs(level - 8) < 0.05);

  for (int left = -32768; left < 32768; left += 173) {
    const int right = -1 - left;
    bench.write(regs::sound::kSample, static_cast<std::uint16_t>(left) | right << 16);
    bench.run(kSampleCycles + 2);
    for (const unsigned side : {0, 1}) {
      const double wanted = std::min(15.0, 8 + (side == 0 ? left : right) / 4096.0);
      REQUIRE(std::abs(listen(bench, side) - wanted) < 0.06);
    }
  }
}

TEST_CASE("the sound's queue holds 32 samples, plays 24,000 a second, and asks for more") {
  test::IoBench bench;
  const auto is_hungry = [&bench] {
    return regs::system::kIrqPendingSoundHungry.get(bench.read(regs::system::kIrqPending)) != 0;
  };
  CHECK(is_hungry());
  for (unsigned count = 0; count < 40; ++count) bench.write(regs::sound::kSample, 0);
  CHECK(bench.read(regs::sound::kStatus) == 32);
  bench.run(regs::kCpuHz / 1000 - 1);
  CHECK(bench.read(regs::sound::kStatus) == 8);
  CHECK(!is_hungry());
  bench.run(kSampleCycles);
  CHECK(is_hungry());
}
