// The framing of GDB's remote serial protocol: "$BODY#SUM", and single bytes between packets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sim::gdb {

inline constexpr std::size_t kLongestBody = 4096;

std::string frame_packet(std::string_view body);

// No value unless all of `digits` is one number that fits.
std::optional<std::uint32_t> parse_hex(std::string_view digits);

// Takes any bytes at all, and finds its place again at the next '$'.
class PacketReader {
 public:
  enum class Event : std::uint8_t {
    kNone,
    kPacket,     // body() has it
    kDamaged,    // a wrong sum, or too long
    kResend,     // the last reply was damaged
    kInterrupt,  // Ctrl-C
  };

  Event take(char byte);
  std::string_view body() const { return body_; }

 private:
  enum class State : std::uint8_t { kBetween, kBody, kSum };

  State state_ = State::kBetween;
  std::string body_;
  std::string sum_;
};

}  // namespace sim::gdb
