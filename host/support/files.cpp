#include "host/support/files.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <utility>

namespace host {
namespace {

namespace fs = std::filesystem;

bool write_and_flush(std::FILE* file, std::string_view bytes) {
  if (!bytes.empty()) std::fwrite(bytes.data(), 1, bytes.size(), file);
  return std::fflush(file) == 0 && std::ferror(file) == 0;
}

bool write_and_close(std::FILE* file, std::string_view bytes) {
  const bool written = write_and_flush(file, bytes);
  return std::fclose(file) == 0 && written;
}

bool is_standard_output(const fs::path& path) {
  struct stat file{};
  struct stat output{};
  return stat(path.c_str(), &file) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
         file.st_dev == output.st_dev && file.st_ino == output.st_ino;
}

}  // namespace

std::string read_file(const fs::path& path) {
  constexpr std::size_t kLargest = std::size_t{1} << 28;  // so that an endless device ends
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file) cannot("read", path);
  files_read().insert(path);
  std::string contents;
  std::array<char, BUFSIZ> block{};
  while (std::feof(file.get()) == 0) {
    contents.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) cannot("read", path);
    if (contents.size() > kLargest) cannot("read", path, EFBIG);
  }
  return contents;
}

std::vector<std::uint8_t> peek(const fs::path& path, std::uint32_t offset, std::size_t count) {
  std::vector<std::uint8_t> bytes(count);
  std::ifstream file(path, std::ios::binary);
  file.seekg(offset).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  bytes.resize(file.gcount());
  return bytes;
}

std::set<fs::path>& files_read() {
  thread_local std::set<fs::path> paths;
  return paths;
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw std::runtime_error(fmt::format("{}: {}", path.string(), error.message()));
}

void print_now(std::string_view text) {
  if (!write_and_flush(stdout, text)) cannot("write", "standard output");
}

OutputFile::OutputFile(fs::path path) : name_(std::move(path)) {
  std::error_code error;
  const fs::file_status status = fs::status(name_, error);
  if (fs::is_directory(status)) cannot("write", name_, EISDIR);
  if (fs::exists(status)) {
    if (access(name_.c_str(), W_OK) != 0) cannot("write", name_);
    if (!fs::is_regular_file(status) || is_standard_output(name_)) return;
  }
  target_ = fs::weakly_canonical(name_, error);
  if (error) cannot("write", name_, error.value());
  const Draft trial(target_, name_);
}

void OutputFile::stage(std::string_view contents) {
  if (in_place()) {
    held_ = contents;
    return;
  }
  Draft draft(target_, name_);
  draft.file().write(0, {reinterpret_cast<const std::uint8_t*>(contents.data()), contents.size()});
  draft.set_aside();
  staged_ = std::move(draft);
}

void OutputFile::commit() {
  if (!in_place()) {
    staged_.value().commit();
    staged_.reset();
  } else if (is_standard_output(name_)) {
    print_now(held_);
  } else {
    std::FILE* const file = std::fopen(name_.c_str(), "wb");
    if (file == nullptr || !write_and_close(file, held_)) cannot("write", name_);
  }
}

}  // namespace host
