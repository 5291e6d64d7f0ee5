// What the cases about meshes share.
#pragma once

#include "tests/import/checks.hpp"
#include "tests/import/mesh_makers.hpp"

namespace import_test::mesh {

inline const Strings kSmall{"size", "9"};
inline const std::string kQuarters = png(2, 2, kQuarterColours);

// With no extension to go by.
inline Model read(const std::string& bytes) { return Desk().read("model", bytes, kSmall); }

inline std::string triangle_places() {
  return read("v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n").places();
}

// A letter for each cell from (0, y, 0) to (8, y, 0): a dot for air, a tilde for glass, a star for
// a lamp, and otherwise the colour's initial.
inline std::string row(const Model& model, int y = 4) {
  static const std::map<std::uint32_t, char> kInitials{
      {0xFF0000, 'r'}, {0x00FF00, 'g'}, {0x0000FF, 'b'}, {0xFFFFFF, 'w'}, {0x000000, 'k'}};
  std::string letters;
  for (Int3 at{0, y, 0}; at.x < 9; ++at.x) {
    const engine::BlockType type = model.type(at);
    if (!model.solid(at)) {
      letters += '.';
    } else if (type.substance == engine::Substance::kGlass) {
      letters += '~';
    } else if (type == volume::dyed(model.job->legend.type_of(engine::blocks::kLamp), type.top)) {
      letters += '*';
    } else {
      letters += kInitials.contains(type.top) ? kInitials.at(type.top) : '?';
    }
  }
  return letters;
}

}  // namespace import_test::mesh
