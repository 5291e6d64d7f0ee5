// The system calls that keep a world safe on disk. Every failure is a std::runtime_error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>

#include "engine/storage/key.hpp"
#include "host/support/open_file.hpp"

namespace host::world {

// A regular file's bytes, which last as long as `owner`.
struct Mapping {
  std::shared_ptr<const void> owner;
  engine::storage::Bytes bytes;
};
Mapping map_file(const std::filesystem::path& path);

// Waits for the sole right to choose new names in a folder, which lasts as long as the result.
OpenFile lock_folder(const std::filesystem::path& path);

struct WorldInUse : std::runtime_error {
  using runtime_error::runtime_error;
};

// The sole right to write the world at a path, which need not exist yet. It ends with the process,
// however that ends, and leaves no lock file behind.
class WorldLock {
 public:
  // Throws WorldInUse if another program has that right.
  explicit WorldLock(const std::filesystem::path& path);

  // The world's file, if it exists.
  OpenFile& file() { return file_; }
  // An empty file for replace().
  Draft draft() const { return {target_, name_}; }
  // Makes the draft the world's file in one durable step, still locked. It refuses if another
  // program has put a file of its own there meanwhile.
  void replace(Draft draft);

 private:
  void lock_existing();

  std::filesystem::path name_;
  std::filesystem::path target_;  // behind any links
  OpenFile file_;
};

}  // namespace host::world
