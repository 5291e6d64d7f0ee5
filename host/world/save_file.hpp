// A world's file while it is played: locked, and growing by one save after another.
#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "host/world/disk.hpp"
#include "host/world/reader.hpp"

namespace host::world {

// Whenever the program stops, and whatever it throws, the file is a sound world that holds every
// save for which add() has returned.
class SaveFile {
 public:
  // Writes nothing, unless it has a tail, which it takes in. Throws as Reader does, or if another
  // program is writing the world.
  explicit SaveFile(const std::filesystem::path& path);

  const std::filesystem::path& path() const { return path_; }
  Reader read() const { return Reader(path_); }
  // False once another program has moved, deleted, replaced or changed the file; then write no
  // more. A copy of the file in its place is as good as the file, and is taken over.
  bool is_in_place();
  // All of them or none. An empty payload removes its key.
  void add(std::span<const Record> records);
  // Drops the records that later saves have replaced. It gives up quietly if the disk has no room.
  void compact();

 private:
  void write_whole();
  void note_contents();
  std::filesystem::file_time_type time_on_disk() const;

  std::filesystem::path path_;
  std::shared_ptr<WorldLock> lock_;
  engine::storage::FileHeader header_;
  std::uint32_t crc_ = 0;  // of all that the header counts, after itself
  std::filesystem::file_time_type written_;
  std::uint64_t compact_at_ = 0;  // a length
};

}  // namespace host::world
