// Files that are held open, and the one way in which a file is replaced whole. Every failure is a
// std::runtime_error("NAME: the cause").
#pragma once

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <utility>

#include "host/support/descriptor.hpp"

namespace host {

// Throws "NAME: cannot VERB: what the system calls that error".
[[noreturn]] void cannot(std::string_view verb, const std::filesystem::path& name,
                         int error = errno);

// It has the name that messages give it.
class OpenFile {
 public:
  OpenFile() = default;
  OpenFile(int descriptor, std::filesystem::path name)
      : descriptor_(descriptor), name_(std::move(name)) {}

  bool is_open() const { return descriptor_.is_open(); }
  int descriptor() const { return descriptor_.number(); }
  const std::filesystem::path& name() const { return name_; }
  void read(std::uint64_t offset, std::span<std::uint8_t> bytes) const;
  void write(std::uint64_t offset, std::span<const std::uint8_t> bytes);
  void truncate(std::uint64_t length);
  // Returns once all that was written is on the disk.
  void sync();
  // Some file systems report a failed write only here.
  void close();
  // Whether that path leads to this very file.
  bool is_at(const std::filesystem::path& path) const;

 private:
  Descriptor descriptor_;
  std::filesystem::path name_;
};

// A new file that is to take the place of `target` in one step. It vanishes unless it is committed.
class Draft {
 public:
  // `target` lies behind any links, and need not exist.
  Draft(std::filesystem::path target, const std::filesystem::path& name);
  Draft(Draft&& other) noexcept { *this = std::move(other); }
  Draft& operator=(Draft&& other) noexcept;
  ~Draft();

  OpenFile& file() { return file_; }
  // Closes the file, so that any number of drafts may wait for their commit.
  void set_aside();
  // Returns the file, which has the permissions of the one that it has replaced.
  OpenFile commit();

 private:
  void prepare();

  OpenFile file_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;  // empty while it has no name
};

}  // namespace host
