// The tables of a PLY file, whatever they mean.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "host/volume/file.hpp"

namespace volume::mesh {

struct PlyType {
  std::size_t width = 0;  // in bytes
  bool is_signed = false;
  bool is_real = false;
};

struct PlyProperty {
  std::string name;  // in lower case
  PlyType type;
  PlyType length_type;  // of no width, unless it is a list
  std::vector<double> values{};
  std::vector<std::size_t> starts{0};  // of a list's rows, and the end of the last

  bool is_list() const { return length_type.width != 0; }
  std::span<const double> row(std::size_t number) const {
    return std::span(values).subspan(starts[number], starts[number + 1] - starts[number]);
  }
};

struct PlyElement {
  std::string name;  // in lower case
  std::size_t count = 0;
  std::vector<PlyProperty> properties{};

  // The first of these names that it has, or null.
  const PlyProperty* scalar(std::initializer_list<std::string_view> names) const;
  const PlyProperty* list(std::initializer_list<std::string_view> names) const;
};

struct PlyFile {
  explicit PlyFile(const File& file);

  // One with nothing in it, if the file has none.
  const PlyElement& element(std::string_view name) const;

  std::vector<PlyElement> elements;
  std::vector<std::string> textures;  // that its comments name
};

}  // namespace volume::mesh
