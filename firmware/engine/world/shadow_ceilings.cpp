// Loader::shadow_ceiling(), from the tops of the columns that lie towards the sun.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/world/loader.hpp"

namespace engine {
namespace {

// One level axis of the way from a ring to the sun. Places are in blocks from the ring's middle
// chunk.
class Approach {
 public:
  // The sun's direction is 2^30 long.
  Approach(int along, int up, int ring)
      : leads_down_(along < 0),
        first_(-Extent::kReach * kChunkSide << ring),
        end_((Extent::kReach + 1) * kChunkSide << ring),
        slope_(std::min((up >> 14 << kSlopeBits) / ((std::abs(along) >> 14) + 1), kSteepest)) {}

  // How far a ray from the ring has at least climbed when it comes to these blocks.
  int rise_to(int first, int end) const {
    if (leads_down_ ? first >= end_ : end <= first_) return kNever;
    return std::max(leads_down_ ? first_ - end : first - end_, 0) * slope_ >> kSlopeBits;
  }

 private:
  static constexpr int kSlopeBits = 8, kSteepest = 64 << kSlopeBits, kNever = 1 << 20;

  bool leads_down_;
  int first_, end_;
  int slope_;  // a little less than it is
};

// Whether rays meet the next finer ring in place of all this column has.
bool is_hidden(const Extent& finer, int ring, int x, int z, int top) {
  return top <= (finer.highest + 1) << (kChunkBits + ring - 1) &&
         finer.holds_column(2 * x, 2 * z) && finer.holds_column(2 * x + 1, 2 * z) &&
         finer.holds_column(2 * x, 2 * z + 1) && finer.holds_column(2 * x + 1, 2 * z + 1);
}

}  // namespace

[[gnu::flatten]] int Loader::shadow_ceiling(int ring, const Int3& sun) const {
  const Approach eastwards(sun.x, std::max(sun.y, 0), ring),
      southwards(sun.z, std::max(sun.y, 0), ring);
  const Int3& middle = rings_[ring].extent.centre;
  int ceiling = std::max({rings_[ring].top, built_top_, -kWorldReach});
  for (int number = ring + 1; number <= last_ring_; ++number) {
    const Ring& coarser = rings_[number];
    if (coarser.top <= ceiling) continue;
    const Int3& centre = coarser.extent.centre;
    const auto rise = [&](const Approach& approach, int chunk, int origin) {
      const int first = ((chunk << (number - ring)) - origin) << (kChunkBits + ring);
      return approach.rise_to(first, first + (kChunkSide << number));
    };
    // The rise grows both ways from the ring's middle, so the columns that matter lie together.
    const auto within_reach = [&](const Approach& approach, int Int3::* axis) {
      const auto is_too_far = [&](int chunk) {
        return coarser.top - rise(approach, chunk, middle.*axis) <= ceiling;
      };
      int first = middle.*axis >> (number - ring), last = first;
      while (first > centre.*axis - Extent::kReach && !is_too_far(first - 1)) --first;
      while (last < centre.*axis + Extent::kReach && !is_too_far(last + 1)) ++last;
      return std::pair(first, last);
    };
    const auto [west, east] = within_reach(eastwards, &Int3::x);
    const auto [north, south] = within_reach(southwards, &Int3::z);
    for (int z = north; z <= south; ++z) {
      const int rise_in_z = rise(southwards, z, middle.z);
      for (int x = west; x <= east; ++x) {
        const int top = coarser.stacks[place_in_ring(x, z)].top;
        if (top <= ceiling + rise_in_z) continue;
        const int shade = top - std::max(rise_in_z, rise(eastwards, x, middle.x));
        if (shade > ceiling && !is_hidden(rings_[number - 1].extent, number, x, z, top))
          ceiling = shade;
      }
    }
  }
  return ceiling;
}

}  // namespace engine
