// The game's sound, a tick at a time: docs/design/sound.md. The same ticks give the same samples.
#pragma once

#include <array>
#include <cstdint>

#include "engine/base/camera.hpp"
#include "engine/content/block_table.hpp"
#include "engine/simulation/noises.hpp"
#include "engine/sound/voice.hpp"
#include "gen/regs.hpp"

namespace engine::sound {

inline constexpr unsigned kSamplesPerTick = regs::kSoundHz / kTicksPerSecond;
using TickOfSound = std::array<std::uint32_t, kSamplesPerTick>;

class Soundtrack {
 public:
  // After each tick: takes its noises, as the camera hears them. The volume is the preference.
  void listen(Noises& noises, const Camera& camera, const BlockTable& types, int volume);
  bool is_silent() const;
  // Then, unless it is silent.
  void play(TickOfSound& samples);

 private:
  void start(const Recipe& recipe, int gain, int balance);
  int roll(int below);

  std::array<Voice, 4> voices_;
  std::array<std::uint8_t, Noise::kKinds> ticks_to_wait_{};
  std::uint32_t random_ = 1;
  bool on_left_foot_ = false;
};

}  // namespace engine::sound
