#include "host/run/lent_files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace host {
namespace {

[[noreturn]] void deny(int error) { throw std::system_error(error, std::generic_category()); }

auto checked(auto result) { return result >= 0 ? result : (deny(errno), result); }

bool is_below(const std::filesystem::path& path, const std::filesystem::path& folder) {
  const std::filesystem::path way = path.lexically_relative(folder);
  return !way.empty() && way != "." && *way.begin() != "..";
}

}  // namespace

LentFiles::LentFiles(const OptionalPath& folder) {
  if (!folder) return;
  if (std::error_code ignored; !is_directory(*folder, ignored)) {
    throw std::runtime_error(folder->string() + ": there is no such folder");
  }
  folder_ = canonical(*folder);
}

// Links are followed, as long as they stay inside. What a dangling one names is never made.
std::filesystem::path LentFiles::inside(const std::string& name) const {
  if (!folder_) deny(EACCES);
  const std::filesystem::path asked = *folder_ / name.c_str();
  std::filesystem::path path = canonical(asked.parent_path()) / asked.filename();
  if (!is_below(path, *folder_) || !is_below(weakly_canonical(path), *folder_)) deny(EACCES);
  return path;
}

std::uint32_t LentFiles::open(const std::string& name, std::uint32_t mode) {
  constexpr std::array kFlags{O_RDONLY,
                              O_RDWR,
                              O_WRONLY | O_CREAT | O_TRUNC,
                              O_RDWR | O_CREAT | O_TRUNC,
                              O_WRONLY | O_CREAT | O_APPEND,
                              O_RDWR | O_CREAT | O_APPEND};
  if (mode / 2 >= kFlags.size()) deny(EINVAL);
  const int flags = kFlags[mode / 2] | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
  return keep(::open(weakly_canonical(inside(name)).c_str(), flags, 0666));
}

std::uint32_t LentFiles::open_in_memory(std::string_view contents) {
  const std::uint32_t handle = keep(memfd_create("semihosting", MFD_CLOEXEC));
  write(handle, contents);
  seek(handle, 0);
  return handle;
}

std::uint32_t LentFiles::keep(int descriptor) {
  std::uint32_t handle = kFirstHandle;
  while (open_.contains(handle)) ++handle;
  open_.try_emplace(handle, checked(descriptor));
  return handle;
}

int LentFiles::descriptor_of(std::uint32_t handle) const {
  const auto found = open_.find(handle);
  if (found == open_.end()) deny(EBADF);
  return found->second.number();
}

void LentFiles::close(std::uint32_t handle) {
  if (open_.erase(handle) == 0) deny(EBADF);
}

std::string LentFiles::read(std::uint32_t handle, std::uint32_t most) {
  std::string bytes(most, '\0');
  bytes.resize(checked(::read(descriptor_of(handle), bytes.data(), bytes.size())));
  return bytes;
}

std::size_t LentFiles::write(std::uint32_t handle, std::string_view bytes) {
  return checked(::write(descriptor_of(handle), bytes.data(), bytes.size()));
}

void LentFiles::seek(std::uint32_t handle, std::uint32_t position) {
  checked(lseek(descriptor_of(handle), position, SEEK_SET));
}

std::uint32_t LentFiles::length(std::uint32_t handle) {
  struct stat status{};
  checked(fstat(descriptor_of(handle), &status));
  if (status.st_size > INT32_MAX) deny(EFBIG);
  return status.st_size;
}

void LentFiles::remove(const std::string& name) const { checked(unlink(inside(name).c_str())); }

void LentFiles::rename(const std::string& name, const std::string& new_name) const {
  std::filesystem::rename(inside(name), inside(new_name));
}

}  // namespace host
