// The `usb` block against a device that sees only the two wires.
#include <random>

#include "tests/io/io_bench.hpp"
#include "tests/support/catch.hpp"

namespace {

using sim::pins::Pid;
using sim::pins::usb_data;
using sim::pins::usb_token;
using sim::pins::UsbDevice;
using sim::pins::UsbPacket;
namespace usb = regs::usb;

constexpr unsigned kMillisecond = regs::kCpuHz / 1000;

struct UsbBench : test::IoBench {
  UsbBench(unsigned socket, const UsbDevice::Kind& kind) : port(socket) {
    sockets.usb.at(port) = device = std::make_shared<UsbDevice>(kind);
    device->power(-std::chrono::milliseconds(100));
    write(usb::kPorts, usb::kPortsReset.put(1 << port));
    run(50 * kMillisecond + 10);
    write(usb::kPorts, usb::kPortsAwake.put(1 << port));
    run(10 * kMillisecond);
  }

  UsbPacket transact(UsbPacket bytes, const UsbPacket& data = {}) {
    bytes.insert(bytes.end(), data.begin(), data.end());
    for (unsigned at = 0; at < bytes.size(); ++at) write(usb::kByte + 4 * at, bytes[at]);
    write(usb::kCommand, usb::kCommandLength.put(bytes.size()) | usb::kCommandPort.put(port));
    while (usb::kStatusBusy.get(read(usb::kStatus)) != 0) run(1);
    bytes.resize(usb::kStatusLength.get(read(usb::kStatus)));
    for (unsigned at = 0; at < bytes.size(); ++at) bytes[at] = read(usb::kByte + 4 * at);
    return bytes;
  }
  bool acknowledged() { return usb::kStatusAcknowledged.get(read(usb::kStatus)) != 0; }

  void request(unsigned address, const UsbPacket& setup) {
    REQUIRE(transact(usb_token(Pid::kSetup, address, 0), usb_data(Pid::kData0, setup)) ==
            UsbPacket{0xD2});
    REQUIRE(transact(usb_token(Pid::kIn, address, 0)) == usb_data(Pid::kData1, {}));
    run(2 * kMillisecond);
  }

  unsigned port;
  std::shared_ptr<UsbDevice> device;
};

}  // namespace

TEST_CASE("the device model's CRCs are those of the USB forum's examples") {
  CHECK(usb_token(Pid::kSetup, 0, 0) == UsbPacket{0x2D, 0x00, 0x10});
  CHECK(usb_token(Pid::kSetup, 0x15, 0xE) == UsbPacket{0x2D, 0x15, 0xEF});
  CHECK(usb_data(Pid::kData0, UsbPacket{0, 1, 2, 3}) == UsbPacket{0xC3, 0, 1, 2, 3, 0xEF, 0x7A});
}

TEST_CASE("the USB host exchanges any bytes with the slowest and the quickest device") {
  const auto [port, clock_error, delay] =
      GENERATE(std::tuple(0U, -0.015, 6.5), std::tuple(1U, 0.015, 2.0));
  UsbBench bench(port, {.product = {},
                        .interfaces = {{}},
                        .naks = 0,
                        .clock_error = clock_error,
                        .answer_delay = delay});
  bench.run(500);  // past a keep-alive
  CHECK(bench.read(usb::kLines) == usb::kLinesMinus.put(1 << port));
  CHECK(bench.transact(usb_token(Pid::kIn, 9, 0)).empty());
  bench.request(0, {0, 5, 127, 0, 0, 0, 0, 0});
  bench.request(127, {0, 9, 1, 0, 0, 0, 0, 0});
  const UsbPacket in = usb_token(Pid::kIn, 127, 1);
  CHECK(bench.transact(in) == UsbPacket{0x5A});
  CHECK(!bench.acknowledged());

  // Bytes of all ones have bits stuffed anywhere, the packet's very end included.
  std::mt19937 random(port);
  const auto random_bytes = [&random](std::size_t count) {
    UsbPacket bytes(count);
    for (std::uint8_t& byte : bytes) byte = random() % 2 == 0 ? 0xFF : random();
    return bytes;
  };
  for (unsigned round = 0; round < 300; ++round) {
    const UsbPacket report = random_bytes(1 + round % 8);
    bench.device->report(report);
    if (round % 10 == 0) {
      bench.device->garble();
      bench.transact(in);
      REQUIRE(!bench.acknowledged());
    }
    REQUIRE(bench.transact(in) == usb_data(round % 2 == 0 ? Pid::kData0 : Pid::kData1, report));
    REQUIRE((bench.acknowledged() && !bench.device->has_reports()));
    REQUIRE(bench.transact(usb_token(Pid::kSetup, 127, 0),
                           usb_data(Pid::kData0, random_bytes(8))) == UsbPacket{0xD2});
    bench.run(random() % 3000);
  }

  bench.write(usb::kPorts, 0);
  bench.run(4 * kMillisecond);
  CHECK_THROWS_WITH(bench.transact(in), "USB: the device was suspended, for want of a keep-alive");
}
