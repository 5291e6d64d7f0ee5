#include "host/world/disk.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <string_view>

namespace host::world {
namespace {

namespace fs = std::filesystem;

// Without the second, opening a pipe would wait for ever.
constexpr int kOpenFlags = O_CLOEXEC | O_NONBLOCK;
constexpr mode_t kNewMode = 0666;

[[noreturn]] void cannot(std::string_view verb, const fs::path& path, int error = errno) {
  throw std::runtime_error(
      fmt::format("{}: cannot {}: {}", path.string(), verb, std::strerror(error)));
}

struct stat regular_file(int descriptor, std::string_view verb, const fs::path& name) {
  struct stat status{};
  if (descriptor < 0 || fstat(descriptor, &status) != 0) cannot(verb, name);
  if (S_ISDIR(status.st_mode)) cannot(verb, name, EISDIR);
  if (!S_ISREG(status.st_mode)) {
    throw std::runtime_error(name.string() + ": it must be a regular file");
  }
  return status;
}

// Calls `create` with hidden names in the folder until it finds one free. Empty if that fails.
fs::path claim_name(const fs::path& folder, const auto& create) {
  static std::atomic<unsigned> count = 0;
  while (true) {
    fs::path name = folder / fmt::format(".voxbeam-world-{}-{}", getpid(), count++);
    if (create(name.c_str()) >= 0) return name;
    if (errno != EEXIST) return {};
  }
}

}  // namespace

Mapping map_file(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | kOpenFlags);
  const File closer(descriptor, path);
  const std::size_t size = regular_file(descriptor, "read", path).st_size;
  if (size == 0) return {};
  void* const start = mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor, 0);
  if (start == MAP_FAILED) cannot("read", path);
  return {std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); }),
          {static_cast<const std::uint8_t*>(start), size}};
}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  name_.swap(other.name_);
  temporary_.swap(other.temporary_);
  return *this;
}

File::~File() {
  if (is_open()) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void File::read(std::uint64_t offset, engine::storage::Buffer bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = pread(descriptor_, bytes.data(), bytes.size(), offset);
    if (count <= 0) cannot("read", name_, count == 0 ? EIO : errno);
    bytes = bytes.subspan(count);
    offset += count;
  }
}

void File::write(std::uint64_t offset, engine::storage::Bytes bytes) {
  while (!bytes.empty()) {
    const ssize_t count = pwrite(descriptor_, bytes.data(), bytes.size(), offset);
    if (count <= 0) cannot("write", name_, count == 0 ? ENOSPC : errno);
    bytes = bytes.subspan(count);
    offset += count;
  }
}

void File::truncate(std::uint64_t length) {
  if (ftruncate(descriptor_, length) != 0) cannot("write", name_);
}

void File::sync() {
  if (fsync(descriptor_) != 0) cannot("write", name_);
}

bool File::is_at(const fs::path& path) const {
  struct stat own{};
  struct stat there{};
  return fstat(descriptor_, &own) == 0 && stat(path.c_str(), &there) == 0 &&
         own.st_dev == there.st_dev && own.st_ino == there.st_ino;
}

// A file system that has no such locks goes without.
File lock_folder(const fs::path& path) {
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
    File file(descriptor, name_);
    regular_file(descriptor, "write", name_);
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK) cannot("lock", name_);
      throw WorldInUse(name_.string() + ": another program has this world open for writing");
    }
    if (file.is_at(target_)) file_ = std::move(file);
  }
}

// Where the system allows, it has no name, so that not even a kill leaves it behind.
File WorldLock::draft() const {
  const fs::path folder = target_.parent_path();
  int descriptor = -1;
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0) {
    descriptor = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, kNewMode);
    if (descriptor >= 0) return {descriptor, name_};
  }
#endif
  const fs::path temporary = claim_name(folder, [&descriptor](const char* name) {
    return descriptor = open(name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, kNewMode);
  });
  if (descriptor < 0) cannot("write", name_);
  return {descriptor, name_, temporary};
}

void WorldLock::replace(File draft) {
  const fs::path folder = target_.parent_path();
  draft.sync();
  lock_existing();  // one may have appeared since
  if (!file_.is_at(target_) && access(target_.c_str(), F_OK) == 0) {
    throw std::runtime_error(name_.string() + ": another program has replaced the file meanwhile");
  }
  if (flock(draft.descriptor_, LOCK_EX | LOCK_NB) != 0) cannot("lock", name_);
  if (struct stat old{}; fstat(file_.descriptor_, &old) == 0) {
    fchmod(draft.descriptor_, old.st_mode);  // where the file system allows
  }
  if (draft.temporary_.empty()) {
    const std::string handle = fmt::format("/proc/self/fd/{}", draft.descriptor_);
    draft.temporary_ = claim_name(folder, [&handle](const char* name) {
      return linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
    });
  }
  if (draft.temporary_.empty() || rename(draft.temporary_.c_str(), target_.c_str()) != 0) {
    cannot("write", name_);
  }
  draft.temporary_.clear();
  file_ = std::move(draft);

  // Some file systems cannot sync a folder.
  const File directory(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), name_);
  if (directory.is_open() && fsync(directory.descriptor_) != 0 && errno != EINVAL) {
    cannot("write", name_);
  }
}

}  // namespace host::world
