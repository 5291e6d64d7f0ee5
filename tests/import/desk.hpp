// A folder of files, and what the pipeline makes of them.
#pragma once

#include <memory>
#include <ostream>
#include <string>

#include "host/volume/pipeline.hpp"
#include "tests/import/makers.hpp"
#include "tests/support/process.hpp"

namespace engine {
std::ostream& operator<<(std::ostream& out, const Int3& at);
}

namespace import_test {

using engine::Int3;
using volume::Box;

// A file in the format "chunks", with the job that read it.
struct Model {
  std::unique_ptr<volume::Job> job;
  volume::Volume cells;

  std::uint64_t count() const;
  Int3 size() const { return volume::cast<int>(cells.bounds().size()); }
  // Such as "0,0,0 1,-2,3": every solid cell, ordered by x, then y, then z.
  std::string places() const;
  bool solid(Int3 at) const { return cells.get(at).solid(); }
  engine::BlockType type(Int3 at) const { return job->legend.type_of(cells.get(at).block()); }
  std::uint32_t colour(Int3 at) const { return type(at).top; }
  std::string name(Int3 at) const {
    return std::string(job->legend.name_of(cells.get(at).block()));
  }
  // Such as "stairs 1", with its turn; or "cube".
  std::string design(Int3 at) const;
  // As turned, along x, then z, then y: . is air, # the cell's own block and o any other.
  std::string texels(Int3 at) const;
  char texel(Int3 at, Int3 within) const {
    return texels(at)[engine::Design::index(within.x, within.y, within.z)];
  }
  bool warned(std::string_view part) const;
};

// Whether the two have the same solid cells, in the same block types and designs.
bool look_the_same(const Model& a, const Model& b);

class Desk {
 public:
  // Options are names and values by turns.
  static volume::Options options(const Strings& pairs);
  static Model load(const std::string& path, const Strings& pairs = {});

  std::string operator/(const std::string& name) const { return folder_ / name; }
  // Returns its path. The name may have folders in it.
  std::string put(const std::string& name, const std::string& bytes) const;
  Model read(const std::string& name, const std::string& bytes, const Strings& pairs = {}) const {
    return load(put(name, bytes), pairs);
  }
  // Returns the output's path.
  std::string convert(const std::string& input, const std::string& name,
                      const Strings& pairs = {}) const;

 private:
  support::ScratchDirectory folder_;
};

}  // namespace import_test
