// The io bus and its small devices, in the RTL.
#include <fstream>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "tests/io/io_bench.hpp"
#include "tests/support/catch.hpp"

namespace {

using test::IoBench;
namespace uart = regs::uart;
namespace sys = regs::system;

constexpr unsigned kByteClocks = 10 * IoBench::kClocksPerBit;

std::string random_bytes(std::size_t count) {
  std::mt19937 random(count);
  std::string bytes(count, 0);
  for (char& byte : bytes) byte = static_cast<char>(random());
  return bytes;
}

bool uart_status(IoBench& bench, regs::Field field) {
  return field.get(bench.read(uart::kStatus, 1)) != 0;
}

std::string read_uart(IoBench& bench) {
  std::string bytes;
  while (bytes.size() < 1000 && uart_status(bench, uart::kStatusReceived)) {
    bytes += static_cast<char>(bench.read(uart::kData, 1));
  }
  return bytes;
}

// One flash command, as fast as the bus allows. Returns the bytes that came back.
std::vector<std::uint8_t> command(IoBench& bench, std::initializer_list<std::uint8_t> bytes) {
  std::vector<std::uint8_t> answer;
  bench.write(regs::spi::kControl, 1);
  for (const std::uint8_t byte : bytes) {
    bench.write(regs::spi::kData, byte);
    for (int polls = 0; bench.read(regs::spi::kStatus) != 0; ++polls) REQUIRE(polls < 20);
    answer.push_back(bench.read(regs::spi::kData));
  }
  bench.write(regs::spi::kControl, 0);
  return answer;
}

}  // namespace

TEST_CASE("Saved registers reset, and keep just the bits that the memory map gives them") {
  IoBench bench(GENERATE(1, 2, 3));
  for (const regs::Register& reg : regs::kRegisters) {
    const std::string_view name = reg.name;
    if (!reg.saved || reg.address >= regs::display::kBase || name == "timer.time_low") continue;
    CAPTURE(name);
    CHECK(bench.read(reg.address, reg.bytes) == reg.reset);
    for (const std::uint32_t value : {0xFFFF'FFFFU, 0x1234'5678U, 0U}) {
      bench.write(reg.address, value, reg.bytes);
      CHECK(bench.read(reg.address, reg.bytes) == (value & reg.mask));
    }
  }
}

TEST_CASE("The bus reaches each device and refuses everything else") {
  IoBench bench;
  bench.design.display_rdata_i = 1;
  bench.design.text_rdata_i = 2;
  bench.design.raycaster_rdata_i = 4;
  CHECK(bench.read(regs::display::kBase) == 1);
  CHECK(bench.read(regs::text::kBase + regs::text::kSize - 4) == 2);
  CHECK(bench.read(regs::raycaster::kBase) == 4);
  CHECK(bench.read(sys::kBase + 0x100) == 0);
  CHECK(bench.read(sys::kCpuHz) == regs::kCpuHz);
  CHECK(bench.read(sys::kRayHz + 2, 2) == regs::kRayHz >> 16);
  CHECK(bench.read(sys::kRamBytes) == regs::ram::kSize);
  CHECK(bench.read(sys::kLanes) == 3);

  for (const std::uint32_t address :
       {0U, regs::boot_rom::kBase + regs::boot_rom::kSize, uart::kBase - 4,
        regs::raycaster::kBase + regs::raycaster::kSize, uart::kBase | 0x8000'0000}) {
    CAPTURE(address);
    CHECK_FALSE(bench.access(false, address, 4));
  }
  CHECK_FALSE(bench.access(true, regs::boot_rom::kBase, 4));

  constexpr unsigned kValidBit = 53;  // of io_request_t
  bench.drive(true, true, regs::text::kBase + 0x1234, 0xF, 0xCAFE);
  bench.design.eval();
  CHECK(bench.design.text_io_o == 0x31'234F'0000'CAFE);
  CHECK(bench.design.display_io_o >> kValidBit == 0);
  CHECK(bench.design.raycaster_io_o >> kValidBit == 0);
}

TEST_CASE("The ROM holds the boot program, and zeros after it") {
  std::vector<std::uint32_t> program(regs::boot_rom::kSize / 4), read;
  std::ifstream("build/firmware/boot.bin", std::ios::binary)
      .read(reinterpret_cast<char*>(program.data()), regs::boot_rom::kSize);
  IoBench bench;
  while (read.size() < program.size()) {
    read.push_back(bench.read(regs::boot_rom::kBase + 4 * read.size()));
  }
  CHECK(program[0] != 0);
  CHECK(read == program);
}

TEST_CASE("The timer counts through the carry, and interrupts from its compare value on") {
  namespace timer = regs::timer;
  IoBench bench;
  bench.write(timer::kCompareLow, 5);
  bench.write(timer::kCompareHigh, 8);
  bench.write(timer::kTimeHigh, 7);
  bench.write(timer::kTimeLow, -100);
  bench.run(105);
  CHECK(bench.design.timer_interrupt_o == 0);
  CHECK(bench.read(timer::kTimeLow) == 5);
  CHECK(bench.design.timer_interrupt_o == 1);
  CHECK(bench.read(timer::kTimeHigh) == 8);
  bench.write(timer::kCompareHigh, 9);
  bench.run(1);
  CHECK(bench.design.timer_interrupt_o == 0);
}

TEST_CASE("The external interrupt is any enabled source") {
  const unsigned sources = GENERATE(range(0U, 8U));
  IoBench bench;
  if (sys::kIrqPendingUartReceived.get(sources) != 0) bench.line.send("x");
  bench.design.raycaster_idle_i = sys::kIrqPendingRaycasterIdle.get(sources);
  bench.design.display_flipped_i = sys::kIrqPendingDisplayFlipped.get(sources);
  bench.run(kByteClocks);
  CHECK(bench.read(sys::kIrqPending) ==
        (sources | sys::kIrqPendingSoundHungry.mask | sys::kIrqPendingUartDrained.mask));
  for (unsigned enabled = 0; enabled < 8; ++enabled) {
    bench.write(sys::kIrqEnable, enabled);
    bench.run(1);
    CHECK(bench.design.external_interrupt_o == ((sources & enabled) != 0));
  }
}

TEST_CASE("A bouncing button changes once, at once, and disturbs no other") {
  constexpr unsigned kMillisecond = regs::kCpuHz / 1000;
  constexpr std::uint32_t kBouncing = sys::kButtonsUp.mask, kOther = sys::kButtonsRight.mask;
  IoBench bench;
  std::mt19937 random(1);
  for (const std::uint32_t held : {kBouncing | kOther, 0U}) {
    for (const std::uint32_t button : {kBouncing, kOther}) {
      bench.design.buttons_i ^= button;
      bench.run(3);
      CHECK(bench.read(sys::kButtons) == bench.design.buttons_i);
    }
    unsigned glitches = 0;
    for (unsigned cycle = 0; cycle < 5 * kMillisecond; cycle += 100) {
      bench.design.buttons_i ^= random() & kBouncing;
      bench.run(99);
      glitches += bench.read(sys::kButtons) != held;
    }
    CHECK(glitches == 0);
    bench.design.buttons_i = held;
    bench.run(3 * kMillisecond);
  }
}

TEST_CASE("The UART sends and receives at the full rate at once") {
  const std::string out = random_bytes(200), in = random_bytes(201);
  IoBench bench(GENERATE(1, 2));
  CHECK(uart_status(bench, uart::kStatusIdle));
  bench.line.send(in);
  std::string received;
  std::size_t sent = 0;
  for (std::size_t byte_time = 0; byte_time < out.size(); byte_time += 10) {
    while (sent < out.size() && uart_status(bench, uart::kStatusCanSend)) {
      bench.write(uart::kData, out[sent++], 1);
      REQUIRE_FALSE(uart_status(bench, uart::kStatusIdle));
    }
    bench.run(10 * kByteClocks);
    received += read_uart(bench);
  }
  CHECK(uart_status(bench, uart::kStatusIdle));
  CHECK(bench.line.take_received() == out);
  CHECK(received == in);
}

TEST_CASE("On the wires the UART is deaf and mute on USB, and the debug bridge hears nothing") {
  IoBench bench;
  const auto wires = bench.sockets.wires = std::make_shared<sim::SerialLine>();
  const auto is_drained = [&] {
    return (bench.read(regs::system::kIrqPending) & regs::system::kIrqPendingUartDrained.mask) != 0;
  };
  for (const bool on_wires : {false, true, false}) {
    bench.write(uart::kRoute, on_wires ? uart::kRouteWires.mask : 0, 1);
    bench.line.send("u");
    wires->to_machine = {'w'};
    for (const char character : std::string("out")) bench.write(uart::kData, character, 1);
    CHECK_FALSE(is_drained());
    bool bridge_has_heard = false;
    for (unsigned clock = 0; clock < 4 * kByteClocks; ++clock) {
      bench.run(1);
      bridge_has_heard = bridge_has_heard || bench.design.uart_guest_o >> 9 != 0;
    }
    CHECK(is_drained());
    CHECK(bridge_has_heard == !on_wires);
    CHECK(read_uart(bench) == (on_wires ? "w" : "u"));
    CHECK(bench.line.take_received() == (on_wires ? "" : "out"));
    CHECK(std::exchange(wires->from_machine, {}) == (on_wires ? "out" : ""));
  }
}

TEST_CASE("The UART keeps the first 129 bytes that nobody reads") {
  const std::string in = random_bytes(140);
  IoBench bench;
  bench.line.send(in);
  bench.run(141 * kByteClocks);
  CHECK(read_uart(bench) == in.substr(0, 129));
  CHECK(bench.read(uart::kData, 1) == 0);
}

TEST_CASE("The UART takes a rate that is 4% off, and drops glitches and breaks") {
  const std::string in = random_bytes(50);
  IoBench bench;
  bench.line = sim::pins::UartLine(IoBench::kClocksPerBit * GENERATE(96, 104) / 100);
  for (const unsigned low_clocks : {IoBench::kClocksPerBit / 3, 3 * kByteClocks}) {
    bench.run(kByteClocks);
    bench.forced_rx = false;
    bench.run(low_clocks);
    bench.forced_rx.reset();
  }
  bench.run(IoBench::kClocksPerBit);
  bench.line.send(in);
  bench.run(60 * kByteClocks);
  CHECK(read_uart(bench) == in);
}

TEST_CASE("A 16550 driver's set-up sends nothing") {
  IoBench bench;
  bench.write(uart::kLineControl, 0x80, 1);
  bench.write(uart::kData, 3, 1);
  bench.write(uart::kLineControl, 0x03, 1);
  for (const unsigned offset : {1, 2, 4}) bench.write(uart::kBase + offset, 7, 1);
  bench.write(uart::kData, 'k', 1);
  bench.run(3 * kByteClocks);
  CHECK(bench.line.take_received() == "k");
}

TEST_CASE("The SPI master identifies, programs and reads the flash") {
  using Chip = sim::pins::FlashChip;
  using Bytes = std::vector<std::uint8_t>;
  IoBench bench(GENERATE(1, 2));
  CHECK(command(bench, {Chip::kReadId, 0, 0, 0}) == Bytes{0xFF, 0xEF, 0x40, 20});
  command(bench, {Chip::kWriteEnable});
  command(bench, {Chip::kProgram, 0x01, 0x23, 0x45, 0x5A, 0x81});
  CHECK(command(bench, {Chip::kReadStatus, 0})[1] == 3);
  bench.run(regs::kCpuHz / 1000);
  CHECK(command(bench, {Chip::kRead, 0x01, 0x23, 0x45, 0, 0, 0}) ==
        Bytes{0xFF, 0xFF, 0xFF, 0xFF, 0x5A, 0x81, 0xFF});
  CHECK(bench.flash.bytes()[0x1'2346] == 0x81);

  bench.write(regs::spi::kData, 0);
  bench.run(14);
  bench.write(regs::spi::kData, 0);  // dropped
  CHECK(bench.read(regs::spi::kStatus) == 1);
  CHECK(bench.read(regs::spi::kStatus) == 0);
}
