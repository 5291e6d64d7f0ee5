// Figures, and the boxes that they are drawn with.
#include <cmath>
#include <random>

#include "engine/content/carving.hpp"
#include "engine/physics/fixed.hpp"
#include "engine/render/troupe.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;
using Point = std::array<double, 3>;

Point in_blocks(const Vector<std::int64_t>& at) {
  return {1.0 * at.x / kOneBlock, 1.0 * at.y / kOneBlock, 1.0 * at.z / kOneBlock};
}

// How far along a ray it is met, in plain floating point.
std::optional<double> meet(const Box& box, const Point& from, const Point& way) {
  double near = 0, far = 1e9;
  for (unsigned n = 0; n < 3; ++n) {
    double start = 0, rate = 0;
    for (unsigned i = 0; i < 3; ++i) {
      const double axis = 1.0 * (box.axes[n].*kAxes[i]) / Box::kOne;
      start += axis * (from[i] - in_blocks(box.centre)[i]);
      rate += axis * way[i];
    }
    const double half = 1.0 * (box.half_size.*kAxes[n]) / kOneBlock;
    near = std::max(near, std::min((-half - start) / rate, (half - start) / rate));
    far = std::min(far, std::max((-half - start) / rate, (half - start) / rate));
  }
  return near < far ? std::optional(near) : std::nullopt;
}

std::vector<Box> boxes_of(std::span<const Character> cast, const Camera& camera, std::size_t room) {
  const auto troupe = std::make_unique<Troupe>();
  troupe->begin(camera, {});
  for (const Character& one : cast) {
    troupe->add(one, built_in_breed(one.breed).figure, [](const Int3& cell) {
      return CellLight{static_cast<std::uint8_t>(cell.x & 255)};
    });
  }
  std::vector<Box> boxes(room);
  boxes.resize(troupe->list(boxes));
  return boxes;
}

const Camera kFromSouth{{0, 2 * kOneBlock, 8 * kOneBlock}};

}  // namespace

TEST_CASE("a figure's boxes come in the order that the eye meets them, from any side") {
  const auto breed = static_cast<std::uint8_t>(GENERATE(0, 1, 2, 3, 4, kFirstPlayerBreed));
  REQUIRE(built_in_breed(breed).valid());
  std::mt19937 rng(breed);
  std::uniform_real_distribution<double> aside(-1.5, 1.5);
  int hits = 0, wrong = 0;
  for (int yaw = 0; yaw < 256; yaw += 7) {
    Camera camera = kFromSouth;
    camera.position.y = (1 + rng() % 5) * kOneBlock;
    const std::array cast{
        Character{.feet = {}, .breed = breed, .yaw = static_cast<std::uint8_t>(yaw)}};
    const std::vector<Box> boxes = boxes_of(cast, camera, 40);
    const Point eye = in_blocks(camera.position);
    for (int ray = 0; ray < 600; ++ray) {
      const Point way{aside(rng) - eye[0], 1.5 + aside(rng) - eye[1], -eye[2]};
      std::optional<double> first;
      double nearest = 1e9;
      for (const Box& box : boxes) {
        const std::optional<double> distance = meet(box, eye, way);
        if (!first) first = distance;
        nearest = std::min(nearest, distance.value_or(1e9));
      }
      hits += first ? 1 : 0;
      wrong += first && *first > nearest + 1e-3 ? 1 : 0;
    }
  }
  CHECK(hits > 500);
  CHECK(wrong <= hits / 200);
}

TEST_CASE("a figure turns, its legs swing against each other, and a swimmer sinks") {
  const auto where = [](const Character& sheep, auto measure) {
    std::vector<double> values;
    for (const Box& box : boxes_of(std::array{sheep}, kFromSouth, 6))
      values.push_back(measure(box));
    std::ranges::sort(values);
    return values;
  };
  const auto x = [](const Box& box) { return in_blocks(box.centre)[0]; };
  const auto y = [](const Box& box) { return in_blocks(box.centre)[1]; };
  const auto lean = [](const Box& box) { return 1.0 * box.axes[1].z / Box::kOne; };
  CHECK(where({.feet = {}, .yaw = 64}, x).back() == Approx(15.0 / 16).margin(0.01));  // its head

  Character sheep{.feet = {}, .motion = Character::Motion::kWalking};
  CHECK(where(sheep, lean) == std::vector<double>(6));
  for (int tick = 0; tick < 11; ++tick) sheep.animate();
  const std::vector<double> leans = where(sheep, lean);
  CHECK(leans[5] > 0.4);
  CHECK(leans == std::vector{-leans[5], -leans[5], 0.0, 0.0, leans[5], leans[5]});

  sheep.motion = Character::Motion::kSwimming;
  for (int tick = 0; tick < 30; ++tick) sheep.animate();
  CHECK(where(sheep, y)[3] < 0);
  CHECK(where(sheep, y)[5] > 0.25);
}

TEST_CASE("each character in view has a box and its own light, however few boxes there are") {
  std::vector<Character> cast(16);
  for (int n = 0; n < 16; ++n) cast[n].feet = {(n - 8) * kOneBlock, 0, -n * kOneBlock};
  cast.push_back({.feet = {0, 0, 30 * kOneBlock}});  // behind the eye
  for (const std::size_t room : {16, 56, 112}) {
    const std::vector<Box> boxes = boxes_of(cast, kFromSouth, room);
    std::map<int, int> by_light;
    for (const Box& box : boxes) ++by_light[box.light.sky];
    CHECK(by_light.size() == 16);
    CHECK(boxes.size() + 6 > room);
    for (const auto& [light, count] : by_light) CHECK((room < 112 || count >= 6));
  }
}

TEST_CASE("a design gets legs and a head, and keeps its shape and its colours") {
  Design dog;
  const auto fill = [&](const Int3& low, const Int3& high, Block block) {
    for (unsigned n = 0; n < dog.cells.size(); ++n) {
      const int x = n % 8, y = n / 64, z = n / 8 % 8;
      if (x >= low.x && x <= high.x && y >= low.y && y <= high.y && z >= low.z && z <= high.z)
        dog.cells[n] = block;
    }
  };
  for (const Int3& foot : {Int3{2, 0, 2}, {5, 0, 2}, {2, 0, 7}, {5, 0, 7}})
    fill(foot, foot + kUp, blocks::kCoal);
  fill({2, 2, 2}, {5, 4, 7}, blocks::kRed);
  fill({3, 4, 0}, {4, 6, 1}, blocks::kYellow);
  const BlockTable types;
  const Figure figure = carve_figure(dog, types).value();
  REQUIRE(figure.valid());

  constexpr int kTexelSide = 2 * Figure::kGrainsPerBlock / Design::kSide;
  std::map<std::uint32_t, int> texels;
  std::map<Figure::Joint, int> joints;
  for (const Figure::Slab& slab : figure.slabs()) {
    if (slab.sets == Figure::kCoarse) ++joints[slab.joint];
    const int volume =
        (slab.high.x - slab.low.x) * (slab.high.y - slab.low.y) * (slab.high.z - slab.low.z);
    if (slab.sets == Figure::kFine)
      texels[slab.colour] += volume / (kTexelSide * kTexelSide * kTexelSide);
  }
  using enum Figure::Joint;
  CHECK(joints == std::map<Figure::Joint, int>{{kRigid, 1}, {kNeck, 1}, {kLeg, 2}, {kOtherLeg, 2}});
  CHECK(texels == std::map<std::uint32_t, int>{{types[blocks::kCoal].side, 8},
                                               {types[blocks::kRed].side, 72},
                                               {types[blocks::kYellow].side, 12}});
  CHECK_FALSE(carve_figure(Design{}, types));
}

TEST_CASE("any design makes a sound figure") {
  std::mt19937 rng(1);
  for (int trial = 0; trial < 200; ++trial) {
    Design design;
    for (auto count = 1 + rng() % (1 << trial % 10); count > 0; --count) {
      design.cells[rng() % design.cells.size()] = blocks::kStone + rng() % 20;
    }
    CAPTURE(trial);
    REQUIRE(carve_figure(design, {}).value().valid());
  }
}
