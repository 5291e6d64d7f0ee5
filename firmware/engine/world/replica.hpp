// Makes a World a copy of one that another machine has, and keeps it up to date. The copy reads its
// records from a storage::Source, and its open chunks are patched as the real ones change. None of
// this ever waits for that machine. docs/design/sharing.md.
#pragma once

#include <optional>

#include "engine/world/world.hpp"

namespace engine {

// What a world's catalogue has besides its lists.
struct Foundations {
  WorldSettings settings;
  bool has_model = false, has_normals = false;
  storage::ModelBounds model;
  std::uint8_t normals = 0;

  static Foundations of(const Catalogue& catalogue);
  void fields(auto&& visit) { visit(settings, has_model, has_normals, model, normals); }
  bool valid() const { return can_generate(settings) && (!has_model || model.valid()); }
};

class Replica {
 public:
  Replica(World& world, storage::Source& source, Maker& maker)
      : world_(world), source_(source), maker_(maker) {}

  // The saver must not be busy. It lasts until the world is next opened.
  void begin(const Foundations& foundations);
  // Then, and again whenever all that it holds of the chunks is out of date.
  void enter(const storage::Place& beginning);
  void learn(const Addition& addition);

  // Whether the window or an open chunk has any of this one.
  bool holds(const ChunkAddress& address) const;
  // Null unless the chunk is open. If it was being opened, that will begin again.
  OpenChunk* find_to_patch(const ChunkAddress& address);
  // Returns what the cell held; or nothing, until the window has caught up with earlier patches.
  std::optional<Contents> patch(OpenChunk& chunk, unsigned cell, const Contents& contents);
  // Reads a chunk afresh, and has the window show that. The source must answer at once, and go on
  // doing so until this returns true. Call it again meanwhile, and let the world step.
  bool renew(const ChunkAddress& address);

 private:
  bool pin(OpenChunk& chunk, bool for_custom);

  World& world_;
  storage::Source& source_;
  Maker& maker_;
  bool is_renewing_ = false;
};

}  // namespace engine
