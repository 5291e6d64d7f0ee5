#include "host/volume/formats/mesh/ply_file.hpp"

#include <cmath>

#include "host/volume/formats/mesh/mesh.hpp"
#include "host/volume/formats/mesh/text.hpp"

namespace volume::mesh {
namespace {

[[noreturn]] void truncated() { refuse("it is truncated: it holds less than its header declares"); }

PlyType type_named(std::string_view word) {
  if (is_one_of(word, {"float", "float32"})) return {4, true, true};
  if (is_one_of(word, {"double", "float64"})) return {8, true, true};
  const bool is_signed = !is(word.substr(0, 1), "u");
  const std::string_view name = word.substr(is_signed ? 0 : 1);
  if (is_one_of(name, {"char", "int8"})) return {1, is_signed};
  if (is_one_of(name, {"short", "int16"})) return {2, is_signed};
  if (is_one_of(name, {"int", "int32"})) return {4, is_signed};
  if (is(name, "int64")) return {8, is_signed};
  refuse("'{}' in its header is not a type", printable(word));
}

PlyProperty property_from(std::string_view rest) {
  PlyType length_type;
  if (is(first_word(rest), "list")) {
    take_word(rest);
    length_type = type_named(take_word(rest));
  }
  const PlyType type = type_named(take_word(rest));
  return {lower_case(take_word(rest)), type, length_type};
}

PlyElement element_from(std::string_view rest, std::size_t most) {
  const std::string_view name = take_word(rest), word = take_word(rest);
  const double count = number_in(word).value_or(-1);
  if (!(count >= 0)) refuse("its header gives no count of '{}'", printable(name));
  if (count > static_cast<double>(most)) {
    refuse("it is truncated: its header declares {} of '{}', more than it can hold",
           printable(word), printable(name));
  }
  if (is(name, "face")) check_triangle_count(count);
  return {lower_case(name), static_cast<std::size_t>(count)};
}

class BinaryBody {
 public:
  BinaryBody(std::string_view bytes, bool big_endian) : rest_(bytes), big_endian_(big_endian) {}

  double take(const PlyType& type) {
    if (rest_.size() < type.width) truncated();
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < type.width; ++i) {
      bits = bits << 8 | static_cast<std::uint8_t>(rest_[big_endian_ ? i : type.width - 1 - i]);
    }
    rest_.remove_prefix(type.width);
    if (type.is_real && type.width == 8) return std::bit_cast<double>(bits);
    if (type.is_real) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (!type.is_signed) return static_cast<double>(bits);
    const std::size_t spare = 64 - 8 * type.width;
    return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
  }
  void end_row() {}

 private:
  std::string_view rest_;
  bool big_endian_;
};

// Where each row has a line to itself, values beyond those declared are passed over. Otherwise
// line ends are only spaces.
class TextBody {
 public:
  TextBody(const Lines& lines, std::size_t rows) : lines_(lines) {
    std::size_t filled = 0;
    for (Lines ahead = lines; !ahead.done();) filled += is_filled(ahead.take()) ? 1 : 0;
    row_to_a_line_ = filled >= rows;
  }

  double take(const PlyType& /*type*/) {
    while (!is_filled(line_)) {
      if (lines_.done()) truncated();
      line_ = lines_.take();
    }
    return number_on(lines_, take_word(line_));
  }
  void end_row() {
    if (row_to_a_line_) line_ = {};
  }

 private:
  static bool is_filled(std::string_view line) {
    line = trimmed(line);
    return !line.empty() && !line.starts_with('#') && !line.starts_with("comment");
  }

  Lines lines_;
  std::string_view line_;
  bool row_to_a_line_;
};

void read_rows(std::vector<PlyElement>& elements, auto body) {
  for (auto& [name, count, properties] : elements) {
    for (std::size_t row = 0; row < count; ++row, body.end_row()) {
      for (PlyProperty& property : properties) {
        const double length = property.is_list() ? body.take(property.length_type) : 1;
        if (length < 0 || length != std::floor(length)) {
          refuse("'{}' {} has a list whose length is {}", printable(name), row, length);
        }
        for (std::size_t i = 0; static_cast<double>(i) < length; ++i) {
          property.values.push_back(body.take(property.type));
        }
        if (property.is_list()) property.starts.push_back(property.values.size());
      }
    }
  }
}

const PlyProperty* property_among(const PlyElement& element,
                                  std::initializer_list<std::string_view> names, bool is_list) {
  for (const std::string_view name : names) {
    for (const PlyProperty& property : element.properties) {
      if (property.name == name && property.is_list() == is_list) return &property;
    }
  }
  return nullptr;
}

}  // namespace

const PlyProperty* PlyElement::scalar(std::initializer_list<std::string_view> names) const {
  return property_among(*this, names, false);
}

const PlyProperty* PlyElement::list(std::initializer_list<std::string_view> names) const {
  return property_among(*this, names, true);
}

bool is_ply(const File& file) {
  const Text start = Text::start_of(file.text(), 256);
  return is(trimmed(Lines(trimmed(start.view())).take()), "ply");
}

PlyFile::PlyFile(const File& file) {
  if (!is_ply(file)) refuse("it is not a PLY file");
  const Text text(file.text(), file.path);
  Lines lines(text.view());
  std::string format;
  for (std::string_view keyword; !is(keyword, "end_header");) {
    if (lines.done()) refuse("it is truncated: its header has no end");
    std::string_view rest = lines.take();
    keyword = take_word(rest);
    if (is(keyword, "format")) {
      format = lower_case(take_word(rest));
    } else if (is(keyword, "element")) {
      elements.push_back(element_from(rest, file.bytes.size()));
    } else if (is(keyword, "property") && !elements.empty()) {
      elements.back().properties.push_back(property_from(rest));
    } else if (is(keyword, "comment") && is(take_word(rest), "texturefile")) {
      textures.emplace_back(trimmed(rest));
    }
  }
  std::erase_if(elements, [](const PlyElement& element) {
    return element.count == 0 || element.properties.empty();
  });
  if (format == "ascii") {
    std::size_t rows = 0;
    for (const PlyElement& element : elements) rows += element.count;
    read_rows(elements, TextBody(lines, rows));
  } else if (format == "binary_little_endian" || format == "binary_big_endian") {
    read_rows(elements, BinaryBody(lines.rest(), format == "binary_big_endian"));
  } else {
    refuse("'{}' in its header is not a format", printable(format));
  }
}

const PlyElement& PlyFile::element(std::string_view name) const {
  static const PlyElement kAbsent;
  const auto found = std::ranges::find(elements, name, &PlyElement::name);
  return found == elements.end() ? kAbsent : *found;
}

}  // namespace volume::mesh
