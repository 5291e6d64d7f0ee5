#include "sim/model/raycast/space.hpp"

#include <algorithm>

namespace sim::raycast::inline PACKETS {
namespace {

constexpr std::size_t kRingBricks = std::size_t{64} * 32 * 64;
constexpr unsigned kChildren = 64;

// A node's children by y, z and x.
using Entries = std::array<std::uint8_t, kChildren>;

}  // namespace

FOR_EACH_CPU void Space::tabulate_region(const Cell& corner) {
  // A region's children are 2^2 bricks wide, and a chunk's 2^0.
  const auto entries_of = [&](std::uint32_t node, unsigned level) INLINED_LAMBDA {
    Entries entries;
    for (unsigned first = 0; first < kChildren; first += kPacketRays) {
      const Vector at = first + ray_numbers();
      const Vector child = child_number(at, at >> 4, at >> 2);
      const auto half = [&](std::uint32_t offset) INLINED_LAMBDA {
        return select(bit_of(child, 5), all(window_.read<std::uint32_t>(node + 8 + offset)),
                      all(window_.read<std::uint32_t>(node + offset)));
      };
      const Finding found = child_finding({half(0), half(4)}, child, all(level));
      const Mask absent = equal(found.kind, kAbsent) & all_if(level != 0);
      const Vector entry = found.kind | (absent & 4) | found.wide << 3 | found.high << 6;
      using Bytes [[gnu::vector_size(kPacketRays)]] = std::uint8_t;
      const Bytes bytes = __builtin_convertvector(entry, Bytes);
      std::memcpy(&entries[first], &bytes, sizeof bytes);
    }
    return entries;
  };

  const Entries chunks = entries_of(window_.region_nodes + corner.region() * 16, 2);
  // Four chunks along x at a time, whose bricks lie in rows of 16.
  for (unsigned n = 0; n < kChildren; n += 4) {
    Cell chunk{corner.ring, corner.x, corner.y + n / 16 * 16, corner.z + n / 4 % 4 * 16};
    std::uint8_t* const first =
        &bricks_[chunk.ring * kRingBricks + (chunk.y << 10 | chunk.z << 4 | chunk.x >> 2)];
    const auto row_at = [first](std::size_t row) { return first + (row / 4 << 12 | row % 4 << 6); };
    std::array<std::uint32_t, 4> uniform{};
    for (unsigned x = 0; x < 4; ++x) uniform[x] = chunks[n + x] * 0x0101'0101U;
    for (std::size_t row = 0; row < 16; ++row)
      std::memcpy(row_at(row), uniform.data(), sizeof uniform);
    for (std::size_t x = 0; x < 4; ++x, chunk.x += 16) {
      if ((chunks[n + x] & 3) != kMixed) continue;
      const Entries bricks = entries_of(window_.chunk_nodes + chunk.slot() * 16, 0);
      for (std::size_t row = 0; row < 16; ++row)
        std::memcpy(row_at(row) + 4 * x, &bricks[4 * row], 4);
    }
  }
}

Space::Space(const Settings& settings, const Window& window)
    : window_(window),
      bricks_(std::make_unique_for_overwrite<std::uint8_t[]>(kMostRings * kRingBricks)) {
  const std::uint32_t last_ring = std::max(settings.first_ring, settings.last_ring);
  for (std::uint32_t ring = settings.first_ring; ring <= last_ring; ++ring) {
    for (std::uint32_t n = 0; n < 32; ++n) {
      tabulate_region({ring, n % 4 * 64, n / 16 * 64, n / 4 % 4 * 64});
    }
  }
}

}  // namespace sim::raycast::inline PACKETS
