// The SDL window. Use it from the main thread only.
#pragma once

#include <SDL2/SDL.h>

#include <memory>
#include <string>

#include "sim/model/display/frame.hpp"

namespace host {

class Window {
 public:
  // Throws if there is no display.
  Window();

  // As large as fits, in its own proportions.
  void show(const sim::Frame& frame);
  void set_title(const std::string& title);
  void toggle_full_screen();

 private:
  struct Video {
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_Quit(); }
  };
  template <typename T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  Video video_;
  Owned<SDL_Window> window_{nullptr, SDL_DestroyWindow};
  Owned<SDL_Renderer> renderer_{nullptr, SDL_DestroyRenderer};
  Owned<SDL_Texture> texture_{nullptr, SDL_DestroyTexture};
};

}  // namespace host
