// Bounced light in the form that the raycaster reads: docs/design/bounce.md.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/light/bounce/exchange.hpp"
#include "engine/light/page_pool.hpp"
#include "engine/light/rations.hpp"

namespace engine::light {

class Sheets {
 public:
  // They follow the light table.
  explicit Sheets(std::span<std::uint32_t> light_table);
  // Once it has been widened. Returns how many sheets there then are.
  unsigned grow_into(std::span<std::uint32_t> light_table);

  // Those that have any, or will once they are published.
  const Slots& chunks() const { return chunks_; }
  // Whether a chunk can be begun, or cleared.
  bool has_room() const { return pool_.pages_left() > kChildren && !changes_.full(); }
  bool may_clear() const { return !changes_.full(); }
  bool has_changes() const { return !changes_.empty(); }

  // At any time. Nothing else may change a chunk between its beginning and its end.
  void begin_chunk();
  // Each patch's tint shades over into those of its links.
  void paint_brick(unsigned brick, const Patches& all, unsigned first, unsigned end,
                   const Exchange& exchange);
  void end_chunk(unsigned slot);
  void abandon_chunk();
  void clear(unsigned slot);
  // Gives back the sheets of one chunk that the raycaster is no longer shown. False if there is
  // none.
  bool tidy();

  // Between frames.
  void publish();
  void hide(unsigned slot);

  // In RGB565, as the raycaster is shown it.
  std::uint16_t at(unsigned slot, unsigned cell_number) const;

 private:
  using Number = std::uint16_t;
  using Halfword [[gnu::may_alias]] = std::uint16_t;
  static constexpr unsigned kSheetWords = kChildren / 2;
  static constexpr Number kFirstOfChunks = 384, kDark = 512, kNone = 0;

  // Once it is published, it has the sheet that was shown before.
  struct Change {
    std::uint16_t slot;
    Number sheet;
    bool is_hidden;
  };

  Halfword* sheet(unsigned number) const {
    return reinterpret_cast<Halfword*>(table_.data()) + number * kChildren;
  }
  Number take(std::uint16_t filling);
  void give_back(Number of_bricks);

  std::span<std::uint32_t> table_;
  PagePool pool_;
  Slots chunks_;
  Number begun_ = kNone;
  bool has_any_ = false;  // the chunk that has begun
  List<Change, 128> changes_;
  unsigned published_ = 0;  // of the changes
};

}  // namespace engine::light
