// Traces a tile's rays to the sun. One depends only on the texel and the ring where it starts,
// which neighbouring pixels share, so each is traced once, in full packets, and remembered.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "sim/model/raycast/traversal.hpp"

namespace sim::raycast::inline PACKETS {

struct SunQuestion {
  Mask wanted;
  Triple texel;
  Vector ring;
  Mask blocked;  // the answer
};

class SunRays {
 public:
  // For one frame. The arguments must outlive it.
  SunRays(const Settings& settings, const Space& space, const Rays& rays)
      : settings_(settings), space_(space), rays_(rays) {}

  // Counts the rays that were new.
  void answer(std::span<SunQuestion, kFlockPackets> questions, FrameCounts& counts);

 private:
  static constexpr unsigned kMemoBits = 10, kMostRays = kFlockPackets * kPacketRays;
  static constexpr std::uint32_t kAwaited = 1U << 31;

  // What is known of a ray: 1 if it is blocked. Until it has been traced, kAwaited and its place
  // among the starts.
  using Verdict = std::uint32_t;
  struct Entry {
    std::uint64_t start = ~0ULL;
    Verdict verdict = 0;
  };

  // `fresh` counts the rays to trace.
  INLINED Verdict recall(std::uint32_t ground, std::uint32_t height, unsigned& fresh);
  INLINED std::uint32_t trace(unsigned fresh);

  const Settings& settings_;
  const Space& space_;
  const Rays& rays_;
  std::array<Entry, 1 << kMemoBits> memo_;
  // The rays to trace: z and x, the ring and y, where each is noted, and then what it found.
  std::array<std::uint32_t, kMostRays> grounds_{}, heights_{};
  std::array<Entry*, kMostRays> entries_{};
  std::array<Verdict, kMostRays> verdicts_{};
  std::array<Flight, kFlockPackets> flights_{};
};

}  // namespace sim::raycast::inline PACKETS
