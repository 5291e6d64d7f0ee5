// A stretch of NOR flash, as the store sees it. Addresses count from the start of that stretch.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/storage/key.hpp"
#include "engine/wire/service.hpp"

namespace engine::storage {

class Flash {
 public:
  static constexpr std::uint32_t kPageBytes = service::kFlashPage;
  static constexpr std::uint32_t kSectorBytes = service::kFlashSector;
  static constexpr std::uint32_t kBlockBytes = service::kFlashBlock;
  static constexpr std::uint8_t kErased = 0xFF;

  // Whole sectors; 0 if there is no chip.
  virtual std::uint32_t size() const = 0;
  // Whether a program or erase is still under way. The rest may be called only when it is not.
  virtual bool busy() = 0;
  virtual void read(std::uint32_t address, Buffer bytes) = 0;
  // Starts to clear the bits that are 0 in `bytes`, which lie within one page.
  virtual void program(std::uint32_t address, Bytes bytes) = 0;
  // Starts to set every bit of an aligned sector or block.
  virtual void erase(std::uint32_t address, std::uint32_t bytes) = 0;

  // These two are for what only stands in for a chip. Each may be called at any time, and does a
  // little towards its answer.

  // Whether read() would give those bytes without waiting.
  virtual bool has_at_hand(std::uint32_t /*address*/, std::uint32_t /*bytes*/) { return !busy(); }
  // Whether all that has been programmed would outlast a power cut. None until that is known.
  virtual std::optional<bool> has_kept_all() { return true; }

  void wait() {
    while (busy()) {
    }
  }

 protected:
  ~Flash() = default;
};

}  // namespace engine::storage
