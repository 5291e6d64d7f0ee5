// Hashes and simplex noise, in integers, equally good everywhere in the world.
#pragma once

#include <array>
#include <cstdint>

namespace engine {

// Every bit of the result depends on every bit of `bits`.
constexpr std::uint32_t scramble(std::uint32_t bits) {
  bits = (bits ^ bits >> 16) * 0x7FEB'352DU;
  bits = (bits ^ bits >> 15) * 0x846C'A68BU;
  return bits ^ bits >> 16;
}

inline constexpr std::uint32_t kHashStrideX = 0x9E37'79B1;
inline constexpr std::uint32_t kHashStrideY = 0xC2B2'AE3D;
inline constexpr std::uint32_t kHashStrideZ = 0x85EB'CA77;

constexpr std::uint32_t hash(std::uint32_t seed, int x, int z) {
  return scramble(seed + static_cast<std::uint32_t>(x) * kHashStrideX +
                  static_cast<std::uint32_t>(z) * kHashStrideZ);
}

// A seed for one use, unrelated to those for other uses and to those of neighbouring seeds.
constexpr std::uint32_t derive_seed(std::uint32_t seed, std::uint32_t use) {
  return scramble(scramble(seed) + (use + 1) * kHashStrideY);
}

// Noise stays within about plus or minus this.
inline constexpr int kNoiseBits = 14;
inline constexpr int kNoiseOne = 1 << kNoiseBits;

// In both classes `size` is the pitch of the simplex grid in blocks, 4 or more. A hump and the dip
// beside it span roughly that much.
class Noise2 {
 public:
  Noise2() = default;
  constexpr Noise2(std::uint32_t seed, unsigned size)
      : seed_(seed),
        frequency_(static_cast<int>(UINT32_MAX / size)),
        skew_(static_cast<int>(kSkew / size)) {}
  int at(int x, int z) const;

 private:
  static constexpr std::uint32_t kSkew = 1'572'067'139;  // 2^32 * (sqrt(3) - 1) / 2
  std::uint32_t seed_ = 0;
  int frequency_ = 0;  // in 2^-32 of the pitch for each block
  int skew_ = 0;
};

class Noise3 {
 public:
  Noise3() = default;
  constexpr Noise3(std::uint32_t seed, unsigned size, unsigned vertical_size)
      : seed_(seed),
        third_(static_cast<int>(UINT32_MAX / 3 / size)),
        vertical_third_(static_cast<int>(UINT32_MAX / 3 / vertical_size)) {}
  int at(int x, int y, int z) const;

 private:
  std::uint32_t seed_ = 0;
  int third_ = 0;  // a third of the frequency, which is also the skew
  int vertical_third_ = 0;
};

// Up to four octaves, each half as large and half as strong as the one before.
class Fractal3 {
 public:
  Fractal3(std::uint32_t seed, unsigned size, unsigned vertical_size, int octaves);
  int at(int x, int y, int z) const {
    int sum = 0;
    for (int octave = 0; octave < count_; ++octave) sum += octaves_[octave].at(x, y, z) >> octave;
    return sum;
  }

 private:
  std::array<Noise3, 4> octaves_;
  int count_;
};

}  // namespace engine
