#include "engine/systems/falling/likeness.hpp"

#include <algorithm>

#include "engine/render/recipes.hpp"

namespace engine {
namespace {

constexpr int kLongestSlab = 32;  // in blocks: the raycaster's limit

// In texels. It is empty if `high` is not above `low`.
struct Extents {
  Int3 low{Design::kSide, Design::kSide, Design::kSide};
  Int3 high;

  void take_in(const Int3& first, const Int3& end) {
    for (const Axis axis : kAxes) {
      low.*axis = std::min(low.*axis, first.*axis);
      high.*axis = std::max(high.*axis, end.*axis);
    }
  }
};

// Those of the lower and the upper half, which is enough for stairs.
std::array<Extents, 2> halves_of(const Design& shape, int turn) {
  std::array<Extents, 2> halves;
  for (int index = 0; index < std::ssize(shape.cells); ++index) {
    if (shape.cells[index] == kAir) continue;
    Int3 at{index % 8, index / 64, index / 8 % 8};
    for (int n = 0; n < turn; ++n) at = {Design::kSide - 1 - at.z, at.y, at.x};
    halves[at.y / 4].take_in(at, at + Int3{1, 1, 1});
  }
  return halves;
}

// A box has no texture, so each is a little lighter or darker than the next.
std::uint32_t tinted(std::uint32_t rgb, unsigned number) {
  const std::uint32_t sixteenth = rgb >> 4 & 0x0F'0F0F;
  return rgb - scramble(number) % 3 * sixteenth;
}

}  // namespace

void Likeness::clear() {
  specks_.clear();
  groups_.clear();
  parts_ = drawn_ = 0;
}

void Likeness::add(const Int3& at, const Contents& contents, bool is_leaf) {
  const auto narrow = [](int number) { return static_cast<std::int16_t>(number); };
  Speck speck{{narrow(at.x), narrow(at.y), narrow(at.z)}, type_of(contents.cube), 0};
  if (const auto& custom = contents.custom) {
    speck.block = type_of(shown_block(*custom));
    speck.form = (types_.shape_of(*custom) + 1) << 2 | custom->turn;
  }
  specks_.add(speck);
  if (!is_leaf) parts_ = specks_.size();
}

Likeness::Group Likeness::measure(std::uint16_t first, std::uint16_t count) {
  Group group{first, count, specks_[first].cell(), specks_[first].cell()};
  const Speck& model = specks_[first];
  int strangers = 0;
  for (const Speck& speck : specks_of(group)) {
    const auto [x, y, z] = speck.cell();
    group.low = {std::min(group.low.x, x), std::min(group.low.y, y), std::min(group.low.z, z)};
    group.high = {std::max(group.high.x, x), std::max(group.high.y, y), std::max(group.high.z, z)};
    if (speck.block != model.block || speck.form != model.form) ++strangers;
  }
  const Int3 size = group.high - group.low + Int3{1, 1, 1};
  if (size == Int3{1, 1, 1}) return group;
  const int holes = std::min(size.x * size.y, 1 << 12) * size.z - count;
  group.is_mixed = strangers > 0;
  group.fault = is_leafy(group) ? count + 4 * std::max(holes, 0)
                                : count + 32 * (std::max(holes, 0) + strangers) +
                                      (model.form != 0 ? 8 * count : 0);
  if (!is_within(size, kLongestSlab)) group.fault += 1 << 28;
  return group;
}

const Likeness::Group* Likeness::worst() const {
  if (groups_.empty() || groups_.full()) return nullptr;
  const Group& group = *std::ranges::max_element(groups_.items(), {}, &Group::fault);
  return group.fault > 0 ? &group : nullptr;
}

// Where one slice differs most from the next, and else in the middle of the longest side.
Likeness::Cut Likeness::best_cut(const Group& group) {
  struct Slice {
    std::int16_t count;
    std::uint16_t looks;  // their sum
  };
  constexpr int kMostSlices = 64;
  Cut best{};
  int highest = -1;
  for (const Axis axis : kAxes) {
    const int low = group.low.*axis, length = group.high.*axis - low + 1;
    if (length > kMostSlices) return {axis, low + length / 2};
    std::array<Slice, kMostSlices> slices;
    std::fill_n(slices.begin(), length, Slice{});
    for (const Speck& speck : specks_of(group)) {
      Slice& slice = slices[speck.cell().*axis - low];
      ++slice.count;
      if (!is_leafy(group)) slice.looks += 61 * speck.block + speck.form;
    }
    for (int n = 1; n < length; ++n) {
      const Slice &before = slices[n - 1], &after = slices[n];
      const int change = before.looks != after.looks && before.count == after.count
                             ? after.count
                             : std::abs(before.count - after.count);
      const int nearer = std::min(n, length - n);
      const int score = 64 * change * (length + 2 * nearer) / length + nearer;
      if (score > highest) best = {axis, low + n};
      highest = std::max(highest, score);
    }
  }
  return best;
}

void Likeness::split(Group& group) {
  const Cut cut = best_cut(group);
  const auto beyond = std::ranges::partition(
      specks_of(group), [&cut](const Speck& speck) { return speck.cell().*cut.axis < cut.at; });
  const auto kept = static_cast<std::uint16_t>(group.count - beyond.size());
  groups_.add(measure(group.first + kept, group.count - kept));
  group = measure(group.first, kept);
}

void Likeness::draw(const Group& group, Slabs& slabs) {
  const Speck& speck = specks_[group.first];
  const BlockType& type = types_[speck.block];
  const auto add_slab = [&](const Extents& within) {
    if (within.high.y <= within.low.y) return;
    slabs.add({group.low * Design::kSide + within.low, group.high * Design::kSide + within.high,
               tinted(type.top, drawn_), tinted(type.side, drawn_), texture_of(type), type.emissive,
               is_leafy(group)});
  };
  if (speck.form == 0 || group.is_mixed) {
    return add_slab({{}, {Design::kSide, Design::kSide, Design::kSide}});
  }
  auto [lower, upper] = halves_of(types_.design((speck.form >> 2) - 1), speck.form & 3);
  const bool has_room = slabs.size() + groups_.size() - drawn_ < Slabs::kCapacity;
  if (has_room && group.low.y == group.high.y) {
    add_slab(upper);
  } else {
    lower.take_in(upper.low, upper.high);
  }
  add_slab(lower);
}

int Likeness::effort() const {
  constexpr int kSpecksPerEffort = 4, kEffortOfShape = 32;
  if (groups_.empty()) return specks_.size() / (2 * kSpecksPerEffort);
  if (const Group* const group = worst()) return 2 + group->count / kSpecksPerEffort;
  return specks_[groups_[drawn_].first].form != 0 ? kEffortOfShape : 1;
}

bool Likeness::step(Slabs& slabs) {
  if (groups_.empty()) {
    slabs.clear();
    if (parts_ > 0) groups_.add(measure(0, parts_));
    if (parts_ < specks_.size()) groups_.add(measure(parts_, specks_.size() - parts_));
  } else if (const Group* const group = worst()) {
    split(groups_[group - groups_.items().data()]);
  } else {
    draw(groups_[drawn_], slabs);
    ++drawn_;
  }
  return drawn_ == groups_.size();
}

}  // namespace engine
