// What the boot ROM does before it can trust the SDRAM. start.S calls each of the three functions
// at the end of this file with no stack, and boot.mk has the compiler refuse any that needs one.
#include <cstdint>

#include "boot/console.hpp"
#include "boot/stopwatch.hpp"

namespace boot {
namespace {

namespace sys = regs::system;

// The search stays within 45 degrees of the built phase, where the datasheets say that the chip
// still hears its commands. A misheard one could change its mode.
constexpr int kFarthestPhase = 6;
constexpr std::uint32_t kPhaseWalkClocks = 8 * (2 * kFarthestPhase + 2);
constexpr unsigned kDataLines = 16;
constexpr unsigned kMostLinesNamed = 4;  // more than this are no fault of single lines

// A Failure in the low byte, and above it the wrong data lines or the lost bit of the address.
constexpr std::uint32_t fault(Failure failure, std::uint32_t detail = 0) {
  return static_cast<std::uint32_t>(failure) | detail << 8;
}

unsigned count_ones(std::uint32_t bits) {
  unsigned count = 0;
  for (; bits != 0; bits &= bits - 1) ++count;
  return count;
}

void empty_caches() { asm volatile("fence.i" ::: "memory"); }

void set_capture(std::uint32_t cycle, int phase) {
  mmio::write32(sys::kSdramCapture, cycle | (phase & sys::kSdramCapturePhase.mask));
  Stopwatch().await(kPhaseWalkClocks);
}

// Walks a one and a zero across the data lines, in 64 bytes that no cache may hold.
std::uint32_t wrong_data_lines(std::uint32_t address) {
  const auto pattern = [](unsigned line) { return 0x0001'0001U << line ^ 0xFFFF'0000; };
  for (unsigned line = 0; line < kDataLines; ++line) {
    mmio::write32(address + 4 * line, pattern(line));
  }
  std::uint32_t wrong = 0;
  for (unsigned line = 0; line < kDataLines; ++line) {
    wrong |= mmio::read32(address + 4 * line) ^ pattern(line);
  }
  return (wrong | wrong >> kDataLines) & 0xFFFF;
}

// Sets the middle of the widest run of phases that work, with the first sampling edge that has one.
std::uint32_t find_capture() {
  constexpr std::uint32_t kNextCycle = sys::kSdramCaptureLater.mask;
  std::uint32_t fresh = regs::ram::kBase, fewest_wrong = 0xFFFF;
  for (std::uint32_t cycle = 0; cycle <= sys::kSdramCaptureEarlier.mask; cycle += kNextCycle) {
    int run = 0, widest = 0, middle = 0;
    for (int phase = -kFarthestPhase; phase <= kFarthestPhase; ++phase, fresh += 4 * kDataLines) {
      set_capture(cycle, phase);
      const std::uint32_t wrong = wrong_data_lines(fresh);
      if (count_ones(wrong) < count_ones(fewest_wrong)) fewest_wrong = wrong;
      run = wrong == 0 ? run + 1 : 0;
      if (run > widest) {
        widest = run;
        middle = phase - run / 2;
      }
    }
    if (widest == 0) continue;
    set_capture(cycle, middle);
    Pen pen(Row::kSdram);
    pen.print("SDRAM     works at ");
    pen.print_decimal(widest);
    pen.print(" of 13 phases; capture setting ");
    pen.print_hex(mmio::read32(sys::kSdramCapture), 2);
    return 0;
  }
  set_capture(0, 0);
  return count_ones(fewest_wrong) <= kMostLinesNamed ? fault(Failure::kSdramData, fewest_wrong)
                                                     : fault(Failure::kSdramSilent);
}

// Each bit of a byte's address must lead to a byte of its own, which tests the byte masks too.
std::uint32_t test_address_lines() {
  const std::uint32_t size = mmio::read32(sys::kRamBytes);
  for (std::uint32_t bit = 0; 1U << bit < size; ++bit) {
    mmio::write8(regs::ram::kBase + (1U << bit), bit + 1);
    static_cast<void>(mmio::read32(sys::kLeds));  // or neighbouring stores would be combined
  }
  mmio::write8(regs::ram::kBase, 0);
  empty_caches();
  for (std::uint32_t bit = 0; 1U << bit < size; ++bit) {
    if (mmio::read8(regs::ram::kBase + (1U << bit)) != bit + 1) {
      return fault(Failure::kSdramAddress, bit);
    }
  }
  return 0;
}

// After a reset of the CPU alone, or a jump from the firmware, other devices may be at work.
void quieten_devices() {
  mmio::write32(sys::kIrqEnable, 0);
  mmio::write32(regs::debugger::kWatchdog, 0);
  mmio::write32(regs::debugger::kControl, 0);
  mmio::write32(regs::spi::kControl, 0);
  while (mmio::read32(regs::raycaster::kStatus) != 0) {
  }
  if (mmio::read32(regs::display::kPicture) != 0) mmio::write32(regs::display::kPicture, 0);
  while (regs::display::kStatusFlipPending.get(mmio::read32(regs::display::kStatus)) != 0) {
  }
}

}  // namespace

extern "C" [[gnu::flatten]] void open_console() {
  show(Stage::kSdram);
  clear_rows(0, regs::kTextRows);
  Pen(Row::kTitle, palette::kWhite).print("voxbeam boot ROM");
  Pen(Row::kSdram).print("SDRAM     testing");
  mmio::write32(regs::display::kControl, regs::display::kControlText.mask);
  quieten_devices();
  empty_caches();
}

// Returns 0, or a fault.
extern "C" [[gnu::flatten]] std::uint32_t bring_up_sdram() {
  const std::uint32_t found = find_capture();
  return found != 0 ? found : test_address_lines();
}

// Returns when the host next speaks, so that it can be told again.
extern "C" [[gnu::flatten]] void report_sdram_fault(std::uint32_t found) {
  const auto failure = static_cast<Failure>(found & 0xFF);
  const std::uint32_t detail = found >> 8;
  clear_rows(static_cast<unsigned>(Row::kSdram), 1);
  Pen pen = Pen::for_failure(failure);
  pen.print(failure == Failure::kSdramData      ? "a dead SDRAM data line:"
            : failure == Failure::kSdramAddress ? "the SDRAM loses address bit "
                                                : "the SDRAM fails at every capture setting");
  if (failure == Failure::kSdramAddress) pen.print_decimal(detail);
  for (unsigned line = 0; failure == Failure::kSdramData && line < kDataLines; ++line) {
    if ((detail >> line & 1) == 0) continue;
    pen.print(" DQ");
    pen.print_decimal(line);
  }
  uart::send('\n');
  while (!uart::receive()) {
  }
  while (uart::receive()) {
  }
}

}  // namespace boot
