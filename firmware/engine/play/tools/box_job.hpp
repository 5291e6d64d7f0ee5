// Fills, hollows or clears a box, or replaces one kind of block in it.
//
// Like every job, it has a step() that works while the mason can go on, and says if it is over.
#pragma once

#include <optional>

#include "engine/play/tools/mason.hpp"

namespace engine {

class BoxJob {
 public:
  static BoxJob fill(const CellBox& box, const Contents& contents) {
    return {box, contents, contents};
  }
  static BoxJob hollow(const CellBox& box, const Contents& walls) { return {box, walls, {}}; }
  // Every block that is like `old`, or without that every block at all.
  static BoxJob replace(const CellBox& box, const std::optional<Contents>& old,
                        const Contents& contents);

  bool step(Mason& mason);
  int percent() const { return sweep_.percent(); }

 private:
  BoxJob(const CellBox& box, const Contents& surface, const Contents& inside)
      : sweep_(box), surface_(surface), inside_(inside) {}
  bool is_to_be_replaced(const Contents& contents, const Grid& grid) const;

  Sweep sweep_;
  Contents surface_;
  Contents inside_;
  bool replaces_ = false;
  std::optional<Contents> old_;
  std::uint64_t old_shades_ = 0;  // a bit for each of nature's types that has the old one's name
};

}  // namespace engine
