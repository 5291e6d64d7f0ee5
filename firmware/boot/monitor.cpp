#include "boot/monitor.hpp"

#include "boot/stopwatch.hpp"
#include "drivers/bus_reader.hpp"
#include "drivers/uart.hpp"
#include "engine/wire/framing.hpp"

namespace boot {
namespace {

using namespace engine::service;

class Monitor {
 public:
  Monitor(const Flash& flash, BootFailure failure) : flash_(flash), failure_(failure) {}

  // Carries out a request, and replies. Returns what was asked, if it was done.
  const Header* serve(const Body& request, std::uint32_t data_bytes) {
    reply_.header = request.header;
    reply_bytes_ = 0;
    reply_.header.result = carry_out(request.header, {request.bytes.data(), data_bytes});
    engine::link::write_frame(reply_.with_data(reply_bytes_), uart::send);
    return reply_.header.result == Result::kDone ? &reply_.header : nullptr;
  }

 private:
  Result carry_out(const Header& asked, std::span<const std::uint8_t> data) {
    const auto [operation, result, sequence, address, length] = asked;
    const bool readable = lies_within(asked, 0, flash_.size()) && length % 4 == 0;
    const bool writable =
        lies_within(asked, 0, flash_.size()) && address >= regs::kFlashFirmwareOffset;
    const bool in_ram = lies_within(asked, regs::ram::kBase, regs::kFlashFirmwareBytes);

    switch (operation) {
      case Operation::kIdentify:
        reply_.identity = {kProtocol, 1, failure_, flash_.id(), flash_.size()};
        return answer(sizeof(Identity));
      case Operation::kEnterRom:
      case Operation::kProceed: return Result::kDone;
      case Operation::kRun: return in_ram && address % 4 == 0 ? Result::kDone : Result::kOutOfRange;
      case Operation::kReadBus: return bus::read(reply_) ? answer(length) : Result::kOutOfRange;
      case Operation::kReadFlash:
        if (!readable || length > kLongestData) return Result::kOutOfRange;
        flash_.read(address, length, reply_.words.data());
        return answer(length);
      case Operation::kChecksum:
        if (!readable || length > kFlashBlock) return Result::kOutOfRange;
        reply_.words[0] = flash_.read(address, length, nullptr);
        return answer(4);
      case Operation::kErase:
        if (!writable || (length != kFlashSector && length != kFlashBlock) ||
            (address & (length - 1)) != 0) {
          return Result::kOutOfRange;
        }
        return flash_.erase(address, length) ? Result::kDone : Result::kFailed;
      case Operation::kProgram:
        if (!writable || length != data.size()) return Result::kOutOfRange;
        return flash_.program(address, data) ? Result::kDone : Result::kFailed;
      case Operation::kWriteRam:
        if (!in_ram || length != data.size()) return Result::kOutOfRange;
        for (std::uint32_t index = 0; index < length; ++index) {
          mmio::write8(address + index, data[index]);
        }
        return Result::kDone;
      default: return Result::kNotServed;
    }
  }

  Result answer(std::uint32_t bytes) {
    reply_bytes_ = bytes;
    return Result::kDone;
  }

  const Flash& flash_;
  BootFailure failure_;
  Body reply_{};
  std::uint32_t reply_bytes_ = 0;
};

}  // namespace

std::uint32_t serve_host(const Flash& flash, BootFailure failure, bool expected) {
  Monitor monitor(flash, failure);
  engine::link::Deframer<sizeof(Body)> deframer;
  Stopwatch silence;
  while (!expected || silence.clocks() < kRomWaitSeconds * regs::kCpuHz) {
    const auto byte = uart::receive();
    if (!byte) continue;
    const auto frame = deframer.take(*byte).body;
    if (!is_request(frame)) continue;

    const auto& request = *reinterpret_cast<const Body*>(frame.data());
    const Header* const done = monitor.serve(request, frame.size() - sizeof(Header));
    if (done != nullptr && done->operation == Operation::kRun) return done->address;
    if (done != nullptr && done->operation == Operation::kProceed) break;
    expected = true;
    silence = {};
  }
  return 0;
}

}  // namespace boot
