#include "engine/play/tools/silhouette.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace engine {
namespace {

bool all_cells_of(const CellBox& box, auto test) {
  for (Int3 at = box.low; at.y <= box.high.y; ++at.y) {
    for (at.z = box.low.z; at.z <= box.high.z; ++at.z) {
      for (at.x = box.low.x; at.x <= box.high.x; ++at.x) {
        if (!test(at)) return false;
      }
    }
  }
  return true;
}

}  // namespace

void Silhouette::begin(const Int3& size) {
  size_ = size;
  for (const Axis axis : kAxes) {
    shift_.*axis = std::bit_width(static_cast<unsigned>(size.*axis - 1) / kChunkSide);
  }
  keeps_types_apart_ = true;
  samples_ = {};
  lumps_.clear();
}

Int3 Silhouette::last_sample() const {
  return {(size_.x - 1) >> shift_.x, (size_.y - 1) >> shift_.y, (size_.z - 1) >> shift_.z};
}

Silhouette::Lump Silhouette::grow_from(const Int3& first) {
  const Block type = sample(first);
  const auto belongs = [&](const Int3& at) {
    const Block other = sample(at);
    return keeps_types_apart_ ? other == type : other != kAir && (other & kTaken) == 0;
  };
  CellBox box{first, first};
  for (const Axis axis : {&Int3::x, &Int3::z, &Int3::y}) {
    const int most = 1 << (kLongestShift - shift_.*axis);
    const int last = std::min(last_sample().*axis, first.*axis + most - 1);
    for (CellBox side = box; box.high.*axis < last; box.high = side.high) {
      side.low.*axis = ++(side.high.*axis);
      if (!all_cells_of(side, belongs)) break;
    }
  }
  all_cells_of(box, [&](const Int3& at) { return (sample(at) |= kTaken) != 0; });

  Lump lump{{}, {}, type};
  for (unsigned i = 0; i < kAxes.size(); ++i) {
    const Axis axis = kAxes[i];
    lump.low[i] = box.low.*axis << shift_.*axis;
    lump.high[i] = std::min((box.high.*axis + 1) << shift_.*axis, size_.*axis) - 1;
  }
  return lump;
}

// False if there are too many.
bool Silhouette::make_lumps() {
  lumps_.clear();
  for (Block& block : samples_) block &= ~kTaken;
  return all_cells_of({{}, last_sample()}, [&](const Int3& at) {
    if (sample(at) == kAir || (sample(at) & kTaken) != 0) return true;
    if (lumps_.full()) return false;
    lumps_.add(grow_from(at));
    return true;
  });
}

// Each sample moves to a place that has been passed already.
void Silhouette::halve() {
  Int3 more;
  for (const Axis axis : kAxes) more.*axis = shift_.*axis < kLongestShift ? 1 : 0;
  all_cells_of({{}, last_sample()}, [&](const Int3& at) {
    const Block type = std::exchange(sample(at), kAir);
    if (type != kAir) sample({at.x >> more.x, at.y >> more.y, at.z >> more.z}) = type;
    return true;
  });
  shift_ = shift_ + more;
}

bool Silhouette::merge() {
  if (!make_lumps() && shift_ != Int3{1, 1, 1} * kLongestShift) {
    if (!std::exchange(keeps_types_apart_, false)) halve();
    return false;
  }
  const auto bulk = [](const Lump& lump) { return taxicab(lump.box().size()); };
  for (Lump& lump : lumps_.items()) {
    std::swap(lump,
              *std::ranges::max_element(&lump, lumps_.items().data() + lumps_.size(), {}, bulk));
  }
  return true;
}

}  // namespace engine
