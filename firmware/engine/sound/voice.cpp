#include "engine/sound/voice.hpp"

#include <algorithm>

#include "engine/base/square_root.hpp"
#include "gen/regs.hpp"

namespace engine::sound {
namespace {

constexpr int kStepsPerSecond = regs::kSoundHz / Voice::kSamplesPerStep;
constexpr std::uint32_t kPitchOfAHertz = UINT32_MAX / regs::kSoundHz;
constexpr std::uint32_t kHighestPitch = 6000 * kPitchOfAHertz;

}  // namespace

void Voice::start(const Recipe& recipe, int left, int right) {
  level_ = kFull;
  decay_ = std::min(1000 * 2048 / (recipe.milliseconds * kStepsPerSecond) + 1, 1024);
  tone_ = recipe.tone;
  noise_ = recipe.noise;
  brightness_ = recipe.brightness;
  // A narrower filter lets less through, by the square root. This makes up for that.
  excitation_ = 256 * 12 / static_cast<int>(square_root(brightness_) + 1);
  slide_ = recipe.slide * 45426 / kStepsPerSecond;  // 2^16 ln 2
  pitch_ = recipe.hertz * kPitchOfAHertz;
  phase_ = 1U << 30;
  filtered_ = 0;
  left_ = left;
  right_ = right;
}

// Both sides are added at once. A negative left borrows one from the right, which cannot be heard.
void Voice::add_to(std::span<std::uint32_t> samples) {
  std::uint32_t phase = phase_, random = random_;
  int filtered = filtered_;
  const int left = left_, right = right_, brightness = brightness_, excitation = excitation_;
  for (; !samples.empty(); samples = samples.subspan(kSamplesPerStep)) {
    const int peak = (level_ >> 8) * kLoudest >> 12;
    const int tone = tone_ * peak >> 8, noise = noise_ * peak >> 8;
    const std::uint32_t pitch = pitch_;
    for (std::uint32_t& sample : samples.first<kSamplesPerStep>()) {
      random = random * 1'664'525 + 1'013'904'223;
      filtered += (((static_cast<int>(random) >> 24) * excitation) - filtered) * brightness >> 8;
      phase += pitch;
      const int triangle = static_cast<int>((phase ^ static_cast<int>(phase) >> 31) >> 15) - 32768;
      const int level = (triangle * tone + std::clamp(filtered, -32768, 32767) * noise) >> 15;
      sample += (level * left >> 8) + (static_cast<std::uint32_t>(level * right >> 8) << 16);
    }
    level_ -= (level_ >> 1) * decay_ >> 10;
    pitch_ = std::min(pitch + static_cast<int>(pitch >> 16) * slide_, kHighestPitch);
  }
  phase_ = phase;
  random_ = random;
  filtered_ = filtered;
}

}  // namespace engine::sound
