#include "host/volume/formats/minecraft/anvil_chunk.hpp"

#include <algorithm>
#include <bit>

namespace volume::minecraft {
namespace {

constexpr int kFirstPaddedVersion = 2529;
constexpr int kMostSections = 256;

// A section's cells are in the same order as a region's.
void fill(Volume& volume, const Key& key, auto next_cell) {
  const std::span<Block> cubes = volume.layer<Block>(key, kMaterial);
  std::span<CustomCell> customs;
  std::span<Origins::Mark> marks;
  for (int index = 0; index < kCells; ++index) {
    const auto& [cell, mark] = next_cell(index);
    cubes[index] = cell.cube;
    if (mark != 0) {
      if (marks.empty()) marks = made_marks(volume, key);
      marks[index] = mark;
    }
    if (!cell.custom.present) continue;
    if (customs.empty()) customs = volume.layer<CustomCell>(key, kCustom);
    customs[index] = cell.custom;
  }
}

// Some editors keep the width of a palette that has since shrunk.
unsigned bits_in(std::size_t longs, unsigned least, bool padded) {
  constexpr unsigned kWidest = 16;
  for (unsigned bits = least; bits <= kWidest; ++bits) {
    const unsigned each = 64 / bits;
    if (longs == (padded ? (kCells + each - 1) / each : kCells * bits / 64)) return bits;
  }
  return least;
}

void read_paletted(const std::vector<Imported>& palette, const Tag& data, bool padded,
                   const Key& key, Volume& volume) {
  if (std::ranges::none_of(palette, &Imported::solid)) return;
  if (palette.size() == 1) {
    fill(volume, key, [&](int) -> const Imported& { return palette[0]; });
    return;
  }
  const unsigned least = std::max<unsigned>(std::bit_width(palette.size() - 1), 4);
  const unsigned bits = bits_in(data.longs().size() / 8, least, padded);
  PackedIndices indices(data.longs(), bits, padded, kCells);
  fill(volume, key, [&](int) -> const Imported& { return entry_of(palette, indices.next()); });
}

Bytes nibbles_in(const Tag& tag) {
  if (!tag) return {};
  if (tag.bytes().size() != kCells / 2) refuse("a section's '{}' has the wrong length", tag.name());
  return tag.bytes();
}

void read_numbered(const Tag& section, BlockStates& states, const Key& key, Volume& volume) {
  const Bytes ids = section["Blocks"].bytes();
  if (ids.size() != kCells) refuse("a section's 'Blocks' has the wrong length");
  const Bytes high = nibbles_in(section["Add"]), data = nibbles_in(section["Data"]);
  fill(volume, key, [&](int index) -> const Imported& {
    const auto nibble = [&](Bytes all) {
      return all.empty() ? 0 : all[index / 2] >> index % 2 * 4 & 15;
    };
    return states.of_number(nibble(high) << 8 | ids[index], nibble(data));
  });
}

// Before 1.2 a chunk was one array, whose cells run along y, then z, then x.
void read_column(const Tag& level, int x, int z, BlockStates& states, Volume& volume) {
  constexpr int kHeight = 128;
  constexpr std::size_t kBlocks = std::size_t{kHeight} * kSide * kSide;
  const Bytes ids = level["Blocks"].bytes(), data = level["Data"].bytes();
  if (ids.size() != kBlocks || data.size() != kBlocks / 2)
    refuse("its 'Blocks' have the wrong length");
  for (int y = 0; y < kHeight / kSide; ++y) {
    fill(volume, Key::chunk({x, y, z}), [&](int index) -> const Imported& {
      const Int3 at = cell_of(Key::chunk({0, y, 0}), index);
      const int place = (at.x * kSide + at.z) * kHeight + at.y;
      return states.of_number(ids[place], data[place / 2] >> place % 2 * 4 & 15);
    });
  }
}

}  // namespace

Tag level_of(const Tag& root) {
  const Tag level = root["Level"];
  return level ? level : root;
}

bool is_finished(const Tag& root) {
  const Tag tag = level_of(root)["Status"];
  if (!tag) return true;
  const std::string_view status = tag.text().substr(tag.text().find(':') + 1);
  return status == "full" || status == "fullchunk" || status == "postprocessed";
}

void read_chunk(const Tag& root, int x, int z, BlockStates& states, Volume& volume) {
  const Tag version = root["DataVersion"], level = level_of(root), modern = level["sections"];
  const bool padded =
      version ? version.integer() >= kFirstPaddedVersion : static_cast<bool>(modern);
  const Tag sections = modern ? modern : level["Sections"];
  if (!sections && level["Blocks"]) return read_column(level, x, z, states, volume);
  if (sections.type() == Tag::kCompound || root["Data"]["Sections"] ||
      (!sections && root["Entities"])) {
    volume.job().warnings.insert(
        "it has chunks of entities or points of interest; the terrain is in the folder 'region'");
    return;
  }
  int count = 0;
  sections.for_each_item([&](const Tag& section) {
    // There may be one of light alone at each end.
    if (++count > kMostSections + 2) refuse("it has more than {} sections", kMostSections);
    const Tag block_states = section["block_states"];
    const Tag palette = block_states ? block_states["palette"] : section["Palette"];
    if (!palette && !section["Blocks"]) return;
    const std::int64_t y = section["Y"].integer();
    const Key key =
        region_of(box_in_world(Long3{x, y, z} * std::int64_t{kSide}, {kSide, kSide, kSide}).low);
    if (palette) {
      states.set_version(version ? std::max<std::int64_t>(version.integer(), kFirstFlattenedVersion)
                                 : kUnstatedVersion);
      read_paletted(states.of_palette(palette),
                    block_states ? block_states["data"] : section["BlockStates"], padded, key,
                    volume);
    } else {
      read_numbered(section, states, key, volume);
    }
  });
}

}  // namespace volume::minecraft
