// Keeps the window filled with the chunks round the camera, nearest first.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/generator.hpp"
#include "engine/survey.hpp"
#include "engine/window.hpp"

namespace engine {

// What the window is to show.
struct Focus {
  std::uint32_t seed = 0;
  Int3 eye;      // in blocks
  int view = 0;  // in blocks

  friend bool operator==(const Focus&, const Focus&) = default;
};

class Loader {
 public:
  // How many rings fit in an arena of this size, with room for their materials. It may be 0.
  static int rings_that_fit(std::size_t bytes);

  // Takes all that is left of the arena, and wants nothing until it has a focus.
  Loader(Arena& arena, int rings);

  // Only between frames. Evicts what the focus leaves behind, drops any work on that, and shows
  // the raycaster the chunks that have been finished.
  void follow(const Focus& focus);
  // At any time. Does a small piece of the most urgent work, or returns false if there is none.
  bool step();

  const Window& window() const { return window_; }
  // The focus's view, or as much of it as the rings reach.
  int view() const { return view_; }
  int last_ring() const { return last_ring_; }
  // No chunk in the window has anything at or above this height, in blocks.
  int top() const;

 private:
  static constexpr int kColumnsPerRing = Window::kSide * Window::kSide;

  // The chunks that a ring is to hold: an upright cylinder, cut to the ring's size.
  struct Extent {
    Int3 centre;
    int radius_squared = 0;  // in chunks; 0 holds nothing
    int lowest = 0;
    int highest = -1;

    friend bool operator==(const Extent&, const Extent&) = default;
    bool holds_column(int x, int z) const;
    // A bit for each layer of the window that both extents use for the same chunks.
    unsigned layers_shared_with(const Extent& other) const;
  };

  // The state of one column of the window. The masks have a bit for each layer.
  struct Stack {
    std::int16_t top = 0;  // in cells
    bool surveyed = false;
    std::uint8_t handled = 0;
    std::uint8_t refused = 0;  // handled, but left absent for want of room
  };

  struct Ring {
    Extent extent;
    unsigned layers = 0;
    std::size_t cursor = 0;  // the columns nearer than this one are complete
    int top = INT_MIN;       // in blocks
    std::array<Stack, kColumnsPerRing> stacks;
  };

  enum class Job : std::uint8_t { kNone, kSurvey, kGenerate, kStore };

  void refocus(const Focus& focus);
  Extent extent_for(int ring, Int3 eye) const;
  void move_ring(int ring, const Extent& extent);
  std::optional<ChunkAddress> nearest_incomplete_column(int ring);
  bool start_job();
  void start_on_column(ChunkAddress address);
  void store_generated();
  Stack& stack_of(const ChunkAddress& address);
  Column& column_of(const ChunkAddress& address);

  int ring_count_;
  std::span<Column> columns_;
  Window window_;
  std::array<Ring, kMostRings> rings_;
  Focus focus_;
  int view_ = 0;
  int last_ring_ = 0;

  Survey survey_{focus_.seed};
  Generator generator_{focus_.seed};
  Job job_ = Job::kNone;
  ChunkAddress job_address_;
};

}  // namespace engine
