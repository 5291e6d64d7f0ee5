// Messages that arrive whole, once and in order, over datagrams that may do none of that. The bytes
// go in numbered segments, and each is sent again until the other end says that it holds it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "engine/storage/key.hpp"

namespace engine::share {

using storage::Buffer;
using storage::Bytes;

// Whatever the other end sends, this one stays within its arrays. Times are in ticks.
class Channel {
 public:
  static constexpr std::size_t kSegmentBytes = 400, kLongestMessage = 1100;
  static constexpr unsigned kWindow = 32;  // in segments

  // What one end has of the other's segments.
  struct Receipt {
    std::uint16_t read = 0;  // all before that one
    std::uint32_t held = 0;  // bit n: the one that is n after it

    void fields(auto&& visit) { visit(read, held); }
  };
  struct Segment {
    std::uint16_t number;
    Bytes bytes;
  };

  // The size of `outgoing` is a power of two.
  explicit Channel(Buffer outgoing) : outgoing_(outgoing) {}
  void restart();

  // Sending. A message is the two parts together, and takes two bytes more.

  std::size_t room() const { return outgoing_.size() - (sent_.written - sent_.freed); }
  bool has_room() const { return room() >= kLongestMessage + 2; }
  std::size_t unsent() const { return sent_.written - sent_.cut; }
  void put(Bytes head, Bytes tail);
  // One that is due, in `scratch`. At most one in a tick is less than full.
  std::optional<Segment> next_segment(unsigned now,
                                      std::array<std::uint8_t, kSegmentBytes>& scratch);
  void take(const Receipt& receipt, unsigned now);

  // Receiving.

  void take(const Segment& segment);
  Receipt receipt() const { return got_.receipt; }
  // The next message, until it is popped. Empty if there is none yet.
  Bytes front();
  void pop() { got_.assembled = 0; }
  // The other end has sent a length that no message has, so none will come any more.
  bool is_broken() const { return got_.is_broken; }

 private:
  struct InFlight {
    std::uint32_t start;
    std::uint16_t size;
    bool is_held, was_resent;
    unsigned sent_at;
    unsigned order;  // among all sendings
  };
  struct Slot {
    std::uint16_t size;
    std::array<std::uint8_t, kSegmentBytes> bytes;
  };

  void write(Bytes bytes);
  std::optional<std::uint16_t> overdue(unsigned now);
  bool assemble(std::size_t bytes);

  Buffer outgoing_;
  struct {
    std::uint32_t written = 0, cut = 0, freed = 0;  // bytes
    std::uint16_t oldest = 0, next = 0;             // segments
    unsigned sendings = 0;
    unsigned newest_held = 0;  // its order
    unsigned round_trip = 10;
    unsigned last_short_at = ~0U;
  } sent_;
  std::array<InFlight, kWindow> in_flight_;

  struct {
    Receipt receipt;
    std::size_t offset = 0;  // in the segment that is being read
    std::size_t assembled = 0;
    bool is_broken = false;
  } got_;
  std::array<Slot, kWindow> slots_;
  std::array<std::uint8_t, kLongestMessage + 2> message_;
};

}  // namespace engine::share
