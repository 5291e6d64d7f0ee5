// Reads a .vxb file. Every failure is a std::runtime_error("PATH: the cause").
#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/content/world_settings.hpp"
#include "engine/storage/format.hpp"
#include "engine/storage/records.hpp"

namespace host::world {

using engine::storage::Bytes;
using engine::storage::Key;
using engine::storage::Kind;
using Image = std::vector<std::uint8_t>;

struct Record {
  Key key;
  Bytes payload;
};

// Whether a file that begins with these bytes means to be a world.
bool looks_like_world(Bytes start);

class Reader {
 public:
  // Maps the file and checks all of it. One that is truncated, damaged or newer is refused as such.
  explicit Reader(const std::filesystem::path& path);
  // The same for a file in memory.
  Reader(Image image, std::string name);

  const std::string& name() const { return name_; }
  std::uint32_t version() const { return header_.version; }
  std::uint32_t file_bytes() const { return header_.length; }
  // False if saves have been added since the file was last written whole.
  bool compact() const { return header_.length == header_.index_end && !has_tail(); }
  // Whether a board has played it in place. Its saves count, but lie past file_bytes().
  bool has_tail() const { return tails_payloads_ != nullptr; }
  // The compact file, which is what a flash takes.
  Image image() const;
  // The same with no copy, if it is compact(). Its header may change, if the file is saved to.
  Bytes bytes() const { return bytes_.first(header_.length); }

  // In the order of their keys. The payloads last as long as any copy of the reader.
  std::span<const Record> records() const { return records_; }
  std::span<const Record> records(Kind kind) const;
  // Empty if there is no such record.
  Bytes find(const Key& key) const;

  // False if there is no such record.
  bool read(const Key& key, engine::ChunkData& chunk) const;
  bool read(const Key& key, engine::Design& design) const;
  // For a record with `fields`, such as a Place.
  template <typename T>
  std::optional<T> get(const Key& key) const {
    const Bytes payload = find(key);
    if (payload.empty()) return std::nullopt;
    T record{};
    if (!engine::storage::unpack(payload, record)) throw_undecodable(key);
    return record;
  }
  // The defaults if it has none. Throws unless this release can generate that terrain.
  engine::WorldSettings settings() const;

 private:
  void parse();
  void check_header() const;
  void check_index() const;
  void apply_saves();
  std::vector<Record> parse_records(std::uint32_t from, std::uint32_t to) const;
  [[noreturn]] void throw_damaged(const std::string& how) const;
  [[noreturn]] void throw_undecodable(const Key& key) const;

  std::string name_;
  std::shared_ptr<const void> owner_;  // of bytes_
  Bytes bytes_;
  std::shared_ptr<std::deque<Image>> tails_payloads_;
  engine::storage::FileHeader header_;
  std::vector<Record> records_;
};

}  // namespace host::world
