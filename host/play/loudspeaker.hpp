// The PC's own sound output, if it has one.
#pragma once

#include <SDL2/SDL.h>

#include <vector>

#include "sim/sockets.hpp"

namespace host {

// Without one it is silent. Make it while a Window exists; play() may be called from another
// thread.
class Loudspeaker {
 public:
  Loudspeaker();
  Loudspeaker(const Loudspeaker&) = delete;
  Loudspeaker& operator=(const Loudspeaker&) = delete;
  ~Loudspeaker();

  void play(sim::SoundSample sample);

 private:
  bool has_audio_ = false;
  SDL_AudioDeviceID device_ = 0;
  std::vector<sim::SoundSample> gathered_;
};

}  // namespace host
