#include "drivers/usb_pipe.hpp"

#include <algorithm>
#include <bit>

#include "drivers/mmio.hpp"
#include "gen/regs.hpp"

namespace usb {
namespace {

namespace block = regs::usb;

constexpr std::uint8_t kOut = 0xE1, kIn = 0x69, kSetup = 0x2D, kData0 = 0xC3, kData1 = 0x4B,
                       kAck = 0xD2, kNak = 0x5A, kStall = 0x1E;

// Both of USB's CRCs, with their bits in the order of the wire.
unsigned crc_with(unsigned crc, unsigned value, int bits, unsigned polynomial) {
  for (; bits > 0; --bits, value >>= 1) crc = crc >> 1 ^ ((crc ^ value) & 1) * polynomial;
  return crc;
}

// With no packet of data if `data_pid` is 0.
Answer transact(const Pipe& pipe, std::uint8_t token, std::uint8_t data_pid,
                std::span<const std::uint8_t> data) {
  unsigned length = 0;
  const auto put = [&length](unsigned value, int bytes) {
    for (; bytes > 0; --bytes, value >>= 8)
      mmio::write32(block::kByte + 4 * length++, value & 0xFF);
  };
  const unsigned fields = pipe.address | pipe.endpoint << 7;
  put(token | fields << 8 | (crc_with(0x1F, fields, 11, 0x14) ^ 0x1F) << 19, 3);
  if (data_pid != 0) {
    unsigned crc = 0xFFFF;
    put(data_pid, 1);
    for (const std::uint8_t byte : data) {
      put(byte, 1);
      crc = crc_with(crc, byte, 8, 0xA001);
    }
    put(~crc, 2);
  }
  mmio::write32(block::kCommand,
                block::kCommandLength.put(length) | block::kCommandPort.put(pipe.port));
  std::uint32_t status = block::kStatusBusy.mask;
  while (block::kStatusBusy.get(status) != 0) status = mmio::read32(block::kStatus);

  length = block::kStatusLength.get(status);
  const std::uint32_t pid = mmio::read32(block::kByte);
  Answer answer;
  if (length == 1) {
    answer.kind = pid == kAck     ? Answer::kTaken
                  : pid == kNak   ? Answer::kNotYet
                  : pid == kStall ? Answer::kRefused
                                  : Answer::kNothing;
  } else if (block::kStatusAcknowledged.get(status) != 0 && length - 3 <= kLongestPacket) {
    answer = {Answer::kData, pid == kData1, static_cast<std::uint8_t>(length - 3)};
    for (unsigned at = 0; at < answer.length; ++at)
      answer.bytes[at] = mmio::read32(block::kByte + 4 * (1 + at));
  }
  return answer;
}

}  // namespace

Answer Pipe::take_in() const { return transact(*this, kIn, 0, {}); }
Answer Pipe::send_setup(std::span<const std::uint8_t, kLongestPacket> request) const {
  return transact(*this, kSetup, kData0, request);
}
Answer Pipe::send_status() const { return transact(*this, kOut, kData1, {}); }

Transfer::State Transfer::step(const Pipe& pipe, std::span<std::uint8_t> room) {
  constexpr unsigned kMostSilences = 3;
  const bool reads = request_.length != 0;
  const Answer answer =
      stage_ == Stage::kSetup
          ? pipe.send_setup(std::bit_cast<std::array<std::uint8_t, kLongestPacket>>(request_))
      : stage_ == Stage::kStatus && reads ? pipe.send_status()
                                          : pipe.take_in();
  silences_ = answer.kind == Answer::kNothing ? silences_ + 1 : 0;
  if (silences_ == kMostSilences) return State::kUnanswered;
  if (answer.kind == Answer::kRefused) return State::kRefused;
  if (answer.kind < Answer::kTaken) return State::kGoing;
  if (stage_ == Stage::kStatus) return State::kDone;
  if (stage_ == Stage::kSetup) {
    stage_ = reads ? Stage::kData : Stage::kStatus;
  } else if (answer.toggle == toggle_) {  // or else it has come before
    const unsigned count = std::min<unsigned>(answer.length, request_.length - received_);
    std::copy_n(answer.bytes.begin(), count, room.begin() + received_);
    received_ += count;
    toggle_ = !toggle_;
    if (answer.length < kLongestPacket || received_ == request_.length) stage_ = Stage::kStatus;
  }
  return State::kGoing;
}

}  // namespace usb
