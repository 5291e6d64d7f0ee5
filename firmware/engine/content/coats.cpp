#include "engine/content/coats.hpp"

#include <bitset>

#include "engine/content/block_table.hpp"
#include "engine/content/orientation.hpp"

namespace engine {
namespace {

constexpr int kTexelsInDesign = Design::kSide * Design::kSide * Design::kSide;

int moved_texel(int texel, Orientation orientation) {
  constexpr int kSide = Design::kSide;
  const auto [x, y, z] = orientation.moved(
      {texel % kSide, texel / (kSide * kSide), texel / kSide % kSide}, {kSide, kSide, kSide});
  return Design::index(x, y, z);
}

// The newest first, each with what the mirrors over it do to it, until `visit` returns false.
void for_each_coat(unsigned number, std::span<const Coat> coats, auto visit) {
  for (Orientation orientation; number - 1 < coats.size(); number = coats[number - 1].under) {
    const Coat& coat = coats[number - 1];
    if (coat.form == Coat::Form::kMirror) {
      orientation = orientation.after({true, coat.turn});
    } else if (!visit(coat, orientation)) {
      return;
    }
  }
}

}  // namespace

// A decoration hides the paint that is under it, and newer paint covers both.
[[gnu::cold]] void put_coat(Design& shape, unsigned coat, const BlockTable& types) {
  std::bitset<kTexelsInDesign> decorated, settled;
  for_each_coat(coat, types.coats(), [&](const Coat& layer, Orientation orientation) {
    if (layer.form != Coat::Form::kDecoration) return true;
    if (layer.block == kAir) return false;
    const Design ornament = types.design(layer.what);
    for (int texel = 0; texel < kTexelsInDesign; ++texel) {
      const Block block = ornament.cells[texel];
      if (block == kAir) continue;
      const int at = moved_texel(texel, orientation.after({false, layer.turn}));
      shape.cells[at] = block == Design::kInherit ? layer.block : block;
      decorated[at] = true;
    }
    return false;
  });
  for_each_coat(coat, types.coats(), [&](const Coat& layer, Orientation orientation) {
    if (layer.form == Coat::Form::kDecoration) {
      settled |= decorated;
      return true;
    }
    const int at = moved_texel(layer.what, orientation);
    if (!settled[at] && layer.block != kAir && shape.cells[at] != kAir)
      shape.cells[at] = layer.block;
    settled[at] = true;
    return true;
  });
}

const Coat* decoration_in(unsigned coat, const BlockTable& types) {
  const Coat* found = nullptr;
  for_each_coat(coat, types.coats(), [&](const Coat& layer, Orientation) {
    if (layer.form == Coat::Form::kDecoration && layer.block != kAir) found = &layer;
    return layer.form != Coat::Form::kDecoration;
  });
  return found;
}

}  // namespace engine
