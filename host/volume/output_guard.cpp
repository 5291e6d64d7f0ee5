#include "host/volume/output_guard.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>

#include "engine/storage/layout.hpp"
#include "host/support/files.hpp"
#include "host/volume/file.hpp"
#include "host/world/reader.hpp"

namespace host {
namespace {

namespace fs = std::filesystem;
using engine::storage::Flash;
using engine::storage::Root;

// A world's file, however damaged, or the copy of a flash chip with a world in it.
bool holds_a_world(const fs::path& path) {
  const auto bytes_at = [&path](std::uint32_t offset) {
    return peek(path, offset, Root::kMagic.size());
  };
  const auto is_root = [&](std::uint32_t sector) {
    return std::ranges::equal(
        bytes_at(engine::storage::kWorldOffset + sector * Flash::kSectorBytes), Root::kMagic);
  };
  const std::vector<std::uint8_t> start = bytes_at(0);
  if (start.empty()) return false;
  return world::looks_like_world(start) || volume::extension_of(path.string()) == ".vxb" ||
         is_root(0) || is_root(1);
}

bool is_among(const fs::path& path, const auto& others) {
  return std::ranges::any_of(others, [&path](const fs::path& other) {
    std::error_code absent;
    return fs::equivalent(path, other, absent);
  });
}

[[noreturn]] void refuse(const fs::path& path, const std::string& cause) {
  throw std::runtime_error(path.string() + ": " + cause + "; --force replaces it");
}

std::vector<fs::path> all_outputs(const CommandFiles& files) {
  std::vector<fs::path> outputs = files.outputs;
  for (const fs::path& path : files.outputs) {
    if (const auto companion = volume::companion_of(path)) outputs.emplace_back(*companion);
  }
  for (const fs::path& folder : files.picture_folders) {
    std::error_code absent;
    for (const fs::path& path : fs::directory_iterator(folder, absent)) {
      if (path.extension() == ".png") outputs.push_back(path);
    }
  }
  return outputs;
}

}  // namespace

void refuse_losses(const CommandFiles& files) {
  constexpr const char* kIsRead = "the command reads it too";
  for (const fs::path& path : files.updated) {
    if (is_among(path, files.inputs)) refuse(path, kIsRead);
  }
  for (const fs::path& path : all_outputs(files)) {
    if (std::error_code absent; !fs::is_regular_file(path, absent)) continue;
    if (holds_a_world(path)) refuse(path, "it holds a world");
    if (is_among(path, files.inputs) || is_among(path, files_read())) refuse(path, kIsRead);
  }
}

}  // namespace host
