// Which of Minecraft's block states each imported cell was, since many of them look alike.
//
// A cell's *mark*, in the attribute kOriginMark, is its state's number in a list. Most cells have
// the mark 0, which stands for the *usual* state of a cell like theirs, so most regions of a
// landscape need no marks at all.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "host/volume/attribute.hpp"
#include "host/volume/cell.hpp"
#include "host/volume/geometry.hpp"

namespace volume {

class Volume;
struct Region;

inline const Attribute kOriginMark{"minecraft_state", {Number::kUnsigned, 16, 1}};

struct Origin {
  std::string state;
  std::uint32_t version = 0;  // Minecraft's data version
  Cell cell;                  // what it was imported as
  bool usual = false;
};

class Origins {
 public:
  using Mark = std::uint16_t;

  // It becomes the usual state of its cell if it asks to, and none is yet. One that is too long, or
  // one too many, is not kept.
  Mark add(Origin origin);
  // Null if there is none. The game leaves marks as they are, so the cell may have changed since.
  const Origin* find(Mark mark, const Cell& cell) const;
  bool empty() const { return all_.empty(); }
  // Follows new numbers of types and designs.
  void change_cells(const std::function<Cell(const Cell&)>& change);

  // The payload of a world's record, before it is deflated. Reading refuses other bytes.
  std::string bytes() const;
  static Origins read(Bytes bytes);

 private:
  Mark append(Origin origin);

  std::vector<Origin> all_;  // from mark 1 on
  std::map<std::pair<std::string, Cell>, Mark> marks_;
  std::map<Cell, Mark> usual_;
};

// Empty if the region has none.
std::span<Origins::Mark> marks_in(const Volume& volume, const Region& region);
// Makes them if it has none.
std::span<Origins::Mark> made_marks(Volume& volume, const Key& key);

// Marks the cells afresh, in the list of the volume's legend. Each has `change` of the origin that
// it had in `old`, or none.
void mark_again(Volume& volume, const Origins& old, const std::function<Origin(Origin)>& change);
// For a volume whose cells are about to be given so many quarter turns.
void turn_origins(Volume& volume, int quarters);

}  // namespace volume
