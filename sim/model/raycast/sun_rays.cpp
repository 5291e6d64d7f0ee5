#include "sim/model/raycast/sun_rays.hpp"

namespace sim::raycast::inline PACKETS {

INLINED SunRays::Verdict SunRays::recall(std::uint32_t ground, std::uint32_t height,
                                         unsigned& fresh) {
  const std::uint64_t start = std::uint64_t{height} << 32 | ground;
  Entry& entry = memo_[start * 0x9E37'79B9'7F4A'7C15 >> (64 - kMemoBits)];
  // With no branch for the processor to guess.
  const bool is_new = entry.start != start;
  const Verdict verdict = is_new ? kAwaited | fresh : entry.verdict;
  entry = {start, verdict};
  grounds_[fresh] = ground;
  heights_[fresh] = height;
  entries_[fresh] = &entry;
  fresh += is_new ? 1 : 0;
  return verdict;
}

INLINED std::uint32_t SunRays::trace(unsigned fresh) {
  const auto flights = std::span(flights_).first((fresh + kPacketRays - 1) / kPacketRays);
  for (unsigned first = 0; Flight& flight : flights) {
    Vector ground, height;
    std::memcpy(&ground, &grounds_[first], sizeof ground);
    std::memcpy(&height, &heights_[first], sizeof height);
    launch(settings_,
           shadow_course(settings_, {ground & kTexelMask, height & kTexelMask, ground >> 16},
                         height >> 16, all(settings_.shadow_reach << kTexelBits)),
           rays_, less(first + ray_numbers(), fresh), flight);
    first += kPacketRays;
  }
  fly(settings_, space_, Purpose::kShadow, flights);
  std::uint32_t passes = 0;
  for (unsigned first = 0; const Flight& flight : flights) {
    passes += sum(flight.passes);
    const Vector verdicts = flight.is_blocked() & 1;
    std::memcpy(&verdicts_[first], &verdicts, sizeof verdicts);
    first += kPacketRays;
  }
  // Of two rays that were noted in one entry, the later has it.
  for (unsigned n = 0; n < fresh; ++n) entries_[n]->verdict = verdicts_[n];
  return passes;
}

FOR_EACH_CPU void SunRays::answer(std::span<SunQuestion, kFlockPackets> questions,
                                  FrameCounts& counts) {
  std::array<std::array<Verdict, kPacketRays>, kFlockPackets> recalled{};
  Mask repeats[kFlockPackets];  // of the ray to their left
  unsigned fresh = 0;
  for (unsigned n = 0; n < kFlockPackets; ++n) {
    const SunQuestion& question = questions[n];
    if (!any(question.wanted)) continue;
    const Vector ground = question.texel[kZ] << 16 | question.texel[kX];
    const Vector height = question.ring << 16 | question.texel[kY];
    repeats[n] = equal(ground, to_left(ground)) & equal(height, to_left(height)) &
                 to_left(question.wanted) & ~is_zero(ray_numbers() % kPacketWidth);
    for (unsigned left = bits_of(question.wanted & ~repeats[n]); left != 0; left &= left - 1) {
      const unsigned i = std::countr_zero(left);
      recalled[n][i] = recall(number_in(ground, i), number_in(height, i), fresh);
    }
  }
  counts.shadow_rays += fresh;
  counts.shadow_passes += trace(fresh);
  for (unsigned n = 0; n < kFlockPackets; ++n) {
    questions[n].blocked = Mask{};
    if (!any(questions[n].wanted)) continue;
    const auto known = std::bit_cast<Vector>(recalled[n]);
    const Vector traced =
        gathered([&](unsigned i) INLINED_LAMBDA { return verdicts_[recalled[n][i] % kMostRays]; });
    Vector verdict = select(is_negative(known), traced, known);
    for (unsigned x = 1; x < kPacketWidth; ++x)
      verdict = select(repeats[n], to_left(verdict), verdict);
    questions[n].blocked = bit_of(verdict, 0) & questions[n].wanted;
  }
}

}  // namespace sim::raycast::inline PACKETS
