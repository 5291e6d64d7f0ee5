// Writes a MagicaVoxel scene: a model for each cube of 256 cells a side, in its place.
#include <charconv>

#include "host/volume/colours.hpp"
#include "host/volume/export/exporting.hpp"
#include "host/volume/formats/vox/vox_file.hpp"
#include "host/volume/registry.hpp"

namespace volume::vox {
namespace {

std::string words(std::initializer_list<std::int64_t> numbers) {
  std::string bytes;
  for (const std::int64_t number : numbers) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
  }
  return bytes;
}

std::string chunk(std::string_view id, const std::string& content) {
  return std::string(id) + words({std::ssize(content), 0}) + content;
}

std::string dictionary(std::initializer_list<std::string_view> keys_and_values = {}) {
  std::string bytes = words({std::ssize(keys_and_values) / 2});
  for (const std::string_view text : keys_and_values)
    bytes += words({std::ssize(text)}).append(text);
  return bytes;
}

std::string transform_node(std::int64_t id, int layer, const std::string& frame) {
  return chunk("nTRN", words({id}) + dictionary() + words({id + 1, -1, layer, 1}) + frame);
}

Finish finish_of(const BlockType& type) {
  const bool clear = type.substance != engine::Substance::kSolid;
  if (type.emissive) return clear ? Finish::kGlowingGlass : Finish::kEmissive;
  if (clear) return Finish::kGlass;
  return type.mix[0].material == engine::Material::kMetal ? Finish::kMetal : Finish::kDiffuse;
}

class Palette {
 public:
  explicit Palette(const Volume& volume) {
    const Legend& legend = volume.job().legend;
    std::vector<double> counts(engine::kMostBlockTypes);
    volume.for_each_solid([&](Int3, const Cell& cell) { ++counts[engine::type_of(cell.block())]; });
    std::vector<Block> blocks;
    std::vector<Swatch> swatches;
    for (int block = 0; block < engine::kMostBlockTypes; ++block) {
      if (counts[block] == 0) continue;
      const BlockType type = legend.type_of(block);
      blocks.push_back(block);
      swatches.push_back({type.top, static_cast<int>(finish_of(type)), counts[block]});
    }
    const Quantised chosen = quantise(swatches, kColours - 1);
    if (chosen.palette.size() < swatches.size()) {
      ColourChange largest{.distance = 0};
      for (std::size_t i = 0; i < swatches.size(); ++i) {
        largest.note(swatches[i].rgb, chosen.palette[chosen.places[i]].rgb);
      }
      volume.job().warnings.insert(
          fmt::format("its {} block types became the {} colours of a .vox file{}", swatches.size(),
                      chosen.palette.size(), largest.distance > 0 ? "; " + largest.text() : ""));
    }

    // A colour that came from a .vox file goes back to its index, and the rest fill the gaps.
    std::vector<std::uint8_t> index_of_place(chosen.palette.size());
    for (const bool gaps : {false, true}) {
      for (std::size_t i = 0; i < blocks.size(); ++i) {
        std::uint8_t& index = index_of_place[chosen.places[i]];
        const std::uint8_t wanted = gaps ? first_free() : old_index(legend.name_of(blocks[i]));
        if (index == 0 && wanted != 0 && !swatches_[wanted]) {
          swatches_[index = wanted] = chosen.palette[chosen.places[i]];
        }
        indices_[blocks[i]] = index;
      }
    }
  }

  std::uint8_t index(Block block) const { return indices_[engine::type_of(block)]; }

  std::string chunks() const {
    const std::array materials{
        dictionary({"_type", "_diffuse"}),
        dictionary({"_type", "_metal", "_metal", "1", "_rough", "0.3"}),
        dictionary({"_type", "_glass", "_trans", "0.6", "_alpha", "0.6", "_ior", "0.3"}),
        dictionary({"_type", "_emit", "_emit", "1", "_flux", "1"}),
        dictionary({"_type", "_glass", "_trans", "0.6", "_alpha", "0.6", "_media_type", "_emit"})};
    std::string colours, finishes;
    for (int index = 1; index <= kColours; ++index) {
      const Swatch swatch = swatches_[index % kColours].value_or(Swatch{0x808080});
      colours += words({__builtin_bswap32(swatch.rgb << 8 | 0xFF)});
      if (swatch.kind != 0) finishes += chunk("MATL", words({index}) + materials.at(swatch.kind));
    }
    return chunk("RGBA", colours) + finishes;
  }

 private:
  static std::uint8_t old_index(std::string_view name) {
    std::uint8_t index = 0;
    if (name.starts_with("vox "))
      std::from_chars(name.data() + 4, name.data() + name.size(), index);
    return index;
  }
  // 0 if there is none.
  std::uint8_t first_free() const {
    std::uint8_t index = 1;
    while (index != 0 && swatches_[index]) ++index;
    return index;
  }

  std::array<std::optional<Swatch>, kColours> swatches_;
  std::array<std::uint8_t, engine::kMostBlockTypes> indices_{};
};

std::string write(const Volume& volume) {
  struct Tile {
    Int3 size{1, 1, 1};
    std::string voxels;
  };
  report_world_losses(volume, ".vox");
  const Palette palette(volume);
  const Box bounds = volume.bounds();
  const Long3 corner{bounds.low.x, -bounds.high.z, bounds.low.y};
  std::map<std::array<std::int64_t, 3>, Tile> tiles{{{0, 0, 0}, {}}};
  std::uint64_t count = 0, customs = 0;
  volume.for_each_solid([&](Int3 at, const Cell& cell) {
    constexpr std::uint64_t kMostVoxels = 1 << 28;  // the file's lengths have 31 bits
    if (++count > kMostVoxels)
      refuse("a .vox file holds at most {} voxels; use --area", kMostVoxels);
    customs += cell.custom.present;
    const auto [x, y, z] = Long3{at.x, -1 - at.z, at.y} - corner;
    Tile& tile = tiles[{x / kLongestSide, y / kLongestSide, z / kLongestSide}];
    const Int3 voxel = cast<int>(Long3{x % kLongestSide, y % kLongestSide, z % kLongestSide});
    tile.size = greatest(tile.size, voxel + Int3{1, 1, 1});
    for (const int byte : {voxel.x, voxel.y, voxel.z, int{palette.index(cell.block())}}) {
      tile.voxels += static_cast<char>(byte);
    }
  });
  if (customs != 0) {
    volume.job().warnings.insert(
        fmt::format("a .vox file has only cubes, so {} custom blocks lost their shapes", customs));
  }

  std::string body, group = words({1}) + dictionary() + words({std::ssize(tiles)}), shapes;
  std::int64_t model = 0;
  for (const auto& [place, tile] : tiles) {
    const auto [width, depth, height] = tile.size;
    const auto [x, y, z] = corner +
                           Long3{place[0], place[1], place[2]} * std::int64_t{kLongestSide} +
                           Long3{width / 2, depth / 2, height / 2};
    const std::int64_t id = 2 + 2 * model;
    body += chunk("SIZE", words({width, depth, height}));
    body += chunk("XYZI", words({std::ssize(tile.voxels) / 4}) + tile.voxels);
    group += words({id});
    shapes += transform_node(id, 0, dictionary({"_t", fmt::format("{} {} {}", x, y, z)}));
    shapes += chunk("nSHP", words({id + 1}) + dictionary() + words({1, model++}) + dictionary());
  }
  body += transform_node(0, -1, dictionary()) + chunk("nGRP", group) + shapes;
  body += chunk("LAYR", words({0}) + dictionary() + words({-1})) + palette.chunks();
  return std::string(kMagic) + words({150}) + "MAIN" + words({0, std::ssize(body)}) + body;
}

const Registration kWrite{Operator{"write-vox", kChunks, "vox", writing(write)}};

}  // namespace
}  // namespace volume::vox
