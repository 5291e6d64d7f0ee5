#include "game/insets/icon_cache.hpp"

#include <utility>

#include "engine/content/machines.hpp"
#include "engine/render/icon.hpp"

namespace game {
namespace {

using namespace engine;

constexpr int kHalfIconPixels = kIconPixels / 4;

// A ball with a lit fuse.
Design bomb() {
  Design shape;
  const auto squared = [](int at, int middle) { return (2 * at - middle) * (2 * at - middle); };
  for (int n = 0; n < std::ssize(shape.cells); ++n) {
    if (squared(n % 8, 7) + squared(n / 64, 5) + squared(n / 8 % 8, 7) < 44)
      shape.cells[n] = blocks::kRed;
  }
  shape.cells[Design::index(3, 6, 3)] = blocks::kPlaster;
  shape.cells[Design::index(3, 7, 3)] = blocks::kLamp;
  return shape;
}

Design look_of(const Item& item, const BlockTable& types) {
  if (item.form == Item::Form::kBlast) return bomb();
  if (item.form == Item::Form::kCustom) return types.design(item.design);
  return types.design(design_of_type(item.block).value_or(design::kCube));
}

}  // namespace

std::size_t IconCache::bytes(bool can_be_native) {
  return kPlaces * sizeof(std::uint16_t) * (kHalfIconPixels + (can_be_native ? kIconPixels : 0));
}

IconCache::IconCache(Arena& arena, bool can_be_native)
    : halves_(arena.take<std::uint16_t>(kPlaces * kHalfIconPixels)),
      natives_(arena.take<std::uint16_t>(can_be_native ? kPlaces * kIconPixels : 0)) {}

void IconCache::follow(const BlockTable& types) {
  const int count = types.size() + static_cast<int>(types.own_designs().size());
  if (std::exchange(own_things_, count) > count) subjects_ = {};
}

void IconCache::draw(int place, const Item& item, std::uint8_t turn, const BlockTable& types) {
  std::array<std::uint16_t, kIconPixels> scratch;
  const std::span<std::uint16_t, kIconPixels> icon =
      natives_.empty() ? std::span(scratch)
                       : natives_.subspan(place * kIconPixels).first<kIconPixels>();
  draw_icon(look_of(item, types), turn, item.block, types, icon);
  halve_icon(icon, halves_.subspan(place * kHalfIconPixels).first<kHalfIconPixels>());
  subjects_[place] = {item, turn, true};
}

const std::uint16_t* IconCache::pixels(int place, bool native) const {
  return native ? &natives_[place * kIconPixels] : &halves_[place * kHalfIconPixels];
}

}  // namespace game
