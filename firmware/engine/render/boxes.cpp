#include "engine/render/boxes.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

#include "engine/render/box_outline.hpp"
#include "engine/render/recipes.hpp"

namespace engine {
namespace {

constexpr int kReach = 200 * kOneBlock;
constexpr int kNearest = kOneBlock / 64;
constexpr std::uint32_t kMostNearness = (1 << 18) - 1, kOutside = 1U << 31, kFlipped = 1U << 30;
constexpr std::uint32_t kLineMask = 1023, kFadedMask = 15U << 28;
constexpr int kAboveNearness = 18, kTextureBitsInSlab = 10;

// `unit` is in 2^-30, and the result in the units of `v`.
int along(const Int3& unit, const Int3& v) {
  return static_cast<int>(
      (std::int64_t{unit.x} * v.x + std::int64_t{unit.y} * v.y + std::int64_t{unit.z} * v.z) >> 30);
}

Int3 scaled(const Int3& v, int factor) { return {v.x * factor, v.y * factor, v.z * factor}; }

BoxOutline::Lines lines_of(std::uint32_t word) {
  return {static_cast<int>(word & kLineMask), static_cast<int>(word >> 16 & kLineMask)};
}

std::uint32_t word_of(BoxOutline::Lines lines) {
  return static_cast<std::uint32_t>(lines.last) << 16 | lines.first;
}

// Within a tenth. It sets the order of drawing and the fog, but not the shape.
int rough_length(const Int3& v) {
  const int x = std::abs(v.x), y = std::abs(v.y), z = std::abs(v.z);
  const int longest = std::max({x, y, z});
  return longest + (x + y + z - longest) * 5 / 16;
}

}  // namespace

// It takes one box at a time.
class BoxLister::Projector {
 public:
  Projector(const Viewport& viewport, Sight& sight)
      : columns_{viewport.tile().picture_width, viewport.tile().left, viewport.width()},
        rows_{viewport.tile().picture_height, viewport.tile().top, viewport.height()},
        half_span_(viewport.span() / 2),
        sight_(sight) {}

  // `centre` is measured from the eye. False if the box is out of the picture.
  bool project(const Box& box, const Int3& centre, const Daylight& daylight, BoxRecord& record) {
    const Basis& basis = sight_.basis;
    right_.middle = along(basis.right, centre);
    down_.middle = along(basis.down, centre);
    depth_.middle = along(basis.forward, centre);
    std::array<const SeenAxis*, 3> axes;
#pragma GCC unroll 3
    for (unsigned i = 0; i < 3; ++i) {
      const SeenAxis& axis = *(axes[i] = &see(box.axes[i], i));
      const auto half = [&](int unit) {
        return static_cast<int>(std::int64_t{unit} * half_of(box, i) >> 30);
      };
      right_.halves[i] = half(axis.right);
      down_.halves[i] = half(axis.down);
      depth_.halves[i] = half(axis.forward);
    }
    right_.measure();
    down_.measure();
    depth_.measure();
    if (depth_.last() < kNearest || !bound(right_, depth_, columns_, record.columns) ||
        !bound(down_, depth_, rows_, record.rows)) {
      return false;
    }
    record.columns |= std::uint32_t{box.faded} << 28;
    const std::uint32_t distance = std::clamp(rough_length(centre) >> 8, 16, 0xFFFF);
    record.distance = static_cast<std::uint16_t>(distance);

    const auto nearness = [distance](int gap) {
      return std::min((distance << 14) / std::max(std::abs(gap) >> 4, 1), kMostNearness);
    };
#pragma GCC unroll 3
    for (unsigned i = 0; i < 3; ++i) {
      // Turned so that the middle of the slab lies ahead of the eye.
      const int offset = along(box.axes[i], centre), sign = offset < 0 ? -1 : 1;
      const Int3 inwards = scaled(box.axes[i], sign);
      const int near = sign * offset - half_of(box, i), far = sign * offset + half_of(box, i);
      const auto rate = [sign](int exact) { return (sign * exact + 128) >> 8; };
      // Stepping to the frame's corner, as the raycaster would, rounds alike in every tile.
      const int right = rate(axes[i]->rate_right), down = rate(axes[i]->rate_down);
      const std::uint32_t texture =
          box.texture >> kTextureBitsInSlab * i & ((1 << kTextureBitsInSlab) - 1);
      const std::uint32_t eye = (half_of(box, i) - offset) >> 7;  // in 1/64 texel
      record.slabs[i] = {rate(axes[i]->rate) + right * columns_.first + down * rows_.first,
                         static_cast<std::int16_t>(right), static_cast<std::int16_t>(down),
                         nearness(near) | texture << kAboveNearness | (sign < 0 ? kFlipped : 0) |
                             (near > 0 ? kOutside : 0),
                         nearness(far) | eye << kAboveNearness};
      const std::uint32_t colour = i == 1 && sign < 0 ? box.top : box.side;
      record.colours[i] =
          rgb565(box.glows ? colour : daylight.shade(colour, scaled(inwards, -1), box.light));
    }
    return true;
  }

  // Of the box just projected. None if it is too near, too far or too wide for the arithmetic.
  std::optional<BoxOutline> outline() const {
    if (depth_.first() < kOneBlock || depth_.last() > 64 * kOneBlock) return std::nullopt;
    std::array<BoxOutline::Point, 8> corners{};
    for (unsigned i = 0; i < corners.size(); ++i) {
      const std::uint32_t scale =
          (static_cast<std::uint32_t>(half_span_) << 20) / (depth_.at(i) >> 6);
      const auto place = [&](const Shadow& aside, const Lines& lines) {
        const int middle = (lines.in_picture / 2 - lines.first) * BoxOutline::kPixel;
        return middle + static_cast<int>(std::int64_t{aside.at(i)} * scale >> 22);
      };
      corners[i] = {place(right_, columns_), place(down_, rows_)};
      if (std::max(std::abs(corners[i].x), std::abs(corners[i].y)) >= BoxOutline::kFarthest)
        return std::nullopt;
    }
    return BoxOutline(corners);
  }

 private:
  // What a box casts on a line through the eye.
  struct Shadow {
    int middle;
    std::array<int, 3> halves;  // of its three edges
    int reach;

    void measure() { reach = std::abs(halves[0]) + std::abs(halves[1]) + std::abs(halves[2]); }
    int first() const { return middle - reach; }
    int last() const { return middle + reach; }
    int at(unsigned corner) const {
      const auto way = [&](unsigned i) { return (corner >> i & 1) != 0 ? halves[i] : -halves[i]; };
      return middle + way(0) + way(1) + way(2);
    }
  };
  struct Corner {
    int aside, depth;
    friend bool operator==(const Corner&, const Corner&) = default;
  };
  // The picture's columns or rows, and which of them the frame has.
  struct Lines {
    int in_picture, first, in_frame;
  };

  static int half_of(const Box& box, unsigned i) {
    return i == 0 ? box.half_size.x : i == 1 ? box.half_size.y : box.half_size.z;
  }

  // The parts of a figure, or of a fallen tree, have few axes between them.
  const SeenAxis& see(const Int3& unit, unsigned which) {
    SeenAxis& axis =
        sight_.axes[which][static_cast<unsigned>(unit.y + unit.z) * 0x9E37'79B1U >> 29];
    if (axis.unit == unit) return axis;
    const Basis& basis = sight_.basis;
    const Rays& rays = sight_.rays;
    return axis = {unit,
                   along(basis.right, unit),
                   along(basis.down, unit),
                   along(basis.forward, unit),
                   along(unit, rays.corner),
                   along(unit, rays.right),
                   along(unit, rays.down)};
  }

  // From the box's middle to the corner that is farthest beyond the line of sight to a point.
  static Corner way_beyond(const Shadow& aside, const Shadow& depth, const Corner& point) {
    Corner way{0, 0};
#pragma GCC unroll 3
    for (unsigned i = 0; i < 3; ++i) {
      const int across = aside.halves[i], ahead = depth.halves[i];
      const bool leads_up = std::int64_t{across} * point.depth > std::int64_t{ahead} * point.aside;
      way = leads_up ? Corner{way.aside + across, way.depth + ahead}
                     : Corner{way.aside - across, way.depth - ahead};
    }
    return way;
  }

  // The corner that is seen farthest to one side, whose `sign` is 1 or -1. The search begins with
  // the `way` beyond the middle. For a box that reaches behind the eye, it is that of an upright
  // box round it.
  static Corner outermost(const Shadow& aside, const Shadow& depth, Corner way, int sign) {
    if (depth.first() < kNearest) {
      const int edge = aside.middle + sign * aside.reach;
      return {edge, sign * edge > 0 ? kNearest : depth.last()};
    }
    const auto corner = [&] {
      return Corner{aside.middle + sign * way.aside, depth.middle + sign * way.depth};
    };
    for (int turn = 0; turn < 3; ++turn) {
      const Corner next = way_beyond(aside, depth, corner());
      if (std::exchange(way, next) == next) break;
    }
    return corner();
  }

  // The first and the last of the frame's columns or rows that the box can reach.
  [[gnu::flatten]] bool bound(const Shadow& aside, const Shadow& depth, const Lines& lines,
                              std::uint32_t& range) const {
    constexpr int kMostSteps = 400, kMostDepth = 1 << 22;  // more of both would overflow
    const int steps = std::min(half_span_, kMostSteps);
    if (aside.first() > depth.last() || aside.last() < -depth.last()) return false;
    const Corner way = way_beyond(aside, depth, {aside.middle, depth.middle});
    const auto pixel = [&](int sign) {
      const auto [offset, at] = outermost(aside, depth, way, sign);
      const int coarser = at < kMostDepth ? 0 : 3;
      const int step = (std::clamp(offset, -at, at) >> coarser) * steps / (at >> coarser);
      // A pixel's ray is in its middle, which leaves half of one for the rounding.
      const int line = steps == half_span_ ? step - (sign < 0 ? 1 : 0)
                                           : (step + sign) * half_span_ / kMostSteps + sign;
      return lines.in_picture / 2 - lines.first + line;
    };
    const int first = std::max(pixel(-1), 0), last = std::min(pixel(1), lines.in_frame - 1);
    range = word_of({first, last});
    return first <= last;
  }

  Lines columns_, rows_;
  int half_span_;
  Sight& sight_;
  Shadow right_, down_, depth_;
};

namespace {

// Every pixel within a record's bounds costs the raycaster time, and a turned box leaves their
// corners empty. So the first record is cut into bands of rows, each only as wide as it must be.
// Returns how many are left.
std::size_t cut_into_bands(const BoxOutline& outline, std::span<BoxRecord> bands) {
  const BoxRecord whole = bands.front();
  const auto [top, bottom] = lines_of(whole.rows);
  const auto [left, right] = lines_of(whole.columns);
  const int count = static_cast<int>(bands.size());
  std::size_t made = 0;
  for (int band = 0, row = top; band < count; ++band) {
    const BoxOutline::Lines rows{row, top + (bottom + 1 - top) * (band + 1) / count - 1};
    const auto [first, last] = outline.columns_in(rows);
    const BoxOutline::Lines columns{std::max(first, left), std::min(last, right)};
    row = rows.last + 1;
    if (columns.first > columns.last) continue;
    bands[made] = whole;
    bands[made].rows = word_of(rows);
    bands[made++].columns = (whole.columns & kFadedMask) | word_of(columns);
  }
  return made;
}

// Two bands would both be nearly as wide as the box.
std::size_t bands_for(const BoxRecord& record) {
  const auto [top, bottom] = lines_of(record.rows);
  const int height = bottom - top;
  return height < 56 ? 1 : height < 80 ? 3 : height < 160 ? 5 : 7;
}

}  // namespace

BoxLister::BoxLister(std::span<const Box> boxes, const Camera& camera, const Viewport& viewport,
                     const Daylight& daylight, std::span<BoxRecord, kMostBoxes> records)
    : boxes_(boxes), camera_(camera), viewport_(viewport), daylight_(daylight), records_(records) {
  if (boxes.empty()) return;
  sight_.basis = camera.basis();
  sight_.rays = viewport.picture_rays(camera);
  int distance = 0;
  for (std::uint32_t i = 0; i < std::min(boxes.size(), kMostBoxes); ++i) {
    if (!boxes[i].is_behind_last) distance = rough_length(from_eye(boxes[i]));
    if (distance < kReach) order_[count_++] = static_cast<std::uint32_t>(distance) << 7 | i;
  }
  std::sort(order_.begin(), order_.begin() + count_);
}

// The raycaster's eye is in the middle of a step of 1/128 block.
Int3 BoxLister::from_eye(const Box& box) const {
  const auto axis = [](std::int64_t at, std::int64_t eye) {
    return static_cast<int>(std::clamp<std::int64_t>(at - ((eye & ~511) | 256), -kReach, kReach));
  };
  const auto& [x, y, z] = camera_.position;
  return {axis(box.centre.x, x), axis(box.centre.y, y), axis(box.centre.z, z)};
}

// The nearest come first, since they have the best use for the spare records.
bool BoxLister::list_some(bool in_bands) {
  constexpr int kBoxesInAStep = 6;
  if (next_ == count_) return false;
  Projector projector(viewport_, sight_);
  for (int n = 0; n < kBoxesInAStep && next_ < count_; ++n) {
    const Box& box = boxes_[order_[next_++] & 127];
    if (!projector.project(box, from_eye(box), daylight_, records_[listed_])) continue;
    const std::size_t bands = bands_for(records_[listed_]);
    const bool is_cut = in_bands && bands > 1 && listed_ + bands + count_ - next_ <= kMostBoxes;
    const auto outline = is_cut ? projector.outline() : std::nullopt;
    listed_ += outline ? cut_into_bands(*outline, records_.subspan(listed_, bands)) : 1;
  }
  if (next_ == count_) std::ranges::reverse(records_.first(listed_));
  return true;
}

std::size_t BoxLister::finish() {
  while (list_some(false)) continue;
  return listed_;
}

}  // namespace engine
