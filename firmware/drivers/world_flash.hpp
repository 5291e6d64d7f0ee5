// The world's part of the flash chip, in the form that the store takes.
#pragma once

#include <cstdint>

#include "drivers/spi_nor.hpp"
#include "engine/storage/flash.hpp"
#include "engine/storage/layout.hpp"

namespace flash {

// The chip must be awake and idle at first, as the boot ROM leaves it.
template <typename Bus>
class WorldFlash final : public engine::storage::Flash {
 public:
  explicit WorldFlash(Bus bus = {}, std::uint32_t offset = engine::storage::kWorldOffset)
      : chip_(bus), offset_(offset) {
    chip_.identify();
  }

  std::uint32_t size() const override {
    return chip_.size() > offset_ ? chip_.size() - offset_ : 0;
  }

  // A chip that has stopped answering counts as idle, so that its writes fail instead of hanging.
  bool busy() override {
    writing_ = writing_ && chip_.state() == State::kBusy;
    return writing_;
  }

  void read(std::uint32_t address, engine::storage::Buffer bytes) override {
    chip_.read(offset_ + address, bytes.size(),
               [next = bytes.data()](std::uint8_t byte) mutable { *next++ = byte; });
  }
  void program(std::uint32_t address, engine::storage::Bytes bytes) override {
    chip_.program(offset_ + address, bytes);
    writing_ = true;
  }
  void erase(std::uint32_t address, std::uint32_t bytes) override {
    chip_.erase(offset_ + address, bytes);
    writing_ = true;
  }

 private:
  SpiNor<Bus> chip_;
  std::uint32_t offset_;
  bool writing_ = false;
};

}  // namespace flash
