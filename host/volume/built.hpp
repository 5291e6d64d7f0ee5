// The option `built`: a world without its terrain.
#pragma once

#include "host/volume/backdrop.hpp"

namespace volume {

// Tells what was placed in a world, or imported into it, from what nature made there.
class BuiltFilter {
 public:
  explicit BuiltFilter(const host::world::Reader& world);

  // For chunks of that world.
  void keep_built(Volume& volume);

 private:
  bool was_put_there(const Cell& cell, const Cell& generated) const;

  Backdrop terrain_;
  std::uint64_t natural_types_placed_;  // as in engine::Preferences
};

// For a model that goes into the job's base world, so that none of it passes for fallen terrain.
void note_natural_types(const Volume& model);

}  // namespace volume
