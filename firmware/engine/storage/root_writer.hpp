// Makes a root the flash's own, a little at a time. Until its last write but one, the old root
// holds.
#pragma once

#include <cstdint>

#include "engine/storage/layout.hpp"
#include "engine/storage/log.hpp"

namespace engine::storage {

class RootWriter {
 public:
  // `root` gets its generation, its stamp and its seal here.
  RootWriter(Flash& flash, const Layout& old, const Root& root);

  // With the flash idle; it may leave it busy. Returns whether there is more to do.
  bool step();
  // The flash has not kept what was written.
  bool failed() const { return stage_ == Stage::kFailed; }

 private:
  enum class Stage : std::uint8_t { kStamp, kErase, kBody, kMagic, kRetire, kWait, kDone, kFailed };

  Flash& flash_;
  CheckedWriter writer_;
  Layout layout_;
  Root root_;
  std::uint32_t address_;
  std::uint32_t searched_ = 0;  // of the journal's sectors, for their stamps
  Stage stage_ = Stage::kStamp;
};

}  // namespace engine::storage
