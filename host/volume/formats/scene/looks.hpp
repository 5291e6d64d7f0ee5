// A block's look in a TOML file, such as "planks #a4844e stairs": docs/reference/scenes.md.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/volume/formats/scene/shapes.hpp"
#include "host/volume/volume.hpp"

namespace host {
struct Setting;
}

namespace volume {

struct Look {
  std::string name;  // for a new block type
  Block base = kAir;
  std::optional<std::uint32_t> top{}, side{};
  std::optional<std::uint8_t> design{};
  const Shape* shape = nullptr;  // instead of a design
  bool glowing = false;
  bool submerged = false;
  bool built = false;
  // How a custom block stands.
  std::uint8_t turn = 0;
  std::optional<engine::Tilt> tilt{};
  std::optional<std::uint8_t> delay{};  // its place in kDelayTicks
  bool on = false;
  bool flipped = false;

  bool is_cube() const { return !design && shape == nullptr; }
  BlockType type(const Legend& legend) const;
  // These two add to the legend whatever they need.
  Block block(Legend& legend) const;
  Cell cell(Legend& legend) const;
  // With another block and design.
  Cell cell(Block filling, std::optional<engine::TurnedDesign> turned, int quarters) const;
};

// The names that looks may use: the built-in ones, and a file's own.
class Looks {
 public:
  explicit Looks(Job& job) : job_(job) {}

  // Adds the file's tables `blocks` and `designs` to the legend.
  void read_definitions(const host::Setting& file);
  // Throws, naming the file and line. A word * is left for the caller.
  Look parse(const host::Setting& setting) const;
  // Applies more words to a look. Returns the first that means nothing, or else an empty one.
  std::string_view change(Look& look, std::string_view words) const;

 private:
  bool apply(Look& look, std::string_view written, bool& coloured) const;
  void read_smart(const host::Setting& setting, engine::Smart& smart) const;
  Design read_design(const host::Setting& design) const;

  Job& job_;
  std::map<std::string, Block, std::less<>> blocks_;
  std::map<std::string, std::uint8_t, std::less<>> designs_;
};

std::vector<std::string_view> words_of(std::string_view text);

}  // namespace volume
