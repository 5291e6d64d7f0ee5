// A model's file that is dropped on the window. It is read on a thread of its own.
#pragma once

#include <SDL2/SDL_events.h>

#include <atomic>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "host/run/model_clip.hpp"

namespace host {

class ModelDrop {
 public:
  struct Outcome {
    std::optional<ModelClip> model;
    std::vector<std::string> news;  // for the player
  };

  ModelDrop() = default;
  ModelDrop(const ModelDrop&) = delete;
  ModelDrop& operator=(const ModelDrop&) = delete;
  ~ModelDrop() { abandoned_ = true; }

  // Returns what to tell the player.
  std::string handle(const SDL_DropEvent& event);
  // Once, when the reading has ended.
  std::optional<Outcome> take();

 private:
  std::atomic<bool> abandoned_ = false;
  std::future<ModelClip> reading_;  // last, since its end waits for the thread
};

}  // namespace host
