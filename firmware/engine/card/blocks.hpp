// One block of a card at a time, read and changed by its little-endian fields.
#pragma once

#include <cstdint>

#include "engine/card/trouble.hpp"
#include "engine/storage/disk.hpp"
#include "engine/storage/key.hpp"

namespace engine::card {

// Everything waits. After the first trouble, blocks read as zeros and nothing more is written.
class Blocks {
 public:
  explicit Blocks(storage::Disk& disk) : disk_(disk) {}

  Trouble trouble() const { return trouble_; }
  bool is_well() const { return trouble_ == Trouble::kNone; }
  void fail(Trouble trouble) {
    if (is_well()) trouble_ = trouble;
  }

  // Writes the one before, if that has been changed.
  storage::Bytes load(std::uint32_t number);
  std::uint32_t get(unsigned offset, unsigned bytes) const;
  void set(unsigned offset, unsigned bytes, std::uint32_t value);
  void flush();
  // Writes the loaded block there, and leaves its own place alone.
  void store_at(std::uint32_t number);
  void blank(std::uint32_t number);

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  storage::Disk& disk_;
  Trouble trouble_ = Trouble::kNone;
  bool is_changed_ = false;
  std::uint32_t number_ = kNone;
  storage::Disk::Block block_{};
};

}  // namespace engine::card
