#include "tests/docs/page.hpp"

#include <cmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <memory>
#include <sstream>

#include "tests/support/process.hpp"

namespace docs {
namespace {

void for_each_node(cmark_node* parent, const auto& visit) {
  for (cmark_node* node = cmark_node_first_child(parent); node != nullptr;
       node = cmark_node_next(node)) {
    visit(node);
    for_each_node(node, visit);
  }
}

Block block_of(cmark_node* node, const std::filesystem::path& page) {
  Block block;
  block.place = fmt::format("{}:{}", page.string(), cmark_node_get_start_line(node));
  block.text = cmark_node_get_literal(node);
  std::istringstream words(cmark_node_get_fence_info(node));
  words >> block.language;
  while (!(words >> std::ws).eof()) {
    std::string name;
    char next = 0;
    while (words.get(next) && next != ' ' && next != '=') name += next;
    std::string& value = block.marks[name];
    if (next == '=') words >> std::quoted(value);
  }
  return block;
}

std::string anchor_of(cmark_node* heading) {
  std::string anchor;
  for_each_node(heading, [&anchor](cmark_node* node) {
    const char* const text = cmark_node_get_literal(node);
    for (const unsigned char letter : std::string_view(text != nullptr ? text : "")) {
      if (letter == ' ' || letter == '-') anchor += '-';
      if (std::isalnum(letter) != 0 || letter == '_') {
        anchor += static_cast<char>(std::tolower(letter));
      }
    }
  });
  return anchor;
}

}  // namespace

Page::Page(const std::filesystem::path& file) : path(file) {
  const std::string text = support::contents_of(file);
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(
      cmark_parse_document(text.data(), text.size(), CMARK_OPT_DEFAULT), cmark_node_free);
  for_each_node(document.get(), [this](cmark_node* node) {
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_CODE_BLOCK: blocks.push_back(block_of(node, path)); break;
      case CMARK_NODE_LINK: links.emplace_back(cmark_node_get_url(node)); break;
      case CMARK_NODE_IMAGE: pictures.emplace_back(cmark_node_get_url(node)); break;
      case CMARK_NODE_CODE: code_spans.emplace_back(cmark_node_get_literal(node)); break;
      case CMARK_NODE_HEADING: anchors.insert(anchor_of(node)); break;
      default: break;
    }
  });
}

std::vector<Page> pages_in(const std::filesystem::path& folder) {
  std::vector<Page> pages;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".md") pages.emplace_back(entry.path());
  }
  std::ranges::sort(pages, {}, &Page::path);
  return pages;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::istringstream in(text);
  std::vector<std::string> lines;
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

}  // namespace docs
