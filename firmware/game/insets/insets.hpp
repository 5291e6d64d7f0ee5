// What the CPU draws over a picture, since the text layer has neither the colours nor the shapes.
// They are listed while the raycaster works, and drawn when it has finished.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/base/list.hpp"
#include "engine/play/tools/cell_box.hpp"
#include "engine/render/hsl.hpp"
#include "game/insets/canvas.hpp"
#include "game/insets/icon_cache.hpp"

namespace game {

class Insets {
 public:
  static constexpr std::uint32_t kHighlight = 0xFFE050;

  Insets(engine::Arena& arena, bool can_be_native) : cache_(arena, can_be_native) {}

  // Empties the list. With `in_a_hurry` only a few icons are made, and the rest wait for later
  // frames.
  void begin(const engine::BlockTable& types, bool in_a_hurry);

  void clear();

  // Colours are 0xRRGGBB. `place` is the IconCache's.
  void add_icon(Point corner, int place, const engine::Item& item, std::uint8_t turn = 0);
  // A dark ground, under all else. There is at most one.
  void add_backing(Point corner, int width, int height) { backing_ = {corner, {width, height}}; }
  void add_frame(Point corner, int side, std::uint32_t colour);
  // Its edges, whatever hides them.
  void add_outline(const engine::CellBox& box, const engine::Camera& camera, std::uint32_t colour);
  // Every hue and lightness at this colour's saturation, and beside them every saturation. Its own
  // are marked.
  void add_colour_field(Point corner, const engine::Hsl& chosen);

  void draw(const Canvas& canvas) const;

 private:
  struct Icon {
    Point corner;
    int place;
  };
  struct Frame {
    Point corner;
    int side;
    std::uint16_t colour;
  };
  struct Edge {
    Point from, to;
    std::uint16_t colour;
  };
  struct Backing {
    Point corner, size;
  };
  struct ColourField {
    Point corner;
    engine::Hsl chosen;
  };

  static void draw(const ColourField& field, const Canvas& canvas);

  IconCache cache_;
  const engine::BlockTable* types_ = nullptr;
  int icons_to_make_ = 0;
  engine::List<Icon, IconCache::kPlaces> icons_;
  engine::List<Frame, 2> frames_;
  engine::List<Edge, 120> edges_;
  std::optional<Backing> backing_;
  std::optional<ColourField> colour_field_;
};

}  // namespace game
