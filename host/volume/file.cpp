#include "host/volume/file.hpp"

#include <sys/stat.h>

#include <cctype>

#include "host/support/files.hpp"
#include "host/world/disk.hpp"

namespace volume {

std::shared_ptr<const File> File::open(const std::string& path) {
  auto file = std::make_shared<File>();
  file->path = path;
  struct stat status{};
  file->folder = stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
  if (!file->folder) {
    host::world::Mapping mapping = host::world::map_file(path);
    host::files_read().insert(path);
    file->bytes = mapping.bytes;
    file->owner = std::move(mapping.owner);
  }
  return file;
}

std::string File::beside(std::string_view name) const {
  if (name.starts_with('/')) return std::string(name);
  return path.substr(0, path.size() - last_name_of(path).size()).append(name);
}

std::string extension_of(std::string_view path) {
  const std::string_view name = last_name_of(path);
  std::string extension(name.substr(std::min(name.rfind('.'), name.size())));
  for (char& letter : extension) letter = std::tolower(static_cast<unsigned char>(letter));
  return extension;
}

std::string_view last_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::optional<std::string> companion_of(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension != ".obj") return std::nullopt;
  return path.substr(0, path.size() - extension.size()) + ".mtl";
}

bool is_file(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

void Cursor::ran_out(std::uint64_t wanted) const {
  refuse("it is truncated or damaged: {} bytes are called for where {} are left", wanted,
         rest_.size());
}

}  // namespace volume
