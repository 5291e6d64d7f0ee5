#include "host/world/save_file.hpp"

#include <algorithm>
#include <stdexcept>

#include "host/world/assemble.hpp"
#include "host/world/writer.hpp"

namespace host::world {
namespace {

// A file is written whole again when it has doubled, and grown by this much besides.
constexpr std::uint64_t kSpareBytes = 1 << 20;

engine::storage::FileHeader header_in(const OpenFile& file) {
  engine::storage::FileHeader header;
  file.read(0, buffer_of(header));
  return header;
}

std::uint32_t crc_of(const OpenFile& file, std::uint32_t length) {
  constexpr std::uint32_t kPieceBytes = 1 << 16;
  std::uint32_t crc = 0;
  Image piece;
  for (std::uint32_t at = sizeof(engine::storage::FileHeader); at < length; at += piece.size()) {
    piece.resize(std::min(length - at, kPieceBytes));
    file.read(at, piece);
    crc = engine::crc32(piece, crc);
  }
  return crc;
}

}  // namespace

SaveFile::SaveFile(const std::filesystem::path& path)
    : path_(path), lock_(std::make_shared<WorldLock>(path)) {
  if (read().has_tail()) write_whole();
  note_contents();
}

bool SaveFile::is_in_place() try {
  if (!lock_) return false;
  if (!lock_->file().is_at(path_)) {
    lock_ = std::make_shared<WorldLock>(path_);
  } else if (time_on_disk() == written_ && header_in(lock_->file()).crc == header_.crc) {
    return true;
  }
  written_ = time_on_disk();
  const OpenFile& file = lock_->file();
  const bool same = header_in(file).crc == header_.crc && crc_of(file, header_.length) == crc_;
  if (!same) lock_.reset();
  return same;
} catch (const std::runtime_error&) {
  lock_.reset();
  return false;
}

// The records count from the moment that the header takes them in. It lies within one sector, which
// a disk writes whole or not at all.
void SaveFile::add(std::span<const Record> records) {
  Image bytes;
  for (const Record& record : records) append(bytes, record);
  engine::storage::FileHeader next = header_;
  next.length = checked_length(header_.length + bytes.size(), path_);
  next = sealed(next);

  OpenFile& file = lock_->file();
  file.write(header_.length, bytes);
  file.truncate(next.length);  // of any longer save that was never finished
  file.sync();
  file.write(0, bytes_of(next));
  file.sync();
  header_ = next;
  crc_ = engine::crc32(bytes, crc_);
  written_ = time_on_disk();
  if (header_.length > compact_at_) compact();
}

void SaveFile::compact() {
  if (header_.length == header_.index_end || !is_in_place()) return;
  try {
    write_whole();
    note_contents();
  } catch (const std::runtime_error&) {
    note_contents();  // of whichever of the two it now holds
  }
}

void SaveFile::write_whole() {
  Writer writer(lock_);
  writer.put_all(read());
  writer.finish();
}

std::filesystem::file_time_type SaveFile::time_on_disk() const {
  std::error_code absent;
  return last_write_time(path_, absent);
}

void SaveFile::note_contents() {
  header_ = header_in(lock_->file());
  crc_ = crc_of(lock_->file(), header_.length);
  written_ = time_on_disk();
  compact_at_ = 2 * std::uint64_t{header_.length} + kSpareBytes;
}

}  // namespace host::world
