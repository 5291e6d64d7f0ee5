#include "host/play/window.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <string_view>

namespace host {
namespace {

constexpr int kWidth = sim::Frame::kWidth;
constexpr int kHeight = sim::Frame::kHeight;

[[noreturn]] void refuse(std::string_view cause) {
  throw std::runtime_error(
      fmt::format("cannot open a window: {}; 'voxbeam render -o view.png' needs none", cause));
}

template <typename T>
T* checked(T* made) {
  if (made == nullptr) refuse(SDL_GetError());
  return made;
}

bool is_set(const char* variable) {
  const char* const value = SDL_getenv(variable);
  return value != nullptr && *value != '\0';
}

// The largest whole multiple of the picture that leaves some of the desktop in sight.
int starting_scale() {
  SDL_Rect desktop{};
  if (SDL_GetDisplayUsableBounds(0, &desktop) != 0) return 1;
  return std::max(1, std::min(desktop.w / kWidth, desktop.h * 19 / 20 / kHeight));
}

// With no graphics card, OpenGL takes longer to show a frame than SDL's own software does.
bool emulates_opengl(SDL_Renderer* renderer) {
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer, &info);
  if (!std::string_view(info.name).starts_with("opengl")) return false;
  constexpr unsigned kGlRenderer = 0x1F01;
  const auto get_string =
      reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
  const char* const name = get_string != nullptr ? get_string(kGlRenderer) : nullptr;
  return name != nullptr && std::string_view(name).starts_with("llvmpipe");
}

}  // namespace

// Left to itself, SDL falls back on a driver whose windows nobody can see.
Window::Video::Video() {
  if (!is_set("SDL_VIDEODRIVER")) {
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
      refuse("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)");
    }
    SDL_setenv("SDL_VIDEODRIVER", is_set("DISPLAY") ? "x11" : "wayland", 1);
  }
  if (SDL_Init(SDL_INIT_VIDEO) != 0) {
    refuse(fmt::format("the display does not answer ({})", SDL_GetError()));
  }
}

Window::Window() {
  const int scale = starting_scale();
  window_.reset(checked(SDL_CreateWindow("voxbeam", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                         scale * kWidth, scale * kHeight, SDL_WINDOW_RESIZABLE)));
  renderer_.reset(checked(SDL_CreateRenderer(window_.get(), -1, 0)));
  if (emulates_opengl(renderer_.get()) && std::string_view(SDL_GetCurrentVideoDriver()) == "x11") {
    renderer_.reset();
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    renderer_.reset(checked(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_SOFTWARE)));
  }
  SDL_RenderSetLogicalSize(renderer_.get(), kWidth, kHeight);
  texture_.reset(checked(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888,
                                           SDL_TEXTUREACCESS_STREAMING, kWidth, kHeight)));
  SDL_StopTextInput();  // or an input method may take the letters
}

void Window::show(const sim::Frame& frame) {
  SDL_UpdateTexture(texture_.get(), nullptr, frame.pixels.data(),
                    kWidth * sizeof(sim::Frame::Pixel));
  SDL_RenderClear(renderer_.get());
  SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr);
  SDL_RenderPresent(renderer_.get());
}

void Window::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Window::toggle_full_screen() {
  const bool full = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL_SetWindowFullscreen(window_.get(), full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

}  // namespace host
