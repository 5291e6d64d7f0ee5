// The automatic resolution: native while frames fit in a refresh with room to spare, and half from
// before they would stop fitting.
#pragma once

#include <cstdint>

namespace engine {

// All times are in raycaster clocks. It starts from half.
class AutoResolution {
 public:
  explicit AutoResolution(std::uint32_t refresh) : refresh_(static_cast<int>(refresh)) {}

  // For the next frame.
  bool native() const { return native_; }
  // After each frame that was drawn as native() asked. `preparing` is the time for which the CPU
  // kept the raycaster waiting, which is the same at either resolution.
  void note_frame(std::uint32_t drawing, std::uint32_t preparing);

 private:
  static constexpr int kShortestWait = 60;  // in frames
  static constexpr int kMostWaiting = 150'000;

  int refresh_;
  bool native_ = false;
  // The part of a frame that waits for nodes, and is the same at either resolution. It is measured
  // at each change to native.
  int waiting_ = 125'000;
  int last_drawing_ = 0;
  int frames_ = 0;  // since it became native; or in a row that would have fitted as native
  int frames_to_wait_ = kShortestWait;
};

}  // namespace engine
