#include "engine/render/stand_ins.hpp"

#include <algorithm>

#include "engine/terrain/terrain.hpp"

namespace engine {
namespace {

constexpr int kBrickSide = 4;

// A word of a node, with air for each child that is all water.
constexpr std::uint32_t drained(std::uint32_t children) {
  constexpr std::uint32_t kLowBits = 0x5555'5555;
  return children & (kLowBits | (children & kLowBits) << 1);
}

// RGB565: halfway to white, or for a pale colour halfway to black.
constexpr std::uint16_t contrasting(std::uint16_t colour) {
  constexpr std::uint16_t kHalfWhite = 0x7BEF;
  const bool is_pale = (colour >> 5 & 63) >= 48;
  return static_cast<std::uint16_t>((colour >> 1 & kHalfWhite) + (is_pale ? 0 : kHalfWhite));
}

// Points along one of a box's axes, a block apart, as offsets from its centre.
struct Stations {
  Int3 step;
  int count;
  Int3 first;

  Stations(const Int3& axis, int half_size)
      : step{axis.x / kScale, axis.y / kScale, axis.z / kScale},
        count(std::max(static_cast<int>((2 * half_size + kOneBlock / 2) / kOneBlock), 1)),
        first{step.x * (1 - count) / 2, step.y * (1 - count) / 2, step.z * (1 - count) / 2} {}

  void for_each(const Int3& from, auto visit) const {
    Int3 at{from.x + first.x, from.y + first.y, from.z + first.z};
    for (int n = 0; n < count; ++n, at = {at.x + step.x, at.y + step.y, at.z + step.z}) visit(at);
  }

  static constexpr int kScale = Box::kOne / kOneBlock;
};

}  // namespace

void StandIns::change(std::uint32_t& word, std::uint32_t value) {
  if (word == value || notes_used_ == notes_.size()) return;
  notes_[notes_used_++] = {&word, word};
  word = value;
}

void StandIns::change_child(Node& node, unsigned child, unsigned value) {
  std::uint32_t& word = node[child / 16];
  change(word, word ^ (child_of(node, child) ^ value) << child % 16 * 2);
}

// A node below a uniform child is not in use, so it is written afresh and needs no note.
void StandIns::change_kind(Int3 block, Kind kind) {
  const ChunkAddress address = ChunkAddress::holding(block, 0);
  const unsigned slot = Window::slot_of(address), cell = cell_number(block);
  Node& region = window_.region_nodes_[Window::region_of(address)];
  Node& chunk = window_.chunk_nodes_[slot];
  Node& brick = window_.brick_nodes_[slot * kChildren + cell / kChildren];
  if (const unsigned whole = child_of(chunk, cell / kChildren); whole != kMixed) {
    brick = uniform_node(whole);
  }
  change_child(brick, cell % kChildren, static_cast<unsigned>(kind));
  change_child(chunk, cell / kChildren, kMixed);
  change_child(region, morton(address.at), kMixed);
}

void StandIns::drain(Node& node) {
  for (std::uint32_t& word : node) change(word, drained(word));
}

void StandIns::drain_bricks(const ChunkAddress& address, Int3 eye) {
  const auto in_reach = [](int chunk, int centre) {
    const int first = centre - kClearReach - chunk * kChunkSide, last = first + 2 * kClearReach;
    return Range{std::max(first, 0) / kBrickSide, std::min(last, kChunkSide - 1) / kBrickSide + 1};
  };
  const Range xs = in_reach(address.at.x, eye.x), ys = in_reach(address.at.y, eye.y),
              zs = in_reach(address.at.z, eye.z);
  const unsigned slot = Window::slot_of(address);
  const Node& chunk = window_.chunk_nodes_[slot];
  for (int y = ys.first; y < ys.end; ++y) {
    for (int z = zs.first; z < zs.end; ++z) {
      for (int x = xs.first; x < xs.end; ++x) {
        const unsigned brick = morton({x, y, z});
        if (child_of(chunk, brick) == kMixed) drain(window_.brick_nodes_[slot * kChildren + brick]);
      }
    }
  }
}

void StandIns::clear_water_round(Int3 eye) {
  const auto chunk_at = [&eye](int offset) {
    return ChunkAddress::holding({eye.x + offset, eye.y + offset, eye.z + offset}, 0).at;
  };
  const Int3 first = chunk_at(-kClearReach), last = chunk_at(kClearReach);
  for (ChunkAddress address{0, first}; address.at.y <= last.y; ++address.at.y) {
    for (address.at.z = first.z; address.at.z <= last.z; ++address.at.z) {
      for (address.at.x = first.x; address.at.x <= last.x; ++address.at.x) {
        Node& region = window_.region_nodes_[Window::region_of(address)];
        const unsigned summary = child_of(region, morton(address.at));
        if (summary == kAbsent) continue;
        drain(window_.chunk_nodes_[Window::slot_of(address)]);
        if (summary == kMixed) {
          drain_bricks(address, eye);
        } else {
          change_child(region, morton(address.at), static_cast<unsigned>(Kind::kEmpty));
        }
      }
    }
  }
}

// When they run out, the last one serves for the rest.
Block StandIns::tint_for(std::uint16_t top, std::uint16_t side) {
  for (int n = 0; n < tints_used_; ++n) {
    const ColourEntry& entry = window_.colour_table_[kTints.shade(n)];
    if (entry.top == top && entry.side == side) return kTints.shade(n);
  }
  if (tints_used_ < kTints.count)
    window_.colour_table_[kTints.shade(tints_used_++)] = {top, side, 0};
  return kTints.shade(tints_used_ - 1);
}

// If there is no room for its material, it keeps the one that it has.
void StandIns::paint(Int3 block, Block type) {
  window_.set_material(0, Window::slot_of(ChunkAddress::holding(block, 0)), cell_number(block),
                       type);
}

void StandIns::add_highlight(Int3 block) {
  if (!window_.is_tangible(block)) return;
  const Block type = window_.type_at(block);
  const ColourEntry& own = window_.colour_table_[type_of(type)];
  repainted_.add({block, type});
  paint(block, tint_for(contrasting(own.top), contrasting(own.side)));
}

void StandIns::fill(Int3 block, Block tint) {
  if (cells_tried_ == kMostCells) return;
  ++cells_tried_;
  const Kind kind = window_.kind_at(block).value_or(Kind::kSolid);
  if (kind == Kind::kSolid) return;
  if (kind != Kind::kEmpty) repainted_.add({block, window_.type_at(block)});
  paint(block, tint);
  change_kind(block, Kind::kSolid);
}

// Crumbs are left out, and what has mostly faded.
void StandIns::add(const Box& box) {
  constexpr int kLeastHalfSize = kOneBlock / 8, kMostFaded = 8;
  const auto [x, y, z] = box.half_size;
  if (std::max({x, y, z}) < kLeastHalfSize || box.faded > kMostFaded) return;
  if (cells_tried_ == kMostCells) return;
  const Block tint = tint_for(rgb565(box.top), rgb565(box.side));
  const auto cell_of = [&box](const Int3& offset) {
    const auto along = [](std::int64_t centre, int more) {
      return static_cast<int>((centre + more) >> kPositionFractionBits);
    };
    return Int3{along(box.centre.x, offset.x), along(box.centre.y, offset.y),
                along(box.centre.z, offset.z)};
  };
  const Stations across(box.axes[0], x), upwards(box.axes[1], y), along(box.axes[2], z);
  upwards.for_each({}, [&](const Int3& layer) {
    along.for_each(layer, [&](const Int3& row) {
      across.for_each(row, [&](const Int3& offset) { fill(cell_of(offset), tint); });
    });
  });
}

// Materials are changed only while the nodes show all the water, or a chunk that is full of it
// would be taken for an empty one, and lose its own.
bool StandIns::show(const Wanted& wanted) {
  static_assert(3 * (kMostCells + 1) < kNotes, "only the water may find no room for its notes");
  remove();
  if (notes_.empty()) return false;
  const Int3& eye = wanted.eye;
  const bool is_wet =
      wanted.water_is_opaque && window_.kind_at(eye) == Kind::kWater && !window_.is_tangible(eye);
  if (wanted.highlighted) add_highlight(*wanted.highlighted);
  for (const Box& box : wanted.boxes) add(box);
  if (wanted.eye_is_free && window_.is_tangible(eye)) change_kind(eye, Kind::kEmpty);
  if (is_wet) clear_water_round(eye);
  return is_wet;
}

void StandIns::remove() {
  for (; notes_used_ > 0; --notes_used_) {
    *notes_[notes_used_ - 1].word = notes_[notes_used_ - 1].value;
  }
  for (unsigned n = repainted_.size(); n-- > 0;) paint(repainted_[n].block, repainted_[n].type);
  repainted_.clear();
  tints_used_ = 0;
  cells_tried_ = 0;
}

}  // namespace engine
