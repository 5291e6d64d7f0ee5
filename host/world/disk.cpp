#include "host/world/disk.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <string_view>

namespace host::world {
namespace {

namespace fs = std::filesystem;

// Without the second, opening a pipe would wait for ever.
constexpr int kOpenFlags = O_CLOEXEC | O_NONBLOCK;

struct stat regular_file(int descriptor, std::string_view verb, const fs::path& name) {
  struct stat status{};
  if (descriptor < 0 || fstat(descriptor, &status) != 0) cannot(verb, name);
  if (S_ISDIR(status.st_mode)) cannot(verb, name, EISDIR);
  if (!S_ISREG(status.st_mode)) {
    throw std::runtime_error(name.string() + ": it must be a regular file");
  }
  return status;
}

}  // namespace

Mapping map_file(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | kOpenFlags);
  const Descriptor closer(descriptor);
  const std::size_t size = regular_file(descriptor, "read", path).st_size;
  if (size == 0) return {};
  void* const start = mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor, 0);
  if (start == MAP_FAILED) cannot("read", path);
  return {std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); }),
          {static_cast<const std::uint8_t*>(start), size}};
}

// A file system that has no such locks goes without.
OpenFile lock_folder(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) cannot("read", path);
  flock(descriptor, LOCK_EX);
  return {descriptor, path};
}

WorldLock::WorldLock(const fs::path& path) : name_(path) {
  std::error_code error;
  target_ = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error) cannot("write", name_, error.value());
  lock_existing();
}

// The lock is on the file itself, and its last holder may have just put another in its place.
void WorldLock::lock_existing() {
  while (!file_.is_open()) {
    const int descriptor = open(target_.c_str(), O_RDWR | kOpenFlags);
    if (descriptor < 0 && errno == ENOENT) return;
    OpenFile file(descriptor, name_);
    regular_file(descriptor, "write", name_);
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK) cannot("lock", name_);
      throw WorldInUse(name_.string() + ": another program has this world open for writing");
    }
    if (file.is_at(target_)) file_ = std::move(file);
  }
}

void WorldLock::replace(Draft draft) {
  draft.file().sync();
  lock_existing();  // one may have appeared since
  if (!file_.is_at(target_) && access(target_.c_str(), F_OK) == 0) {
    throw std::runtime_error(name_.string() + ": another program has replaced the file meanwhile");
  }
  if (flock(draft.file().descriptor(), LOCK_EX | LOCK_NB) != 0) cannot("lock", name_);
  file_ = draft.commit();

  // Some file systems cannot sync a folder.
  const Descriptor folder(open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder.is_open() && fsync(folder.number()) != 0 && errno != EINVAL) {
    cannot("write", name_);
  }
}

}  // namespace host::world
