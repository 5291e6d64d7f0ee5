// Between volumes and the records of a world file.
#pragma once

#include <memory>
#include <vector>

#include "host/volume/volume.hpp"

namespace host::world {
class Reader;
class Writer;
}  // namespace host::world

namespace volume {

// The layers of the format "packed", which are the payloads of kChunk and kAttribute records.
Region pack(const Region& region, Allocator& allocator);
// These two refuse bytes that are no such payload.
void unpack_cells(Bytes payload, const Key& key, Volume& volume);
void unpack_attribute(Bytes payload, const Key& key, int attribute, Volume& volume);

// The records of the legend's coats and origins.
void write_coats_and_origins(const Legend& legend, host::world::Writer& file);

// A Kind::kAttributeName record.
struct AttributeRecord {
  AttributeType type;
  engine::storage::Name name;

  void fields(auto&& visit) { visit(type.number, type.bits, type.components, name); }
  bool valid() const { return type.valid() && !name.text().empty(); }
};

// A world file as a source of regions, in the numbers of a job's legend.
class StoredWorld {
 public:
  // An unused legend becomes the world's own, with its settings and all its other records. Any
  // other gains the world's types, designs and attributes, perhaps under other numbers.
  StoredWorld(std::shared_ptr<const host::world::Reader> reader, Legend& legend);

  const host::world::Reader& reader() const { return *reader_; }
  // With its attributes. False if the world does not store that chunk.
  bool load(const Key& key, Volume& volume) const;

  // For a part that load() has filled. It changes nothing if the legend is the world's own.
  void take_origins(Volume& part) const;

  // After Legend::add_types(), for a world whose legend was unused.
  void renumber(std::vector<Block> types) { types_ = std::move(types); }
  // Each record that the file lacks so far.
  void copy_the_rest(host::world::Writer& file) const;

 private:
  void read_blocks(Legend& legend, bool adopt);
  void read_coats(Legend& legend, bool adopt);
  void read_origins(Legend& legend, bool adopt);
  void read_attributes(Legend& legend, bool adopt);
  void read_the_rest(Legend& legend) const;
  std::uint8_t design_number(std::uint8_t in_file) const;
  Cell in_legends_numbers(Cell cell) const;

  std::shared_ptr<const host::world::Reader> reader_;
  std::vector<Block> types_;  // the legend's numbers; empty if they are the same as the file's
  std::vector<std::uint8_t> designs_;
  std::vector<std::uint16_t> coats_;
  std::map<std::uint8_t, int> attributes_;
  Origins origins_;  // empty if they have become the legend's
};

}  // namespace volume
