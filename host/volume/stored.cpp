#include "host/volume/stored.hpp"

#include <zlib.h>

#include "engine/storage/codec.hpp"
#include "host/volume/deflate.hpp"
#include "host/volume/file.hpp"
#include "host/world/writer.hpp"

namespace volume {

namespace storage = engine::storage;
using storage::Kind;

namespace {

constexpr Key kOriginsKey{Kind::kMinecraftStates};

// False unless it fills `plain` exactly.
bool inflate_into(std::span<std::uint8_t> plain, Bytes packed) {
  uLongf size = plain.size();
  return uncompress(plain.data(), &size, packed.data(), packed.size()) == Z_OK &&
         size == plain.size();
}

}  // namespace

Region pack(const Region& region, Allocator& allocator) {
  engine::ChunkData chunk;
  storage::PayloadBuffer payload;
  region.copy_to(chunk);
  Region packed;
  packed.put_layer(kMaterial, allocator.copy(storage::encode(chunk, payload)));
  for (std::size_t attribute = kFirstOwnAttribute; attribute < region.layers.size(); ++attribute) {
    const Bytes values = region.layer(attribute);
    if (!values.empty()) packed.put_layer(attribute, allocator.copy(as_bytes(as_zlib(values))));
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
  if (!inflate_into(volume.layer(key, attribute), payload)) {
    refuse("the attribute '{}' of the chunk at {},{},{} is damaged",
           printable(volume.job().legend.attributes[attribute].name), key.x, key.y, key.z);
  }
}

void write_coats_and_origins(const Legend& legend, host::world::Writer& file) {
  std::span<const engine::Coat> rest = legend.coats();
  for (int record = 0; !rest.empty(); ++record) {
    std::string payload;
    for (unsigned i = 0; i < engine::kCoatsPerRecord && !rest.empty();
         ++i, rest = rest.subspan(1)) {
      std::array<std::uint8_t, sizeof(engine::Coat)> bytes{};
      payload += as_text(storage::pack(rest.front(), bytes));
    }
    file.put_bytes(Key::coats(record), as_bytes(payload));
  }
  if (legend.origins.empty()) return;
  const std::string plain = legend.origins.bytes();
  std::string payload;
  put_little(payload, static_cast<std::uint32_t>(plain.size()));
  file.put_bytes(kOriginsKey, as_bytes(payload.append(as_zlib(as_bytes(plain)))));
}

StoredWorld::StoredWorld(std::shared_ptr<const host::world::Reader> reader, Legend& legend)
    : reader_(std::move(reader)) {
  const bool adopt = legend.unused();
  read_blocks(legend, adopt);
  read_coats(legend, adopt);
  read_origins(legend, adopt);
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
    design.smart.when_on = design_number(design.smart.when_on);
    if (adopt) legend.append_design(design);
    if (!adopt) designs_.push_back(legend.add_design(design));
  }
}

void StoredWorld::read_coats(Legend& legend, bool adopt) {
  unsigned number = 0;
  for (int record = 0; number == record * engine::kCoatsPerRecord; ++record) {
    for (Cursor in(reader_->find(Key::coats(record))); !in.done();) {
      engine::Coat coat;
      if (!storage::unpack(in.take(engine::kBytesPerCoat), coat) || !coat.can_be_number(++number)) {
        refuse("its paint is damaged");
      }
      coat.block = renumbered(coat.block, types_);
      if (coat.form == engine::Coat::Form::kDecoration) coat.what = design_number(coat.what);
      if (!adopt && coat.under != 0) coat.under = coats_[coat.under - 1];
      if (adopt) legend.append_coat(coat);
      if (!adopt) coats_.push_back(legend.add_coat(coat));
    }
  }
}

void StoredWorld::read_origins(Legend& legend, bool adopt) {
  constexpr std::size_t kMostBytes = 1 << 26;
  Cursor in(reader_->find(kOriginsKey));
  if (in.done()) return;
  std::vector<std::uint8_t> plain(std::min<std::size_t>(in.little<std::uint32_t>(), kMostBytes));
  if (!inflate_into(plain, in.rest())) refuse("its list of Minecraft's block states is damaged");
  (adopt ? legend.origins : origins_) = Origins::read(plain);
  origins_.change_cells([this](const Cell& cell) { return in_legends_numbers(cell); });
}

void StoredWorld::take_origins(Volume& part) const { mark_again(part, origins_, std::identity()); }

std::uint8_t StoredWorld::design_number(std::uint8_t in_file) const {
  const unsigned own = in_file - engine::kFirstOwnDesign;
  return own < designs_.size() ? designs_[own] : in_file;
}

Cell StoredWorld::in_legends_numbers(Cell cell) const {
  cell.custom.design = design_number(cell.custom.design);
  if (cell.custom.coat - 1 < coats_.size()) cell.custom.coat = coats_[cell.custom.coat - 1];
  return renumbered(cell, types_);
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
                                            key.kind == Kind::kDesign || key.kind == Kind::kCoats ||
                                            key == kOriginsKey || key == Key::settings() ||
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
      custom = in_legends_numbers({kAir, custom}).custom;
    }
  }
  for (const auto& [number, attribute] : attributes_) {
    const Bytes values = reader_->find(Key::attribute(number, key.at(), key.w));
    if (key.level == 0 && !values.empty()) unpack_attribute(values, key, attribute, volume);
  }
  return !cells.empty();
}

}  // namespace volume
