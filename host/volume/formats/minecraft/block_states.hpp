// From Minecraft's block states, in each of their spellings, to cells.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "host/volume/formats/minecraft/block_table.hpp"
#include "host/volume/formats/minecraft/nbt.hpp"
#include "host/volume/formats/minecraft/state_text.hpp"

namespace volume::minecraft {

inline constexpr std::uint16_t kBlockMillimetres = 1000;

// A block as it goes into a volume.
struct Imported {
  Cell cell;
  Origins::Mark mark = 0;

  bool solid() const { return cell.solid(); }
};

// It remembers its answers, and notes each state in the legend's origins. Old fences and stairs
// come out loose: see join_loose_blocks().
class BlockStates {
 public:
  // A legend that is not a world's gets Minecraft's size of block.
  explicit BlockStates(Job& job);

  // Before states are read. Files from before 1.13 have other names, such as "wool[color=red]".
  void set_version(std::int64_t data_version);

  // Such as "minecraft:oak_stairs[facing=east,half=top]".
  Imported of_text(std::string_view state);
  // A list of compounds with Name and Properties, or of such texts.
  std::vector<Imported> of_palette(const Tag& palette);
  // Before 1.13: an id of 12 bits, and 4 of data.
  const Imported& of_number(unsigned id, unsigned data) {
    std::optional<Imported>& cell = numbered_[id << 4 | data];
    return cell ? *cell : cell.emplace(legacy(id, data));
  }

 private:
  Imported of_entry(const Tag& entry);
  Imported legacy(unsigned id, unsigned data);
  Imported noted(const Cell& cell, const StateText& state, int version);

  Job& job_;
  LookTable table_;
  int version_ = kUnstatedVersion;
  std::unordered_map<std::string, Imported> entries_;  // by their bytes
  std::vector<std::optional<Imported>> numbered_{1 << 16};
};

// Refuses an index that is past the palette's end.
inline const Imported& entry_of(const std::vector<Imported>& palette, std::size_t index) {
  if (index >= palette.size()) refuse("it uses entry {} of a palette of {}", index, palette.size());
  return palette[index];
}

}  // namespace volume::minecraft
