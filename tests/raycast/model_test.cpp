// The C++ model against tracers that step one block at a time through plain arrays.
#include <cmath>
#include <random>
#include <utility>

#include "sim/model/raycast/traversal.hpp"
#include "tests/raycast/scene.hpp"
#include "tests/support/catch.hpp"

namespace {

namespace r = regs::raycaster;
namespace model = sim::raycast;
using test::Int3;
using test::Real3;
using test::Scene;

constexpr model::FrameSize kSize{160, 96};

using Direction = std::array<std::int32_t, 3>;

// Where a ray hits, or enters water: a cell of a ring, or a texel of a custom block.
struct Step {
  enum What : std::uint8_t { kHits, kEnters } what;
  unsigned ring;
  std::array<unsigned, 3> place;

  Step(What happens, unsigned in_ring, bool in_design, const Int3& texel)
      : what(happens), ring(in_ring), place{} {
    const unsigned shift = in_design ? 0 : 3 + ring;
    for (unsigned axis = 0; axis < 3; ++axis)
      place[axis] = (texel[axis] & 0xFFFF) >> shift << shift;
  }
  bool operator==(const Step&) const = default;
};
using Path = std::vector<Step>;

bool ends_in_a_hit(const Path& path) { return !path.empty() && path.back().what == Step::kHits; }

// From the eye to the first plane between texels, in blocks.
double first_gap(const Scene& scene, unsigned axis, bool negative) {
  const double below = ((scene.registers[r::kCameraX + 4 * axis] >> 9 & 15) + 0.5) / 128;
  return negative ? below : 0.125 - below;
}

// Visits every block along a ray, and every texel of a custom block. crossing(axis, n) is the
// distance to that axis's plane number n, counted in texels.
template <typename Crossing>
Path walk(const Scene& scene, const Direction& direction, const Crossing& crossing) {
  const unsigned last_ring = r::kModeLastRing.get(scene.registers[r::kMode]);
  const bool effects = scene.registers[r::kEffects] != 0;
  Int3 crossed{};
  const auto texel = [&](unsigned axis) {
    const int start = int(scene.registers[r::kCameraX + 4 * axis] >> 13);
    return start + (direction[axis] < 0 ? -crossed[axis] : crossed[axis]);
  };
  const auto when = [&](unsigned axis, int plane) {
    return std::pair{crossing(axis, plane), axis};
  };

  Path path;
  bool wet = false;
  unsigned ring = 0;
  for (std::pair now{0.0, 0U}; now.first < r::kLimitsView.get(scene.registers[r::kLimits]);) {
    const Int3 block{texel(0) >> 3, texel(1) >> 3, texel(2) >> 3};
    for (; !scene.loaded(ring, block); ++ring) {
      if (ring == last_ring) return path;
    }
    std::uint8_t type = scene.type(ring, block);
    const bool in_design = effects && ring == 0 && test::is_custom(type);
    if (in_design) {
      for (unsigned axis = 0; axis < 3; ++axis) {
        while (when(axis, crossed[axis]) < now) ++crossed[axis];
      }
    }
    const Int3 here{texel(0), texel(1), texel(2)};
    if (in_design) type = test::cell_of_design(type, here);
    const bool clear = effects && test::is_clear(type);
    if (type != test::kAir && !clear) {
      path.emplace_back(Step::kHits, ring, in_design, here);
      return path;
    }
    const bool has_moved = crossed != Int3{};
    if (!std::exchange(wet, clear) && clear && has_moved)
      path.emplace_back(Step::kEnters, ring, in_design, here);

    Int3 last_plane = crossed;
    for (unsigned axis = 0; axis < 3 && !in_design; ++axis) {
      last_plane[axis] += (direction[axis] < 0 ? here[axis] : ~here[axis]) & 7;
    }
    now = std::min({when(0, last_plane[0]), when(1, last_plane[1]), when(2, last_plane[2])});
    crossed[now.second] = last_plane[now.second] + 1;
  }
  return path;
}

Path trace_in_doubles(const Scene& scene, const Direction& direction) {
  const double length =
      std::hypot(double(direction[0]), double(direction[1]), double(direction[2]));
  return walk(scene, direction, [&](unsigned axis, int plane) {
    return (plane / 8.0 + first_gap(scene, axis, direction[axis] < 0)) * length /
           std::abs(double(direction[axis]));
  });
}

// What the model makes of one pixel.
struct Traced {
  Direction direction{};
  Real3 stride{};  // infinite where the ray is parallel to an axis's planes
  Path path;
};

// With the hardware's own strides and rounding, but skipping nothing.
Path trace_without_skipping(const Scene& scene, const Traced& ray) {
  return walk(scene, ray.direction, [&](unsigned axis, int plane) {
    const double gap = plane / 8.0 + first_gap(scene, axis, ray.direction[axis] < 0) -
                       (plane < 8192 ? 0 : 1 / 256.0);
    return std::floor(gap * ray.stride[axis] * 1024) / 1024;
  });
}

std::array<Traced, model::kPacketRays> trace_packet(const model::Settings& settings,
                                                    const model::Space& space,
                                                    unsigned first_pixel) {
  model::Vector x{}, y = model::all(first_pixel / kSize.width);
  for (unsigned i = 0; i < model::kPacketRays; ++i) x[i] = first_pixel % kSize.width + i;
  model::Headings headings{};
  model::aim(settings, x, y, headings);
  model::Rays rays{};
  model::set_up(headings, rays);

  std::array<Traced, model::kPacketRays> traced;
  for (unsigned i = 0; i < traced.size(); ++i) {
    for (unsigned axis = 0; axis < 3; ++axis) {
      traced[i].direction[axis] = static_cast<std::int32_t>(
          settings.corner[axis] + settings.right[axis] * x[i] + settings.down[axis] * y[i]);
      const std::uint32_t advance = rays.advance[axis][i];
      const int exponent = advance < model::Rays::kLeastSteep ? -6 : -14;
      traced[i].stride[axis] = advance == 0 ? HUGE_VAL : std::ldexp(rays.stride[axis][i], exponent);
    }
  }
  model::Flight flight{};
  model::launch(settings, model::primary_course(settings), rays, model::all_if(true), flight);
  while (model::any(flight.alive)) {
    model::fly(settings, space, model::Purpose::kSight, {&flight, 1});
    model::Events events{};
    model::report(space, flight, events);
    for (unsigned i = 0; i < traced.size(); ++i) {
      if ((events.hits[i] | events.enters[i]) == 0) continue;
      const auto& [across, up, along] = events.texel.of;
      traced[i].path.emplace_back(events.hits[i] != 0 ? Step::kHits : Step::kEnters,
                                  unsigned{events.ring[i]}, events.in_design[i] != 0,
                                  Int3{int(across[i]), int(up[i]), int(along[i])});
    }
  }
  return traced;
}

template <typename Visit>
void for_each_ray(const Scene& scene, const Visit& visit) {
  const model::Settings settings(scene.registers);
  const model::Window window(scene.registers, scene.ram);
  const model::Space space(settings, window);
  for (unsigned first = 0; first < kSize.width * kSize.height; first += model::kPacketRays) {
    for (const Traced& ray : trace_packet(settings, space, first)) visit(ray);
  }
}

void check_random_views(unsigned seed, unsigned rings, unsigned holes_percent, unsigned views) {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return low + (high - low) * random() / 0x1p32;
  };
  const Int3 centre{int(random() % 128 * 16), int(random() % 128 * 16), int(random() % 128 * 16)};
  Scene scene(test::rough_terrain(seed, centre[1] - 8), centre, rings, holes_percent);
  for (unsigned view = 0; view < views; ++view) {
    const bool along_axis = view % 4 == 3;
    scene.look({centre[0] + between(0, 15), centre[1] + between(0, 15), centre[2] + between(0, 15)},
               along_axis ? random() % 4 * 90.0 : between(0, 360),
               along_axis ? 0 : between(-90, 20), kSize, true);
    scene.registers[r::kEffects] = view % 3 == 2 ? 0 : ~0U;
    unsigned rays = 0, hits = 0, same_as_doubles = 0, changed_by_skipping = 0;
    for_each_ray(scene, [&](const Traced& ray) {
      ++rays;
      hits += ends_in_a_hit(ray.path);
      same_as_doubles += ray.path == trace_in_doubles(scene, ray.direction);
      changed_by_skipping += ray.path != trace_without_skipping(scene, ray);
    });
    CAPTURE(seed, view, rays, hits, same_as_doubles);
    CHECK(hits > rays / 10);
    CHECK(same_as_doubles >= 0.995 * rays);
    CHECK(changed_by_skipping == 0);
  }
}

// Each ring has other poles and specks than the next, so a ray that starts in the wrong one shows.
void check_beams(unsigned seed, unsigned holes_percent, unsigned views) {
  std::mt19937 random(seed);
  const auto below = [&](double limit) { return limit * random() / 0x1p32; };
  const Int3 centre{int(below(8192)), int(below(8192)), int(below(8192))};
  Scene scene(test::rough_terrain(seed, centre[1] - 30 * int(1 + seed % 3)), centre, 6,
              holes_percent);
  scene.registers[r::kFog] = 0;
  scene.registers[r::kEffects] = ~r::kEffectsLampCasts.mask;
  std::uint64_t with = 0, without = 0;
  for (unsigned view = 0; view < views; ++view) {
    scene.look({centre[0] + below(1), centre[1] + below(1), centre[2] + below(1)}, below(360),
               view % 2 == 0 ? -below(10) : 20 - below(110), kSize, true, 2.5 + below(10));
    const model::Picture beamed = model::draw_picture(scene.registers, scene.ram, kSize);
    const model::Picture plain =
        model::draw_picture(scene.registers, scene.ram, kSize, {.beams = false});
    CAPTURE(seed, view);
    CHECK((beamed.pixels == plain.pixels));
    with += beamed.counts.passes;
    without += plain.counts.passes;
  }
  CHECK(with < 0.8 * without);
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
  check_random_views(1, 6, 0, 8);
  check_random_views(2, 4, 5, 4);
}

TEST_CASE("rays agree with both tracers over many worlds", "[.long]") {
  for (unsigned seed = 10; seed < 20; ++seed) check_random_views(seed, 6, seed % 2 * 5, 12);
}

TEST_CASE("beams change no pixel, among thin and distant things and with chunks missing") {
  check_beams(1, 0, 40);
  check_beams(2, 3, 40);
}

TEST_CASE("beams change no pixel over many worlds", "[.long]") {
  for (unsigned seed = 10; seed < 30; ++seed) check_beams(seed, seed % 4, 200);
}

TEST_CASE("the size of a packet changes no pixel and no count") {
  Scene scene(test::rough_terrain(3, 60), {100, 70, 100}, 2);
  scene.registers[r::kEffects] = ~r::kEffectsLampCasts.mask;
  scene.add_random_boxes(3, 20, kSize);
  for (const double yaw : {0, 70, 200}) {
    scene.look({100.3, 72.6, 100.9}, yaw, -20, kSize, true);
    const auto [widest, narrow] = std::pair{
        model::draw_picture(scene.registers, scene.ram, kSize, {.widest_packets = true}),
        model::draw_picture(scene.registers, scene.ram, kSize, {.widest_packets = false})};
    CHECK((widest.pixels == narrow.pixels));
    CHECK((widest.passes == narrow.passes));
    CHECK(widest.counts.shadow_passes == narrow.counts.shadow_passes);
    CHECK(narrow.counts.shadow_passes > 0);
  }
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
    for_each_ray(scene, [&](const Traced& ray) { escaped += !ends_in_a_hit(ray.path); });
  };
  for (int view = 0; view < 24; ++view) {
    const double offset = view % 3 * 0.499;
    const int pitch = view / 8 * 60 - 60;
    scene.look({centre[0] + offset, centre[1] + offset, centre[2] + offset}, view % 8 * 45.0, pitch,
               kSize, true);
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
