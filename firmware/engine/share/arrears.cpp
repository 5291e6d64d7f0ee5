#include "engine/share/arrears.hpp"

#include <algorithm>

#include "engine/world/extent.hpp"

namespace engine::share {
namespace {

// A chunk with more changes than this is quicker to fetch whole.
constexpr unsigned kMostCellsTold = 256, kCellsInAMessage = 80;
static_assert(kCellsInAMessage * Cell::kMostBytes + 32 < Channel::kLongestMessage);
// That a chunk has changed is said no more often than this, since the guest may fetch it each time.
constexpr unsigned kTicksToGather = kTicksPerSecond / 4;

}  // namespace

void Arrears::clear() {
  debts_.clear();
  has_overflowed_ = false;
}

// When there are too many, the oldest is settled in the fewest bytes.
Arrears::Debt& Arrears::debt_for(const ChunkAddress& chunk) {
  if (last_noted_ < debts_.size() && debts_[last_noted_].chunk == chunk) return debts_[last_noted_];
  const std::span<Debt> all = debts_.items();
  last_noted_ = std::ranges::find(all, chunk, &Debt::chunk) - all.begin();
  if (last_noted_ < all.size()) return all[last_noted_];
  if (debts_.full()) {
    last_noted_ = std::ranges::min_element(all, {}, &Debt::since) - all.begin();
    has_overflowed_ = has_overflowed_ || !connection_.channel.has_room();
    if (!has_overflowed_) connection_.put(Changed{all[last_noted_].chunk});
  } else {
    debts_.grow();
  }
  return debts_[last_noted_] = {chunk, connection_.now(), {}};
}

void Arrears::note(const ChunkAddress& chunk, unsigned cell) {
  if (!has_overflowed_) debt_for(chunk).cells.add(cell);
}

void Arrears::tell_cells(Debt& debt, const ChunkData& data) {
  std::array<std::uint8_t, kCellsInAMessage * Cell::kMostBytes> tail;
  std::size_t size = 0;
  for (unsigned count = 0; count < kCellsInAMessage && !debt.cells.empty(); ++count) {
    size += fields::pack(Cell::of(data, debt.cells.take()), Buffer(tail).subspan(size)).size();
  }
  connection_.put(Cells{debt.chunk}, Bytes(tail).first(size));
}

// A guest who is far from a chunk does not have it open, and has no use for its cells.
bool Arrears::tell(World& world, const Int3& guests_cell,
                   const std::optional<ChunkAddress>& held_back) {
  for (unsigned tried = 0; tried < debts_.size(); ++tried) {
    if (++next_to_tell_ >= debts_.size()) next_to_tell_ = 0;
    Debt& debt = debts_[next_to_tell_];
    const unsigned age = connection_.now() - debt.since;
    if (age == 0 || debt.chunk == held_back) continue;
    const Int3 guests_chunk = ChunkAddress::holding(guests_cell, debt.chunk.ring).at;
    const bool is_worth_cells = debt.cells.size() <= kMostCellsTold &&
                                are_within(debt.chunk.at, guests_chunk, Extent::kReach + 1);
    if (const OpenChunk* const open = is_worth_cells ? world.find_open(debt.chunk) : nullptr) {
      tell_cells(debt, *open->data);
      if (!debt.cells.empty()) return true;
    } else if (age >= kTicksToGather) {
      connection_.put(Changed{debt.chunk});
    } else {
      continue;
    }
    debts_.remove(next_to_tell_);
    return true;
  }
  return false;
}

}  // namespace engine::share
