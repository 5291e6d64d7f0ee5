// Voxels in any format. docs/reference/pipeline.md says how each format uses the members.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "host/volume/job.hpp"

namespace volume {

struct File;

// 16 x 16 x 16 cells: a layer for each attribute that it has.
struct Region {
  std::vector<Buffer> layers;

  // Empty if the region lacks the attribute.
  template <typename T = std::uint8_t>
  std::span<T> layer(std::size_t attribute) const {
    return attribute < layers.size() ? view<T>(layers[attribute]) : std::span<T>{};
  }
  void put_layer(std::size_t attribute, Buffer values);
  Cell cell(int index) const;
  void copy_to(engine::ChunkData& chunk) const;
};

class Volume {
 public:
  explicit Volume(Job& job) : job_(&job) {}
  Volume(Volume&& other) noexcept;
  Volume& operator=(Volume&& other) noexcept;
  ~Volume();

  // A file to be read.
  std::shared_ptr<const File> file;
  // A format that is not cut into regions: its bytes, and the cells that they cover.
  Buffer whole;
  Box box;

  Job& job() const { return *job_; }
  Volume clone() const;

  const std::map<Key, Region>& regions() const { return regions_; }
  // Makes it if it is missing. Refuses more than limit::kRegions.
  Region& region(const Key& key);
  // Likewise, with zeros in a new layer.
  template <typename T = std::uint8_t>
  std::span<T> layer(const Key& key, int attribute) {
    return view<T>(made_layer(key, attribute));
  }
  // Moves the other's regions here, in place of any with the same keys.
  void absorb(Volume other);
  void remove_regions(const std::function<bool(const Key&, const Region&)>& unwanted);

  // The rest is for formats whose layers are plain values, such as "chunks". A cell that has never
  // been set is air, and its values are 0. Cells lie within kEverywhere.

  Cell get(Int3 at) const;
  void set(Int3 at, const Cell& cell);
  void set(Int3 at, Block cube) { set(at, Cell{cube}); }
  void set(const Key& key, const engine::ChunkData& chunk);
  // Of the first dimension, at full detail.
  void for_each_solid(const std::function<void(Int3, const Cell&)>& visit) const;
  Box bounds() const;

  Value value(int attribute, Int3 at) const;
  void set_value(int attribute, Int3 at, const Value& value);
  // Stores `from`'s values as `to`'s, in that one's type, wherever the volume has them.
  void convert_attribute(int from, int to);
  void remove_attribute(int attribute);

 private:
  const Region* find(const Key& key) const;
  const Buffer& made_layer(const Key& key, int attribute);

  Job* job_;
  std::map<Key, Region> regions_;
  mutable const std::pair<const Key, Region>* recent_ = nullptr;
};

}  // namespace volume
