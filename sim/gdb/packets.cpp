#include "sim/gdb/packets.hpp"

#include <fmt/core.h>

#include <charconv>

namespace sim::gdb {
namespace {

std::uint8_t checksum(std::string_view body) {
  std::uint8_t sum = 0;
  for (const char byte : body) sum += static_cast<std::uint8_t>(byte);
  return sum;
}

}  // namespace

std::string frame_packet(std::string_view body) {
  return fmt::format("${}#{:02x}", body, checksum(body));
}

std::optional<std::uint32_t> parse_hex(std::string_view digits) {
  std::uint32_t value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value, 16);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

PacketReader::Event PacketReader::take(char byte) {
  if (byte == '$') {
    state_ = State::kBody;
    body_.clear();
    sum_.clear();
  } else if (state_ == State::kBetween) {
    if (byte == '-') return Event::kResend;
    if (byte == '\x03') return Event::kInterrupt;
  } else if (state_ == State::kBody) {
    if (byte == '#') {
      state_ = State::kSum;
    } else if (body_.size() <= kLongestBody) {
      body_ += byte;
    }
  } else if (sum_ += byte; sum_.size() == 2) {
    state_ = State::kBetween;
    const bool sound = body_.size() <= kLongestBody && parse_hex(sum_) == checksum(body_);
    return sound ? Event::kPacket : Event::kDamaged;
  }
  return Event::kNone;
}

}  // namespace sim::gdb
