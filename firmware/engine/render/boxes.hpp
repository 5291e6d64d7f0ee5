// Moving things: boxes at any place and rotation, listed as the raycaster draws them
// (docs/design/effects.md). The list says how the screen sees them, so each frame has its own.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/base/camera.hpp"
#include "engine/render/daylight.hpp"
#include "engine/render/viewport.hpp"

namespace engine {

struct Box {
  static constexpr int kOne = 1 << 30;

  Vector<std::int64_t> centre;  // in 1 / kOneBlock
  Int3 half_size;               // along its own axes, in the same units; at most 16 blocks
  std::array<Int3, 3> axes{{{kOne, 0, 0}, {0, kOne, 0}, {0, 0, kOne}}};  // unit vectors
  std::uint32_t top = 0;      // 0xRRGGBB, of the face that looks up its own y
  std::uint32_t side = 0;     // of the other five
  std::uint32_t texture = 0;  // as texture_of() gives it. It starts at the box's lowest corner
  std::uint8_t faded = 0;     // the sixteenths of its pixels that are left out
  bool glows = false;
  CellLight light = {};  // of the place that it is in
  // It is drawn just behind the box before it, whichever has the nearer centre.
  bool is_behind_last = false;
};

struct BoxRecord {
  struct Slab {
    std::int32_t rate;
    std::int16_t rate_right, rate_down;
    std::uint32_t near, far;
  };
  std::uint32_t columns, rows;
  std::uint16_t distance;
  std::array<std::uint16_t, 3> colours;
  std::array<Slab, 3> slabs;
};

inline constexpr std::size_t kMostBoxes = 127;

// Lists those of the first kMostBoxes that may be in the frame, farthest first, a few in each step.
// None is seen from 200 blocks. The boxes and the records must outlive it.
class BoxLister {
 public:
  BoxLister(std::span<const Box> boxes, const Camera& camera, const Viewport& viewport,
            const Daylight& daylight, std::span<BoxRecord, kMostBoxes> records);

  // Returns false if nothing was left to do. It may give a large box several records, which draw
  // the same pixels sooner.
  bool step() { return list_some(true); }
  // For when the frame is waiting: one record for each box that is left. Returns how many there
  // are.
  std::size_t finish();

  const Camera& camera() const { return camera_; }
  const Viewport& viewport() const { return viewport_; }

 private:
  class Projector;
  // A unit vector along the camera's axes, and along the rays' corner and steps.
  struct SeenAxis {
    Int3 unit;
    int right, down, forward;
    int rate, rate_right, rate_down;
  };
  struct Sight {
    Basis basis;
    Rays rays;
    std::array<std::array<SeenAxis, 8>, 3> axes{};  // those met lately, as a box's x, y and z
  };

  Int3 from_eye(const Box& box) const;
  bool list_some(bool in_bands);

  std::span<const Box> boxes_;
  Camera camera_;
  Viewport viewport_;
  Daylight daylight_;
  Sight sight_;
  std::span<BoxRecord, kMostBoxes> records_;
  // Nearest first: the distance above the box's number.
  std::array<std::uint32_t, kMostBoxes> order_;
  std::size_t count_ = 0, next_ = 0;  // in that
  std::size_t listed_ = 0;
};

}  // namespace engine
