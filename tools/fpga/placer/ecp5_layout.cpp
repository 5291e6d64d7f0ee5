#include "tools/fpga/placer/ecp5_layout.hpp"

#include <algorithm>

namespace placer {

bool Ecp5Layout::is_full(const Problem& problem) {
  const auto tiles =
      std::ssize(problem.logic_rows) * (problem.last_column - problem.first_column + 1);
  return std::ranges::count(problem.luts, true) > tiles * kSlots * 85 / 100;
}

// Much heat would undo the sketch. But on a full chip many cells begin far from their places in
// that, and none moves without displacing another. Where 60 wires want to pass, the router is slow.
Schedule Ecp5Layout::schedule_for(const Problem& problem) {
  if (is_full(problem)) return {.hottest = 16, .easy_wires = 52, .tiles_per_ns = 120};
  return {.hottest = 4, .easy_wires = 44};
}

void Ecp5Layout::exchange(Slot one, Slot other) {
  if (contents_[one] == contents_[other]) return;
  for (const Slot slot : {one, other}) add_pins(slot, -1);
  std::swap(contents_[one], contents_[other]);
  for (const Slot slot : {one, other}) {
    const Cell cell = contents_[slot];
    if (cell == kNone) continue;
    add_pins(slot, 1);
    slots_[cell] = slot;
    points_[cell] =
        slot < tiles_end_ ? tile_points_[slot / kPlaces] : site_points_[slot - tiles_end_];
  }
}

// A pair's are counted with its LUT.
void Ecp5Layout::add_pins(Slot slot, int sign) {
  const Traits& traits = traits_in(slot);
  if (traits.pins == 0 || slot >= tiles_end_ || traits.has_lut != ((slot & kSlots) == 0)) return;
  int& pins = tile_pins_[slot / kPlaces];
  const int before = std::max(pins - kEasyPins, 0);
  pins += sign * traits.pins;
  const int after = std::max(pins - kEasyPins, 0);
  crowding_ += after * after - before * before;
}

int Ecp5Layout::index_of(Cell cell) const {
  const Slot slot = slots_[cell];
  return slot < tiles_end_ ? slot % kSlots : slot - groups_[traits_in(slot).group].first;
}

bool Ecp5Layout::has_tile(int x, int y) const {
  return x >= first_column_ && x < width_ && y >= 0 && y < std::ssize(rows_) && rows_[y];
}

bool Ecp5Layout::is_in_long_chain(Slot tile) const {
  return is_chained(tile) && chains_[traits_in(tile).chain].tiles > 1;
}

bool Ecp5Layout::is_legal(Slot tile) const {
  const auto agree = [](int one, int other) { return one == other || one == 0 || other == 0; };
  int shared = 0;
  for (Slot slot = tile + kSlots; slot < tile + kPlaces; slot += 2) {
    const Traits &one = traits_in(slot), &other = traits_in(slot + 1);
    const int here = one.tile_control | other.tile_control;
    if (!agree(one.control, other.control) || !agree(shared, here)) return false;
    shared |= here;
  }
  return true;
}

bool Ecp5Layout::is_legal_after(const Move& move) const {
  Slot checked = kNone;
  for (const auto& [one, other] : move) {
    const Slot tile = one & -kPlaces;
    if (one >= tiles_end_ || one - tile < kSlots || tile == checked) continue;
    if (!is_legal(tile) || !is_legal(other & -kPlaces)) return false;
    checked = tile;
  }
  return true;
}

void Ecp5Layout::propose(Random& random, int range, Move& move) const {
  move.clear();
  const Cell cell = candidates_[random.below(candidates_.size())];
  const Slot slot = slots_[cell];
  if (slot >= tiles_end_) return move_grouped(random, slot, range, move);

  const Point step{static_cast<std::int16_t>(random.between(-range, range)),
                   static_cast<std::int16_t>(random.between(-range, range))};
  if (const int chain = traits_in(slot).chain; chain != kNone)
    return move_chain(random, chains_[chain], step, move);
  const int x = points_[cell].x + step.x, y = points_[cell].y + step.y;
  if (step != Point{} && has_tile(x, y)) move_loose(random, slot, tile_at(x, y), move);
}

// Their rows are far apart, so now and then it tries any site at all.
void Ecp5Layout::move_grouped(Random& random, Slot from, int range, Move& move) const {
  constexpr int kTilesPerSite = 2, kLeastSites = 3;
  const auto [first, count] = groups_[traits_in(from).group];
  const int reach =
      random.below(4) == 0 ? count : std::min(count, range / kTilesPerSite + kLeastSites);
  const Slot to = first + (from - first + count + random.between(-reach, reach)) % count;
  if (to != from) move.emplace_back(from, to);
}

void Ecp5Layout::move_loose(Random& random, Slot from, Slot tile, Move& move) const {
  constexpr int kKindsOfMove = 64, kSliceMoves = 4;
  const Slot from_lut = from & ~kSlots, to_lut = tile + random.below(kSlots);
  const Slot to = to_lut | (from & kSlots);
  const int kind = random.below(kKindsOfMove);
  if (kind == 0) {
    const Slot from_tile = from & -kPlaces;
    if (!is_in_long_chain(from_tile) && !is_in_long_chain(tile))
      exchange_slots(from_tile, tile, kSlots, move);
    return;
  }
  const bool whole_slice = kind <= kSliceMoves;
  if (!whole_slice && !traits_in(from).is_pair() && !traits_in(to).is_pair()) {
    if (!is_chained(to)) move.emplace_back(from, to);
    return;
  }
  if (is_chained(from_lut) || is_chained(to_lut)) return;
  whole_slice ? exchange_slots(from_lut & ~1, to_lut & ~1, 2, move)
              : exchange_slots(from_lut, to_lut, 1, move);
}

// What was in the way goes to where the chain was.
void Ecp5Layout::move_chain(Random& random, const Chain& chain, Point step, Move& move) const {
  if (step == Point{}) return;
  const auto [x, y] = points_[chain.head];
  int depth = random.below(2) == 0 ? kSlots : 0;
  for (int i = 0; i < chain.tiles; ++i) {
    if (!has_tile(x + i + step.x, y + step.y)) return;
    const Slot from = tile_at(x + i, y), to = tile_at(x + i + step.x, y + step.y);
    if (is_in_long_chain(to) && traits_in(to).chain != traits_in(from).chain) return;
    while (depth < kSlots && (is_chained(from + depth) || is_chained(to + depth))) depth += 2;
  }
  for (int count = 0; count < chain.tiles; ++count) {
    const int i = step.x > 0 ? chain.tiles - 1 - count : count;
    exchange_slots(tile_at(x + i, y), tile_at(x + i + step.x, y + step.y), depth, move);
  }
}

void Ecp5Layout::exchange_slots(Slot one_lut, Slot other_lut, int count, Move& move) {
  for (int i = 0; i < count; ++i) {
    move.emplace_back(one_lut + i, other_lut + i);
    move.emplace_back(one_lut + i + kSlots, other_lut + i + kSlots);
  }
}

}  // namespace placer
