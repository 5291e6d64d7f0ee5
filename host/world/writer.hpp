// Writes a .vxb file record by record, in any order, keeping only the keys in memory.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "host/world/disk.hpp"
#include "host/world/reader.hpp"

namespace host::world {

// Until finish(), nothing at the path changes. Every failure is a std::runtime_error("PATH: why").
class Writer {
 public:
  // Refuses at once a path that cannot be written, or a world that another program is writing.
  explicit Writer(const std::filesystem::path& path) : Writer(std::make_shared<WorldLock>(path)) {}
  explicit Writer(std::shared_ptr<WorldLock> lock);

  // Each replaces any record of that key. An empty payload removes it.
  void put_bytes(const Key& key, Bytes payload);
  void put(const Key& key, const engine::ChunkData& chunk);
  void put(const Key& key, const engine::Design& design);
  // For a record with `fields`, such as a Place.
  template <typename T>
  void put(const Key& key, const T& record) {
    put_bytes(key, engine::storage::pack(record, *scratch_));
  }
  // Every record of another world, known or not, in the order that its file has them in. That may
  // be the one at the same path.
  void put_all(const Reader& world);

  // What has been put so far.
  bool contains(const Key& key) const { return places_.contains(key); }
  bool read(const Key& key, engine::ChunkData& chunk);

  // Adds the index and puts the file in its place, durably. Returns its length.
  std::uint32_t finish();

 private:
  struct Place {
    std::uint32_t offset;
    std::uint32_t bytes;  // with the header
  };

  void flush();
  void close_gaps();

  std::shared_ptr<WorldLock> lock_;
  Draft draft_;
  std::map<Key, Place> places_;
  Image unwritten_;  // the file's last bytes
  std::uint32_t length_ = sizeof(engine::storage::FileHeader);
  bool has_gaps_ = false;
  std::unique_ptr<engine::storage::PayloadBuffer> scratch_;
};

}  // namespace host::world
