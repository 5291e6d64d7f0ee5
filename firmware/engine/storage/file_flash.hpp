// A world's file on a disk, played in place. To the store it is a flash: the file's tail
// (engine/storage/format.hpp), and after that the file itself.
#pragma once

#include <cstdint>

#include "engine/storage/block_buffers.hpp"
#include "engine/storage/store.hpp"

namespace engine::storage {

// It takes only a journal's writes, which rise through each sector once that has been erased.
class FileFlash final : public Flash {
 public:
  // Waits. The disk's blocks are those of a file with this sound header, and with room for a tail.
  // Where none has been begun, the two blocks for its roots hold no root. Writes nothing.
  Condition open(Disk& disk, const FileHeader& header, bool is_tail_blank);
  // Then, with the store open on it: takes the tail for this sitting, so that saves count. A new
  // one first gets the saves that follow the file's index, which the store does not read. False if
  // those are damaged or too many, or the disk has failed.
  bool claim(Store& store, Buffer scratch);
  // Whether that is the tail's first block as claim() left it, so that nobody has played there
  // since.
  bool is_claimed_by(Bytes block) const;
  std::uint32_t first_block_of_tail() const {
    return start_of_tail(header_.length) / Disk::kBlockBytes;
  }
  void rest() { buffers_.rest(); }

  std::uint32_t size() const override;
  bool busy() override { return buffers_.is_writing(); }
  void read(std::uint32_t address, Buffer bytes) override;
  void program(std::uint32_t address, Bytes bytes) override;
  void erase(std::uint32_t address, std::uint32_t bytes) override;
  bool has_at_hand(std::uint32_t address, std::uint32_t bytes) override;
  std::optional<bool> has_kept_all() override;

 private:
  std::uint32_t block_at(std::uint32_t address) const;
  bool is_on_disk(std::uint32_t address) const;
  void read_disk(std::uint32_t address, Buffer bytes);
  bool copy_saves(Store& store, Buffer scratch);

  FileHeader header_;
  Root root_;  // the tail's own
  bool is_new_ = false;
  std::uint32_t blank_from_ = 0;  // none of the tail from there on has been written
  BlockBuffers buffers_;
};

}  // namespace engine::storage
