#include "host/volume/stored.hpp"

#include <zlib.h>

#include "engine/storage/codec.hpp"
#include "host/volume/refusal.hpp"
#include "host/world/writer.hpp"

namespace volume {

namespace storage = engine::storage;
using storage::Kind;

Region pack(const Region& region, Allocator& allocator) {
  engine::ChunkData chunk;
  storage::PayloadBuffer payload;
  region.copy_to(chunk);
  Region packed;
  packed.put_layer(kMaterial, allocator.copy(storage::encode(chunk, payload)));
  for (std::size_t attribute = kFirstOwnAttribute; attribute < region.layers.size(); ++attribute) {
    const Bytes values = region.layer(attribute);
    if (values.empty()) continue;
    uLongf size = compressBound(values.size());
    std::vector<std::uint8_t> deflated(size);
    if (compress(deflated.data(), &size, values.data(), values.size()) != Z_OK) {
      throw std::bad_alloc();
    }
    packed.put_layer(attribute, allocator.copy({deflated.data(), size}));
  }
  return packed;
}

void unpack_cells(Bytes payload, const Key& key, Volume& volume) {
  engine::ChunkData chunk;
  if (!storage::decode(payload, chunk)) {
    refuse("the chunk at {},{},{} is damaged", key.x, key.y, key.z);
  }
  volume.set(key, chunk);
}

void unpack_attribute(Bytes payload, const Key& key, int attribute, Volume& volume) {
  const std::span<std::uint8_t> values = volume.layer(key, attribute);
  uLongf size = values.size();
  if (uncompress(values.data(), &size, payload.data(), payload.size()) != Z_OK ||
      size != values.size()) {
    refuse("the attribute '{}' of the chunk at {},{},{} is damaged",
           printable(volume.job().legend.attributes[attribute].name), key.x, key.y, key.z);
  }
}

StoredWorld::StoredWorld(std::shared_ptr<const host::world::Reader> reader, Legend& legend)
    : reader_(std::move(reader)) {
  const bool adopt = legend.unused();
  read_blocks(legend, adopt);
  read_attributes(legend, adopt);
  if (adopt) read_the_rest(legend);
}

void StoredWorld::read_blocks(Legend& legend, bool adopt) {
  for (int number = engine::kFirstOwnType;; ++number) {
    const auto named = reader_->get<storage::NamedBlockType>(Key::block_type(number));
    if (!named) break;
    if (adopt) legend.append_type(named->type, named->name.text());
    if (!adopt) types_.push_back(legend.add_type(named->type, named->name.text()));
  }
  Design design;
  for (int number = engine::kFirstOwnDesign; reader_->read(Key::design(number), design); ++number) {
    for (Block& block : design.cells) block = renumbered(block, types_);
    if (adopt) legend.append_design(design);
    if (!adopt) designs_.push_back(legend.add_design(design));
  }
}

// An attribute of a type that this release lacks stays among the other records.
void StoredWorld::read_attributes(Legend& legend, bool adopt) {
  if (adopt) {
    for (const Kind kind : {Kind::kAttributeName, Kind::kAttribute}) {
      const auto records = reader_->records(kind);
      const std::size_t count = records.empty() ? 0 : records.back().key.level + 1;
      legend.attributes.resize(std::max(legend.attributes.size(), kFirstOwnAttribute + count));
    }
  }
  for (const auto& [key, payload] : reader_->records(Kind::kAttributeName)) {
    AttributeRecord record;
    if (key != Key::attribute_name(key.level) || !storage::unpack(payload, record)) continue;
    const Attribute attribute{std::string(record.name.text()), record.type};
    if (adopt) {
      if (legend.attribute_named(attribute.name)) continue;
      legend.attributes[attributes_[key.level] = kFirstOwnAttribute + key.level] = attribute;
      continue;
    }
    const int number = attributes_[key.level] = legend.add_attribute(attribute);
    if (number < kFirstOwnAttribute || legend.attributes[number].type != attribute.type) {
      refuse("its attribute '{}' has another type in the world", printable(attribute.name));
    }
  }
}

void StoredWorld::read_the_rest(Legend& legend) const {
  legend.from_world = true;
  legend.settings = reader_->settings();
  legend.start = reader_->get<storage::Place>(Key::start());
  for (const auto& [key, payload] : reader_->records()) {
    const bool attribute = key.kind == Kind::kAttribute || key.kind == Kind::kAttributeName;
    const bool understood = attribute ? attributes_.contains(key.level)
                                      : key.kind == Kind::kChunk || key.kind == Kind::kBlockType ||
                                            key.kind == Kind::kDesign || key == Key::settings() ||
                                            key == Key::start();
    if (!understood) legend.other_records[key].assign(payload.begin(), payload.end());
  }
}

void StoredWorld::copy_the_rest(host::world::Writer& file) const {
  engine::ChunkData chunk;
  for (const auto& [key, payload] : reader_->records()) {
    if (file.contains(key)) continue;
    if (key.kind != Kind::kChunk || types_.empty()) {
      file.put_bytes(key, payload);
      continue;
    }
    reader_->read(key, chunk);
    for (Block& cube : chunk.cells) cube = renumbered(cube, types_);
    for (engine::Custom& custom : chunk.customs()) custom.block = renumbered(custom.block, types_);
    file.put(key, chunk);
  }
}

bool StoredWorld::load(const Key& key, Volume& volume) const {
  const Bytes cells = reader_->find(key);
  if (!cells.empty()) {
    unpack_cells(cells, key, volume);
    const Region& region = volume.region(key);
    for (Block& cube : region.layer<Block>(kMaterial)) cube = renumbered(cube, types_);
    for (CustomCell& custom : region.layer<CustomCell>(kCustom)) {
      custom.block = renumbered(custom.block, types_);
      const unsigned own = custom.design - engine::kFirstOwnDesign;
      if (own < designs_.size()) custom.design = designs_[own];
    }
  }
  for (const auto& [number, attribute] : attributes_) {
    const Bytes values = reader_->find(Key::attribute(number, key.at(), key.w));
    if (key.level == 0 && !values.empty()) unpack_attribute(values, key, attribute, volume);
  }
  return !cells.empty();
}

}  // namespace volume
