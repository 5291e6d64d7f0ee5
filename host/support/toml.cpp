#include "host/support/toml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "host/support/files.hpp"
#include "host/support/text.hpp"

namespace host {
namespace {

constexpr std::size_t kLongestFile = 4 << 20;
// toml++ recurses once for each part of a dotted key, and so needs this bound.
constexpr std::ptrdiff_t kMostDotsInALine = 1000;

void check_limits(std::string_view text, std::string_view name) {
  if (text.size() > kLongestFile) {
    throw std::runtime_error(
        fmt::format("{}: a TOML file may be at most {} MiB", name, kLongestFile >> 20));
  }
  std::ptrdiff_t line = 1, dots = 0;
  for (const char character : text) {
    line += character == '\n' ? 1 : 0;
    dots = character == '\n' ? 0 : dots + (character == '.' ? 1 : 0);
    if (dots > kMostDotsInALine) {
      throw std::runtime_error(
          fmt::format("{}:{}: a line may have at most {} dots", name, line, kMostDotsInALine));
    }
  }
}

}  // namespace

toml::table parse_toml(const std::filesystem::path& path) {
  return parse_toml(read_file(path), path.string());
}

toml::table parse_toml(std::string_view bytes, std::string_view name) {
  const Text text(bytes, name);
  check_limits(text.view(), name);
  try {
    return toml::parse(text.view(), name);
  } catch (const toml::parse_error& error) {
    refuse(error.source(), error.description());
  }
}

void refuse(const toml::source_region& where, std::string_view why) {
  std::string line = fmt::format("{}:{}: {}", where.path ? *where.path : "", where.begin.line, why);
  std::ranges::replace_if(
      line, [](unsigned char character) { return character < ' '; }, '?');  // from a quoted key
  throw std::runtime_error(line);
}

}  // namespace host
