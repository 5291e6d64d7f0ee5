// The C++ model against tracers that step one block at a time through plain arrays.
#include <cmath>
#include <optional>
#include <random>

#include "sim/raycast/traversal.hpp"
#include "tests/raycast/scene.hpp"
#include "tests/support/catch.hpp"

namespace {

namespace r = regs::raycaster;
namespace model = sim::raycast;
using test::Int3;
using test::Real3;
using test::Scene;

constexpr model::FrameSize kSize{160, 96};

// A cell that a ray hit, as {ring, x, y, z} within the window.
using Hit = std::optional<std::array<unsigned, 4>>;

Int3 eye_block(const Scene& scene) {
  const auto block = [&](unsigned axis) {
    return int(scene.registers[r::kCameraX + 4 * axis] >> 16);
  };
  return {block(0), block(1), block(2)};
}

double eye_fraction(const Scene& scene, unsigned axis) {
  return ((scene.registers[r::kCameraX + 4 * axis] >> 9 & 127) + 0.5) / 128;
}

// Visits every block along a ray. crossing(axis, n) is the distance to that axis's plane number n.
template <typename Crossing>
Hit walk(const Scene& scene, const model::Direction& direction, const Crossing& crossing) {
  const unsigned last_ring = r::kModeLastRing.get(scene.registers[r::kMode]);
  Int3 block = eye_block(scene), crossed{};
  Real3 next{crossing(0, 0), crossing(1, 0), crossing(2, 0)};
  unsigned ring = 0;
  for (double distance = 0; distance < r::kLimitsView.get(scene.registers[r::kLimits]);) {
    for (; !scene.loaded(ring, block); ++ring) {
      if (ring == last_ring) return std::nullopt;
    }
    if (scene.type(ring, block) != test::kAir) {
      return {{ring, block[0] >> ring & 255U, block[1] >> ring & 127U, block[2] >> ring & 255U}};
    }
    const auto axis = std::min_element(next.begin(), next.end()) - next.begin();
    distance = next[axis];
    block[axis] += direction[axis] < 0 ? -1 : 1;
    next[axis] = crossing(axis, ++crossed[axis]);
  }
  return std::nullopt;
}

Hit trace_in_doubles(const Scene& scene, const model::Direction& direction) {
  const double length =
      std::hypot(double(direction[0]), double(direction[1]), double(direction[2]));
  return walk(scene, direction, [&](unsigned axis, int plane) {
    const double fraction = eye_fraction(scene, axis);
    return (plane + (direction[axis] < 0 ? fraction : 1 - fraction)) * length /
           std::abs(double(direction[axis]));
  });
}

// With the hardware's own strides and rounding, but skipping nothing.
Hit trace_without_skipping(const Scene& scene, const model::Direction& direction) {
  const model::Ray ray = model::set_up_ray(direction);
  return walk(scene, direction, [&](unsigned axis, int plane) {
    if (ray[axis].advance == 0) return HUGE_VAL;
    const double fraction = eye_fraction(scene, axis);
    const double stride = std::ldexp(ray[axis].stride, ray[axis].steep() ? -14 : -6);
    return std::floor((plane + (ray[axis].negative ? fraction : 1 - fraction)) * stride * 1024) /
           1024;
  });
}

// Calls visit(direction, hit) with what the model makes of each pixel's ray.
template <typename Visit>
void for_each_ray(const Scene& scene, const Visit& visit) {
  const model::Window window(scene.registers, scene.ram);
  for (unsigned first = 0; first < kSize.width * kSize.height; first += model::kPacketRays) {
    const auto direction = [&](unsigned i) {
      return model::pixel_direction(scene.registers, (first + i) % kSize.width,
                                    first / kSize.width);
    };
    model::RayPacket rays{};
    model::EndingPacket endings{};
    for (unsigned i = 0; i < rays.size(); ++i) rays[i] = model::set_up_ray(direction(i));
    model::trace(scene.registers, window, rays, endings);
    for (unsigned i = 0; i < rays.size(); ++i) {
      const model::Cell& cell = endings[i].cell;
      visit(direction(i), endings[i].hit ? Hit{{cell.ring, cell.x, cell.y, cell.z}} : std::nullopt);
    }
  }
}

void check_random_views(unsigned seed, unsigned holes_percent, unsigned views) {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return low + (high - low) * random() / 0x1p32;
  };
  const Int3 centre{int(random() % 128 * 16), int(random() % 128 * 16), int(random() % 128 * 16)};
  Scene scene(test::rough_terrain(seed, centre[1] - 8), centre, 4, holes_percent);
  for (unsigned view = 0; view < views; ++view) {
    const bool along_axis = view % 4 == 3;
    scene.look({centre[0] + between(0, 15), centre[1] + between(0, 15), centre[2] + between(0, 15)},
               along_axis ? random() % 4 * 90.0 : between(0, 360),
               along_axis ? 0 : between(-90, 20), kSize, true);
    unsigned rays = 0, hits = 0, same_as_doubles = 0, changed_by_skipping = 0;
    for_each_ray(scene, [&](const model::Direction& direction, const Hit& hit) {
      ++rays;
      hits += hit.has_value();
      same_as_doubles += hit == trace_in_doubles(scene, direction);
      changed_by_skipping += hit != trace_without_skipping(scene, direction);
    });
    CAPTURE(seed, view, rays, hits, same_as_doubles);
    CHECK(hits > rays / 10);
    CHECK(same_as_doubles >= 0.995 * rays);
    CHECK(changed_by_skipping == 0);
  }
}

std::array<int, 3> unpack(std::uint16_t rgb565) {
  return {(rgb565 >> 11) * 255 / 31, (rgb565 >> 5 & 63) * 255 / 63, (rgb565 & 31) * 255 / 31};
}

// Draws the scene and compares its middle pixel with `rgb`, dimmed to between two levels of light.
void check_middle(Scene& scene, const std::array<int, 3>& rgb, int least_light, int most_light) {
  constexpr int kRounding = 10;  // one step of RGB565, and a little
  model::draw_frame(scene.registers, scene.ram, kSize);
  const auto shown = unpack(scene.pixel((kSize.height + 1) * kSize.width / 2));
  for (unsigned channel = 0; channel < 3; ++channel) {
    CAPTURE(channel, rgb[channel]);
    CHECK(shown[channel] >= rgb[channel] * least_light / 255 - kRounding);
    CHECK(shown[channel] <= rgb[channel] * most_light / 255 + kRounding);
  }
}

}  // namespace

TEST_CASE("rays hit what a double-precision tracer hits, and skipping changes none of them") {
  check_random_views(1, 0, 8);
  check_random_views(2, 5, 4);
}

TEST_CASE("rays agree with both tracers over many worlds", "[.long]") {
  for (unsigned seed = 10; seed < 20; ++seed) check_random_views(seed, seed % 2 * 5, 12);
}

TEST_CASE("no ray gets out through a wall whose blocks touch only at their edges") {
  const int radius = GENERATE(3, 45);
  const Int3 centre{2040, 8, 248};  // the wall crosses the window's wrap on every axis
  Scene scene(
      [&](const Int3& at) {
        const int steps =
            std::abs(at[0] - centre[0]) + std::abs(at[1] - centre[1]) + std::abs(at[2] - centre[2]);
        return steps == radius ? test::kStone : test::kAir;
      },
      centre, 1);
  unsigned escaped = 0;
  const auto count_escapes = [&] {
    for_each_ray(scene, [&](const model::Direction&, const Hit& hit) { escaped += !hit; });
  };
  for (int view = 0; view < 24; ++view) {
    const double offset = view % 3 * 0.499;
    scene.look({centre[0] + offset, centre[1] + offset, centre[2] + offset}, view % 8 * 45.0,
               view / 8 * 60.0 - 60, kSize, true);
    count_escapes();
    // Directions in small whole ratios, whose rays run exactly through edges and corners.
    for (unsigned axis = 0; axis < 3; ++axis) {
      const unsigned role = (axis + view) % 3;
      scene.registers[r::kCornerX + 4 * axis] = role == 0 && view % 2 == 0 ? 1 << 30 : -(1 << 30);
      scene.registers[r::kRightX + 4 * axis] = role == 1 ? 1 << 24 : 0;
      scene.registers[r::kDownX + 4 * axis] = role == 2 ? 1 << 24 : 0;
    }
    count_escapes();
  }
  CHECK(escaped == 0);
}

TEST_CASE("a pixel shows its block's colour in its face's light, or fog, or sky") {
  // A floor and a wall, of which each chunk has one type, a few, or more than a palette holds.
  const int types = GENERATE(1, 5, 40);
  const auto type_at = [types](const Int3& at) -> std::uint8_t {
    if (at[1] >= 0 && (at[0] < 20 || at[1] > 40)) return test::kAir;
    return test::kStone + ((at[0] * 3 + at[1] * 11 + at[2] * 7) & 255) % types;
  };
  Scene scene(type_at, {0, 0, 0}, 1);
  scene.registers[r::kFog] = 0;
  const Real3 eye{5.5, 9.5, 6.5};
  constexpr int kSpeckle = 30;

  scene.look(eye, 0, -90, kSize, true);
  check_middle(scene, unpack(Scene::colour(type_at({5, -1, 6}), true)), 0xFF - kSpeckle, 0xFF);
  scene.look(eye, 90, 0, kSize, true);
  check_middle(scene, unpack(Scene::colour(type_at({20, 9, 6}), false)), 0xA0 - kSpeckle, 0xA0);

  const std::array horizon{0xC8, 0xDC, 0xF0};
  scene.registers[r::kFog] = r::kFogStart.put(4) | r::kFogDensity.put(65536 / 10);
  check_middle(scene, horizon, 255, 255);
  scene.registers[r::kFog] = 0;
  scene.registers[r::kLimits] = r::kLimitsView.put(14);  // the wall is 14.5 blocks away
  check_middle(scene, horizon, 255, 255);
  scene.look(eye, 0, 90, kSize, true);
  check_middle(scene, {0x20, 0x50, 0xFF}, 255, 255);
}
