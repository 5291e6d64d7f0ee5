// What the last actions changed, for undo and redo.
//
// It is two stacks of small pages, of what is done and what is undone. A page holds runs of cells
// that changed alike, and can be read alone. When none is free, the oldest action gives its up.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/base/arena.hpp"
#include "engine/base/list.hpp"
#include "engine/content/cell_code.hpp"

namespace engine {

class History {
 public:
  enum class Direction : std::uint8_t { kBack, kForth };

  // Cells that follow each other in their chunk.
  struct Run {
    Int3 chunk;
    std::uint16_t first = 0;
    std::uint16_t length = 0;
    Contents before;
    Contents after;
  };
  static constexpr unsigned kBytesInPage = 120;
  using Runs = List<Run, kBytesInPage / 2>;

  // Takes all of the arena.
  explicit History(Arena room);
  void clear();

  // Note its first change next. That leaves nothing to redo.
  void begin_action(std::uint8_t dimension);
  // As part of the newest action that is done, if there is one in this dimension.
  void note(const Int3& cell, const Contents& before, const Contents& after,
            std::uint8_t dimension);
  // Makes the newest action part of the one before it. Without that, it cannot be undone.
  void join_newest();
  // Puts all that has been noted in the pages.
  void flush();
  // Whether the newest action was forgotten, since it alone needed more than all the room.
  bool has_overflowed() const { return overflowed_; }

  // That of the action which is next that way, if there is one.
  std::optional<std::uint8_t> next_dimension(Direction direction);
  // Moves a page of it to the other stack, and gives its runs in the order that they happened.
  // Returns whether the action has more.
  bool turn_page(Direction direction, Runs& runs);

 private:
  using Index = std::uint16_t;
  static constexpr Index kNone = UINT16_MAX;

  struct Page {
    Index below, above;
    std::uint8_t size;
    std::uint8_t dimension;
    bool begins_action;
    std::array<std::uint8_t, kBytesInPage> bytes;
  };
  struct Stack {
    Index bottom = kNone, top = kNone;
  };

  void push(Stack& stack, Index index);
  Index pop(Stack& stack);
  void forget_oldest_action();
  bool add_page();
  bool fits_in_top_page(const Run& run);

  std::span<Page> pages_;
  Index unused_ = 0;  // the pages from here on are in no stack
  Stack done_, undone_, free_;

  bool action_wanted_ = false;
  bool overflowed_ = false;
  std::uint8_t dimension_ = 0;  // of the run
  Run run_;                     // that is still growing
  std::optional<Run> last_;     // in the top page, while that may take more
};

}  // namespace engine
