#include "engine/light/bounce/exchange.hpp"

#include <algorithm>
#include <utility>

namespace engine::light {
namespace {

constexpr unsigned kMostRayBits = 4;
// With fewer rays than 2^this each, 4 x 4 patches share a fan, and else 2 x 2.
constexpr unsigned kLeastRayBitsForSmallFans = 3;
// All else that is done for a patch takes as long as so many rays.
constexpr unsigned kRaysForAPatch = 3;
constexpr unsigned kRaysInASecond = 8000;
constexpr unsigned kRaysInAPass = 2;  // for each patch, so that a step stays short
constexpr int kBounces = 4;
constexpr unsigned kOpenness = 208;  // of 256, as Daylight has it for an upright face
constexpr unsigned kDarkestSky = CellLight{.sky = 0}.sky_share();
constexpr unsigned kBrightestTint = 123;  // which leaves room for dither

// From a place in the square, 0 to 3 in each 2 x 2.
constexpr unsigned in_pair(unsigned place) { return (place & 1) | (place >> 1 & 2); }

// The screen's level is in 256ths.
constexpr unsigned energy_of(unsigned level) { return level * level * kFullEnergy >> 16; }

}  // namespace

[[gnu::cold]] void Exchange::work_in(Arena first, Arena& second) {
  for (std::span<Packed>* const field : {&direct_, &from_sky_, &now_}) {
    *field = first.take<Packed>(Patches::kMost);
  }
  met_ = first.take<PatchNumber>(kMostRays);
  spare_ = second.take<Packed>(Patches::kMost);
}

// Sixteen of them can be added up.
inline Exchange::Packed Exchange::pack(const Energy& energy) {
  const auto limited = [&](unsigned n) { return std::min(energy[n], kFullEnergy - 1); };
  return {limited(0) << 16 | limited(1), limited(2)};
}

inline Energy Exchange::unpack(Packed packed) {
  return {packed.red_green >> 16, packed.red_green & 0xFFFF, packed.blue};
}

[[gnu::cold]] void Exchange::plan(std::initializer_list<Pass> passes) {
  for (const Pass pass : passes) passes_.add(pass);
}

[[gnu::cold]] void Exchange::start(std::uint32_t ambient, unsigned day, unsigned range) {
  using enum Pass;
  for (unsigned n = 0; n < 3; ++n) {
    ambient_[n] = (ambient >> (16 - 8 * n) & 255) * kOpenness >> 8;
    sky_[n] = energy_of(ambient_[n]) * day >> 8;
  }
  range_ = range;
  ray_bits_ = kMostRayBits;
  const auto count = static_cast<unsigned>(patches_.all().size());
  while (ray_bits_ > 1 && (count << ray_bits_) + kRaysForAPatch * count > kRaysInASecond)
    --ray_bits_;
  is_crowded_ = ray_bits_ < kLeastRayBitsForSmallFans;

  passes_.clear();
  pass_ = done_ = rays_traced_ = 0;
  plan({kShine});
  if (is_crowded_) plan({kSoftenU, kSoftenV});
  plan({kKeepDirect});
  for (unsigned ray = 0; ray < 1U << ray_bits_; ray += kRaysInAPass) plan({kTrace});
  for (int bounce = 1; bounce <= kBounces; ++bounce) {
    plan({kReflect, kGather});
  }
  plan({kSoftenU, kSoftenV});
  if (is_crowded_) plan({kPairU, kPairV});
  plan({kTone});
}

// Of 128.
unsigned Exchange::fade_at(const Patch& patch, unsigned handicap) const {
  if (range_ == 0) return 128;
  const unsigned distance = handicap * surroundings_.distance_to(patch.front().at, patch.ring);
  constexpr unsigned kFadingBlocks = 16;
  return distance >= range_ ? 0
                            : std::min(128 / kFadingBlocks * (range_ - distance) / handicap, 128U);
}

// Its place in the 4 x 4 patches that share a fan.
inline unsigned Exchange::place_in_square(const Patch& patch) {
  return (patch.at[axis_of(side_of(patch.normal, 0))] >> 2 & 3) |
         (patch.at[axis_of(side_of(patch.normal, 2))] & 12);
}

// A patch's own rays lean equally to opposite sides, and each row, column and corner of the square
// has steep and shallow ones alike. So little is amiss at an edge, where the square is cut short.
inline unsigned Exchange::ray_for(unsigned place, unsigned nth) const {
  constexpr std::array<std::uint8_t, 16> kMagicSquare{0, 7, 9,  14, 11, 12, 2, 5,
                                                      6, 1, 15, 8,  13, 10, 4, 3};
  if (ray_bits_ == 1) return 4 * kMagicSquare[place] + 2 * nth + ((place ^ place >> 2) & 1);
  if (is_crowded_) return 4 * kMagicSquare[place] + nth;
  const unsigned turn = in_pair(place), round = nth / 4;
  const unsigned part = 4 * round + (round % 2 == 0 ? turn : 3 - turn);
  return 4 * (ray_bits_ == kMostRayBits ? part : 2 * part + turn % 2) + nth % 4;
}

// It notes the patches that its next rays meet, and returns the sky's light that all so far have
// found.
[[gnu::section(".text.bounce")]] Exchange::Packed Exchange::trace(unsigned number) {
  const Patch& patch = patches_.all()[number];
  const std::span met = met_.subspan((number << ray_bits_) + rays_traced_, kRaysInAPass);
  std::ranges::fill(met, Patches::kNone);
  if (patch.takes == 0) return {};
  const Triple point = patch.front().middle();
  const unsigned place = place_in_square(patch);
  Energy found{};  // in 256ths of the open sky's
  for (PatchNumber& other : met) {
    const Heading heading =
        fan_.from(patch.normal, ray_for(place, rays_traced_ + (&other - met.data())));
    const Surroundings::Landing landing =
        surroundings_.trace(point, heading, Surroundings::kFarthestRay << kPointBits);
    other = patches_.met_by(landing);
    if (patch.takes_sky == 0) continue;
    const bool meets_sky = landing.on == Surroundings::Landing::On::kNothing &&
                           surroundings_.is_outdoors(point, heading, landing.length);
    for (unsigned n = 0; n < 3; ++n) {
      if (meets_sky) found[n] += 256;
      if (other == Patches::kNone) continue;
      const Patch& lit = patches_.all()[other];
      found[n] += lit.reflectance[n] * (lit.sky * lit.sky - kDarkestSky * kDarkestSky) >> 14;
    }
  }
  if (patch.takes_sky == 0) return {};
  const unsigned share = patch.takes_sky * fade_at(patch, kSkysHandicap) / patch.takes;
  const Energy before = rays_traced_ != 0 ? unpack(from_sky_[number]) : Energy{};
  for (unsigned n = 0; n < 3; ++n)
    found[n] = before[n] + (found[n] * sky_[n] * share >> (15 + ray_bits_));
  return pack(found);
}

// Only half of the flood's light counts, since it has gone round corners already.
inline Exchange::Packed Exchange::reflected_by(unsigned number) const {
  const Patch& patch = patches_.all()[number];
  const Energy direct = unpack(direct_[number]);
  Energy light = unpack(now_[number]);
#pragma GCC unroll 3
  for (unsigned n = 0; n < 3; ++n) {
    light[n] += std::max(direct[n], energy_of(patch.flood[n]) / 2);
    light[n] = light[n] * patch.reflectance[n] >> 8;
  }
  return pack(light);
}

inline Exchange::Packed Exchange::gathered_by(unsigned number) const {
  Packed sum{};
  for (const PatchNumber other : met_.subspan(number << ray_bits_, 1U << ray_bits_)) {
    if (other == Patches::kNone) continue;
    sum.red_green += now_[other].red_green;
    sum.blue += now_[other].blue;
  }
  return {(sum.red_green >> ray_bits_ & 0x0FFF'0FFF) + from_sky_[number].red_green,
          (sum.blue >> ray_bits_) + from_sky_[number].blue};
}

// Weights of 1 2 1 cancel a pattern that repeats every two patches, and 1 0 1 every four.
inline Exchange::Packed Exchange::blurred(unsigned number, unsigned side, bool with_itself) const {
  const auto& links = patches_.all()[number].links;
  const Packed back = now_[links[side]], on = now_[links[side + 1]], own = now_[number];
  const auto mean = [with_itself](std::uint32_t ends, std::uint32_t middle) {
    return (ends + (with_itself ? 2 * middle : ends)) >> 2 & 0x3FFF'3FFF;
  };
  return {mean(back.red_green + on.red_green, own.red_green), mean(back.blue + on.blue, own.blue)};
}

// Energies add, but the raycaster adds their roots.
inline Tint Exchange::toned(unsigned number) const {
  const Patch& patch = patches_.all()[number];
  const Energy direct = unpack(direct_[number]), bounced = unpack(now_[number]);
  const unsigned fade = fade_at(patch, 1);
  Tint tint = 0;
  for (unsigned n = 0; n < 3; ++n) {
    const unsigned flood = energy_of(patch.flood[n]);
    const unsigned more = std::max(direct[n], flood) - flood + (bounced[n] * patch.takes >> 7);
    tint <<= 10;
    if (more == 0) continue;
    const unsigned before = patch.flood[n] + (ambient_[n] * patch.sky >> 7);
    const unsigned squared = before * before + (more * fade >> 7) * (65536 / kFullEnergy);
    const unsigned after = std::max(square_root(std::min(squared, 65535U)), before);
    tint |= std::min((after - before) / 2, kBrightestTint);
  }
  return tint;
}

int Exchange::clocks_for(Pass pass) const {
  constexpr int kRay = 2200;
  switch (pass) {
    case Pass::kShine: return lamps_.all().empty() ? 60 : 700 + kRay * (is_crowded_ ? 1 : 4);
    case Pass::kTrace: return kRay * kRaysInAPass;
    case Pass::kGather: return 60 + (30 << ray_bits_);
    case Pass::kTone: return 500;
    default: return 120;
  }
}

void Exchange::run(Pass pass, unsigned first, unsigned end) {
  const auto fill = [=](std::span<Packed> into, auto value_of) {
    for (unsigned number = first; number < end; ++number) into[number] = value_of(number);
  };
  switch (pass) {
    case Pass::kShine:
      return fill(spare_, [this](unsigned number) {
        const Patch& patch = patches_.all()[number];
        if (lamps_.all().empty()) return Packed{};
        return pack(lamps_.shine_on(patch.front().middle(), patch.normal,
                                    is_crowded_ ? in_pair(place_in_square(patch)) : 0,
                                    is_crowded_ ? 1 : GreatLamps::kPoints));
      });
    case Pass::kKeepDirect: return fill(direct_, [this](unsigned number) { return now_[number]; });
    case Pass::kTrace:
      return fill(spare_, [this](unsigned number) { return from_sky_[number] = trace(number); });
    case Pass::kReflect:
      return fill(spare_, [this](unsigned number) { return reflected_by(number); });
    case Pass::kGather:
      return fill(spare_, [this](unsigned number) { return gathered_by(number); });
    case Pass::kTone:
      return fill(spare_, [this](unsigned number) { return Packed{toned(number), 0}; });
    default:
      return fill(spare_, [this, pass](unsigned number) {
        return blurred(number, pass == Pass::kSoftenU || pass == Pass::kPairU ? 0 : 2,
                       pass <= Pass::kSoftenV);
      });
  }
}

bool Exchange::step(int effort) {
  const Pass pass = passes_[pass_];
  const auto count = static_cast<unsigned>(patches_.all().size());
  const unsigned end = std::min(done_ + std::max(1000 * effort / clocks_for(pass), 1), count);
  run(pass, done_, end);
  done_ = end;
  if (done_ < count) return true;
  if (pass == Pass::kTone) return false;
  if (pass == Pass::kTrace) rays_traced_ += kRaysInAPass;
  std::swap(now_, spare_);
  done_ = 0;
  ++pass_;
  return true;
}

}  // namespace engine::light
