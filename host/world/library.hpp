// The user's folder of worlds: where `play` saves a world that has no file of its own.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "host/world/reader.hpp"

namespace host::world {

// Kind::kOrigin. Worlds get passed on, so it has only a checksum of the folders above the file.
struct Origin {
  engine::storage::Name name;
  std::uint32_t path_crc = 0;

  static Origin of(const std::filesystem::path& model);

  friend bool operator==(const Origin&, const Origin&) = default;
  void fields(auto&& visit) { visit(name, path_crc); }
};

// $XDG_DATA_HOME/voxbeam/worlds, which need not exist yet.
std::filesystem::path library_folder();
// Makes it, and throws unless a world can be written there.
void prepare_library();

// These two give the one that was saved last first.
std::vector<std::filesystem::path> library_worlds();
std::vector<std::filesystem::path> worlds_made_from(const Origin& origin);

// The world of that seed's default terrain. It is made if there is none.
std::filesystem::path seed_world(std::uint32_t seed);
// Writes NAME.vxb, or else NAME-2.vxb and so on. No file is replaced.
std::filesystem::path add_to_library(const Reader& world, const std::string& name,
                                     const std::optional<Origin>& origin);

}  // namespace host::world
