#include "engine/light/bounce/face_finder.hpp"

#include <utility>

namespace engine::light {
namespace {

constexpr unsigned kInNextChunk = kChildren;

// By brick and normal.
constexpr auto kBrickBehind = [] {
  std::array<std::array<std::uint8_t, kFaceCount>, kChildren> bricks{};
  for (unsigned brick = 0; brick < kChildren; ++brick) {
    for (unsigned normal = 0; normal < kFaceCount; ++normal) {
      const auto [x, y, z] = stepped(place_of(brick), opposite(normal));
      bricks[brick][normal] = morton({x, y, z}) | ((x | y | z) >> 2 != 0 ? kInNextChunk : 0);
    }
  }
  return bricks;
}();

bool has_upper_kinds(const Node& node) {
  return ((node[0] | node[1] | node[2] | node[3]) & 0xAAAA'AAAA) != 0;
}

[[gnu::section(".text.bounce")]] Children solid_in(const Surroundings::Nodes& nodes,
                                                   unsigned brick) {
  const unsigned kind = child_of(*nodes.chunk, brick);
  if (kind != kMixed) return -Children{kind & 1};
  const Node& node = nodes.bricks[brick];
  return with_bit(node, 0) & (has_upper_kinds(node) ? ~with_bit(node, 1) : ~Children{0});
}

}  // namespace

[[gnu::cold]] void FaceFinder::start(const Spot& chunk) {
  chunk_ = chunk;
  own_ = surroundings_.nodes_of(chunk);
  const Children filled = candidates_ = with_bit(*own_.chunk, 0);
  for (unsigned normal = 0; normal < kFaceCount; ++normal) {
    behind_[normal] = surroundings_.nodes_of(chunk.beside(opposite(normal)));
    const Node* const node = behind_[normal].chunk;
    backed_[normal] = moved(filled, normal) | (node ? across(with_bit(*node, 0), normal) : 0);
    candidates_ |= backed_[normal];
  }
  candidates_ &= ~filled | with_bit(*own_.chunk, 1);
  next_ = candidates_ != 0 ? 0 : kChildren;
  is_known_ = {};
}

inline Children FaceFinder::solid_in_own(unsigned brick) {
  if (!std::exchange(is_known_[brick], true)) solid_[brick] = solid_in(own_, brick);
  return solid_[brick];
}

[[gnu::section(".text.bounce")]] bool FaceFinder::find(Faces& faces) {
  while (!has(candidates_, next_)) {
    if (++next_ == kChildren) return false;
  }
  const unsigned brick = next_++;
  const bool is_mixed = child_of(*own_.chunk, brick) == kMixed;
  const Children own = is_mixed ? solid_in_own(brick) : 0;
  faces.room =
      ~(is_mixed && has_upper_kinds(own_.bricks[brick]) ? with_bit(own_.bricks[brick], 0) : own);
  for (unsigned normal = 0; normal < kFaceCount; ++normal) {
    const unsigned other = kBrickBehind[brick][normal];
    faces.fronts[normal] = !has(backed_[normal], brick) ? 0
                           : other < kInNextChunk ? solid_in_own(other)
                                                  : solid_in(behind_[normal], other % kChildren);
  }
  Children any = 0;
#pragma GCC unroll 6
  for (unsigned normal = 0; normal < kFaceCount; ++normal) {
    Children& fronts = faces.fronts[normal];
    any |= fronts = faces.room & (moved(own, normal) | moved_out(fronts, normal));
  }
  if (any == 0) return false;
  faces.number = brick;
  faces.brick = chunk_.brick(brick);
  return true;
}

}  // namespace engine::light
