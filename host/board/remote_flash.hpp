// The world's part of a board's flash, so that the firmware's own Store can run on the host.
#pragma once

#include <vector>

#include "engine/storage/flash.hpp"
#include "host/board/rom.hpp"

namespace host::board {

// No byte is fetched twice, and neighbouring programs travel together. Writes reach the chip in
// their order, and each is verified before the next begins. Every method throws as Rom's do.
class RemoteFlash final : public engine::storage::Flash {
 public:
  explicit RemoteFlash(Rom& rom);

  std::uint32_t size() const override { return copy_.size(); }
  bool busy() override { return false; }
  void read(std::uint32_t address, engine::storage::Buffer bytes) override;
  void program(std::uint32_t address, Bytes bytes) override;
  void erase(std::uint32_t address, std::uint32_t bytes) override;

  // Sends the last programs.
  void flush();
  // Brings that stretch into copy().
  void fetch(std::uint32_t address, std::uint32_t bytes);
  // What has been fetched or written; the rest reads as erased.
  Bytes copy() const { return copy_; }

 private:
  static constexpr std::uint32_t kLineBytes = 32;

  Rom& rom_;
  Buffer copy_;
  std::vector<bool> known_;  // for each line
  std::uint32_t unsent_from_ = 0;
  std::uint32_t unsent_to_ = 0;
};

}  // namespace host::board
