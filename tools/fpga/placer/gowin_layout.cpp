#include "tools/fpga/placer/gowin_layout.hpp"

#include <algorithm>

namespace placer {
namespace {

constexpr int kLongestExchange = 14;  // in tiles

bool is_full(Slot slot) { return slot % kSlotsPerTile < kFullSlots; }
Slot partner_of(Slot slot) { return slot ^ 1; }

}  // namespace

void GowinLayout::exchange(Slot one, Slot other) {
  std::swap(contents_[one], contents_[other]);
  for (const Slot slot : {one, other}) {
    if (const Cell cell = contents_[slot]; cell != kNone) {
      slots_[cell] = slot;
      points_[cell] = slot_points_[slot];
    }
  }
}

int GowinLayout::index_of(Cell cell) const {
  const Traits& traits = traits_in(slots_[cell]);
  return traits.role == Role::kGrouped ? slots_[cell] - groups_[traits.group].first
                                       : slots_[cell] % kSlotsPerTile;
}

bool GowinLayout::has_tile(int x, int y) const {
  return x >= first_column_ && x < width_ && y >= 0 && y < std::ssize(rows_) &&
         rows_[y] != Row::kOther;
}

int GowinLayout::held_slots(Slot tile) const {
  if (traits_in(tile).role == Role::kRam) return kSlotsPerTile;
  int held = 0;
  while (held < kFullSlots && traits_in(tile + held).role == Role::kChained) held += 2;
  return held;
}

bool GowinLayout::suits(int control, Slot slot) const {
  if (control == 0) return true;
  const int beside = traits_in(partner_of(slot)).control;
  return is_full(slot) && (beside == 0 || beside == control);
}

void GowinLayout::propose(Random& random, int range, Move& move) const {
  move.clear();
  const Cell cell = candidates_[random.below(candidates_.size())];
  const Slot slot = slots_[cell];
  const Traits& traits = traits_in(slot);
  if (traits.role == Role::kGrouped) {
    const auto [first, count] = groups_[traits.group];
    const int step = random.below(2) == 0 ? random.between(1, count - 1) : 1;
    move.emplace_back(slot, first + (slot - first + step) % count);
    return;
  }

  // A RAM must be able to reach the next rows that take one.
  constexpr int kRowsToNextRam = 9;
  const int rows = traits.role == Role::kRam ? std::max(range, kRowsToNextRam) : range;
  const Point from = points_[cell];
  const Point to{static_cast<std::int16_t>(from.x + random.between(-range, range)),
                 static_cast<std::int16_t>(from.y + random.between(-rows, rows))};
  if (!has_tile(to.x, to.y)) return;
  if (traits.role != Role::kLoose) return move_held(from, to, move);

  const Slot tile = tile_at(to.x, to.y);
  const int held = held_slots(tile), end = traits.control == 0 ? kSlotsPerTile : kFullSlots;
  if (held < end)
    move_loose(slot, tile + random.between(held, end - 1), random.below(8) == 0, move);
}

void GowinLayout::move_loose(Slot from, Slot to, bool with_partner, Move& move) const {
  if (to == from || to == partner_of(from)) return;
  if (!with_partner && suits(traits_in(from).control, to) && suits(traits_in(to).control, from)) {
    move.emplace_back(from, to);
    return;
  }
  const auto may_go = [this](Slot slice, Slot there) {
    return is_full(there) || (traits_in(slice).control | traits_in(partner_of(slice)).control) == 0;
  };
  if (!may_go(from, to) || !may_go(to, from)) return;
  move.emplace_back(from, to);
  move.emplace_back(partner_of(from), partner_of(to));
}

// Exchanges two runs of tiles, which grow until neither cuts a chain.
void GowinLayout::move_held(Point from, Point to, Move& move) const {
  const auto both_exist = [&](int offset) {
    return has_tile(from.x + offset, from.y) && has_tile(to.x + offset, to.y);
  };
  const auto is_joined = [&](int offset) {
    return std::ranges::any_of(std::initializer_list<Point>{from, to}, [&](Point start) {
      return has_tile(start.x + offset, start.y) && carries_on(tile_at(start.x + offset, start.y));
    });
  };
  int first = 0, last = 0;
  while (is_joined(first - 1) && first > -kLongestExchange) --first;
  while (is_joined(last) && last - first < kLongestExchange) ++last;
  if (from.y == to.y && std::abs(from.x - to.x) <= last - first) {
    if (from != to) slide(from, to.x > from.x ? 1 : -1, move);
    return;
  }
  if (is_joined(first - 1) || is_joined(last) || !both_exist(first) || !both_exist(last)) return;

  for (int offset = first; offset <= last; ++offset) {
    const Slot one = tile_at(from.x + offset, from.y), other = tile_at(to.x + offset, to.y);
    if (!exchange_held(one, other, std::max(held_slots(one), held_slots(other)), move)) {
      return move.clear();
    }
  }
}

// By one tile. What was in the way goes to the other end.
void GowinLayout::slide(Point from, int step, Move& move) const {
  int last = from.x;
  while (carries_on(tile_at(last, from.y))) ++last;
  const int leading = step > 0 ? last : from.x, trailing = step > 0 ? from.x : last;
  if (!has_tile(leading + step, from.y)) return;
  const Slot ahead = tile_at(leading + step, from.y);
  const bool is_joined = carries_on(ahead) || (has_tile(leading + step - 1, from.y) &&
                                               carries_on(ahead - kSlotsPerTile));
  if (is_joined) return;
  const int slots = std::max(held_slots(tile_at(from.x, from.y)), held_slots(ahead));
  for (int x = leading; x != trailing - step; x -= step) {
    exchange_held(tile_at(x, from.y), tile_at(x + step, from.y), slots, move);
  }
}

bool GowinLayout::exchange_held(Slot one, Slot other, int slots, Move& move) const {
  if (slots == kSlotsPerTile &&
      (rows_[slot_points_[one].y] != Row::kRam || rows_[slot_points_[other].y] != Row::kRam)) {
    return false;
  }
  for (int i = 0; i < slots; ++i) move.emplace_back(one + i, other + i);
  return true;
}

}  // namespace placer
