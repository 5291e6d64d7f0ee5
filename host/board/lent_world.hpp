// A world's file that a board plays from afar: engine/protocol/loan.hpp.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/protocol/loan.hpp"
#include "engine/storage/log.hpp"
#include "host/board/link.hpp"
#include "host/run/world_options.hpp"
#include "host/world/save_file.hpp"

namespace host::board {

// The board saves into a tail that is only in RAM here. Each save is added to the file before the
// board hears that it is written.
class LentWorld {
 public:
  // Locks the file. A model becomes a new world in the library.
  explicit LentWorld(const WorldSource& source);

  // For a board that starts afresh, with all that has been saved so far. It ends any earlier loan.
  engine::LendWorld begin_loan();
  // Whether the board has opened it since then.
  bool is_borrowed() const { return is_borrowed_; }
  // Throws if the disk will not take a save.
  Reply serve(const engine::service::Header& request, Bytes data);
  std::string name() const { return file_->path().string(); }
  // When the game is over.
  void close() { file_->compact(); }

 private:
  Bytes lent_file() const { return copy_.empty() ? lent_->bytes() : Bytes(copy_); }
  void keep_saves();
  void rescue();

  std::optional<world::SaveFile> file_;
  std::uint32_t loan_ = 0;
  bool is_borrowed_ = false;
  // The file as the loan began: its header, and its bytes or else a compact copy of them.
  engine::storage::FileHeader header_;
  std::optional<world::Reader> lent_;
  world::Image copy_;
  world::Image tail_;
  engine::storage::Position next_;  // in the tail's journal, of what the file lacks
};

}  // namespace host::board
