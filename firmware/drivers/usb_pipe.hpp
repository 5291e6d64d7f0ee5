// Transactions on the `usb` block, and the control transfers that are made of them: USB 2.0,
// chapter 8.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace usb {

inline constexpr unsigned kLongestPacket = 8;

// What a device has said to a token.
struct Answer {
  enum Kind : std::uint8_t { kNothing, kNotYet, kRefused, kTaken, kData };

  std::span<const std::uint8_t> data() const { return std::span(bytes).first(length); }

  Kind kind = kNothing;
  bool toggle = false;
  std::uint8_t length = 0;
  std::array<std::uint8_t, kLongestPacket> bytes{};
};

// An endpoint of the device on a port. Each call waits, for at most 0.15 ms.
struct Pipe {
  Answer take_in() const;
  Answer send_setup(std::span<const std::uint8_t, kLongestPacket> request) const;
  Answer send_status() const;

  std::uint8_t port = 0, address = 0, endpoint = 0;
};

// As it travels.
struct Request {
  std::uint8_t type = 0, number = 0;
  std::uint16_t value = 0, index = 0, length = 0;
};

// One that sends no data of its own.
class Transfer {
 public:
  enum class State : std::uint8_t { kGoing, kDone, kRefused, kUnanswered };

  explicit Transfer(const Request& request = {}) : request_(request) {}

  // Does one transaction. `room` has the request's length, and is the same each time.
  State step(const Pipe& pipe, std::span<std::uint8_t> room);
  unsigned received() const { return received_; }

 private:
  enum class Stage : std::uint8_t { kSetup, kData, kStatus };

  Request request_;
  Stage stage_ = Stage::kSetup;
  bool toggle_ = true;
  std::uint8_t silences_ = 0;
  std::uint16_t received_ = 0;
};

}  // namespace usb
