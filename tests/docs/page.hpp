// A page of the manual, taken apart.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace docs {

// A fenced block. Its first line gives a language and then marks, which a viewer does not show:
// NAME, NAME=VALUE or NAME="A VALUE". docs/reference/tests.md says what each means.
struct Block {
  std::string place;  // PAGE:LINE
  std::string language;
  std::map<std::string, std::string> marks;
  std::string text;

  bool has(const std::string& mark) const { return marks.contains(mark); }
};

struct Page {
  explicit Page(const std::filesystem::path& file);

  std::filesystem::path path;
  std::vector<Block> blocks;
  std::vector<std::string> links;
  std::vector<std::string> pictures;
  std::vector<std::string> code_spans;
  std::set<std::string> anchors;  // of its headings, as GitHub makes them
};

// Those in a folder and below it, in the order of their names.
std::vector<Page> pages_in(const std::filesystem::path& folder);

std::vector<std::string> lines_of(const std::string& text);

}  // namespace docs
