// What a user may say about a conversion. The command line and the C API set them by name.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "host/volume/geometry.hpp"

namespace volume {

struct Options {
  std::string allocator = "heap";
  bool force = false;  // lets the C API replace a world; the commands have a guard of their own
  std::optional<Box> area;
  bool built = false;
  struct Position {
    Int3 corner;
    bool above_surface = false;  // y counts from the top of the highest block there
  };
  std::optional<Position> at;
  int scale = 1;
  int turn = 0;  // quarters, as for a custom block: one takes -z to +x

  bool moves_model() const { return at || scale != 1 || turn != 0; }

  // Meshes.
  int size = 128;
  bool fill = false;
  bool z_up = false;
  int colours = 1024;
  bool keep_attributes = false;

  // Minecraft.
  std::string blocks;
  std::string dimension = "overworld";
  bool finished_only = false;
  bool skip_damaged = false;

  // A flag is "on" or "off". Throws std::invalid_argument with the cause.
  void set(std::string_view name, std::string_view text);
};

struct OptionHelp {
  const char* name;
  const char* value;  // null for a flag
  const char* help;
};
std::span<const OptionHelp> option_help();

}  // namespace volume
