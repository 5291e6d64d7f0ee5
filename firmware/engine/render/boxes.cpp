#include "engine/render/boxes.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>

#include "engine/render/recipes.hpp"

namespace engine {
namespace {

constexpr int kReach = 200 * kOneBlock;
constexpr int kNearest = kOneBlock / 64;
constexpr std::uint32_t kMostNearness = (1 << 18) - 1, kOutside = 1U << 31, kFlipped = 1U << 30;
constexpr int kAboveNearness = 18, kTextureBitsInSlab = 10;

// `unit` is in 2^-30, and the result in the units of `v`.
int along(const Int3& unit, const Int3& v) {
  return static_cast<int>(
      (std::int64_t{unit.x} * v.x + std::int64_t{unit.y} * v.y + std::int64_t{unit.z} * v.z) >> 30);
}

Int3 scaled(const Int3& v, int factor) { return {v.x * factor, v.y * factor, v.z * factor}; }

// Within a tenth. It sets the order of drawing and the fog, but not the shape.
int rough_length(const Int3& v) {
  const int x = std::abs(v.x), y = std::abs(v.y), z = std::abs(v.z);
  const int longest = std::max({x, y, z});
  return longest + (x + y + z - longest) * 5 / 16;
}

class Projector {
 public:
  Projector(const Camera& camera, const Viewport& viewport)
      : columns_{viewport.tile().picture_width, viewport.tile().left, viewport.width()},
        rows_{viewport.tile().picture_height, viewport.tile().top, viewport.height()},
        half_span_(viewport.span() / 2),
        rays_(viewport.picture_rays(camera)),
        basis_(camera.basis()) {}

  // `centre` is measured from the eye. False if the box is out of the picture.
  bool project(const Box& box, const Int3& centre, const Daylight& daylight,
               BoxRecord& record) const {
    const Span depth = span_of(box, centre, basis_.forward);
    if (depth.last < kNearest) return false;
    if (!bound(span_of(box, centre, basis_.right), depth, columns_, record.columns)) return false;
    if (!bound(span_of(box, centre, basis_.down), depth, rows_, record.rows)) return false;
    record.columns |= std::uint32_t{box.faded} << 28;
    const std::uint32_t distance = std::clamp(rough_length(centre) >> 8, 16, 0xFFFF);
    record.distance = static_cast<std::uint16_t>(distance);

    const auto nearness = [distance](int gap) {
      return std::min((distance << 14) / std::max(std::abs(gap) >> 4, 1), kMostNearness);
    };
    for (unsigned i = 0; i < 3; ++i) {
      // Turned so that the middle of the slab lies ahead of the eye.
      const int offset = along(box.axes[i], centre), sign = offset < 0 ? -1 : 1;
      const Int3 inwards = scaled(box.axes[i], sign);
      const int near = sign * offset - half_of(box, i), far = sign * offset + half_of(box, i);
      const auto rate = [&](const Int3& ray) { return (along(inwards, ray) + 128) >> 8; };
      // Stepping to the frame's corner, as the raycaster would, rounds alike in every tile.
      const int right = rate(rays_.right), down = rate(rays_.down);
      const std::uint32_t texture =
          box.texture >> kTextureBitsInSlab * i & ((1 << kTextureBitsInSlab) - 1);
      const std::uint32_t eye = (half_of(box, i) - offset) >> 7;  // in 1/64 texel
      record.slabs[i] = {rate(rays_.corner) + right * columns_.first + down * rows_.first,
                         static_cast<std::int16_t>(right), static_cast<std::int16_t>(down),
                         nearness(near) | texture << kAboveNearness | (sign < 0 ? kFlipped : 0) |
                             (near > 0 ? kOutside : 0),
                         nearness(far) | eye << kAboveNearness};
      const std::uint32_t colour = i == 1 && sign < 0 ? box.top : box.side;
      record.colours[i] = rgb565(box.glows ? colour : daylight.shade(colour, scaled(inwards, -1)));
    }
    return true;
  }

 private:
  struct Span {
    int first, last;
  };
  // The picture's columns or rows, and which of them the frame has.
  struct Lines {
    int in_picture, first, in_frame;
  };

  static int half_of(const Box& box, unsigned i) {
    return i == 0 ? box.half_size.x : i == 1 ? box.half_size.y : box.half_size.z;
  }

  static Span span_of(const Box& box, const Int3& centre, const Int3& unit) {
    const int middle = along(unit, centre);
    const int reach = along({std::abs(along(unit, box.axes[0])), std::abs(along(unit, box.axes[1])),
                             std::abs(along(unit, box.axes[2]))},
                            box.half_size);
    return {middle - reach, middle + reach};
  }

  // The first and the last of the frame's columns or rows that the box can reach.
  bool bound(Span aside, Span depth, const Lines& lines, std::uint32_t& range) const {
    constexpr int kMostSteps = 400, kMargin = 2;  // more would overflow
    const int steps = std::min(half_span_, kMostSteps);
    const auto pixel = [&](int offset, bool nearest, int margin) {
      const int at = nearest ? std::max(depth.first, kNearest) : depth.last;
      const int step = std::clamp(offset, -at, at) / 8 * steps / (at / 8) + margin;
      return lines.in_picture / 2 - lines.first +
             (steps == half_span_ ? step : step * half_span_ / kMostSteps);
    };
    if (aside.first > depth.last || aside.last < -depth.last) return false;
    const int first = std::max(pixel(aside.first, aside.first < 0, -kMargin), 0);
    const int last = std::min(pixel(aside.last, aside.last > 0, kMargin), lines.in_frame - 1);
    range = static_cast<std::uint32_t>(last) << 16 | first;
    return first <= last;
  }

  Lines columns_, rows_;
  int half_span_;
  Rays rays_;
  Basis basis_;
};

}  // namespace

std::size_t list_boxes(std::span<const Box> boxes, const Camera& camera, const Viewport& viewport,
                       const Daylight& daylight, std::span<BoxRecord, kMostBoxes> records) {
  if (boxes.empty()) return 0;
  // The raycaster's eye is in the middle of a step of 1/128 block.
  const auto from_eye = [&](const Box& box) {
    const auto axis = [](std::int64_t at, std::int64_t eye) {
      return static_cast<int>(std::clamp<std::int64_t>(at - ((eye & ~511) | 256), -kReach, kReach));
    };
    return Int3{axis(box.centre.x, camera.position.x), axis(box.centre.y, camera.position.y),
                axis(box.centre.z, camera.position.z)};
  };
  std::array<std::uint32_t, kMostBoxes> order;  // the distance above the box's number
  std::size_t near = 0;
  for (std::uint32_t i = 0; i < std::min(boxes.size(), kMostBoxes); ++i) {
    const int distance = rough_length(from_eye(boxes[i]));
    if (distance < kReach) order[near++] = static_cast<std::uint32_t>(distance) << 7 | i;
  }
  std::sort(order.begin(), order.begin() + near, std::greater<>());

  const Projector projector(camera, viewport);
  std::size_t count = 0;
  for (const std::uint32_t entry : std::span(order).first(near)) {
    const Box& box = boxes[entry & 127];
    if (projector.project(box, from_eye(box), daylight, records[count])) ++count;
  }
  return count;
}

}  // namespace engine
