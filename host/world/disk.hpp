// The system calls that keep a world safe on disk. Every failure is a std::runtime_error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <utility>

#include "engine/storage/key.hpp"

namespace host::world {

// A regular file's bytes, which last as long as `owner`.
struct Mapping {
  std::shared_ptr<const void> owner;
  engine::storage::Bytes bytes;
};
Mapping map_file(const std::filesystem::path& path);

// An open file, under the name that messages give it.
class File {
 public:
  File() = default;
  File(int descriptor, std::filesystem::path name, std::filesystem::path temporary = {})
      : descriptor_(descriptor), name_(std::move(name)), temporary_(std::move(temporary)) {}
  File(File&& other) noexcept { *this = std::move(other); }
  File& operator=(File&& other) noexcept;
  ~File();

  bool is_open() const { return descriptor_ >= 0; }
  const std::filesystem::path& name() const { return name_; }
  void read(std::uint64_t offset, engine::storage::Buffer bytes) const;
  void write(std::uint64_t offset, engine::storage::Bytes bytes);
  void truncate(std::uint64_t length);
  // Returns once all that was written is on the disk.
  void sync();
  // Whether that path leads to this very file.
  bool is_at(const std::filesystem::path& path) const;

 private:
  friend class WorldLock;

  int descriptor_ = -1;
  std::filesystem::path name_;
  std::filesystem::path temporary_;  // removed on closing
};

// Waits for the sole right to choose new names in a folder, which lasts as long as the result.
File lock_folder(const std::filesystem::path& path);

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
  File& file() { return file_; }
  // An empty file on the same disk, which vanishes unless it is given to replace().
  File draft() const;
  // Makes the draft the world's file in one durable step, still locked. It refuses if another
  // program has put a file of its own there meanwhile.
  void replace(File draft);

 private:
  void lock_existing();

  std::filesystem::path name_;
  std::filesystem::path target_;  // behind any links
  File file_;
};

}  // namespace host::world
