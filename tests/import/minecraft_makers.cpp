// NBT, and the Minecraft files that are made of it.
#include <algorithm>
#include <bit>
#include <sstream>

#include "tests/import/makers.hpp"

namespace import_test {
namespace nbt {

Tag int8(int value) { return {1, big(value, 1)}; }
Tag int16(int value) { return {2, big(value, 2)}; }
Tag int32(int value) { return {3, big(value, 4)}; }
Tag text(const std::string& value) { return {8, big(value.size(), 2) + value}; }
Tag bytes(const std::string& values) { return {7, big(values.size(), 4) + values}; }

Tag list(const std::vector<Tag>& items) {
  std::string payload = big(items.empty() ? 0 : items[0].type, 1) + big(items.size(), 4);
  for (const Tag& item : items) payload += item.payload;
  return {9, payload};
}

Tag compound(const Members& members) {
  std::string payload;
  for (const auto& [name, tag] : members) payload += tag.type + text(name).payload + tag.payload;
  return {10, payload + '\0'};
}

Tag packed(const Indices& indices, unsigned bits, bool padded) {
  std::vector<std::uint64_t> words;
  std::size_t at = 0;
  for (const unsigned index : indices) {
    if (padded && at % 64 + bits > 64) at += 64 - at % 64;
    for (unsigned bit = 0; bit < bits; ++bit, ++at) {
      if (at / 64 == words.size()) words.push_back(0);
      words.back() |= std::uint64_t{index >> bit & 1} << at % 64;
    }
  }
  std::string payload = big(words.size(), 4);
  for (const std::uint64_t word : words) payload += big(word, 8);
  return {12, payload};
}

std::string document(const Members& members) {
  return big(0x0A0000, 3) + compound(members).payload;
}

}  // namespace nbt

namespace minecraft {
namespace {

using namespace nbt;

constexpr std::size_t kCells = 4096, kSector = 4096;

std::string namespaced(const std::string& state) {
  return state.find(':') == std::string::npos ? "minecraft:" + state : state;
}

unsigned bits_for(const Strings& states, unsigned least) {
  return std::max<unsigned>(std::bit_width(states.size() - 1), least);
}

Tag nibbles(const Indices& values, int shift) {
  std::string pairs(kCells / 2, 0);
  for (std::size_t i = 0; i < values.size(); ++i)
    pairs[i / 2] |= (values[i] >> shift & 15) << i % 2 * 4;
  return bytes(pairs);
}

Members sized(Size size, Members members) {
  members.insert(
      members.end(),
      {{"Width", int16(size[0])}, {"Height", int16(size[1])}, {"Length", int16(size[2])}});
  return members;
}

Tag xyz(Size at) {
  return compound({{"x", int32(at[0])}, {"y", int32(at[1])}, {"z", int32(at[2])}});
}
Tag triple(int x, int y, int z) { return list({int32(x), int32(y), int32(z)}); }

}  // namespace

Tag palette(const Strings& states) {
  std::vector<Tag> entries;
  for (const std::string& state : states) {
    std::istringstream in(state.ends_with(']') ? state.substr(0, state.size() - 1) : state);
    std::string name;
    std::getline(in, name, '[');
    Members entry{{"Name", text(namespaced(name))}}, properties;
    for (std::string key, value; std::getline(in, key, '=') && std::getline(in, value, ',');) {
      properties.push_back({key, text(value)});
    }
    if (!properties.empty()) entry.push_back({"Properties", compound(properties)});
    entries.push_back(compound(entry));
  }
  return list(entries);
}

Tag section(int y, const Strings& states, Indices indices) {
  indices.resize(kCells);
  Members blocks{{"palette", palette(states)}};
  if (states.size() > 1) blocks.push_back({"data", packed(indices, bits_for(states, 4), true)});
  return compound(
      {{"block_states", compound(blocks)}, {"SkyLight", nibbles(indices, 0)}, {"Y", int8(y)}});
}

std::string chunk(const std::vector<Tag>& sections, const std::string& status, int x, int z) {
  return document({{"Status", text(status)},
                   {"zPos", int32(z)},
                   {"xPos", int32(x)},
                   {"sections", list(sections)},
                   {"DataVersion", int32(3955)}});
}

std::string old_chunk(const std::vector<Tag>& sections, int version) {
  Members root{{"Level", compound({{"Sections", list(sections)}})}};
  if (version != 0) root.push_back({"DataVersion", int32(version)});
  return document(root);
}

Tag old_section(int y, const Strings& states, Indices indices, bool padded) {
  indices.resize(kCells);
  return compound({{"Y", int8(y)},
                   {"Palette", palette(states)},
                   {"BlockStates", packed(indices, bits_for(states, 4), padded)}});
}

Tag numbered_section(int y, Indices ids, Indices data) {
  ids.resize(kCells);
  data.resize(kCells);
  Members members{
      {"Y", int8(y)}, {"Blocks", bytes({ids.begin(), ids.end()})}, {"Data", nibbles(data, 0)}};
  if (std::ranges::max(ids) > 255) members.push_back({"Add", nibbles(ids, 8)});
  return compound(members);
}

std::string chunk_of(const std::string& state) { return chunk({section(0, {"air", state}, {1})}); }

Slot slot(int number, const std::string& plain, Compression type) {
  if (type == kNone) return {number, plain, type};
  return {number,
          type == kGzip   ? gzip(plain)
          : type == kZlib ? zlib(plain, 6)
                          : lz4_blocks(plain),
          type};
}

std::string region(const std::vector<Slot>& slots, bool pad_the_last) {
  std::string file(2 * kSector, 0);
  const auto pad = [&] { file.resize((file.size() + kSector - 1) / kSector * kSector); };
  for (const auto& [number, stored, type, length_error] : slots) {
    pad();
    const std::size_t sectors = (stored.size() + 5 + kSector - 1) / kSector;
    file.replace(4 * number, 4, big(file.size() / kSector << 8 | sectors, 4));
    file += big(stored.size() + 1 + length_error, 4) + big(type, 1) + stored;
  }
  if (pad_the_last) pad();
  return file;
}

std::string sponge(int version, Size size, const Strings& states, const Indices& indices) {
  Members entries;
  for (const std::string& state : states)
    entries.push_back({namespaced(state), int32(entries.size())});
  std::ranges::reverse(entries);  // their order means nothing
  std::string varints;
  for (const unsigned index : indices) {
    varints += index < 128 ? big(index, 1) : big(index | 128, 1) + big(index >> 7, 1);
  }
  if (version == 2) {
    return document(sized(
        size,
        {{"Version", int32(2)}, {"Palette", compound(entries)}, {"BlockData", bytes(varints)}}));
  }
  const Tag blocks = compound({{"Palette", compound(entries)}, {"Data", bytes(varints)}});
  return document(
      {{"Schematic", compound(sized(size, {{"Version", int32(3)}, {"Blocks", blocks}}))}});
}

std::string mcedit(Size size, const std::string& ids, const std::string& data,
                   const Members& more) {
  Members members = sized(size, more);
  members.insert(members.end(), {{"Blocks", bytes(ids)}, {"Data", bytes(data)}});
  return document(members);
}

Tag litematic_region(Size position, Size size, const Strings& states, const Indices& indices) {
  return compound({{"Position", xyz(position)},
                   {"Size", xyz(size)},
                   {"BlockStatePalette", palette(states)},
                   {"BlockStates", packed(indices, bits_for(states, 2), false)}});
}

std::string litematic(const Members& regions) {
  return document({{"MinecraftDataVersion", int32(3955)},
                   {"Version", int32(6)},
                   {"Regions", compound(regions)}});
}

std::string structure(Size size, const Member& palettes,
                      const std::vector<std::array<int, 4>>& blocks) {
  std::vector<Tag> listed;
  listed.reserve(blocks.size());
  for (const auto& [x, y, z, state] : blocks) {
    listed.push_back(compound({{"pos", triple(x, y, z)}, {"state", int32(state)}}));
  }
  return document(
      {{"size", triple(size[0], size[1], size[2])}, palettes, {"blocks", list(listed)}});
}

}  // namespace minecraft
}  // namespace import_test
