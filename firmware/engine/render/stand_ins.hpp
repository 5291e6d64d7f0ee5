// What a raycaster shows, of the effects that it lacks, in their place: docs/design/effects.md.
// They are opaque cubes, which change the window's finest ring for the length of one frame.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/base/list.hpp"
#include "engine/content/fluids.hpp"
#include "engine/render/boxes.hpp"
#include "engine/render/window.hpp"

namespace engine {

// Use it only between frames, and remove() before anything else changes a present chunk.
class StandIns {
 public:
  // How far one sees under water, in blocks.
  static constexpr int kClearReach = 28;

  // What a word of a node held before.
  struct Note {
    std::uint32_t* word;
    std::uint32_t value;
  };
  static constexpr std::size_t kNotes = 4096;

  static constexpr bool are_needed(const Fitted& fitted) {
    using namespace regs::raycaster;
    return !fitted.has(kEffectsWater) || !fitted.has(kEffectsCustoms) ||
           !fitted.has(kEffectsBoxes) || !fitted.has(kEffectsOutline);
  }

  // With no room for notes, it changes nothing.
  StandIns(Window& window, std::span<Note> notes) : window_(window), notes_(notes) {}

  struct Wanted {
    Int3 eye;
    // It is outside all matter, though it may be in the cube that stands for a custom block.
    bool eye_is_free = false;
    bool water_is_opaque = true;
    std::optional<Int3> highlighted = {};
    std::span<const Box> boxes = {};
  };
  // Returns whether the eye is under opaque water. Within kClearReach, water and glass are then
  // air.
  bool show(const Wanted& wanted);
  void remove();

  // For a reader of the window at any time. Unless they change kinds, there is only the highlight.
  bool change_kinds() const { return notes_used_ != 0; }
  struct Highlight {
    Block shown, real;  // its types
  };
  std::optional<Highlight> highlight() const {
    return repainted_.empty() ? std::nullopt
                              : std::optional<Highlight>({kTints.first, repainted_[0].type});
  }

 private:
  // The colours of one frame's stand-ins.
  static constexpr Shades kTints{kFlowedWater.first - 16, 16};
  static_assert(kTints.first >= kBuiltInTypes);
  // Each takes about 500 clocks, for which the raycaster waits.
  static constexpr unsigned kMostCells = 192;

  struct Repainted {
    Int3 block;
    Block type;
  };

  void change(std::uint32_t& word, std::uint32_t value);
  void change_child(Node& node, unsigned child, unsigned value);
  void change_kind(Int3 block, Kind kind);
  void drain(Node& node);
  void drain_bricks(const ChunkAddress& address, Int3 eye);
  void clear_water_round(Int3 eye);
  Block tint_for(std::uint16_t top, std::uint16_t side);
  void paint(Int3 block, Block type);
  void fill(Int3 block, Block tint);
  void add(const Box& box);
  void add_highlight(Int3 block);

  Window& window_;
  std::span<Note> notes_;
  std::size_t notes_used_ = 0;
  int tints_used_ = 0;
  unsigned cells_tried_ = 0;
  List<Repainted, kMostCells + 1> repainted_;
};

}  // namespace engine
