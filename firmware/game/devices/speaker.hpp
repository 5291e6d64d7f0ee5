// Takes each tick's sound to the `sound` block, through a queue that its interrupt empties.
#pragma once

#include "engine/base/arena.hpp"
#include "engine/play/play.hpp"

namespace game::speaker {

// Takes room for the queue, if the board has sound. Without, the rest do nothing.
void start(engine::Arena& arena);
// After each of the game's ticks. A scripted one has no sound unless every tick is to.
void hear_tick(engine::Play& play, bool is_scripted);
// At each tick of the clock. Sound starts at the one after its own, so a late tick leaves no gap.
void keep_time();

// As engine::SoundEveryTick.
void sound_every_tick();
// Whether a scripted tick must wait.
bool is_behind();

// For the interrupt handler.
void feed();

}  // namespace game::speaker
