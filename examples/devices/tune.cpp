// Plays three notes, from the left to the right.
#include <cstdio>
#include <cstdlib>

#include "drivers/sound.hpp"

namespace {

constexpr int kSamplesPerNote = regs::kSoundHz / 16;

// A triangle wave that fades. `place` is 0 at the left, and 2 at the right.
void play_note(unsigned hertz, int place) {
  for (int sample = 0; sample < kSamplesPerNote; ++sample) {
    const auto phase = static_cast<std::int16_t>(sample * (hertz * 65536 / regs::kSoundHz) + 16384);
    const int level = (std::abs(phase) - 16384) * (kSamplesPerNote - sample) / kSamplesPerNote;
    sound::play(static_cast<std::int16_t>(level * (2 - place) / 2),
                static_cast<std::int16_t>(level * place / 2));
  }
}

}  // namespace

int main() {
  if (!sound::is_fitted()) {
    std::puts("This board has no sound");
    return 1;
  }
  play_note(440, 0);
  play_note(554, 1);
  play_note(659, 2);
}
