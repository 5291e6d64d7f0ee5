// Reading and writing files. Every failure is a std::runtime_error("PATH: the cause").
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "host/support/open_file.hpp"

namespace host {

using OptionalPath = std::optional<std::filesystem::path>;

std::string read_file(const std::filesystem::path& path);
// As many of those bytes as there are; none if the file cannot be read.
std::vector<std::uint8_t> peek(const std::filesystem::path& path, std::uint32_t offset,
                               std::size_t count);

// Every file that this thread has taken input from. Whatever opens one adds it.
std::set<std::filesystem::path>& files_read();

// With its parents, unless it is there already.
void make_folder(const std::filesystem::path& path);

// Writes to standard output, and flushes it.
void print_now(std::string_view text);

// A file that is replaced whole or not at all. A command with several stages all of them before
// it commits any. A device, a pipe or standard output is simply written to, at the commit.
class OutputFile {
 public:
  // Checks that the file can be written, and leaves no trace of that. So make it before long work.
  explicit OutputFile(std::filesystem::path path);

  bool in_place() const { return target_.empty(); }
  // Writes a temporary file beside it.
  void stage(std::string_view contents);
  // Puts that in its place.
  void commit();

 private:
  std::filesystem::path name_;    // as the user gave it
  std::filesystem::path target_;  // behind any links; empty if it is written in place
  std::optional<Draft> staged_;
  std::string held_;  // what will be written in place
};

}  // namespace host
