// What a world holds where a volume says nothing: its stored chunks, or else its terrain.
#pragma once

#include <memory>
#include <set>

#include "host/volume/stored.hpp"

namespace engine {
class Probe;
}

namespace volume {

bool has_terrain(const engine::WorldSettings& settings, int w);

class Backdrop {
 public:
  // `stored`, which may be null, must outlive it. Refuses settings that cannot be generated.
  Backdrop(const engine::WorldSettings& settings, const StoredWorld* stored);
  ~Backdrop();

  // Puts the chunk, of any level, into the volume.
  void load(const Key& key, Volume& volume);
  // The part of a footprint, in the first dimension, that has the terrain and the stored chunks
  // near it. All else is air or rock, but for `far`.
  struct Heights {
    Box ground;
    std::set<Key> far;  // stored chunks, high above or deep below
  };
  Heights heights(Box footprint) const;
  // The top of the highest block at (x, z) that is not part of a tree, or else 0.
  int surface(Job& job, int x, int z);

 private:
  engine::WorldSettings settings_;
  const StoredWorld* stored_;
  std::unique_ptr<engine::Probe> probe_;
  int probe_w_ = -1;
};

}  // namespace volume
