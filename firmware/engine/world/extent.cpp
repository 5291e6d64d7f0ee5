#include "engine/world/extent.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace engine {
namespace {

struct Way {
  int x, z;
};
// Clockwise from -z.
constexpr std::array<Way, 8> kAhead{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

// A column's place from the eye's, plus kReach: z in the high four bits, and x in the low.
using Packed = std::uint8_t;

// In sight is within 67 degrees of the heading: half the field of view, and half a compass point.
constexpr Priority priority_of(Packed column, Way ahead) {
  const int x = column % 16 - Extent::kReach, z = column / 16 - Extent::kReach;
  const int squared = x * x + z * z, along = x * ahead.x + z * ahead.z;
  const bool in_sight =
      along > 0 && 7 * along * along >= squared * (ahead.x * ahead.x + ahead.z * ahead.z);
  return {x, z, in_sight || squared <= 2 ? squared : 3 * squared};
}

constexpr auto kOrders = [] {
  constexpr unsigned kSide = 2 * Extent::kReach + 1;
  std::array<std::array<Packed, kColumnsInOrder>, kAhead.size()> orders{};
  for (unsigned heading = 0; heading < kAhead.size(); ++heading) {
    std::array<unsigned, kColumnsInOrder> keys{};
    for (unsigned n = 0; n < keys.size(); ++n) {
      const auto column = static_cast<Packed>(n / kSide * 16 + n % kSide);
      keys[n] = priority_of(column, kAhead[heading]).rank << 8 | column;
    }
    std::sort(keys.begin(), keys.end());
    for (unsigned n = 0; n < keys.size(); ++n) orders[heading][n] = static_cast<Packed>(keys[n]);
  }
  return orders;
}();

}  // namespace

Priority load_order(unsigned heading, unsigned place) {
  return priority_of(kOrders[heading][place], kAhead[heading]);
}

Extent Extent::round(Int3 eye, int view, int sky, int ring) {
  const int shift = kChunkBits + ring;
  const Int3 centre = ChunkAddress::holding(eye, ring).at;
  const int layers = ((view - 1) >> shift) + 1;
  // Most of what a far ring has to show is below the eye.
  const bool far = ring >= kStoredRings;
  const int above =
      std::clamp(((sky - 1) >> shift) - centre.y, 0, std::min(layers, far ? 1 : kVerticalReach));
  const int below = std::min(layers, (far ? Window::kFarLayers - 1 : 2 * kVerticalReach) - above);
  return {centre, ((view * view - 1) >> 2 * shift) + 1, centre.y - below, centre.y + above};
}

// The eye's chunk keeps all its neighbours.
Extent Extent::leaning_to(Int3 first, Int3 last) const {
  const bool is_whole =
      holds_column(centre.x + kReach, centre.z + kReach) && highest - lowest == 2 * kVerticalReach;
  if (!is_whole || last.x - first.x > 2 * kReach || last.z - first.z > 2 * kReach) return *this;

  bool meets = true;
  const auto lean = [&meets](int eye, int from, int to, int reach) {
    const int one = from + reach, other = to - reach;
    const int best = std::clamp(eye, std::min(one, other), std::max(one, other));
    const int middle = std::clamp(best, eye - reach + 1, eye + reach - 1);
    meets = meets && middle - reach <= to && middle + reach >= from;
    return middle;
  };
  const Int3 middle{lean(centre.x, first.x, last.x, kReach),
                    lean(centre.y, first.y, last.y, kVerticalReach),
                    lean(centre.z, first.z, last.z, kReach)};
  if (!meets) return *this;
  return {middle, radius_squared, middle.y - kVerticalReach, middle.y + kVerticalReach};
}

bool Extent::is_beside(const Extent& other) const {
  const auto is_near = [&](int Int3::* axis) {
    return std::abs(centre.*axis - other.centre.*axis) <= 1;
  };
  return radius_squared == other.radius_squared && is_near(&Int3::x) && is_near(&Int3::y) &&
         is_near(&Int3::z);
}

unsigned Extent::layers_shared_with(const Extent& other) const {
  unsigned layers = 0;
  for (int y = std::max(lowest, other.lowest); y <= std::min(highest, other.highest); ++y) {
    layers |= layer_bit(y);
  }
  return layers;
}

}  // namespace engine
