// Recognises meshes, and checks that their counts agree with their lengths.
#include <charconv>

#include "host/volume/formats/mesh/mesh.hpp"
#include "host/volume/formats/scene/looks.hpp"

namespace volume::mesh {
namespace {

constexpr std::size_t kStlHeader = 80, kStlTriangle = 50;
constexpr std::size_t kSniffed = 1 << 16;
constexpr auto kNowhere = std::string_view::npos;

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string_view first_word(std::string_view text) {
  text = text.substr(std::min(text.find_first_not_of(" \t\r\n\xEF\xBB\xBF"), text.size()));
  return text.substr(0, text.find_first_of(" \t\r\n"));
}

std::uint64_t binary_stl_length(const File& file) {
  if (file.bytes.size() < kStlHeader + 4) return kStlHeader + 4;
  return kStlHeader + 4 +
         kStlTriangle * Cursor(file.bytes.subspan(kStlHeader)).little<std::uint32_t>();
}

bool is_text_stl(std::string_view start) {
  return first_word(start) == "solid" && start.find('\0') == kNowhere &&
         start.find("facet") != kNowhere;
}

// Its first statement is one of OBJ's, and it has a vertex.
bool is_obj(std::string_view start) {
  if (start.find('\0') != kNowhere) return false;
  while (!start.empty()) {
    const std::string_view line = take_line(start), word = first_word(line);
    if (word == "v") return line.find('=') == kNowhere;
    const bool preamble = word.empty() || word[0] == '#' || word == "mtllib" || word == "usemtl" ||
                          word == "o" || word == "g" || word == "s" || word == "vn" || word == "vt";
    if (!preamble) return false;
  }
  return false;
}

void check_stl(const File& file) {
  if (file.bytes.size() == binary_stl_length(file)) return;
  if (!is_text_stl(file.text().substr(0, kSniffed))) {
    refuse("it is truncated or is not an STL file: it has {} bytes, and its header calls for {}",
           file.bytes.size(), binary_stl_length(file));
  }
  if (file.text().rfind("endsolid") == kNowhere) refuse("it is truncated: it has no 'endsolid'");
}

// The values of a PLY file, which are stepped over to see that they are all there.
class PlyBody {
 public:
  PlyBody(std::string_view body, std::string_view format) : rest_(body), format_(format) {}

  // Returns it if it is a small whole number.
  std::uint64_t take(std::size_t width) {
    std::uint64_t value = 0;
    if (format_ == "ascii") {
      const std::string_view word = first_word(rest_);
      if (word.empty()) truncated();
      std::from_chars(word.data(), word.data() + word.size(), value);
      rest_.remove_prefix(word.data() + word.size() - rest_.data());
      return value;
    }
    if (rest_.size() < width) truncated();
    for (std::size_t i = 0; i < width; ++i) {
      value = value << 8 |
              static_cast<std::uint8_t>(rest_[format_ == "binary_big_endian" ? i : width - 1 - i]);
    }
    rest_.remove_prefix(width);
    return value;
  }

 private:
  [[noreturn]] static void truncated() {
    refuse("it is truncated: it holds less than its header declares");
  }

  std::string_view rest_;
  std::string_view format_;
};

std::size_t width_of(std::string_view type) {
  if (type.ends_with("char") || type.ends_with("int8")) return 1;
  if (type.ends_with("short") || type.ends_with("16")) return 2;
  if (type.ends_with("int") || type == "float" || type.ends_with("32")) return 4;
  if (type == "double" || type == "float64") return 8;
  refuse("'{}' in its header is not a type", printable(type));
}

void check_ply(const File& file) {
  struct Element {
    std::uint64_t count = 0;
    std::vector<std::pair<std::size_t, std::size_t>>
        widths;  // of a list's length, or 0; of a value
  };
  if (!looks_like(Kind::kPly, file)) refuse("it is not a PLY file");
  std::vector<Element> elements;
  std::string_view rest = file.text(), format;
  for (std::vector<std::string_view> words; words.empty() || words[0] != "end_header";) {
    if (rest.empty()) refuse("it is truncated: its header has no end");
    words = words_of(take_line(rest).substr(0, kSniffed));
    if (words.size() < 3) continue;
    if (words[0] == "format") format = words[1];
    if (words[0] == "element") {
      const auto [stop, error] = std::from_chars(words[2].data(), words[2].data() + words[2].size(),
                                                 elements.emplace_back().count);
      if (error != std::errc{} || elements.back().count > file.bytes.size()) {
        refuse("its header declares {} of '{}', more than it can hold", printable(words[2]),
               printable(words[1]));
      }
    }
    if (words[0] == "property" && !elements.empty()) {
      const bool list = words[1] == "list" && words.size() > 3;
      elements.back().widths.emplace_back(list ? width_of(words[2]) : 0,
                                          width_of(words[list ? 3 : 1]));
    }
  }
  PlyBody body(rest, format);
  for (const auto& [count, widths] : elements) {
    for (std::uint64_t i = 0; i < count && !widths.empty(); ++i) {
      for (const auto& [length, value] : widths) {
        for (std::uint64_t left = length == 0 ? 1 : body.take(length); left > 0; --left)
          body.take(value);
      }
    }
  }
}

}  // namespace

bool looks_like(Kind kind, const File& file) {
  const std::string_view start = file.text().substr(0, kSniffed);
  switch (kind) {
    case Kind::kObj: return is_obj(start);
    case Kind::kStl: return file.bytes.size() == binary_stl_length(file) || is_text_stl(start);
    case Kind::kPly: return start.starts_with("ply\n") || start.starts_with("ply\r\n");
    case Kind::kGltf: break;
  }
  return start.starts_with("glTF") ||
         (first_word(start).starts_with('{') && file.text().find("\"asset\"") != kNowhere);
}

void check(Kind kind, const File& file) {
  if (file.bytes.empty()) refuse("it is empty");
  if (kind == Kind::kStl) check_stl(file);
  if (kind == Kind::kPly) check_ply(file);
  if (kind == Kind::kGltf) check_gltf(file);
}

}  // namespace volume::mesh
