#include "host/volume/options.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "host/volume/refusal.hpp"

namespace volume {
namespace {

constexpr std::array<OptionHelp, 15> kHelp{{
    {"area", "X,Z,X,Z", "Take only what lies between two corners; or X,Y,Z,X,Y,Z"},
    {"built", nullptr, "Of a world, take only what was placed or imported, without the terrain"},
    {"at", "X,Y,Z", "Put the model's lowest corner there, in OUT if that is a world; Y may be ~N"},
    {"scale", "N", "Make each cell N x N x N"},
    {"turn", "DEGREES", "Turn the model clockwise, seen from above: 90, 180 or 270; or 1, 2 or 3"},
    {"size", "N", "Cells along a mesh's longest side (default 128)"},
    {"fill", nullptr, "Make the inside of a closed mesh solid"},
    {"up", "y|z", "The axis of a mesh that points up (default y)"},
    {"colours", "N", "The most block types to make of a mesh's colours (default 1024)"},
    {"keep-attributes", nullptr,
     "Keep each cell's exact albedo from a mesh, and its normal from a mesh or a scene"},
    {"blocks", "FILE.toml", "Your own looks for Minecraft's blocks"},
    {"dimension", "NAME", "Of a Minecraft world: overworld (default), nether or end"},
    {"finished-only", nullptr, "Leave out the chunks that Minecraft has not finished"},
    {"skip-damaged", nullptr, "Leave out Minecraft chunks that cannot be read, and go on"},
    {"allocator", "NAME", "Hold the volume in the heap (default), a mapped file, or the device"},
}};

int whole_number(std::string_view text, int least, int greatest) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  int value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error == std::errc{} && stop == end && value >= least && value <= greatest) return value;
  throw std::invalid_argument(
      fmt::format("'{}' is not a whole number from {} to {}", text, least, greatest));
}

int coordinate(std::string_view text) {
  return whole_number(text, -engine::kWorldReach, kWorldEnd - 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (std::size_t start = 0; start <= text.size(); start += fields.back().size() + 1) {
    fields.push_back(text.substr(start, text.find(separator, start) - start));
  }
  return fields;
}

std::string_view one_of(std::string_view words, std::string_view text) {
  for (const std::string_view word : split(words, '|')) {
    if (word == text) return word;
  }
  throw std::invalid_argument(fmt::format("'{}' is not one of {}", text, words));
}

Box parse_area(std::string_view text) {
  std::vector<int> n;
  for (const std::string_view field : split(text, ',')) n.push_back(coordinate(field));
  if (n.size() == 6) return Box::of_cell({n[0], n[1], n[2]}) | Box::of_cell({n[3], n[4], n[5]});
  if (n.size() != 4) {
    throw std::invalid_argument(fmt::format("'{}' is not X,Z,X,Z or X,Y,Z,X,Y,Z", text));
  }
  return Box::of_cell({n[0], kEverywhere.low.y, n[1]}) |
         Box::of_cell({n[2], kEverywhere.high.y - 1, n[3]});
}

Options::Position parse_position(std::string_view text) {
  std::vector<std::string_view> fields = split(text, ',');
  if (fields.size() != 3) throw std::invalid_argument(fmt::format("'{}' is not X,Y,Z", text));
  const bool above_surface = fields[1].starts_with('~');
  if (above_surface) fields[1] = fields[1].size() == 1 ? "0" : fields[1].substr(1);
  return {{coordinate(fields[0]), coordinate(fields[1]), coordinate(fields[2])}, above_surface};
}

int parse_turn(std::string_view text) {
  const int number = whole_number(text, -360, 360);
  if (std::abs(number) < 4) return number & 3;
  if (number % 90 == 0) return number / 90 & 3;
  throw std::invalid_argument(
      fmt::format("'{}' is neither a multiple of 90 degrees nor 0 to 3 quarter turns", text));
}

}  // namespace

void Options::set(std::string_view name, std::string_view text) {
  constexpr int kMostColours = engine::kMostBlockTypes - engine::kFirstOwnType - 1;
  const auto flag = [&] { return one_of("on|off", text) == "on"; };
  if (name == "area") {
    area = parse_area(text);
  } else if (name == "built") {
    built = flag();
  } else if (name == "at") {
    at = parse_position(text);
  } else if (name == "scale") {
    scale = whole_number(text, 1, limit::kScale);
  } else if (name == "turn") {
    turn = parse_turn(text);
  } else if (name == "size") {
    size = whole_number(text, 1, limit::kMeshSize);
  } else if (name == "fill") {
    fill = flag();
  } else if (name == "up") {
    z_up = one_of("y|z", text) == "z";
  } else if (name == "colours") {
    colours = whole_number(text, 1, kMostColours);
  } else if (name == "keep-attributes") {
    keep_attributes = flag();
  } else if (name == "blocks") {
    blocks = text;
  } else if (name == "dimension") {
    dimension = one_of("overworld|nether|end", text);
  } else if (name == "finished-only") {
    finished_only = flag();
  } else if (name == "skip-damaged") {
    skip_damaged = flag();
  } else if (name == "force") {
    force = flag();
  } else if (name == "allocator") {
    allocator = one_of("heap|mapped|device", text);
  } else {
    throw std::invalid_argument(fmt::format("there is no option '{}'", name));
  }
}

std::span<const OptionHelp> option_help() { return kHelp; }

}  // namespace volume
