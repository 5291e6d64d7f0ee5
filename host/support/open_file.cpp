#include "host/support/open_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <stdexcept>

namespace host {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kNewMode = 0666;

// Calls `create` with hidden names beside `target` until it finds one free. Empty if that fails.
fs::path claim_name(const fs::path& target, const auto& create) {
  static std::atomic<unsigned> count = 0;
  while (true) {
    fs::path name = target.parent_path() / fmt::format(".voxbeam-{}-{}", getpid(), count++);
    if (create(name.c_str()) >= 0) return name;
    if (errno != EEXIST) return {};
  }
}

}  // namespace

void cannot(std::string_view verb, const fs::path& name, int error) {
  throw std::runtime_error(
      fmt::format("{}: cannot {}: {}", name.string(), verb, std::strerror(error)));
}

void OpenFile::read(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = pread(descriptor(), bytes.data(), bytes.size(), offset);
    if (count <= 0) cannot("read", name_, count == 0 ? EIO : errno);
    bytes = bytes.subspan(count);
    offset += count;
  }
}

void OpenFile::write(std::uint64_t offset, std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = pwrite(descriptor(), bytes.data(), bytes.size(), offset);
    if (count <= 0) cannot("write", name_, count == 0 ? ENOSPC : errno);
    bytes = bytes.subspan(count);
    offset += count;
  }
}

void OpenFile::truncate(std::uint64_t length) {
  if (ftruncate(descriptor(), length) != 0) cannot("write", name_);
}

void OpenFile::sync() {
  if (fsync(descriptor()) != 0) cannot("write", name_);
}

void OpenFile::close() {
  if (::close(descriptor_.release()) != 0) cannot("write", name_);
}

bool OpenFile::is_at(const fs::path& path) const {
  struct stat own{};
  struct stat there{};
  return fstat(descriptor(), &own) == 0 && stat(path.c_str(), &there) == 0 &&
         own.st_dev == there.st_dev && own.st_ino == there.st_ino;
}

// Where the system allows, it has no name, so that not even a kill leaves it behind.
Draft::Draft(fs::path target, const fs::path& name) : target_(std::move(target)) {
  int descriptor = -1;
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0) {
    const fs::path folder = target_.parent_path() / ".";
    descriptor = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, kNewMode);
  }
#endif
  if (descriptor < 0) {
    temporary_ = claim_name(target_, [&descriptor](const char* hidden) {
      return descriptor = open(hidden, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, kNewMode);
    });
  }
  if (descriptor < 0) cannot("write", name);
  file_ = {descriptor, name};
}

Draft& Draft::operator=(Draft&& other) noexcept {
  std::swap(file_, other.file_);
  target_.swap(other.target_);
  temporary_.swap(other.temporary_);
  return *this;
}

Draft::~Draft() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void Draft::set_aside() {
  prepare();
  file_.close();
}

OpenFile Draft::commit() {
  if (file_.is_open()) prepare();
  if (rename(temporary_.c_str(), target_.c_str()) != 0) cannot("write", file_.name());
  temporary_.clear();
  return std::move(file_);
}

// Gives it a hidden name, and the target's permissions where the file system allows.
void Draft::prepare() {
  if (struct stat old{}; stat(target_.c_str(), &old) == 0) fchmod(file_.descriptor(), old.st_mode);
  if (!temporary_.empty()) return;
  const std::string handle = fmt::format("/proc/self/fd/{}", file_.descriptor());
  temporary_ = claim_name(target_, [&handle](const char* hidden) {
    return linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, hidden, AT_SYMLINK_FOLLOW);
  });
  if (temporary_.empty()) cannot("write", file_.name());
}

}  // namespace host
