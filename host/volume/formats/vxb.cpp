// World files. Reading one and writing it again upgrades it: its saves are folded in, its chunks
// and coarser levels are made afresh, and it keeps its generator and every record of another kind.
#include <map>
#include <set>

#include "host/volume/built.hpp"
#include "host/volume/circuits.hpp"
#include "host/volume/operators/nature.hpp"
#include "host/world/writer.hpp"

namespace volume {
namespace {

using engine::storage::Kind;

// The chunks of full detail that have cells or attributes, by the part that they belong to.
std::map<Key, std::set<Key>> parts_of(const host::world::Reader& reader) {
  std::map<Key, std::set<Key>> parts;
  for (const auto& [key, payload] : reader.records()) {
    if (key.kind != Kind::kAttribute && (key.kind != Kind::kChunk || key.level != 0)) continue;
    box_in_world(cast<std::int64_t>(key.at()) * std::int64_t{kSide}, {kSide, kSide, kSide});
    parts[Key::chunk({key.x >> kPartBits, 0, key.z >> kPartBits}, 0, key.w)].insert(
        Key::chunk(key.at(), 0, key.w));
  }
  return parts;
}

void read_world(Job& job, const File& file, const Sink& sink) {
  const auto reader = std::make_shared<const host::world::Reader>(file.path);
  const StoredWorld world(reader, job.legend);
  const auto settings = reader->settings();
  Backdrop backdrop(settings, &world);
  const Options& options = job.options;
  if (options.area || options.built || options.moves_model()) job.legend.forget_world();
  const auto pass_on = [&](Volume part) {
    world.take_origins(part);
    sink(std::move(part));
  };
  if (options.area && !options.built && has_terrain(settings, 0)) {
    generate(job, backdrop, *options.area, pass_on);
    return;
  }

  const auto parts = parts_of(*reader);
  BuiltFilter filter(*reader);
  double done = 0;
  for (const auto& [corner, keys] : parts) {
    Volume part(job);
    for (const Key& key : keys) backdrop.load(key, part);
    if (options.built) filter.keep_built(part);
    pass_on(std::move(part));
    job.progress(++done / static_cast<double>(parts.size()));
  }
}

void write_legend(const Legend& legend, const std::set<int>& attributes,
                  host::world::Writer& file) {
  file.put(Key::settings(), legend.settings);
  if (legend.start) file.put(Key::start(), *legend.start);
  if (const auto& bounds = legend.shown_from_start; bounds && bounds->valid()) {
    file.put(Key::model_bounds(), *bounds);
  }
  Block block = engine::kFirstOwnType;
  for (const BlockType& type : legend.own_types()) {
    file.put(Key::block_type(block), engine::storage::NamedBlockType{type, legend.name_of(block)});
    ++block;
  }
  int design = engine::kFirstOwnDesign;
  for (const Design& shape : legend.own_designs()) file.put(Key::design(design++), shape);
  write_coats_and_origins(legend, file);
  for (const int number : attributes) {
    const auto& [name, type] = legend.attributes[number];
    file.put(Key::attribute_name(number - kFirstOwnAttribute), AttributeRecord{type, {name}});
  }
  for (const auto& [key, payload] : legend.other_records) file.put_bytes(key, payload);
}

void write_world(Job& job, const Source& source, const Sink& /*sink*/) {
  if (job.output.empty()) refuse("a world can only be written to a file");
  host::world::Writer file(job.output);
  std::set<int> attributes;
  source([&](const Volume& part) {
    for (const auto& [key, region] : part.regions()) {
      file.put_bytes(key, region.layer(kMaterial));
      for (int own = kFirstOwnAttribute; own < std::ssize(region.layers); ++own) {
        if (!region.layers[own]) continue;
        file.put_bytes(Key::attribute(own - kFirstOwnAttribute, key.at(), key.w),
                       region.layer(own));
        attributes.insert(own);
      }
    }
  });
  start_machines(job);
  write_legend(job.legend, attributes, file);
  if (job.base) job.base->copy_the_rest(file);
  file.finish();
}

const Registration kWorld[] = {
    Format{"vxb",
           "voxbeam world",
           {".vxb"},
           [](const File& file) { return host::world::looks_like_world(file.bytes); }},
    Operator{"upgrade", "vxb", kChunks, reading(read_world)},
    Operator{"write-vxb", "packed", "vxb", write_world},
};

}  // namespace
}  // namespace volume
