#include "host/world/save_file.hpp"

#include <stdexcept>

#include "host/world/assemble.hpp"
#include "host/world/writer.hpp"

namespace host::world {
namespace {

// A file is written whole again when it has doubled, and grown by this much besides.
constexpr std::uint64_t kSpareBytes = 1 << 20;

}  // namespace

SaveFile::SaveFile(const std::filesystem::path& path)
    : path_(path), lock_(std::make_shared<WorldLock>(path)) {
  read();
  read_header();
}

// The records count from the moment that the header takes them in. It lies within one sector, which
// a disk writes whole or not at all.
void SaveFile::add(std::span<const Record> records) {
  Image bytes;
  for (const Record& record : records) append(bytes, record);
  engine::storage::FileHeader next = header_;
  next.length = checked_length(header_.length + bytes.size(), path_);
  next = sealed(next);

  File& file = lock_->file();
  file.write(header_.length, bytes);
  file.truncate(next.length);  // of any longer save that was never finished
  file.sync();
  file.write(0, bytes_of(next));
  file.sync();
  header_ = next;
  if (header_.length > compact_at_) compact();
}

void SaveFile::replace(const Reader& world) {
  Writer writer(lock_);
  writer.put_all(world);
  writer.finish();
  read_header();
}

void SaveFile::compact() {
  if (header_.length == header_.index_end) return;
  try {
    replace(read());
  } catch (const std::runtime_error&) {
    read_header();  // of whichever file is there now
  }
}

void SaveFile::read_header() {
  lock_->file().read(0, buffer_of(header_));
  compact_at_ = 2 * std::uint64_t{header_.length} + kSpareBytes;
}

}  // namespace host::world
