// What shadows, occlusion and the lamp mean, on the model, which the RTL matches in every pixel.
#include "tests/raycast/floor_scene.hpp"
#include "tests/support/catch.hpp"

namespace {

namespace r = regs::raycaster;
using test::FloorScene;
using test::Real3;

const test::World kPillar = test::cuboid(test::kStone + 1, {15, 0, 15}, {16, 5, 16});

// Compares the floor that shadows darken with the floor from which the pillar hides the light.
// `towards` gives the light's direction from a point.
template <typename Towards>
void check_pillars_shadow(const FloorScene::Photo& without, const FloorScene::Photo& with,
                          const Towards& towards) {
  int shadowed = 0, wrong = 0;
  for (int z = 0; z < FloorScene::kSide; ++z) {
    for (int x = 0; x < FloorScene::kSide; ++x) {
      if (std::abs(x - 128) < 16 && std::abs(z - 128) < 16) continue;  // the pillar itself
      const Real3 texel{(x + 0.5) / 8, 0.5 / 8, (z + 0.5) / 8};
      const auto meets_pillar = [&](double more) {
        return std::isfinite(test::enters_box(texel, towards(texel), {15 - more, 0, 15 - more},
                                              {17 + more, 6 + more, 17 + more}));
      };
      const bool darker = with.light(x, z) < without.light(x, z);
      shadowed += darker;
      wrong += darker ? !meets_pillar(0.02) : meets_pillar(-0.02);
    }
  }
  CHECK(shadowed > 300);
  CHECK(wrong == 0);
}

}  // namespace

TEST_CASE("a pillar's shadow falls where geometry puts it") {
  FloorScene scene(kPillar);
  for (const Real3& sun : {Real3{3, 2, 1}, Real3{-1, 1, 0}, Real3{-2, 3, -4}}) {
    scene.place_sun(sun);
    check_pillars_shadow(scene.take({r::kEffectsDaylight}),
                         scene.take({r::kEffectsDaylight, r::kEffectsShadows}),
                         [&](const Real3&) { return sun; });
  }
}

TEST_CASE("a pillar's shadow points away from the lamp") {
  FloorScene scene(kPillar);
  scene.registers[r::kSunlight] = 0;
  scene.place_lamp({9, 13, 12}, 200);
  check_pillars_shadow(
      scene.take({r::kEffectsDaylight, r::kEffectsLamp}),
      scene.take({r::kEffectsDaylight, r::kEffectsLamp, r::kEffectsShadows, r::kEffectsLampCasts}),
      [](const Real3& from) { return Real3{9.5 - from[0], 13.5 - from[1], 12.5 - from[2]}; });
}

TEST_CASE("in the dark, a lamp lights what is within its reach, and a glowing block itself") {
  FloorScene scene(test::cuboid(test::kStone + 1, {1, -1, 1}, {1, -1, 1}));
  scene.paint(test::kStone + 1, FloorScene::kRed, 1 << 20);
  scene.registers[r::kSunlight] = scene.registers[r::kAmbient] = 0;
  scene.place_lamp({16, 2, 16}, 12);
  const FloorScene::Photo photo = scene.take({r::kEffectsDaylight, r::kEffectsLamp});
  CHECK(photo.light(132, 132) > 100);
  for (int x = 132; x < 180; x += 16) CHECK(photo.light(x + 16, 132) < photo.light(x, 132));
  CHECK(photo.light(132 + 12 * 8, 132) == 0);
  CHECK(photo.at(12, 12) == FloorScene::Rgb{255, 0, 0});
}

TEST_CASE("an inner corner is darker than the foot of a wall, and that than open ground") {
  FloorScene scene([](const test::Int3& at) {
    return at[1] < 3 && (at[0] < 4 || at[2] < 4) ? test::kStone : test::kAir;
  });
  const FloorScene::Photo flat = scene.take(), photo = scene.take({r::kEffectsOcclusion});
  CHECK(photo.light(128, 128) == flat.light(128, 128));
  CHECK(photo.light(32, 128) < photo.light(128, 128) - 60);
  CHECK(photo.light(32, 32) < photo.light(32, 128) - 30);
  // It rises steadily away from the wall, and has no seams along it.
  for (int x = 32; x < 35; ++x) CHECK(photo.light(x, 128) < photo.light(x + 1, 128));
  for (int z = 100; z < 156; ++z) CHECK(std::abs(photo.light(33, z) - photo.light(33, 128)) <= 16);
}

TEST_CASE("a custom block darkens its own corners, and not its neighbours") {
  FloorScene scene(test::cuboid(test::kStairs, {16, 0, 16}, {16, 0, 16}));
  scene.paint(test::kStairs, FloorScene::kWhite);
  scene.look_down({16.5, 2.5, 16.75});  // 64 pixels to a block on the lower step
  const FloorScene::Photo flat = scene.take({r::kEffectsCustoms});
  const FloorScene::Photo photo = scene.take({r::kEffectsCustoms, r::kEffectsOcclusion});
  CHECK(photo.light(128, 113) < flat.light(128, 113) - 20);  // at the riser's foot
  CHECK(photo.light(128, 132) == flat.light(128, 132));
  CHECK(photo.light(128, 146) == flat.light(128, 146));  // the floor in front
}

TEST_CASE("flat ground shows no step where a coarser ring is higher, in sun or in shade") {
  const bool roofed = GENERATE(false, true);
  FloorScene scene(
      [=](const test::Int3& at) -> std::uint8_t {
        return at[1] <= 0 || (roofed && at[1] >= 32 && at[1] < 40) ? test::kStone : test::kAir;
      },
      2);
  scene.paint(test::kStone, FloorScene::kGrey);
  scene.place_sun({1, 4, 2});
  for (const double yaw : {0, 90, 180, 270}) {
    scene.look({16.5, 20, 16.5}, yaw, -10, {FloorScene::kSide, FloorScene::kSide}, true);
    const auto photo = scene.take({r::kEffectsDaylight, r::kEffectsShadows, r::kEffectsOcclusion});
    // From 150 blocks away to 30.
    for (int row = 122; row < 180; ++row) {
      CAPTURE(roofed, yaw, row);
      REQUIRE(photo.light(128, row) == photo.light(128, 250));
    }
  }
}

TEST_CASE("a shaded wall has no bright line where a coarser ring is thicker") {
  FloorScene scene(test::cuboid(test::kStone, {60, 0, -300}, {60, 199, 300}), 2);
  scene.paint(test::kStone, FloorScene::kGrey);
  scene.place_sun({-4, 4, 0});
  // Up to the finer ring's ceiling, and along the wall to its side.
  for (const auto& [eye, yaw, pitch] :
       {std::tuple{Real3{82, 50, 16}, -90, 40}, {Real3{103, 30, 100}, -125, 0}}) {
    scene.look(eye, yaw, pitch, {FloorScene::kSide, FloorScene::kSide}, true);
    const auto photo = scene.take({r::kEffectsDaylight, r::kEffectsShadows, r::kEffectsOcclusion});
    int brightest = 0;
    for (int n = 80; n < 176; ++n) {
      brightest = std::max({brightest, photo.light(n, 128), photo.light(128, n)});
    }
    CAPTURE(yaw, pitch);
    CHECK(brightest == photo.light(128, 128));
    for (int row = 80; row < 176; ++row) CHECK(photo.light(128, row) == photo.light(128, 128));
  }
}

TEST_CASE("a wall that lies just where a coarser ring begins is lit as the same wall is nearer") {
  const auto wall_at = [](int x, unsigned rings) {
    FloorScene scene(test::cuboid(test::kStone, {x, 0, -200}, {x + 7, 39, 200}), rings);
    scene.paint(test::kStone, FloorScene::kGrey);
    scene.place_sun({1, 4, 2});
    scene.look_level({16.5, 20, 16.5}, 90);
    return scene.take({r::kEffectsDaylight}).middle();
  };
  for (int x = 32; x <= 160; x += 16) {
    CAPTURE(x);
    CHECK(wall_at(x, 2) == wall_at(24, 1));
  }
}
