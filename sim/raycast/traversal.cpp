#include "sim/raycast/traversal.hpp"

// One copy of the loop for each generation of x86; the loader picks the best that the host runs.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define FOR_EACH_CPU [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define FOR_EACH_CPU
#endif

namespace sim::raycast {
namespace {

namespace r = regs::raycaster;

// One number for each ray of a packet. A mask is all ones where it holds.
using Vector = std::uint32_t __attribute__((vector_size(4 * kPacketRays)));

// Masks are made by arithmetic, which vectorises at any register width. Operands are below 2^31.
[[gnu::always_inline]] inline Vector less(const Vector& a, const Vector& b) {
  return -((a - b) >> 31);
}
[[gnu::always_inline]] inline Vector equal(const Vector& a, std::uint32_t b) {
  return -(((a ^ b) - 1) >> 31);
}
[[gnu::always_inline]] inline Vector select(const Vector& mask, const Vector& a, const Vector& b) {
  return (a & mask) | (b & ~mask);
}
[[gnu::always_inline]] inline Vector all(std::uint32_t value) { return Vector{} + value; }
[[gnu::always_inline]] inline std::uint32_t count(const Vector& mask) {
  std::uint32_t sum = 0;
  for (unsigned i = 0; i < kPacketRays; ++i) sum -= mask[i];
  return sum;
}

// A packet's progress along one axis.
struct Axis {
  Vector negative, advance, stride, steep, parallel;
  Vector first_plane;  // from the eye, Q0.8
  Vector crossed;      // planes crossed so far
  std::uint32_t eye_block;

  [[gnu::always_inline]] Axis(std::uint32_t camera, const RayPacket& rays, unsigned axis)
      : negative{}, advance{}, stride{}, crossed{}, eye_block(camera >> 16) {
    for (unsigned i = 0; i < kPacketRays; ++i) {
      negative[i] = rays[i][axis].negative ? ~0U : 0U;
      advance[i] = rays[i][axis].advance;
      stride[i] = rays[i][axis].stride;
    }
    steep = ~less(advance, all(Slope::kLeastSteep));
    parallel = equal(advance, 0);
    first_plane = ((camera >> 8 ^ ~negative) & 0xFF) | 1;
  }

  [[gnu::always_inline]] Vector block() const {
    return eye_block + ((crossed ^ negative) - negative);
  }

  // The distance at which the ray crosses the plane with this number, the first being 0.
  // The product has 36 bits, so it is taken in two parts.
  [[gnu::always_inline]] Vector crossing(const Vector& plane) const {
    const Vector whole = plane * stride, part = first_plane * stride;
    const Vector coarse = whole + (part >> 8);
    const Vector shallow =
        select(less(coarse, all(kFar >> 4)), (whole << 4) + (part >> 4), all(kFar));
    return select(parallel, all(kFar), select(steep, coarse >> 4, shallow));
  }

  // A count of planes that the ray has surely crossed at this distance, and nearly always all.
  [[gnu::always_inline]] Vector crossed_by(const Vector& distance) const {
    const Vector travelled = ((distance >> 10) * advance + ((distance >> 2 & 0xFF) * advance >> 8));
    return ((travelled >> 10) + 256 - first_plane) >> 8;
  }
};

// What the nodes say of the cell that each ray is in.
struct Lookup {
  Vector kind{};   // of the smallest child that was looked at
  Vector level{};  // for air: the empty box is 2^level cells wide

  // Looks at `child` of the node at `node` for the rays in `mask`; that child is 2^depth cells
  // wide.
  [[gnu::always_inline]] void descend(const Window& window, const Vector& mask, const Vector& node,
                                      const Vector& child, std::uint32_t depth) {
    const Vector address = node + (child >> 3) * 2;
    Vector octant{};
    for (unsigned i = 0; i < kPacketRays; ++i) octant[i] = window.read<std::uint16_t>(address[i]);
    kind = select(mask, octant >> (child & 7) * 2 & 3, kind);
    level = select(mask, depth - equal(octant, 0), level);
  }
};

}  // namespace

FOR_EACH_CPU void trace(const Registers& registers, const Window& window, const RayPacket& rays,
                        EndingPacket& endings) {
  std::array<Axis, 3> axes{Axis(registers[r::kCameraX], rays, kX),
                           Axis(registers[r::kCameraY], rays, kY),
                           Axis(registers[r::kCameraZ], rays, kZ)};
  const Vector view = all(r::kLimitsView.get(registers[r::kLimits]) << 12);
  const Vector headroom =
      all(r::kLimitsHeadroom.get(registers[r::kLimits]) << 3 | (~axes[kY].eye_block & 7));
  const std::uint32_t last_ring = r::kModeLastRing.get(registers[r::kMode]);

  Vector entry{};  // distance << 2 | plane, so that no two crossings are equal
  Vector ring{}, hit{}, passes{}, flying = ~Vector{};
  BasicCell<Vector> cell{};
  for (;;) {
    cell = {ring, axes[kX].block() >> ring, axes[kY].block() >> ring, axes[kZ].block() >> ring};
    flying &= less(entry, view) & (axes[kY].negative | ~less(headroom, axes[kY].crossed));
    if (count(flying) == 0) break;
    passes -= flying;

    Lookup found;
    found.descend(window, flying, window.region_nodes + cell.region() * 16, cell.chunk_in_region(),
                  4);
    const Vector absent = equal(found.kind, kAbsent);
    if (Vector mixed = equal(found.kind, kMixed); count(mixed) != 0) {
      const Vector slot = cell.slot(), brick = cell.brick_in_chunk();
      found.descend(window, mixed, window.chunk_nodes + slot * 16, brick, 2);
      if (mixed = equal(found.kind, kMixed); count(mixed) != 0) {
        found.descend(window, mixed, window.brick_nodes + (slot << 6 | brick) * 16,
                      cell.cell_in_brick(), 0);
      }
    }
    const Vector air = equal(found.kind, kAir);
    const Vector box = (all(1) << ((found.level & air) + ring)) - 1;

    std::array<Vector, 3> far_plane{};
    Vector exit = all(kFar << 2);
    for (unsigned axis = 0; axis < 3; ++axis) {
      const Axis& a = axes[axis];
      far_plane[axis] = a.crossed + ((a.block() ^ ~a.negative) & box);
      const Vector crossing = a.crossing(far_plane[axis]) << 2 | (kPlaneX + axis);
      exit = select(less(crossing, exit), crossing, exit);
    }

    const Vector lagging = less(exit, entry);
    const Vector moves = flying & (air | lagging);
    const Vector stopped = flying & ~moves;
    const Vector goes_coarser = stopped & absent & ~equal(ring, last_ring);
    hit |= stopped & ~absent;
    flying = moves | goes_coarser;
    ring -= goes_coarser;
    entry = select(moves & ~lagging, exit, entry);
    for (unsigned axis = 0; axis < 3; ++axis) {
      Axis& a = axes[axis];
      const Vector least =
          select(moves & equal(exit & 3, kPlaneX + axis), far_plane[axis] + 1, a.crossed);
      const Vector estimate = a.crossed_by(entry >> 2);
      a.crossed = select(less(least, estimate), estimate, least);
    }
  }

  for (unsigned i = 0; i < kPacketRays; ++i) {
    endings[i] = {hit[i] != 0, Cell{ring[i], cell.x[i] & 255, cell.y[i] & 127, cell.z[i] & 255},
                  static_cast<Plane>(entry[i] & 3), entry[i] >> 2, passes[i]};
  }
}

}  // namespace sim::raycast
