// Changes cells, and notes what has yet to hear of it.
#pragma once

#include <cstdint>
#include <span>

#include "engine/world/coarsener.hpp"
#include "engine/world/moment.hpp"

namespace engine {

struct BlockChange {
  Int3 cell;
  Contents contents;
};

struct PlaneChange {
  Int3 cell;
  Plane plane{};
  std::uint8_t value = 0;
};

// Made all together, or not at all.
struct Changes {
  std::span<const BlockChange> blocks = {};
  std::span<const PlaneChange> values = {};
};

enum class Author : std::uint8_t {
  kPlayer,  // an edit: it is in the next frame, and is saved and coarsened at once
  kWorld,   // the world's own change, which may wait for all three
};

enum class EditResult : std::uint8_t {
  kDone,
  kNotYet,   // nothing has changed; try again after some steps
  kNoRoom,   // too much is unsaved
  kInvalid,  // outside the world, or contents that it cannot hold
};

class Editor {
 public:
  Editor(OpenChunks& chunks, Moment& moment, Coarsener& coarsener, const BlockTable& types)
      : chunks_(chunks), moment_(moment), coarsener_(coarsener), types_(types) {}

  EditResult apply(const Changes& changes, Author author);
  // The same for one block, and quicker. When it is done, `before` is what the cell held.
  EditResult apply(const BlockChange& change, Author author, Contents& before) {
    const bool is_done =
        author == Author::kWorld && change.contents.custom && restate(change, before);
    return is_done ? EditResult::kDone : replace(change, author, before);
  }
  bool can_hold(const Int3& block, const Contents& contents) const;
  // For an edit that is not in a cell.
  void count_edit() { ++edits_; }
  // How many changes each author has made. Those to derived planes do not count.
  std::uint32_t edits() const { return edits_; }
  std::uint32_t own_changes() const { return own_changes_; }

 private:
  bool restate(const BlockChange& change, Contents& before);
  EditResult replace(const BlockChange& change, Author author, Contents& before);
  // Each is one of `count` changes.
  EditResult prepare(const BlockChange& change, Author author, std::size_t count,
                     OpenChunk*& chunk);
  EditResult prepare(const PlaneChange& change, Author author, std::size_t count);
  Contents make(const BlockChange& change, OpenChunk& chunk, Author author);
  void make(const PlaneChange& change, Author author);
  void count(Author author) { ++(author == Author::kPlayer ? edits_ : own_changes_); }

  OpenChunks& chunks_;
  Moment& moment_;
  Coarsener& coarsener_;
  const BlockTable& types_;
  std::uint32_t edits_ = 0;
  std::uint32_t own_changes_ = 0;
};

}  // namespace engine
