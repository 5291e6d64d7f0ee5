#include "engine/light/bounce/children.hpp"

#include <bit>

namespace engine::light {

[[gnu::section(".text.bounce")]] Children with_bit(const Node& node, unsigned bit) {
  const auto packed = [bit](std::uint32_t low, std::uint32_t high) {
    std::uint32_t bits = (low >> bit & 0x5555'5555) | (high >> bit & 0x5555'5555) << 1;
    const auto exchange = [&bits](std::uint32_t mask, unsigned distance) {
      const std::uint32_t differ = (bits ^ bits >> distance) & mask;
      bits ^= differ | differ << distance;
    };
    exchange(0x2222'2222, 1);
    exchange(0x0C0C'0C0C, 2);
    exchange(0x00F0'00F0, 4);
    exchange(0x0000'FF00, 8);
    return bits;
  };
  return Children{packed(node[2], node[3])} << 32 | packed(node[0], node[1]);
}

Children reached_from(Children seeds, Children room) {
  for (Children before = 0; seeds != before && seeds != room;) {
    before = seeds;
#pragma GCC unroll 6
    for (unsigned face = 0; face < kFaceCount; ++face) seeds |= moved(seeds, face) & room;
  }
  return seeds;
}

[[gnu::section(".text.bounce")]] Children across(Children set, unsigned face) {
#pragma GCC unroll 5
  for (unsigned each = 1; each < kFaceCount; ++each) {
    if (face == each) return moved_out(set, each);
  }
  return moved_out(set, 0);
}

[[gnu::section(".text.bounce")]] unsigned most_central(Children set) {
  for (const Axis& axis : kAxes) {
    if (const Children inner = set & (axis.odd ^ axis.upper); inner != 0) set = inner;
  }
  return std::countr_zero(set);
}

}  // namespace engine::light
