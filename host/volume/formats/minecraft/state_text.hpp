// A block's state as Minecraft spells it, such as "minecraft:oak_stairs[facing=east,half=top]".
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace volume::minecraft {

// Minecraft's data versions.
inline constexpr int kFirstFlattenedVersion = 1451;  // before it, blocks had other names
inline constexpr int kUnstatedVersion = 1631;        // 1.13.2, as WorldEdit assumes
inline constexpr int kOwnVersion = 3955;             // 1.21.1, of the states that voxbeam makes up

// By turn: -z, +x, +z and -x.
inline constexpr std::array<std::string_view, 4> kSides{"north", "east", "south", "west"};

struct StateText {
  std::string name;  // without "minecraft:"
  std::vector<std::pair<std::string, std::string>> properties;

  // Any text will do. The first of each key counts.
  explicit StateText(std::string_view text);
  // With its namespace.
  std::string text() const;

  // Empty if it is missing.
  std::string_view operator[](std::string_view key) const;
  void set(std::string_view key, std::string_view value);
  void erase(std::string_view key);
  // As for a custom block, a quarter takes north to east.
  void turn(int quarters);
};

// The state, in kOwnVersion, of a block from before 1.13. `by_id` is what is known without the
// data.
StateText numbered_state(unsigned id, unsigned data, std::string_view by_id);

// The parts between the separators, with empty ones too.
std::vector<std::string_view> split_at(char separator, std::string_view text);

}  // namespace volume::minecraft
