#include "host/volume/formats/mesh/context.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "host/volume/formats/mesh/text.hpp"

namespace volume::mesh {

std::string without_percent_escapes(std::string_view name) {
  std::string plain;
  while (!name.empty()) {
    std::uint8_t byte = 0;
    const bool escaped =
        name.size() >= 3 && name[0] == '%' &&
        std::from_chars(name.data() + 1, name.data() + 3, byte, 16).ptr == name.data() + 3;
    plain += escaped ? static_cast<char>(byte) : name[0];
    name.remove_prefix(escaped ? 3 : 1);
  }
  return plain;
}

// Windows and macOS match names in either case. `folder` is empty or ends in a slash.
std::optional<std::string> Context::in_any_case(std::string folder, std::string_view name) {
  namespace fs = std::filesystem;
  if (is_file(folder + std::string(name))) return folder.append(name);
  for (const fs::path& part : fs::path(name).lexically_normal()) {
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
      std::error_code error;
      for (fs::directory_iterator entry(folder + ".", error); entry != end(entry);
           entry.increment(error)) {
        const std::string found = entry->path().filename();
        listing->second.emplace(lower_case(found), found);
      }
      listing->second.emplace("..", "..");
    }
    const auto match = listing->second.find(lower_case(part.native()));
    if (match == listing->second.end()) return std::nullopt;
    folder += match->second + '/';
  }
  if (folder.ends_with('/')) folder.pop_back();
  return is_file(folder) ? std::optional(folder) : std::nullopt;
}

const File* Context::find(const File& from, std::string_view name) {
  name = without_quotes(name);
  if (name.starts_with("file://")) name.remove_prefix(7);
  for (std::string path : {std::string(name), without_percent_escapes(name)}) {
    std::ranges::replace(path, '\\', '/');
    const std::string last(last_name_of(path));
    for (const std::string& guess : {path, last, "textures/" + last}) {
      const auto found = in_any_case(guess.starts_with('/') ? "" : from.beside(""), guess);
      if (!found) continue;
      std::shared_ptr<const File>& file = files_[std::filesystem::path(*found).lexically_normal()];
      if (!file) file = File::open(*found);
      return file.get();
    }
  }
  return &from == &model_ ? nullptr : find(model_, name);
}

const Picture* Context::picture(const File& from, std::string_view name) {
  if (const File* const file = find(from, name)) return picture(file->bytes, name);
  warn(fmt::format("the texture {} is missing, so a plain colour is used",
                   printable(without_percent_escapes(name))));
  return nullptr;
}

const Picture* Context::picture(Bytes bytes, std::string_view name) {
  const auto [entry, is_new] = pictures_.try_emplace(bytes.data());
  try {
    if (is_new) {
      const Picture& made = entry->second.emplace(bytes, pixels_left_);
      pixels_left_ -= made.width() * made.height();
    }
  } catch (const Refusal& cause) {
    warn(fmt::format("the texture {} {}, so a plain colour is used",
                     printable(without_percent_escapes(name)), cause.what()));
  }
  return entry->second ? &*entry->second : nullptr;
}

void Context::warn(const std::string& warning) {
  constexpr std::size_t kMostWarnings = 50;
  if (job_.warnings.contains(warning)) return;
  job_.warnings.insert(job_.warnings.size() < kMostWarnings ? warning
                                                            : "there are more warnings than these");
}

void Context::not_understood(std::string_view what) {
  warn(fmt::format("{} is not understood, and was left out", printable(what)));
}

void Context::warn_of_no_coordinates() {
  warn("a textured face has no texture coordinates, so a plain colour is used");
}

}  // namespace volume::mesh
