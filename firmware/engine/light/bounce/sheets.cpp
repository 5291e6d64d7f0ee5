#include "engine/light/bounce/sheets.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace engine::light {
namespace {

constexpr Tint kLanes = 1 << 20 | 1 << 10 | 1;

// From eighths of a tint. Green too gets only five bits, or dim grey would be mottled with it.
constexpr std::uint16_t rgb565_of(Tint eighths) {
  return (eighths >> 14 & 0xF800) | (eighths >> 9 & 0x07C0) | (eighths >> 5 & 0x001F);
}
// An eighth of what rgb565_of() drops.
constexpr Tint kDitherStep = 4 * kLanes;

// Where a patch meets three others, by whether that is onwards along v and along u.
using Corners = std::array<std::array<Tint, 2>, 2>;

Corners corners_of(std::span<const Patch> patches, unsigned number, const Exchange& exchange) {
  Corners corners;
  const auto& links = patches[number].links;
  for (unsigned v = 0; v < 2; ++v) {
    for (unsigned u = 0; u < 2; ++u) {
      const PatchNumber beside_u = links[u], beside_v = links[2 + v];
      const PatchNumber opposite =
          beside_u != number ? patches[beside_u].links[2 + v] : patches[beside_v].links[u];
      const Tint sum = exchange.tint_of(number) + exchange.tint_of(beside_u) +
                       exchange.tint_of(beside_v) + exchange.tint_of(opposite);
      corners[v][u] = (sum + 2 * kLanes) >> 2 & 127 * kLanes;
    }
  }
  return corners;
}

void paint(const Patch& patch, Children fronts, const Corners& corners, auto* cells) {
  const auto& along_u = kNumberAlong[axis_of(side_of(patch.normal, 0))];
  const auto& along_v = kNumberAlong[axis_of(side_of(patch.normal, 2))];
  const auto& outwards = kNumberAlong[axis_of(patch.normal)];
  const Axis& axis = kAxes[axis_of(patch.normal)];
  for (unsigned depth = 0; depth < 4; ++depth) {
    const Children plane =
        ((depth & 1) != 0 ? axis.odd : ~axis.odd) & ((depth & 2) != 0 ? axis.upper : ~axis.upper);
    if ((fronts & plane) == 0) continue;
    const bool is_whole = (fronts & plane) == plane;
    for (unsigned v = 0; v < 4; ++v) {
      const auto edge = [&](unsigned u) {
        return (corners[0][u] * (7 - 2 * v) + corners[1][u] * (2 * v + 1) + 4 * kLanes) >> 3 &
               127 * kLanes;
      };
      const Tint back = edge(0), on = edge(1);
      Tint eighths = 7 * back + on;
      for (unsigned u = 0; u < 4; ++u, eighths += 2 * (on - back)) {
        const unsigned child = outwards[depth] | along_v[v] | along_u[u];
        const Tint dither = kDitherStep * (4 * ((u ^ v) & 1) + 2 * (v & 1) + 1);
        if (is_whole || has(fronts, child)) cells[child] = rgb565_of(eighths + dither);
      }
    }
  }
}

}  // namespace

[[gnu::cold]] Sheets::Sheets(std::span<std::uint32_t> light_table)
    : table_(light_table), pool_(light_table.subspan((kDark + 1) * kSheetWords), kSheetWords) {
  std::fill(sheet(kFirstOfChunks), sheet(kDark + 1), 0);
}

[[gnu::cold]] unsigned Sheets::grow_into(std::span<std::uint32_t> light_table) {
  table_ = light_table;
  pool_.grow_to(light_table.subspan((kDark + 1) * kSheetWords));
  return pool_.pages();
}

Sheets::Number Sheets::take(std::uint16_t filling) {
  std::uint32_t* const words = pool_.take();
#pragma GCC unroll 8
  for (unsigned n = 0; n < kSheetWords; ++n) words[n] = filling * 0x1'0001U;
  return static_cast<Number>((words - table_.data()) / kSheetWords);
}

void Sheets::give_back(Number of_bricks) {
  if (of_bricks == kNone) return;
  for (const Number of_cells : std::span(sheet(of_bricks), kChildren)) {
    if (of_cells != kDark) pool_.give_back(&table_[of_cells * kSheetWords]);
  }
  pool_.give_back(&table_[of_bricks * kSheetWords]);
}

[[gnu::cold]] void Sheets::begin_chunk() {
  begun_ = take(kDark);
  has_any_ = false;
}

// A cell in a crease has the light of the darkest patch. Those in front of no patch have that of
// the one that fills the brick, for the sake of steps, custom blocks and seams.
void Sheets::paint_brick(unsigned brick, const Patches& all, unsigned first, unsigned end,
                         const Exchange& exchange) {
  const std::span patches = all.all();
  const auto brightness = [&](unsigned n) { return exchange.tint_of(n) * kLanes >> 20 & 1023; };
  unsigned darkest = first;
  Tint any = 0, filling = 0;
  for (unsigned n = first; n < end; ++n) {
    if (brightness(n) < brightness(darkest)) darkest = n;
    if (patches[n].fills_brick) filling = exchange.tint_of(n);
    any |= exchange.tint_of(n);
  }
  if (any == 0) return;
  const Number of_cells = sheet(begun_)[brick] = take(rgb565_of(8 * filling));
  has_any_ = true;
  for (unsigned n = first; n < end; ++n) {
    const unsigned number = n == end - 1 ? darkest : n == darkest ? end - 1 : n;
    paint(patches[number], all.outline_of(patches[number]).fronts,
          corners_of(patches, number, exchange), sheet(of_cells));
  }
}

[[gnu::cold]] void Sheets::end_chunk(unsigned slot) {
  if (!has_any_) {
    abandon_chunk();
    return clear(slot);
  }
  chunks_.add(slot);
  changes_.add({static_cast<std::uint16_t>(slot), std::exchange(begun_, kNone), false});
}

void Sheets::abandon_chunk() { give_back(std::exchange(begun_, kNone)); }

[[gnu::cold]] void Sheets::clear(unsigned slot) {
  if (chunks_.remove(slot)) changes_.add({static_cast<std::uint16_t>(slot), kNone, true});
}

[[gnu::cold]] bool Sheets::tidy() {
  if (published_ == 0) return false;
  give_back(changes_[--published_].sheet);
  // Those that wait must keep their order.
  std::shift_left(changes_.items().begin() + published_, changes_.items().end(), 1);
  changes_.remove(changes_.size() - 1);
  return true;
}

void Sheets::publish() {
  for (; published_ < changes_.size(); ++published_) {
    Change& change = changes_[published_];
    Halfword& shown = sheet(kFirstOfChunks)[change.slot];
    const Number before = shown;
    shown = std::exchange(change.sheet, before);
    table_[change.slot] &= ~Descriptor::kHasBounce;
    if (!change.is_hidden) table_[change.slot] |= Descriptor::kHasBounce;
  }
}

[[gnu::cold]] void Sheets::hide(unsigned slot) {
  if (!chunks_.has(slot)) return;
  table_[slot] &= ~Descriptor::kHasBounce;
  for (Change& change : changes_.items()) change.is_hidden |= change.slot == slot;
}

std::uint16_t Sheets::at(unsigned slot, unsigned cell_number) const {
  if ((table_[slot] & Descriptor::kHasBounce) == 0) return 0;
  const Number of_cells = sheet(sheet(kFirstOfChunks)[slot])[cell_number / kChildren];
  return sheet(of_cells)[cell_number % kChildren];
}

}  // namespace engine::light
