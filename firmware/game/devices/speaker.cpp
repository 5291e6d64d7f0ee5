#include "game/devices/speaker.hpp"

#include <memory>

#include "drivers/sound.hpp"
#include "engine/sound/footsteps.hpp"
#include "engine/sound/soundtrack.hpp"

namespace game::speaker {
namespace {

using engine::sound::kSamplesPerTick;

constexpr std::uint32_t kHungry = regs::system::kIrqPendingSoundHungry.mask;

// It needs no lock, since each end has a count of its own.
struct Queue {
  static constexpr unsigned kTicks = 4;

  bool is_full() const { return made - played == kTicks; }

  volatile unsigned made = 0, played = 0;
  unsigned next = 0;  // sample of the tick that is playing
  bool has_every_tick = false;
  engine::sound::Footsteps footsteps;
  engine::sound::Soundtrack soundtrack;
  std::array<engine::sound::TickOfSound, kTicks> ticks;
};

constinit Queue* queue = nullptr;

}  // namespace

void start(engine::Arena& arena) {
  if (sound::is_fitted()) queue = std::construct_at(arena.take<Queue>(1).data());
}

void hear_tick(engine::Play& play, bool is_scripted) {
  if (queue == nullptr) return;
  auto& [made, played, next, has_every_tick, footsteps, soundtrack, ticks] = *queue;
  engine::Simulation& simulation = play.simulation();
  if (is_scripted && !has_every_tick) return simulation.noises.forget();
  simulation.noises.listener = play.camera().block();
  footsteps.tick(play.owner().walker, simulation);
  const engine::Catalogue& catalogue = simulation.world.catalogue();
  soundtrack.listen(simulation.noises, play.camera(), catalogue.types,
                    catalogue.preferences.volume);
  if (queue->is_full() || (soundtrack.is_silent() && !has_every_tick)) return;
  soundtrack.play(ticks[made % Queue::kTicks]);
  mmio::barrier();
  made = made + 1;
}

void keep_time() {
  if (queue != nullptr && queue->made != queue->played) interrupts::set_source(kHungry, true);
}

void sound_every_tick() {
  if (queue != nullptr) queue->has_every_tick = true;
}

bool is_behind() { return queue != nullptr && queue->has_every_tick && queue->is_full(); }

void feed() {
  if ((mmio::read32(regs::system::kIrqEnable) & kHungry) == 0) return;
  auto& [made, played, next, has_every_tick, footsteps, soundtrack, ticks] = *queue;
  const unsigned count = std::min(sound::room(), kSamplesPerTick - next);
  for (const std::uint32_t sample : std::span(ticks[played % Queue::kTicks]).subspan(next, count)) {
    sound::put(sample);
  }
  next = (next + count) % kSamplesPerTick;
  if (next == 0 && count != 0) played = played + 1;
  if (played == made) interrupts::set_source(kHungry, false);
}

}  // namespace game::speaker
