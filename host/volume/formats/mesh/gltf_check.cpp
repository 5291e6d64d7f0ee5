// What Assimp does not check in a glTF file: depth, cycles, counts and required extensions.
#include <nlohmann/json.hpp>

#include "host/volume/formats/mesh/mesh.hpp"

namespace volume::mesh {
namespace {

using nlohmann::json;

std::string_view json_of(const File& file) {
  if (!file.text().starts_with("glTF")) return file.text();
  Cursor in(file.bytes);
  in.take(4);
  if (const auto version = in.little<std::uint32_t>(); version != 2)
    refuse("it is glTF {}, not 2", version);
  if (const auto length = in.little<std::uint32_t>(); length > file.bytes.size()) {
    refuse("it is truncated: it has {} of its {} bytes", file.bytes.size(), length);
  }
  const auto length = in.little<std::uint32_t>();
  in.take(4);
  return as_text(in.take(length));
}

void check_brackets(std::string_view text) {
  std::int64_t depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') quoted = !quoted;
    if (text[i] == '\\')
      ++i;
    else if (!quoted && (text[i] == ']' || text[i] == '}'))
      --depth;
    else if (!quoted && (text[i] == '[' || text[i] == '{') && ++depth > limit::kDepth) {
      refuse("its JSON is nested over {} deep", limit::kDepth);
    }
  }
}

const json& list(const json& object, const char* name) {
  static const json kNone = json::array();
  const auto member = object.find(name);
  return member != object.end() && member->is_array() ? *member : kNone;
}

std::uint64_t number(const json& value) {
  return value.is_number_unsigned() ? value.get<std::uint64_t>() : UINT64_MAX;
}

// Materials' extensions only change how light falls.
void check_extensions(const json& document) {
  for (const json& extension : list(document, "extensionsRequired")) {
    const std::string name = extension.is_string() ? extension.get<std::string>() : "";
    if (name.starts_with("KHR_materials_") || name == "KHR_texture_transform" ||
        name == "KHR_lights_punctual")
      continue;
    refuse("it needs the extension {}, which voxbeam does not support", printable(name));
  }
}

void check_nodes(const json& nodes) {
  constexpr std::size_t kNone = SIZE_MAX;
  if (nodes.size() > limit::kInstances) refuse("it has more than {} nodes", limit::kInstances);
  std::vector<std::size_t> parents(nodes.size(), kNone);
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    for (const json& child : list(nodes[node], "children")) {
      if (number(child) >= nodes.size()) refuse("node {} has a child that is not a node", node);
      if (std::exchange(parents[number(child)], node) != kNone) {
        refuse("its scene graph has a cycle or a shared child at node {}", number(child));
      }
    }
  }
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    int depth = 0;
    for (std::size_t above = parents[node]; above != kNone; above = parents[above]) {
      if (above == node) refuse("its scene graph has a cycle through node {}", node);
      if (++depth > limit::kDepth) refuse("its scene graph is nested over {} deep", limit::kDepth);
    }
  }
}

// One with no buffer view is all zeros, and so is no smaller for being in a small file.
void check_accessors(const json& document) {
  constexpr std::uint64_t kMostZeros = 1 << 22;
  const json& views = list(document, "bufferViews");
  for (const json& accessor : list(document, "accessors")) {
    if (!accessor.contains("count")) continue;
    const std::uint64_t view =
        accessor.contains("bufferView") ? number(accessor["bufferView"]) : UINT64_MAX;
    const bool viewed = view < views.size() && views[view].contains("byteLength");
    const std::uint64_t room = viewed ? number(views[view]["byteLength"]) : kMostZeros;
    if (number(accessor["count"]) > std::min(room, 3 * limit::kTriangles)) {
      refuse("an accessor counts more values than the file can hold");
    }
  }
}

}  // namespace

void check_gltf(const File& file) {
  const std::string_view text = json_of(file);
  check_brackets(text);
  const json document = json::parse(text.data(), text.data() + text.size(), nullptr, false);
  if (!document.is_object()) refuse("it is truncated or is not glTF: its JSON cannot be read");
  check_extensions(document);
  check_nodes(list(document, "nodes"));
  check_accessors(document);
}

}  // namespace volume::mesh
