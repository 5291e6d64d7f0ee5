#include "engine/terrain/lattice.hpp"

#include <algorithm>

namespace engine {

void Lattice::start(const ChunkAddress& address, int pitch_bits) {
  address_ = address;
  pitch_bits_ = pitch_bits;
  row_ = 0;
  least_ = INT_MAX;
  greatest_ = INT_MIN;
}

bool Lattice::sample(const Fractal3& noise, const Levels& bias) {
  const auto block = [this](int chunk, int cell) {
    return (chunk * kChunkSide + cell) << address_.ring;
  };
  const int points = (kChunkSide >> pitch_bits_) + 1;
  const int z = block(address_.at.z, row_ << pitch_bits_);
  for (int point = 0; point < points; ++point) {
    const int x = block(address_.at.x, point << pitch_bits_);
    for (int level = 0; level < kLevels; ++level) {
      const int value = noise.at(x, block(address_.at.y, level * kRise), z) - bias[level];
      samples_[row_][point][level] = value;
      least_ = std::min(least_, value);
      greatest_ = std::max(greatest_, value);
    }
  }
  return ++row_ == points;
}

Lattice::Levels Lattice::pillar(int x, int z) const {
  const int bits = pitch_bits_, within = (1 << bits) - 1;
  const auto blend = [=](int from, int to, int at) {
    return from + ((to - from) * (at & within) >> bits);
  };
  const Levels* const north = &samples_[z >> bits][x >> bits];
  const Levels* const south = &samples_[(z >> bits) + 1][x >> bits];
  Levels levels;
  for (int i = 0; i < kLevels; ++i) {
    levels[i] = blend(blend(north[0][i], north[1][i], x), blend(south[0][i], south[1][i], x), z);
  }
  return levels;
}

unsigned Lattice::positive(const Levels& levels) {
  unsigned bits = 0;
  for (int i = 0; i < kLevels - 1; ++i) {
    const int low = levels[i], high = levels[i + 1];
    if (low <= 0 && high <= 0) continue;
    for (int y = 0; y < kRise; ++y) {
      bits |= (low * (kRise - y) + high * y > 0 ? 1U : 0U) << (i * kRise + y);
    }
  }
  return bits;
}

}  // namespace engine
