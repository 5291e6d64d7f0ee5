// Puts a new world file in the flash, beside the old world if there is room. The old one, with its
// journal, stays the world until the last write, so an interruption at any point loses nothing.
#pragma once

#include <cstdint>

#include "engine/storage/store.hpp"

namespace engine::storage {

// While one lives the store can be read but takes no commits. Dropping it abandons the new file.
class Installer {
 public:
  enum class Fit : std::uint8_t {
    kBeside,
    kInstead,  // the old world must go first
    kTooLarge,
  };
  static Fit fit(const Store& store, std::uint32_t file_bytes);

  // Waits for any save under way. If the fit is kInstead, it removes the old world at once.
  Installer(Store& store, std::uint32_t file_bytes);
  Installer(const Installer&) = delete;
  Installer& operator=(const Installer&) = delete;
  ~Installer() { store_.installing_ = false; }

  // Takes as many of the file's next bytes as it can without waiting, which may be none. Give up
  // once it has failed().
  std::uint32_t write(Bytes bytes);
  std::uint32_t written() const { return written_; }
  // The file is too large, or the flash has not kept what was written.
  bool failed() const { return failed_; }
  // If the whole file has come, with this crc32(), and is a compact world that this release
  // reads, makes it the world and opens the store on it. Waits for about one erase.
  bool finish(std::uint32_t crc);

 private:
  bool holds_compact_world();
  bool write_root(const Root& root);

  Store& store_;
  CheckedWriter writer_;
  Layout layout_;
  std::uint32_t written_ = 0;
  std::uint32_t erased_ = 0;  // of the file's bytes
  std::uint32_t crc_ = 0;
  bool failed_ = false;
};

}  // namespace engine::storage
