// Works out how much light the patches give each other.
//
// Each traces a few rays, and its neighbours trace the rest of the fan. A blur along the links then
// shares what they found. The fewer patches there are, the more rays each has and the less blur.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/light/bounce/fan.hpp"
#include "engine/light/bounce/patches.hpp"

namespace engine::light {

// What a patch adds to the raycaster's light: red, green and blue in 128ths, ten bits apart.
using Tint = std::uint32_t;

class Exchange {
  // An Energy, with 16 bits for each channel.
  struct Packed {
    std::uint32_t red_green, blue;
  };
  static constexpr unsigned kMostRays = 2 * Patches::kMost;

 public:
  // What it takes of the second spare layer.
  static constexpr std::size_t kFieldBytes = sizeof(Packed) * Patches::kMost;
  static_assert(3 * kFieldBytes + kMostRays * sizeof(PatchNumber) <= Window::kLayerBytes);

  Exchange(const Surroundings& surroundings, const GreatLamps& lamps, const Patches& patches,
           const Fan& fan)
      : surroundings_(surroundings), lamps_(lamps), patches_(patches), fan_(fan) {}

  void work_in(Arena first, Arena& second);
  // Once the patches are linked. `ambient` is as in Daylight, and the sky gives `day` 256ths of it.
  // There is no patch for some faces from `range` blocks off, so it all fades out before that.
  void start(std::uint32_t ambient, unsigned day, unsigned range);
  // Takes about `effort` thousand clocks. False once every tint is known.
  bool step(int effort);
  Tint tint_of(PatchNumber number) const { return spare_[number].red_green; }

  // The range for the sky's light is so many times shorter.
  static constexpr unsigned kSkysHandicap = 3;

 private:
  enum class Pass : std::uint8_t {
    kShine,
    kSoftenU,
    kSoftenV,
    kKeepDirect,
    kTrace,
    kReflect,
    kGather,
    kPairU,
    kPairV,
    kTone
  };

  static Packed pack(const Energy& energy);
  static Energy unpack(Packed packed);

  void plan(std::initializer_list<Pass> passes);
  // About, for each patch.
  int clocks_for(Pass pass) const;
  void run(Pass pass, unsigned first, unsigned end);
  unsigned fade_at(const Patch& patch, unsigned handicap) const;
  static unsigned place_in_square(const Patch& patch);
  unsigned ray_for(unsigned place, unsigned nth) const;
  Packed trace(unsigned number);
  Packed reflected_by(unsigned number) const;
  Packed gathered_by(unsigned number) const;
  Packed blurred(unsigned number, unsigned side, bool with_itself) const;
  Tint toned(unsigned number) const;

  const Surroundings& surroundings_;
  const GreatLamps& lamps_;
  const Patches& patches_;
  const Fan& fan_;
  // By patch. Each pass reads `now_` and fills `spare_`, and then the two change places.
  std::span<Packed> direct_, from_sky_, now_, spare_;
  std::span<PatchNumber> met_;  // by patch and ray

  std::array<unsigned, 3> ambient_{};
  Energy sky_{};
  unsigned range_ = 0;
  unsigned ray_bits_ = 0;  // each patch has 2^this rays
  bool is_crowded_ = false;
  List<Pass, 32> passes_;
  unsigned pass_ = 0, done_ = 0, rays_traced_ = 0;
};

}  // namespace engine::light
