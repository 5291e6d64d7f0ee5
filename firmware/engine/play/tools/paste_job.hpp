// Puts the clipboard's blocks in the world. Its air leaves the world as it is.
#pragma once

#include <array>

#include "engine/content/orientation.hpp"
#include "engine/play/tools/clipboard.hpp"

namespace engine {

class PasteJob {
 public:
  // `box` has the size of the clip in that orientation.
  PasteJob(const Clipboard& clipboard, const CellBox& box, Orientation orientation)
      : clipboard_(clipboard), sweep_(box), orientation_(orientation) {}

  bool step(Mason& mason);
  int percent() const { return sweep_.percent(); }

 private:
  Contents& in_layer(const Int3& cell) { return layer_[index_in_chunk(cell) % kChunkArea]; }
  int read_layer();
  const Contents& as_pasted(const Contents& contents, Mason& mason);
  Custom reflected(const Custom& custom, World& world);
  std::uint8_t reflected_design(std::uint8_t number, World& world);

  const Clipboard& clipboard_;
  Sweep sweep_;
  Orientation orientation_;
  bool has_layer_ = false;
  std::array<Contents, kChunkArea> layer_;  // the clip's cells for the sweep's layer
  Contents last_, last_pasted_;
  std::array<std::uint8_t, kMostDesigns> reflections_{};  // 0 until it is known
};

}  // namespace engine
