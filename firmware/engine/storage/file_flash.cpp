#include "engine/storage/file_flash.hpp"

#include <algorithm>

#include "engine/storage/journal_scan.hpp"

namespace engine::storage {
namespace {

constexpr std::uint32_t kRootsBytes = Root::kSectors * Flash::kSectorBytes;

// Gives `bytes`, which were read from `address`, whatever they share with `patch` at `place`.
void overlay(Buffer bytes, std::uint32_t address, Bytes patch, std::uint32_t place) {
  for (std::uint32_t at = address; at - place < patch.size() && at - address < bytes.size(); ++at) {
    bytes[at - address] = patch[at - place];
  }
}

bool save_staged(Store& store) {
  if (!store.commit()) return false;
  while (store.save_state() == SaveState::kSaving) store.step();
  return store.save_state() == SaveState::kSaved;
}

}  // namespace

Condition FileFlash::open(Disk& disk, const FileHeader& header, bool is_tail_blank) {
  buffers_.attach(disk);
  header_ = header;
  blank_from_ = is_tail_blank ? 0 : kTailBytes;
  root_.magic = {};
  if (!is_tail_blank) read_disk(0, buffer_of(root_));
  is_new_ = root_.magic != Root::kMagic;
  if (is_new_) {
    // Its room may have held another tail, whose sectors must not pass for this one's.
    const Layout journal(Root{}, kTailBytes);
    root_ = {};
    root_.stamp = 1 + highest_stamp(*this, journal, {0, journal.journal_sectors()}, 0);
    blank_from_ = 0;
  } else if (!is_sealed(root_)) {
    return Condition::kDamaged;
  }
  return root_.version > kFormatVersion ? Condition::kNewer : Condition::kSound;
}

bool FileFlash::claim(Store& store, Buffer scratch) {
  if (is_new_ && !copy_saves(store, scratch)) return false;
  ++root_.generation;
  root_ = sealed(root_);
  std::ranges::copy(bytes_of(root_), buffers_.open(block_at(0)).begin());
  while (!buffers_.flush()) {
  }
  // The journal cannot go on in the block that it was in, since another has been opened.
  if (is_new_) store.open();
  return !buffers_.has_failed();
}

bool FileFlash::copy_saves(Store& store, Buffer scratch) {
  RecordHeader record;
  for (std::uint32_t at = header_.index_end; at < header_.length; at += record.total_bytes()) {
    read_disk(kTailBytes + at, buffer_of(record));
    if (!is_sealed(record) ||
        record.size > std::min<std::size_t>(scratch.size(), header_.length - at)) {
      return false;
    }
    const Buffer payload = scratch.first(record.size);
    read_disk(kTailBytes + at + sizeof record, payload);
    if (crc32(payload) != record.payload_crc) return false;
    if (store.stage(record.key, payload)) continue;
    if (!save_staged(store) || !store.stage(record.key, payload)) return false;
  }
  return save_staged(store);
}

bool FileFlash::is_claimed_by(Bytes block) const {
  return std::ranges::equal(bytes_of(root_), block.first(sizeof root_));
}

std::uint32_t FileFlash::size() const { return kTailBytes + start_of_tail(header_.index_end); }

std::uint32_t FileFlash::block_at(std::uint32_t address) const {
  return address < kTailBytes ? first_block_of_tail() + address / Disk::kBlockBytes
                              : (address - kTailBytes) / Disk::kBlockBytes;
}

bool FileFlash::is_on_disk(std::uint32_t address) const {
  return address >= kTailBytes || (address >= kRootsBytes && address < blank_from_);
}

void FileFlash::read_disk(std::uint32_t address, Buffer bytes) {
  while (!bytes.empty()) {
    const Disk::Block* const block = buffers_.find(block_at(address));
    if (block == nullptr) continue;
    const std::uint32_t offset = address % Disk::kBlockBytes;
    const std::uint32_t count = std::min<std::size_t>(bytes.size(), Disk::kBlockBytes - offset);
    std::copy_n(&(*block)[offset], count, bytes.begin());
    bytes = bytes.subspan(count);
    address += count;
  }
}

// The store is shown a root that has the file, and a file that has no saves.
void FileFlash::read(std::uint32_t address, Buffer bytes) {
  is_on_disk(address) ? read_disk(address, bytes) : void(std::ranges::fill(bytes, kErased));
  if (address < sizeof(Root)) {
    Root root = root_;
    root.file_bytes = header_.index_end;
    root.extents[0] = {kTailBytes / kSectorBytes, sectors_for(root.file_bytes)};
    overlay(bytes, address, bytes_of(sealed(root)), 0);
  } else if (address - kTailBytes < sizeof(FileHeader)) {
    FileHeader header = header_;
    header.length = header.index_end;
    overlay(bytes, address, bytes_of(sealed(header)), kTailBytes);
  }
}

bool FileFlash::has_at_hand(std::uint32_t address, std::uint32_t bytes) {
  if (bytes == 0 || !is_on_disk(address)) return true;
  for (std::uint32_t block = block_at(address); block <= block_at(address + bytes - 1); ++block) {
    if (buffers_.find(block) == nullptr) return false;
  }
  return true;
}

void FileFlash::program(std::uint32_t address, Bytes bytes) {
  std::ranges::copy(bytes, &buffers_.open(block_at(address))[address % Disk::kBlockBytes]);
}

void FileFlash::erase(std::uint32_t address, std::uint32_t bytes) {
  buffers_.erase(block_at(address), bytes / Disk::kBlockBytes);
  blank_from_ = std::max(blank_from_, address + bytes);
}

std::optional<bool> FileFlash::has_kept_all() {
  return buffers_.flush() ? std::optional(!buffers_.has_failed()) : std::nullopt;
}

}  // namespace engine::storage
