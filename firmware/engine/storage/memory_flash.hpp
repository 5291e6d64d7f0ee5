// An array as a flash that is never busy: for the host's look at a copy of a chip.
#pragma once

#include <algorithm>

#include "engine/storage/flash.hpp"

namespace engine::storage {

class MemoryFlash final : public Flash {
 public:
  // The bytes must outlive it.
  explicit MemoryFlash(Buffer bytes) : bytes_(bytes), writable_(bytes) {}
  // It ignores writes, as a protected chip does.
  static MemoryFlash read_only(Bytes bytes) { return {bytes, {}}; }

  std::uint32_t size() const override { return bytes_.size() / kBlockBytes * kBlockBytes; }
  bool busy() override { return false; }
  void read(std::uint32_t address, Buffer bytes) override {
    std::ranges::copy(bytes_.subspan(address, bytes.size()), bytes.begin());
  }
  void program(std::uint32_t address, Bytes bytes) override {
    if (writable_.empty()) return;
    for (const std::uint8_t byte : bytes) writable_[address++] &= byte;
  }
  void erase(std::uint32_t address, std::uint32_t bytes) override {
    if (!writable_.empty()) std::ranges::fill(writable_.subspan(address, bytes), kErased);
  }

 private:
  MemoryFlash(Bytes bytes, Buffer writable) : bytes_(bytes), writable_(writable) {}

  Bytes bytes_;
  Buffer writable_;
};

}  // namespace engine::storage
