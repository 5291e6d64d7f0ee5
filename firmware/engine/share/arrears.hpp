// The changes that a guest has yet to hear of. It notes where they are, and tells what is there
// when the line has room. So a cell that changes often is told of no more often than the line
// allows.
#pragma once

#include <optional>

#include "engine/share/messages.hpp"

namespace engine::share {

class Arrears {
 public:
  explicit Arrears(Connection& connection) : connection_(connection) {}

  void clear();
  void note(const ChunkAddress& chunk, unsigned cell);
  // The channel had no room for what could not be kept, so the guest must be welcomed afresh.
  bool has_overflowed() const { return has_overflowed_; }
  // Puts one message in the channel, which must have room; or returns false. `held_back` is a chunk
  // whose changes must wait.
  bool tell(World& world, const Int3& guests_cell, const std::optional<ChunkAddress>& held_back);

 private:
  struct Debt {
    ChunkAddress chunk;
    unsigned since = 0;  // in the connection's ticks
    NumberSet<ChunkData::kCells> cells;
  };

  Debt& debt_for(const ChunkAddress& chunk);
  void tell_cells(Debt& debt, const ChunkData& data);

  Connection& connection_;
  List<Debt, 32> debts_;
  unsigned last_noted_ = 0, next_to_tell_ = 0;
  bool has_overflowed_ = false;
};

}  // namespace engine::share
