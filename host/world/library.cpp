#include "host/world/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <stdexcept>

#include "host/support/data_folder.hpp"
#include "host/support/files.hpp"
#include "host/world/writer.hpp"

namespace host::world {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExtension = ".vxb";

// Short, and with nothing that a shell would need quoted.
std::string plain_name(std::string name) {
  constexpr std::size_t kLongest = 120;
  name.resize(std::clamp<std::size_t>(name.size(), 1, kLongest));
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '-'; }, '_');
  return name;
}

bool is_taken(const fs::path& path) {
  std::error_code absent;
  return exists(symlink_status(path, absent));
}

}  // namespace

Origin Origin::of(const fs::path& model) {
  std::error_code ignored;
  const fs::path path = canonical(model, ignored);
  const std::string& text = path.native();
  const Image bytes(text.begin(), text.end());
  return {engine::storage::Name(path.filename().string()), engine::crc32(bytes)};
}

fs::path library_folder() { return data_folder() / "worlds"; }

void prepare_library() {
  make_folder(library_folder());
  const OutputFile writable(library_folder() / ".new");
}

std::vector<fs::path> library_worlds() {
  std::vector<std::pair<fs::file_time_type, fs::path>> dated;
  std::error_code absent;
  for (const fs::path& path : fs::directory_iterator(library_folder(), absent)) {
    if (path.extension() == kExtension) dated.emplace_back(last_write_time(path, absent), path);
  }
  std::ranges::sort(dated, std::greater{});
  std::vector<fs::path> paths(dated.size());
  std::ranges::transform(dated, paths.begin(), [](const auto& world) { return world.second; });
  return paths;
}

// Only those that are named after it are opened.
std::vector<fs::path> worlds_made_from(const Origin& origin) {
  const std::string name = plain_name(fs::path(origin.name.text()).stem());
  std::vector<fs::path> paths = library_worlds();
  std::erase_if(paths, [&](const fs::path& path) {
    try {
      return !path.filename().native().starts_with(name) ||
             Reader(path).get<Origin>(Key::origin()) != origin;
    } catch (const std::runtime_error&) {
      return true;
    }
  });
  return paths;
}

fs::path seed_world(std::uint32_t seed) {
  make_folder(library_folder());
  const OpenFile lock = lock_folder(library_folder());
  fs::path path = library_folder() / fmt::format("seed-{}{}", seed, kExtension);
  if (!is_taken(path)) {
    Writer writer(path);
    writer.put(Key::settings(), engine::WorldSettings::for_new_world(seed));
    writer.finish();
  }
  return path;
}

fs::path add_to_library(const Reader& world, const std::string& name,
                        const std::optional<Origin>& origin) {
  make_folder(library_folder());
  const OpenFile lock = lock_folder(library_folder());
  const std::string stem = library_folder() / plain_name(name);
  fs::path path = fmt::format("{}{}", stem, kExtension);
  for (int number = 2; is_taken(path); ++number) {
    path = fmt::format("{}-{}{}", stem, number, kExtension);
  }
  Writer writer(path);
  writer.put_all(world);
  if (origin) writer.put(Key::origin(), *origin);
  writer.finish();
  return path;
}

}  // namespace host::world
