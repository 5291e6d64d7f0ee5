#include "host/volume/formats/mesh/assimp_files.hpp"

#include <assimp/MemoryIOWrapper.h>

#include <algorithm>
#include <charconv>

#include "host/volume/formats/scene/looks.hpp"

namespace volume::mesh {
namespace {

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

// Assimp loses its place at an element that it does not know, but steps over edges; so all that are
// of no use are called that. It also takes line ends after the header for part of it, even if they
// are binary data; so such data gets an edge of one harmless byte in front.
std::string tidy_ply(std::string_view text) {
  std::string header, padding;
  for (std::vector<std::string_view> words; words.empty() || words[0] != "end_header";) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (text.empty()) refuse("it is truncated: its header has no end");
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    words = words_of(line);
    if (words.empty() || words[0] == "comment" || words[0] == "obj_info") continue;
    const bool whole = words.size() >= 3;
    if (whole && words[0] == "element" && words[1] != "vertex" && words[1] != "face" &&
        words[1] != "tristrips") {
      words[1] = "edge";
    }
    for (const std::string_view word : words) header.append(word) += ' ';
    header.back() = '\n';
    if (whole && words[0] == "format" && words[1] != "ascii") {
      header += "element edge 1\nproperty uchar padding\n";
      padding += 'x';
    }
  }
  return header.append(padding).append(text);
}

// Assimp lets the last of `d` and its inverse, `Tr`, win; but exporters disagree about Tr.
std::string tidy_materials(std::string_view text) {
  std::string tidy;
  bool has_opacity = false;
  for (text = without_byte_order_mark(text); !text.empty();) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::vector<std::string_view> words = words_of(line);
    if (words.empty() || (words[0] == "Tr" && has_opacity)) continue;
    has_opacity = words[0] == "d" || (has_opacity && words[0] != "newmtl");
    tidy.append(words.front().data(), words.back().data() + words.back().size()) += '\n';
  }
  return tidy;
}

std::string without_percent_escapes(std::string name) {
  for (std::size_t at = 0; at + 2 < name.size(); ++at) {
    std::uint8_t byte = 0;
    if (name[at] == '%' &&
        std::from_chars(&name[at + 1], &name[at + 3], byte, 16).ptr == &name[at + 3]) {
      name.replace(at, 3, 1, static_cast<char>(byte));
    }
  }
  return name;
}

}  // namespace

AssimpFiles::AssimpFiles(Kind kind, const File& model)
    : kind_(kind), model_(model), model_text_(model.text()) {
  constexpr std::array kExtensions{".obj", ".stl", ".ply", ".gltf"};
  const std::string_view name = last_name_of(model.path);
  model_name_ = name.substr(0, name.rfind('.'));
  model_name_ +=
      model_text_.starts_with("glTF") ? ".glb" : kExtensions.at(static_cast<std::size_t>(kind));
  if (kind == Kind::kObj || kind == Kind::kGltf) model_text_ = without_byte_order_mark(model_text_);
  if (kind == Kind::kPly) model_text_ = tidied_.emplace_back(tidy_ply(model_text_));
}

std::optional<std::string_view> AssimpFiles::read(std::string name) {
  std::ranges::replace(name, '\\', '/');
  for (const std::string& guess :
       {name, without_percent_escapes(name), std::string(last_name_of(name))}) {
    if (is_file(model_.beside(guess)))
      return opened_.emplace_back(File::open(model_.beside(guess)))->text();
  }
  return std::nullopt;
}

// The line may be one name with spaces in it, or several names.
std::optional<std::string_view> AssimpFiles::read_materials(const std::string& names) {
  if (const auto whole = read(names)) return tidied_.emplace_back(tidy_materials(*whole));
  std::string joined;
  for (const std::string_view name : words_of(names))
    joined += tidy_materials(read(std::string(name)).value_or(""));
  if (joined.empty()) return std::nullopt;
  return tidied_.emplace_back(joined);
}

Assimp::IOStream* AssimpFiles::Open(const char* name, const char* /*mode*/) {
  std::optional<std::string_view> text = model_text_;
  if (name != model_name_) {
    text = kind_ == Kind::kObj ? read_materials(name) : read(name);
    found_any_ = found_any_ || text.has_value();
    if (!text && missing_.empty()) missing_ = name;
  }
  return text ? new Assimp::MemoryIOStream(as_bytes(*text).data(), text->size()) : nullptr;
}

void AssimpFiles::Close(Assimp::IOStream* stream) { delete stream; }

}  // namespace volume::mesh
