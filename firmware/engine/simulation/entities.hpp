// The table of all that has a place in the world but no cell: players, free blocks and crumbs.
//
// It has a column for each kind of entity, which whoever moves that kind owns. The table answers
// the questions that are asked of them all, from whichever of these members a kind has:
//
//   Box box(const BlockTable&) const            it is drawn as that
//   size_t boxes(std::span<Box> room) const     or as so many of those
//   bool reaches_into(const Int3& cell) const   no block may be put there
//   bool keeps_awake(const Int3& cell) const    block updates happen there
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "engine/base/list.hpp"
#include "engine/content/block_table.hpp"
#include "engine/physics/digest.hpp"
#include "engine/render/boxes.hpp"

namespace engine {

class Entities {
 public:
  static constexpr unsigned kMostKinds = 8;

  template <typename Entity, std::uint16_t Capacity>
  class Column;

  std::size_t size() const {
    std::size_t count = 0;
    for (const AnyColumn* column : columns_.items()) count += column->count();
    return count;
  }
  bool reaches_into(const Int3& cell) const { return any(&AnyColumn::reaches_into, cell); }
  bool keeps_awake(const Int3& cell) const { return any(&AnyColumn::keeps_awake, cell); }
  // As many as there is room for, the earlier columns first. Returns how many that is.
  std::size_t list(std::span<Box> boxes, const BlockTable& types) const {
    std::size_t count = 0;
    for (const AnyColumn* column : columns_.items())
      count += column->list(boxes.subspan(count), types);
    return count;
  }

 private:
  class AnyColumn {
   public:
    virtual std::size_t count() const = 0;
    virtual bool reaches_into(const Int3& cell) const = 0;
    virtual bool keeps_awake(const Int3& cell) const = 0;
    virtual std::size_t list(std::span<Box> boxes, const BlockTable& types) const = 0;

   protected:
    ~AnyColumn() = default;
  };

  bool any(bool (AnyColumn::*question)(const Int3&) const, const Int3& cell) const {
    for (const AnyColumn* column : columns_.items()) {
      if ((column->*question)(cell)) return true;
    }
    return false;
  }

  List<const AnyColumn*, kMostKinds> columns_;
};

// A list that the table knows of. Each entity also has `void add_to(Digest&) const`.
template <typename Entity, std::uint16_t Capacity>
class Entities::Column final : public List<Entity, Capacity>, AnyColumn {
 public:
  explicit Column(Entities& table) { table.columns_.add(this); }
  Column(const Column&) = delete;
  Column& operator=(const Column&) = delete;

  void add_to(Digest& digest) const {
    for (const Entity& entity : this->items()) entity.add_to(digest);
  }

 private:
  std::size_t count() const override { return this->size(); }

  bool reaches_into(const Int3& cell) const override {
    if constexpr (requires { &Entity::reaches_into; }) {
      for (const Entity& entity : this->items()) {
        if (entity.reaches_into(cell)) return true;
      }
    }
    return false;
  }

  [[gnu::hot]] bool keeps_awake(const Int3& cell) const override {
    if constexpr (requires { &Entity::keeps_awake; }) {
      for (const Entity& entity : this->items()) {
        if (entity.keeps_awake(cell)) return true;
      }
    }
    return false;
  }

  std::size_t list(std::span<Box> boxes, const BlockTable& types) const override {
    std::size_t listed = 0;
    if constexpr (requires { &Entity::box; }) {
      for (const Entity& entity : this->items()) {
        if (listed < boxes.size()) boxes[listed++] = entity.box(types);
      }
    } else if constexpr (requires { &Entity::boxes; }) {
      for (const Entity& entity : this->items()) listed += entity.boxes(boxes.subspan(listed));
    }
    return listed;
  }
};

}  // namespace engine
