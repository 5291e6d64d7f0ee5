// The card in the microSD slot, in SPI mode. engine/card reads its files.
#pragma once

#include <cstdint>

#include "drivers/timer.hpp"
#include "engine/storage/disk.hpp"

namespace sd {

// The flash may be used between any two calls. Every block is checked by its CRC.
class Card final : public engine::storage::Disk {
 public:
  // Before the first transfer, and after one that has failed. It waits a millisecond if there is no
  // card, and up to a second if there is. Returns whether one is ready.
  bool start();

  void begin_read(std::uint32_t number, Block& block) override;
  void begin_write(std::uint32_t number, const Block& block) override;
  State poll() override;

 private:
  enum class Stage : std::uint8_t { kToAsk, kWaiting };

  void begin(std::uint32_t number);
  State ask();
  State go_on_reading();
  State go_on_writing();

  bool counts_blocks_ = false;  // and not bytes
  Stage stage_ = Stage::kToAsk;
  std::uint8_t tries_left_ = 0;
  std::uint32_t address_ = 0;
  Block* to_ = nullptr;
  const Block* from_ = nullptr;  // null for a read
  timer::Stopwatch waited_;
};

}  // namespace sd
