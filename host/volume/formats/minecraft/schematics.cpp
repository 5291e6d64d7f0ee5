// The four kinds of file that hold a Minecraft build. They are told apart by their tags.
#include <bit>

#include "host/volume/edits.hpp"
#include "host/volume/formats/minecraft/block_states.hpp"
#include "host/volume/registry.hpp"

namespace volume::minecraft {
namespace {

// Sponge's version 3 has everything one level down.
Tag body_of(const Tag& root) {
  const Tag nested = root["Schematic"];
  return nested ? nested : root;
}

// The sides are unsigned shorts.
Box box_of_schematic(const Tag& body) {
  const auto side = [&](const char* name) {
    const Tag tag = body[name];
    return tag.type() == Tag::kShort ? tag.integer() & 0xFFFF : tag.integer();
  };
  return box_in_world({}, {side("Width"), side("Height"), side("Length")});
}

void expect_data(const Box& box, std::size_t blocks) {
  if (static_cast<double>(blocks) >= box.cells()) return;
  refuse("it has data for at most {} blocks, but its size is {} x {} x {}", blocks, box.high.x,
         box.high.y, box.high.z);
}

// Air leaves alone whatever is there.
void place(Volume& volume, Int3 at, const Imported& block) {
  if (!block.solid()) return;
  volume.set(at, block.cell);
  const Key key = region_of(at);
  const std::span<Origins::Mark> marks =
      block.mark != 0 ? made_marks(volume, key) : marks_in(volume, volume.region(key));
  if (!marks.empty()) marks[index_of(at)] = block.mark;
}

// For cells that are listed along x, then z, then y.
void fill(Volume& volume, const Box& box, auto next_cell) {
  for (int y = box.low.y; y < box.high.y && !box.empty(); ++y) {
    Box{{box.low.x, y, box.low.z}, {box.high.x, y + 1, box.high.z}}.for_each(
        [&](Int3 at) { place(volume, at, next_cell()); });
    volume.job().progress((y - box.low.y + 1.0) / static_cast<double>(box.size().y));
  }
}

std::uint32_t take_varint(Cursor& in) {
  std::uint32_t value = 0;
  for (int shift = 0; shift < 32; shift += 7) {
    const std::uint8_t byte = in.byte();
    value |= (byte & 127U) << shift;
    if (byte < 128) return value;
  }
  refuse("it is damaged: a block's index is too long");
}

// Sponge's version 1 does not say which Minecraft it is from.
bool has_old_names(const Tag& palette) {
  bool any = false;
  palette.for_each_member([&](const Tag& entry) {
    for (const char* sign : {"variant=", "color=", ":grass[snowy="}) {
      any = any || entry.name().find(sign) != std::string_view::npos;
    }
  });
  return any;
}

void read_sponge(const Tag& body, BlockStates& states, Volume& volume) {
  const Box box = box_of_schematic(body);
  const bool version_3 = !body["BlockData"] && !body["Palette"];
  const Tag blocks = version_3 ? body["Blocks"] : body;
  if (!blocks) return;  // it has only entities or biomes
  if (!body["DataVersion"] && has_old_names(blocks["Palette"])) states.set_version(0);
  Cursor data(blocks[version_3 ? "Data" : "BlockData"].bytes());
  expect_data(box, data.rest().size());
  std::vector<Imported> palette;
  std::uint32_t entries = 0;
  blocks["Palette"].for_each_member([&](const Tag& entry) {
    const auto index = static_cast<std::uint32_t>(entry.integer());
    if (std::max(index, entries++) >= limit::kPalette)
      refuse("its palette has over {} entries", limit::kPalette);
    palette.resize(std::max<std::size_t>(palette.size(), index + 1));
    palette[index] = states.of_text(entry.name());
  });
  fill(volume, box, [&] { return entry_of(palette, take_varint(data)); });
}

void read_mcedit(const Tag& body, BlockStates& states, Volume& volume) {
  const Box box = box_of_schematic(body);
  const auto optional = [&](const char* name) { return body[name] ? body[name].bytes() : Bytes{}; };
  const Bytes ids = body["Blocks"].bytes(), data = optional("Data"), high = optional("AddBlocks");
  expect_data(box, data.empty() ? ids.size() : std::min(ids.size(), data.size()));
  if (const Tag edition = body["Materials"]; edition && edition.text() != "Alpha") {
    volume.job().warnings.insert(
        fmt::format("its blocks are numbered for '{}', and were read as the Java edition's",
                    printable(edition.text())));
  }
  // Schematica has the first of two cells in the high nibble, and WorldEdit in the low one.
  const unsigned swapped = body["SchematicaMapping"] || body["Icon"] ? 1 : 0;
  fill(volume, box, [&, next = std::size_t{0}]() mutable {
    const std::size_t index = next++;
    const unsigned added =
        index / 2 < high.size() ? high[index / 2] >> (index % 2 ^ swapped) * 4 & 15 : 0;
    return states.of_number(added << 8 | ids[index], data.empty() ? 0 : data[index] & 15);
  });
}

void read_litematic(const Tag& body, BlockStates& states, Volume& volume) {
  body["Regions"].for_each_member([&](const Tag& region) {
    // A negative size reaches back from the position, and the blocks are not flipped.
    const Long3 size = region["Size"].point();
    const Box box = box_in_world(region["Position"].point() + least(size + Long3{1, 1, 1}, {}),
                                 greatest(size, Long3{} - size));
    if (box.empty()) return;
    const std::vector<Imported> palette = states.of_palette(region["BlockStatePalette"]);
    const unsigned bits = std::bit_width(std::max<std::size_t>(palette.size(), 4) - 1);
    PackedIndices indices(region["BlockStates"].longs(), bits, false, box.cells());
    fill(volume, box, [&] { return entry_of(palette, indices.next()); });
  });
}

void read_structure(const Tag& body, BlockStates& states, Volume& volume) {
  Tag entries = body["palette"];
  body["palettes"].for_each_item(
      [&](const Tag& variant) { entries = entries ? entries : variant; });
  const std::vector<Imported> palette = states.of_palette(entries);
  const Box box = box_in_world({}, body["size"].point());
  body["blocks"].for_each_item([&](const Tag& block) {
    const Int3 at = box_in_world(block["pos"].point(), {1, 1, 1}).low;
    if (!box.has(at)) refuse("it has a block at {},{},{}, outside its size", at.x, at.y, at.z);
    place(volume, at, entry_of(palette, block["state"].integer()));
  });
}

bool is_mcedit(const Tag& body) {
  return body["Width"] && body["Blocks"].type() == Tag::kByteArray;
}
bool is_sponge(const Tag& body) {
  return body["Width"] && !is_mcedit(body) &&
         (body["Version"] || body["Palette"] || body["Blocks"]);
}
bool is_litematic(const Tag& body) { return body["Regions"].type() == Tag::kCompound; }
bool is_structure(const Tag& body) { return body["size"] && body["blocks"]; }

struct Kind {
  Kind(const std::string& name, const std::string& description, bool (*recognises)(const Tag&),
       void (*read)(const Tag&, BlockStates&, Volume&))
      : format(Format{name,
                      description,
                      {"." + name},
                      [=](const File& file) { return recognises(body_of(Tag::root(file))); }}),
        reader(Operator{"read-" + name, name, kChunks,
                        reading_whole([=](const File& file, Volume& volume) {
                          const Tag body = body_of(Tag::root(file));
                          if (!recognises(body)) refuse("it is not a {}", description);
                          BlockStates states(volume.job());
                          for (const char* key : {"DataVersion", "MinecraftDataVersion"}) {
                            if (body[key] && body[key].integer() > 0)
                              states.set_version(body[key].integer());
                          }
                          read(body, states, volume);
                          join_loose_blocks(volume);
                        })}) {}

  Registration format;
  Registration reader;
};

const Kind kKinds[] = {
    {"schem", "Sponge schematic", is_sponge, read_sponge},
    {"schematic", "legacy MCEdit schematic", is_mcedit, read_mcedit},
    {"litematic", "Litematica schematic", is_litematic, read_litematic},
    {"nbt", "Minecraft structure", is_structure, read_structure},
};

}  // namespace
}  // namespace volume::minecraft
