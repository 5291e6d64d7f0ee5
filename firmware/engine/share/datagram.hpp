// What a PC must know of shared play, which is only how to tell its datagrams from the other frames
// on a serial line. It carries them unread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace engine::share {

inline constexpr unsigned kMostGuests = 3;

// A datagram's first byte is this, plus the number of the guest that it is to or from. A guest's
// own number is always 0.
inline constexpr std::uint8_t kFirstPeer = 0xB0;
inline constexpr std::size_t kLongestDatagram = 1024, kLongestFromGuest = 448;

constexpr bool is_datagram(std::span<const std::uint8_t> frame) {
  return !frame.empty() && frame[0] >= kFirstPeer && frame[0] < kFirstPeer + kMostGuests;
}

}  // namespace engine::share
