#include "sim/model/raycast/beams.hpp"

#include <algorithm>
#include <bit>

namespace sim::raycast::inline PACKETS {
namespace {

// How many times its own size away a box is still as large as the beam, all along the way through
// it, which may be `diagonal` times that size. The result is four times its logarithm, or 0 for a
// beam that is too wide to trace.
constexpr std::uint32_t reach_of(std::uint32_t ranks_apart, std::uint32_t diagonal) {
  const std::uint32_t steps = ranks_apart >> 3;
  if (steps >= 48) return 0;
  const std::uint32_t reach = 4096 / (8 * steps + 9) - diagonal, top = std::bit_width(reach) - 1;
  return std::min(4 * top + (reach << 2 >> top & 3), 31U);
}

// One ring's part of a beam. Distances are in 1/16 block.
struct Round {
  Beam* beam;
  std::uint32_t ring, start;
  std::uint32_t overlap;  // until here, some of the tile's rays may be in the ring before
  bool is_first;
};

INLINED void launch_rounds(const Settings& settings, std::span<const Round> rounds,
                           Flight& flight) {
  const auto each = [&](auto number_of) INLINED_LAMBDA {
    return gathered([&](unsigned ray) INLINED_LAMBDA -> std::uint32_t {
      return number_of(rounds[std::min<std::size_t>(ray / kBeamRays, rounds.size() - 1)]);
    });
  };
  Headings corners{};
  Triple apart;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Mask upper = bit_of(ray_numbers(), axis);
    const Vector low = each([axis](const Round& round) { return round.beam->least[axis]; });
    const Vector high = each([axis](const Round& round) { return round.beam->greatest[axis]; });
    const Vector rank = select(upper, high << 6 | 63, low << 6);
    corners.negative[axis] = ~bit_of(rank, 18);
    corners.advance[axis] = (rank ^ corners.negative[axis]) & 0x3'FFFF;
    apart[axis] = high - low;
  }
  Rays rays;
  set_up(corners, rays);
  Course course = primary_course(settings);
  course.ring = each([](const Round& round) { return round.ring; });
  course.start = each([](const Round& round) { return round.start; });
  launch(settings, course, rays, less(ray_numbers(), rounds.size() * kBeamRays), flight);
  const Vector across = most(apart[kX], apart[kZ]);
  for (unsigned ray = 0; ray < kPacketRays; ray += kBeamRays) {
    const Mask own = equal(ray_numbers() / kBeamRays, ray / kBeamRays);
    flight.wide_reach = select(own, all(reach_of(across[ray], 3)), flight.wide_reach);
    flight.high_reach = select(own, all(reach_of(apart[kY][ray], 7)), flight.high_reach);
  }
}

// Notes what the round's rays have found. Returns whether the next ring has one, which it then is.
INLINED bool finish_round(const Settings& settings, const Flight& flight, unsigned first_ray,
                          Round& round) {
  std::uint32_t clear = (16 * settings.view - 1) & kNever, all_absent = 0, any_ended = kNever;
  for (unsigned ray = first_ray; ray < first_ray + kBeamRays; ++ray) {
    const std::uint32_t ended = std::min(flight.entry[ray] >> 8, kNever);
    const std::uint32_t turned = flight.wet[ray] != 0 ? flight.turned[ray] >> 8 : ended;
    clear = std::min(clear, turned);
    all_absent = std::max(all_absent, turned);
    any_ended = std::min(any_ended, ended);
    round.beam->passes += flight.passes[ray];
  }
  if (!round.is_first && clear <= round.overlap) return false;
  round.beam->ring = round.ring;
  round.beam->start = clear;
  round = {round.beam, round.ring + 1, clear, all_absent, false};
  return all_absent < any_ended && round.ring <= settings.last_ring;
}

}  // namespace

FOR_EACH_CPU void trace_beams(const Settings& settings, const Space& space, std::span<Beam> beams) {
  constexpr unsigned kInAPacket = kPacketRays / kBeamRays;
  std::array<Round, kBeamsInAFlock> rounds{};
  std::array<Flight, kFlockPackets> flights;
  unsigned count = 0;
  for (Beam& beam : beams) rounds[count++] = {&beam, settings.first_ring, 0, 0, true};
  while (count > 0) {
    const auto flock = std::span(flights).first((count + kInAPacket - 1) / kInAPacket);
    for (unsigned first = 0; Flight& flight : flock) {
      launch_rounds(settings, {&rounds[first], std::min(kInAPacket, count - first)}, flight);
      first += kInAPacket;
    }
    fly(settings, space, Purpose::kBeam, flock);
    unsigned going_on = 0;
    for (unsigned n = 0; n < count; ++n) {
      if (finish_round(settings, flock[n / kInAPacket], n % kInAPacket * kBeamRays, rounds[n])) {
        rounds[going_on++] = rounds[n];
      }
    }
    count = going_on;
  }
}

}  // namespace sim::raycast::inline PACKETS
