// One sound as it dies away: a tone that may slide, and noise through a low-pass filter.
#pragma once

#include <cstdint>
#include <span>

namespace engine::sound {

struct Recipe {
  std::uint8_t tone;  // these two share 255
  std::uint8_t noise;
  std::uint16_t hertz;
  std::int8_t slide;           // in octaves a second
  std::uint8_t brightness;     // of the noise; 255 is white, and each halving takes off an octave
  std::uint16_t milliseconds;  // in which it falls to a third
};

class Voice {
 public:
  // So that four of them stay within what the jack can give.
  static constexpr int kLoudest = 7000;
  static constexpr unsigned kSamplesPerStep = 16;  // of its level and its pitch

  // The gains are out of 255.
  void start(const Recipe& recipe, int left, int right);
  bool is_silent() const { return loudness() < kFull >> 9; }
  int loudness() const { return level_ * (left_ + right_) >> 9; }
  // Adds a multiple of kSamplesPerStep to `samples`, which are as in the register sound.sample.
  void add_to(std::span<std::uint32_t> samples);

 private:
  static constexpr int kFull = 1 << 20;

  int level_ = 0, decay_ = 0;
  int tone_ = 0, noise_ = 0, brightness_ = 0, excitation_ = 0, slide_ = 0;
  int left_ = 0, right_ = 0;
  std::uint32_t phase_ = 0, pitch_ = 0, random_ = 1;
  int filtered_ = 0;
};

}  // namespace engine::sound
