#include "game/insets/insets.hpp"

#include <algorithm>
#include <array>

#include "engine/render/icon.hpp"
#include "engine/render/recipes.hpp"

namespace game {
namespace {

using namespace engine;

// Places are measured from the eye along the camera's right, down and forward, in 1/256 block.
constexpr int kViewFractionBits = 8;
constexpr int kNearestSeen = 16;
constexpr std::int64_t kFarthestSeen = 2048;  // in blocks
constexpr int kSwatchSide = 8;                // of a swatch in the colour field
constexpr int kHalfWidth = regs::kScreenWidth / 2, kHalfHeight = regs::kScreenHeight / 2;

// Cuts off the part of a line for which `margin` is negative. False if that is all of it.
bool clip(Int3& from, Int3& to, auto margin) {
  const int at_from = margin(from), at_to = margin(to);
  if (at_from < 0 && at_to < 0) return false;
  if (at_from >= 0 && at_to >= 0) return true;
  const std::int64_t share = std::int64_t{at_from} * (1 << 24) / (at_from - at_to);
  Int3 crossing;
  for (const Axis axis : kAxes) {
    crossing.*axis = from.*axis + static_cast<int>((to.*axis - from.*axis) * share >> 24);
  }
  (at_from < 0 ? from : to) = crossing;
  return true;
}

bool clip_to_view(Int3& from, Int3& to) {
  static_assert(kHalfHeight * 5 == kHalfWidth * 3);
  return clip(from, to, [](const Int3& at) { return at.z - kNearestSeen; }) &&
         clip(from, to, [](const Int3& at) { return at.z - at.x; }) &&
         clip(from, to, [](const Int3& at) { return at.z + at.x; }) &&
         clip(from, to, [](const Int3& at) { return 3 * at.z - 5 * at.y; }) &&
         clip(from, to, [](const Int3& at) { return 3 * at.z + 5 * at.y; });
}

Point on_screen(const Int3& at) {
  const int depth = std::max(at.z, 1);
  return {std::clamp(kHalfWidth + at.x * kHalfWidth / depth, 0, 2 * kHalfWidth - 1),
          std::clamp(kHalfHeight + at.y * kHalfWidth / depth, 0, 2 * kHalfHeight - 1)};
}

}  // namespace

void Insets::begin(const BlockTable& types, bool in_a_hurry) {
  constexpr int kIconsInAHurry = 2;
  types_ = &types;
  cache_.follow(types);
  icons_to_make_ = in_a_hurry ? kIconsInAHurry : IconCache::kPlaces;
  clear();
}

void Insets::clear() {
  icons_.clear();
  frames_.clear();
  edges_.clear();
  backing_.reset();
  colour_field_.reset();
}

void Insets::add_icon(Point corner, int place, const Item& item, std::uint8_t turn) {
  if (!cache_.has(place, item, turn)) {
    if (icons_to_make_ == 0) return;
    --icons_to_make_;
    cache_.draw(place, item, turn, *types_);
  }
  icons_.add({corner, place});
}

void Insets::add_frame(Point corner, int side, std::uint32_t colour) {
  frames_.add({corner, side, rgb565(colour)});
}

void Insets::add_outline(const CellBox& box, const Camera& camera, std::uint32_t colour) {
  if (!are_within(box.low, camera.block(), kFarthestSeen)) return;
  const Basis basis = camera.basis();
  const auto in_view = [&](Axis axis, std::int64_t length) {
    const auto along = [&](const Int3& unit) {
      return static_cast<int>(unit.*axis * length >>
                              (30 + kPositionFractionBits - kViewFractionBits));
    };
    return Int3{along(basis.right), along(basis.down), along(basis.forward)};
  };
  // Bit n of a corner's number says which end of axis n it is at.
  std::array<Int3, 8> corners;
  corners[0] = in_view(&Int3::x, box.low.x * kOneBlock - camera.position.x) +
               in_view(&Int3::y, box.low.y * kOneBlock - camera.position.y) +
               in_view(&Int3::z, box.low.z * kOneBlock - camera.position.z);
  for (unsigned n = 0; n < kAxes.size(); ++n) {
    const Int3 side = in_view(kAxes[n], box.size().*kAxes[n] * kOneBlock);
    for (unsigned corner = 0; corner < 1U << n; ++corner)
      corners[corner | 1 << n] = corners[corner] + side;
  }
  for (unsigned corner = 0; corner < corners.size(); ++corner) {
    for (const unsigned bit : {1, 2, 4}) {
      Int3 from = corners[corner], to = corners[corner | bit];
      if ((corner & bit) == 0 && clip_to_view(from, to)) {
        edges_.add({on_screen(from), on_screen(to), rgb565(colour)});
      }
    }
  }
}

void Insets::add_colour_field(Point corner, const Hsl& chosen) {
  add_backing({corner.x - 4, corner.y - 8}, (Hsl::kHues + 4) * kSwatchSide,
              (Hsl::kWhite + 3) * kSwatchSide);
  colour_field_ = {corner, chosen};
}

void Insets::draw(const ColourField& field, const Canvas& canvas) {
  constexpr int kSaturationColumn = Hsl::kHues + 1;
  const auto& [corner, chosen] = field;
  const auto swatch = [&field](int column, int row) {
    return Point{field.corner.x + column * kSwatchSide, field.corner.y + row * kSwatchSide};
  };
  for (Hsl colour{0, chosen.saturation, 0}; colour.lightness <= Hsl::kWhite; ++colour.lightness) {
    for (colour.hue = 0; colour.hue < Hsl::kHues; ++colour.hue) {
      canvas.fill(swatch(colour.hue, Hsl::kWhite - colour.lightness), kSwatchSide, kSwatchSide,
                  rgb565(colour.rgb()));
    }
  }
  for (Hsl colour{chosen.hue, 0, chosen.lightness}; colour.saturation <= Hsl::kFullSaturation;
       ++colour.saturation) {
    canvas.fill(swatch(kSaturationColumn, Hsl::kFullSaturation - colour.saturation),
                2 * kSwatchSide, kSwatchSide, rgb565(colour.rgb()));
  }
  for (const Point at : {swatch(chosen.hue, Hsl::kWhite - chosen.lightness),
                         swatch(kSaturationColumn, Hsl::kFullSaturation - chosen.saturation)}) {
    canvas.frame({at.x - 2, at.y - 2}, kSwatchSide + 4, rgb565(0xFFFFFF));
    canvas.frame({at.x - 4, at.y - 4}, kSwatchSide + 8, 0);
  }
}

// However near the boxes are, their edges take about a millisecond at most.
void Insets::draw(const Canvas& canvas) const {
  constexpr std::uint16_t kGround = rgb565(0x141C2C);
  if (backing_) canvas.fill(backing_->corner, backing_->size.x, backing_->size.y, kGround);
  int pixels_left = 3000;
  for (const auto& [from, to, colour] : edges_.items()) {
    if (pixels_left > 0) pixels_left -= canvas.dashed_line(from, to, colour);
  }
  for (const auto& [corner, place] : icons_.items()) {
    canvas.copy(corner, kIconSide, cache_.pixels(place, canvas.native()));
  }
  for (const auto& [corner, side, colour] : frames_.items()) canvas.frame(corner, side, colour);
  if (colour_field_) draw(*colour_field_, canvas);
}

}  // namespace game
