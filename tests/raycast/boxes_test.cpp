// The firmware's list of moving boxes, as the model draws it, against plain geometry.
#include "engine/render/boxes.hpp"

#include <numbers>
#include <random>

#include "engine/base/arena.hpp"
#include "engine/render/recipes.hpp"
#include "tests/raycast/floor_scene.hpp"
#include "tests/support/catch.hpp"

namespace {

namespace r = regs::raycaster;
using test::FloorScene;
using test::Real3;

constexpr sim::raycast::FrameSize kSize{400, 240};
constexpr Real3 kEye{16.5 + 1 / 256.0, 4.5 + 1 / 256.0, 30.5 + 1 / 256.0};

double dot(const Real3& a, const Real3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

template <typename T>
engine::Vector<T> fixed(const Real3& v, int bits) {
  const auto part = [&](unsigned axis) { return static_cast<T>(std::ldexp(v[axis], bits)); };
  return {part(0), part(1), part(2)};
}

struct RealBox {
  Real3 centre{}, half{};
  std::array<Real3, 3> axes{};

  RealBox(const Real3& at, std::mt19937& random) : centre(at) {
    const auto angle = [&] { return random() / 0x1p31 * std::numbers::pi; };
    const double a = angle(), b = angle();
    axes = {{{std::cos(a), 0, std::sin(a)},
             {-std::sin(a) * std::sin(b), std::cos(b), std::cos(a) * std::sin(b)},
             {-std::sin(a) * std::cos(b), -std::sin(b), std::cos(a) * std::cos(b)}}};
    for (double& size : half) size = 0.1 + random() % 30 / 100.0;
  }

  double distance_along(const Real3& ray) const {
    const Real3 from{kEye[0] - centre[0], kEye[1] - centre[1], kEye[2] - centre[2]};
    const auto turned = [&](const Real3& v) {
      return Real3{dot(axes[0], v), dot(axes[1], v), dot(axes[2], v)};
    };
    return test::enters_box(turned(from), turned(ray), {-half[0], -half[1], -half[2]}, half);
  }

  engine::Box for_firmware() const {
    return {.centre = fixed<std::int64_t>(centre, engine::kPositionFractionBits),
            .half_size = fixed<int>(half, engine::kPositionFractionBits),
            .axes = {fixed<int>(axes[0], 30), fixed<int>(axes[1], 30), fixed<int>(axes[2], 30)},
            .top = 0xFF0000,
            .side = 0xFF0000,
            .glows = true};
  }
};

// For an eye at kEye that looks along -z.
void list_in(FloorScene& scene, std::span<const engine::Box> boxes, bool native = false,
             bool in_steps = false) {
  engine::Arena arena(
      std::span(scene.ram).subspan(scene.registers[r::kBoxes] - FloorScene::kTarget), 0);
  const std::span<engine::BoxRecord, engine::kMostBoxes> records(
      arena.take<engine::BoxRecord>(engine::kMostBoxes));
  const engine::Camera camera{fixed<std::int64_t>(kEye, engine::kPositionFractionBits), 0, 0};
  engine::BoxLister lister(boxes, camera, engine::Viewport(native), {}, records);
  while (in_steps && lister.step()) continue;
  scene.registers[r::kBoxCount] = lister.finish();
}

}  // namespace

TEST_CASE("a box's texture is fixed to it, however it is turned") {
  constexpr std::uint32_t kWeave = 6 << 17;  // a chequerboard of texels
  const unsigned seed = GENERATE(1, 2, 3, 4, 5, 6);
  std::mt19937 random(seed);
  FloorScene scene(test::cuboid(test::kStone, {0, 0, 0}, {0, 0, 0}));
  scene.look(kEye, 0, 0, kSize, true);
  const RealBox box({14.0 + seed, 4, 27}, random);
  engine::Box listed = box.for_firmware();
  listed.top = listed.side = 0x00C000;
  listed.texture = kWeave;
  list_in(scene, {&listed, 1});
  scene.registers[r::kEffects] = r::kEffectsBoxes.mask | r::kEffectsTextures.mask;
  const auto pixels = sim::raycast::draw_picture(scene.registers, scene.ram, kSize).pixels;

  int shown = 0, wrong = 0;
  for (unsigned i = 0; i < pixels.size(); ++i) {
    const unsigned column = i % kSize.width, row = i / kSize.width;
    const Real3 ray{(column - 199.5) / 200, (119.5 - row) / 200, -1};
    const double depth = box.distance_along(ray);
    if (!std::isfinite(depth)) continue;
    int parity = 0;
    for (unsigned axis = 0; axis < 3; ++axis) {
      const Real3& unit = box.axes[axis];
      const double place = dot(unit, kEye) + depth * dot(unit, ray) - dot(unit, box.centre);
      if (std::abs(place) < box.half[axis] - 1e-9)
        parity += static_cast<int>(8 * (place + box.half[axis]));
    }
    ++shown;
    wrong += (pixels[i] >> 5 > engine::rgb565(listed.top) >> 5) != (parity % 2 == 0);
  }
  CAPTURE(seed, shown, wrong);
  CHECK(shown > 150);
  CHECK(wrong < shown / 10);
}

TEST_CASE("100 turned boxes cover the pixels that geometry says, and the terrain hides them") {
  const unsigned seed = GENERATE(1, 2, 3);
  std::mt19937 random(seed);
  FloorScene scene(test::cuboid(test::kStone, {14, 0, 20}, {17, 5, 21}));
  scene.look(kEye, 0, 0, kSize, true);

  // Some are in front of the wall and some behind it, and some are sunk in it or in the floor.
  std::vector<RealBox> boxes;
  std::vector<engine::Box> listed;
  while (boxes.size() < 100) {
    const auto within = [&](double low, double high) {
      return low + (high - low) * random() / 0x1p32;
    };
    boxes.emplace_back(Real3{within(9, 24), within(0, 8), within(14, 28)}, random);
    listed.push_back(boxes.back().for_firmware());
  }
  list_in(scene, listed);
  scene.registers[r::kEffects] = r::kEffectsBoxes.mask;
  const auto pixels = sim::raycast::draw_picture(scene.registers, scene.ram, kSize).pixels;

  int shown = 0, hidden = 0, wrong = 0;
  for (unsigned i = 0; i < pixels.size(); ++i) {
    const unsigned column = i % kSize.width, row = i / kSize.width;
    const Real3 ray{(column - 199.5) / 200, (119.5 - row) / 200, -1};
    double nearest = HUGE_VAL;
    for (const RealBox& box : boxes) nearest = std::min(nearest, box.distance_along(ray));
    const double terrain = std::min(test::enters_box(kEye, ray, {14, 0, 20}, {18, 6, 22}),
                                    test::enters_box(kEye, ray, {-999, -9, -999}, {999, 0, 999}));
    shown += nearest < terrain;
    hidden += std::isfinite(nearest) && nearest > terrain;
    wrong += (pixels[i] == FloorScene::kRed) != (nearest < terrain);
  }
  CAPTURE(seed, shown, hidden, wrong);
  CHECK(scene.registers[r::kBoxCount] >= 64);
  CHECK((shown > 5000 && hidden > 500));
  CHECK(wrong < shown / 200);
}

TEST_CASE("large boxes that are listed in bands draw the same pixels, and fewer are tried") {
  constexpr sim::raycast::FrameSize kNative{800, 480};
  const unsigned seed = GENERATE(range(1, 13));
  std::mt19937 random(seed);
  FloorScene scene(test::cuboid(test::kStone, {0, 0, 0}, {0, 0, 0}));
  scene.look(kEye, 0, 0, kNative, true);
  scene.registers[r::kEffects] = r::kEffectsBoxes.mask;
  std::vector<engine::Box> boxes;
  while (boxes.size() < 8 * seed) {
    const double depth = 1.5 + random() % 90 / 10.0;
    const auto aside = [&] { return depth * (random() / 0x1p31 - 1); };
    boxes.push_back(RealBox({kEye[0] + aside(), kEye[1] + aside() / 2, kEye[2] - depth}, random)
                        .for_firmware());
    boxes.back().top = random();
    boxes.back().faded = random() % 4;
  }
  const auto draw = [&](bool in_steps) {
    list_in(scene, boxes, true, in_steps);
    return sim::raycast::draw_picture(scene.registers, scene.ram, kNative);
  };
  const sim::raycast::Picture whole = draw(false), banded = draw(true);
  CAPTURE(seed);
  CHECK((banded.pixels == whole.pixels));
  CHECK(banded.counts.box_pixels < whole.counts.box_pixels * 0.95);
}
