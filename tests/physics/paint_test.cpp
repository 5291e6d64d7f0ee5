// Paint and decorations, as the raycaster finds them in the window.
#include "engine/render/hsl.hpp"
#include "engine/render/icon.hpp"
#include "tests/physics/building_site.hpp"

namespace {

using namespace test;
using namespace control;

// Of texels in the world.
Block shown_at(BuildingSite& site, const Int3& texel) {
  site.builder().outlook.view = 16;
  site.builder().settle();
  return type_of(site.builder().world->reader().texel(texel).second);
}

// Looks along -z at the middle of a column of texels.
void aim_at_texel(BuildingSite& site, int x, int y) {
  site.stand((x + 0.5) / 8, (y + 0.5) / 8 - 3.25, 5);
  site.play().owner().walker.gait = Gait::kGhost;
}

}  // namespace

TEST_CASE("one texel of a cube is painted, saved, painted over and scraped") {
  BuildingSite first;
  first.set({0, 0, 0}, {blocks::kStone});
  first.take(blocks::kRed);
  aim_at_texel(first, 2, 5);
  first.press(kPaint);

  BuildingSite site(first.save());
  CHECK(shown_at(site, {2, 5, 7}) == blocks::kRed);
  CHECK(std::ranges::count(site.look_at({0, 0, 0}).cells, Design::kInherit) == 511);
  CHECK(shown_at(site, {3, 5, 7}) == blocks::kStone);
  site.take(blocks::kBlue);
  aim_at_texel(site, 2, 5);
  site.press(kPaint);
  CHECK(shown_at(site, {2, 5, 7}) == blocks::kBlue);
  site.bar().slot = 8;
  site.press(kPaint);
  CHECK(shown_at(site, {2, 5, 7}) == blocks::kStone);
}

TEST_CASE("paint lands on the true face of a custom block, in every turn") {
  const std::uint8_t turn = GENERATE(0, 1, 2, 3);
  BuildingSite site;
  site.set({0, 0, 0}, {kAir, Custom{0, design::kStairs, turn, blocks::kPlanks}});
  site.set({0, 0, -1}, {blocks::kStone});
  site.take(blocks::kRed);
  aim_at_texel(site, 6, 6);
  site.press(kPaint);
  const std::array kDepths{3, 7, 7, -1};
  CHECK(shown_at(site, {6, 6, kDepths[turn]}) == blocks::kRed);
}

TEST_CASE("a stroke of more texels than the window has variants all shows, and is one action") {
  BuildingSite first;
  first.fill({0, 0, 0}, {4, 3, 0}, blocks::kStone);
  first.builder().outlook.view = 16;
  first.builder().settle();
  for (int n = 0; n < 40 * 32; ++n) {
    first.take(blocks::kRed + n % 6);
    aim_at_texel(first, n % 40, n / 40);
    first.hold(kPaint);
    first.step_world();
  }
  BuildingSite again(first.save());
  for (BuildingSite* site : {&first, &again}) {
    int wrong = 0;
    for (int n = 0; n < 40 * 32; ++n) {
      wrong += shown_at(*site, {n % 40, n / 40, 7}) != blocks::kRed + n % 6 ? 1 : 0;
    }
    CHECK(wrong == 0);
  }
  first.press(kUndo);
  CHECK(first.census({0, 0, 0}, {4, 3, 0}).at(blocks::kStone) == 20);
  CHECK_FALSE(first.get({0, 0, 0}).custom);
}

TEST_CASE("vines hang on the side of the stairs that was aimed at, and come off again") {
  const std::uint8_t turn = GENERATE(0, 1);
  BuildingSite site;
  const Custom stairs{0, design::kStairs, turn, blocks::kPlanks};
  site.set({0, 0, 0}, {kAir, stairs});
  const Design bare = site.look_at({0, 0, 0});
  site.take(blocks::kLeaves, design::kVine);
  site.use(kDecorate, {0, 0, 0}, {1, 0, 0});
  CHECK(site.get({0, 0, 0}).custom.value().design == design::kStairs);
  const Design vine = built_in_design(design::kVine);
  for (int n = 0; n < 512; ++n) {
    const Int3 at{n % 8, n / 64, n / 8 % 8};
    const Block under = bare.cells[n] == kAir ? kAir : Block{blocks::kPlanks};
    const bool has_vine = turned_cell(vine, 1, at.x, at.y, at.z) != kAir;
    REQUIRE(shown_at(site, at) == (has_vine ? Block{blocks::kLeaves} : under));
  }
  site.use(kDecorate, {0, 0, 0}, {1, 0, 0});
  CHECK(site.look_at({0, 0, 0}) == bare);
}

TEST_CASE("a painted block falls with its paint") {
  BuildingSite site;
  site.fill({0, 0, 0}, {0, 1, 0}, blocks::kBrick | kBuilt);
  site.take(blocks::kRed);
  aim_at_texel(site, 4, 12);
  site.press(kPaint);
  site.use(kDig, {0, 0, 0});
  site.run_until_calm();
  const auto is_painted = [](const Contents& cell) {
    return cell.custom && cell.custom->coat != 0;
  };
  CHECK(std::ranges::count_if(site.cells({{-3, 0, -3}, {3, 0, 3}}), is_painted) == 1);
}

TEST_CASE("the picker's colours are those of CSS") {
  CHECK(Hsl{0, 10, 8}.rgb() == 0xFF0000);
  CHECK(Hsl{12, 10, 4}.rgb() == 0x008000);
  CHECK(Hsl{27, 5, 8}.rgb() == 0x8040BF);
  CHECK(Hsl{3, 10, 8}.rgb() == 0xFF8000);
  CHECK(Hsl{5, 7, 16}.rgb() == 0xFFFFFF);
}

TEST_CASE("an icon shows a design's shape and its block's colour") {
  const auto red_pixels = [](std::uint8_t number) {
    std::array<std::uint16_t, kIconPixels> icon{};
    draw_icon(built_in_design(number), 0, blocks::kRed, {}, icon);
    return std::ranges::count_if(icon,
                                 [](std::uint16_t pixel) { return pixel >> 11 > (pixel & 31); });
  };
  // Each face of a texel is four pixels.
  CHECK(red_pixels(design::kCube) == 4 * 3 * 64);
  CHECK(red_pixels(design::kSlab) == 4 * 2 * 64);
}
