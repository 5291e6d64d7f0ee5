// A cache of a disk's blocks, and the writes that are on their way to it, in their order.
#pragma once

#include <array>
#include <cstdint>

#include "engine/storage/disk.hpp"

namespace engine::storage {

// Once a transfer has failed, every block reads as erased and nothing is written.
class BlockBuffers {
 public:
  // A search of the deepest index, and then a record, may need so many at once.
  static constexpr unsigned kCached = 20;

  void attach(Disk& disk);
  bool has_failed() const { return failed_; }
  // Waits until the disk is not in use.
  void rest();

  // Null until it has come. Each such call does a little of the work.
  const Disk::Block* find(std::uint32_t number);

  // Whether a write is waiting or under way. The next two may be called only when none is.
  bool is_writing();
  void erase(std::uint32_t first, std::uint32_t count);
  // The block to add bytes to. It is the same as last time, or a later one that has been erased.
  Disk::Block& open(std::uint32_t number);
  // Until then it stays in RAM. Returns whether every write is over.
  bool flush();

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  enum class Doing : std::uint8_t { kNothing, kReading, kWriting };

  void send_open_block();
  void work();
  void end_transfer();
  void begin_transfer();

  Disk* disk_ = nullptr;
  bool failed_ = false;
  Doing doing_ = Doing::kNothing, done_last_ = Doing::kNothing;

  std::array<std::uint32_t, kCached> numbers_{}, last_used_{};
  std::uint32_t uses_ = 0;
  std::uint32_t wanted_ = kNone, arriving_ = kNone;
  unsigned arriving_in_ = 0;

  std::uint32_t open_number_ = kNone, leaving_number_ = kNone;
  bool is_open_changed_ = false;
  std::uint32_t to_erase_ = 0, erase_end_ = 0;  // after the one that is leaving

  alignas(4) Disk::Block open_{}, leaving_{};
  alignas(4) std::array<Disk::Block, kCached> cached_;
};

}  // namespace engine::storage
