#include "host/volume/formats/vox/vox_file.hpp"

#include <charconv>
#include <optional>

namespace volume::vox {
namespace {

constexpr std::size_t kHeader = 12;  // of a chunk
constexpr std::size_t kMostNamed = 16;

using Dictionary = std::map<std::string_view, std::string_view>;

// A cube of six steps a side without its black corner, then ramps of red, green, blue and grey.
std::array<std::uint32_t, kColours> default_palette() {
  std::array<std::uint32_t, kColours> colours{};
  std::size_t index = 1;
  for (unsigned step = 215; step > 0; --step) {
    colours[index++] = (step / 36 << 16 | step / 6 % 6 << 8 | step % 6) * 0x33;
  }
  for (const unsigned ramp : {0x110000, 0x001100, 0x000011, 0x111111}) {
    for (unsigned step = 14; step > 0; --step) {
      if (step % 3 != 0) colours[index++] = ramp * step;
    }
  }
  return colours;
}

std::string_view take_text(Cursor& in) { return as_text(in.take(in.little<std::uint32_t>())); }

Dictionary take_dictionary(Cursor& in) {
  Dictionary dictionary;
  for (auto count = in.little<std::uint32_t>(); count > 0; --count) {
    const std::string_view key = take_text(in);
    dictionary[key] = take_text(in);
  }
  return dictionary;
}

// Takes the next of some numbers with spaces between. Missing ones are 0.
int take_number(std::string_view& text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  if (text.empty()) return 0;
  int number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{}) refuse("'{}' in its scene graph is not a number", printable(text));
  text.remove_prefix(std::min(text.find(' '), text.size()));
  return number;
}

// Takes each of an animation's entries, and returns the one with the earliest frame.
std::pair<int, Dictionary> take_first_frame(Cursor& in, bool numbered) {
  std::pair<int, Dictionary> first{-1, {}};
  std::optional<int> earliest;
  for (auto count = in.little<std::uint32_t>(); count > 0; --count) {
    const int number = numbered ? in.little<int>() : 0;
    Dictionary entry = take_dictionary(in);
    const int frame = take_number(entry["_f"]);
    if (earliest && frame >= *earliest) continue;
    earliest = frame;
    first = {number, std::move(entry)};
  }
  return first;
}

Transform transform_of(Dictionary frame) {
  Transform transform;
  std::string_view move = frame["_t"];
  transform.move = {take_number(move), take_number(move), take_number(move)};
  if (frame["_r"].empty()) return transform;
  const int bits = take_number(frame["_r"]), first = bits & 3, second = bits >> 2 & 3;
  if (first == 3 || second == 3 || first == second) refuse("{} is not a rotation", bits);
  const std::array<Long3, 3> axes = transform.rows;
  const std::array columns{first, second, 3 - first - second};
  for (int row = 0; row < 3; ++row) {
    transform.rows[row] = axes[columns[row]] * std::int64_t{(bits >> (4 + row) & 1) != 0 ? -1 : 1};
  }
  return transform;
}

void read_node(std::string_view id, Cursor in, Scene& scene) {
  Node& node = scene.nodes[in.little<int>()] = {};
  Dictionary attributes = take_dictionary(in);
  node.name = attributes["_name"];
  node.hidden = attributes["_hidden"] == "1";
  if (id == "nTRN") {
    node.children = {in.little<int>()};
    in.take(4);
    node.layer = in.little<int>();
    node.transform = transform_of(take_first_frame(in, false).second);
  } else if (id == "nGRP") {
    for (auto count = in.little<std::uint32_t>(); count > 0; --count) {
      node.children.push_back(in.little<int>());
    }
  } else {
    node.model = take_first_frame(in, true).first;
  }
}

// Only the sliders of a material's own type count, since the editor keeps those of its last.
std::optional<Finish> finish_of(Dictionary material) {
  constexpr double kLeastTransparency = 0.1, kLeastMetal = 0.5;
  const auto slider = [&](const char* key) {
    double value = 0;
    std::from_chars(material[key].data(), material[key].data() + material[key].size(), value);
    return value;
  };
  const std::string_view type = material["_type"];
  const bool clear_blend =
      type == "_blend" && std::max(slider("_trans"), slider("_alpha")) >= kLeastTransparency;
  if (type == "_glass" || type == "_media" || clear_blend) {
    const std::string_view medium = material["_media_type"];
    const bool glows = medium.empty() ? material["_media"] == "2" : medium == "_emit";
    return glows ? Finish::kGlowingGlass : Finish::kGlass;
  }
  if (type == "_emit") return Finish::kEmissive;
  if (type == "_metal" || (type == "_blend" && slider("_metal") >= kLeastMetal))
    return Finish::kMetal;
  if (type.empty() || type == "_diffuse" || type == "_plastic" || type == "_blend")
    return Finish::kDiffuse;
  return std::nullopt;
}

void read_material(std::string_view id, Cursor in, Scene& scene) {
  constexpr std::array<std::string_view, 4> kOldTypes{"_diffuse", "_metal", "_glass", "_emit"};
  const auto index = in.little<std::uint32_t>();
  const std::uint32_t number = id == "MATT" ? in.little<std::uint32_t>() : 0;
  const std::string digits = std::to_string(number);
  Dictionary material{{"_type", number < kOldTypes.size() ? kOldTypes[number] : digits}};
  if (id == "MATL") material = take_dictionary(in);
  if (index >= kColours) return;
  if (const std::optional<Finish> finish = finish_of(material)) {
    scene.finishes[index] = *finish;
  } else {
    scene.unknown_finishes[index] = fmt::format("the material '{}'", printable(material["_type"]));
  }
}

// MagicaVoxel itself ignores the alpha. Some exporters leave out the colours that they do not use.
void read_palette(Cursor in, Scene& scene) {
  for (int index = 1; index < kColours && !in.done(); ++index) {
    const auto rgba = in.big<std::uint32_t>();
    scene.colours[index] = rgba >> 8;
    if (rgba % 256 != 0 && rgba % 256 != 255) scene.unknown_finishes[index] = "the palette's alpha";
  }
}

// Those that change no voxel are the editor's swatches, notes, cameras and lights.
bool is_known(std::string_view id) {
  constexpr std::string_view kIds =
      "SIZE XYZI TDCZ RGBA MATL MATT LAYR nTRN nGRP nSHP "
      "PACK IMAP NOTE META rOBJ rCAM rLIT rAIR rLEN rDIS POST ";
  return id.size() == 4 && kIds.find(id) % 5 == 0 && kIds.find(id) != std::string_view::npos;
}

void read_chunk(std::string_view id, Cursor in, Scene& scene, std::optional<Int3>& size) {
  if (id == "SIZE") {
    const Int3 sides = *(size = {in.little<int>(), in.little<int>(), in.little<int>()});
    // Some exporters declare more than a voxel's byte can reach, which only moves the pivot.
    constexpr int kMost = 16 * kLongestSide;
    if (std::min({sides.x, sides.y, sides.z}) < 0 ||
        std::max({sides.x, sides.y, sides.z}) > kMost) {
      refuse("a model's size is {} x {} x {}, and the limit is {}", sides.x, sides.y, sides.z,
             kMost);
    }
  } else if (id == "XYZI") {
    if (!size) refuse("it has voxels before any SIZE chunk");
    scene.models.push_back({*size, in.take(4 * std::uint64_t{in.little<std::uint32_t>()})});
  } else if (id == "TDCZ") {
    refuse("it has Teardown's compressed models (TDCZ), which voxbeam does not read");
  } else if (id == "RGBA") {
    read_palette(in, scene);
  } else if (id == "MATL" || id == "MATT") {
    read_material(id, in, scene);
  } else if (id == "LAYR") {
    const int layer = in.little<int>();
    scene.hidden_layers[layer] = take_dictionary(in)["_hidden"] == "1" && layer >= 0;
  } else if (id == "nTRN" || id == "nGRP" || id == "nSHP") {
    read_node(id, in, scene);
  } else if (!is_known(id) && scene.unknown_chunks.size() < kMostNamed) {
    scene.unknown_chunks.insert(printable(id));
  }
}

}  // namespace

Long3 Transform::turned(const Long3& point) const {
  const auto along = [&](const Long3& row) {
    return row.x * point.x + row.y * point.y + row.z * point.z;
  };
  return {along(rows[0]), along(rows[1]), along(rows[2])};
}

Transform Transform::operator*(const Transform& inner) const {
  Transform product;
  for (int i = 0; i < 3; ++i) {
    product.rows[i] =
        inner.rows[0] * rows[i].x + inner.rows[1] * rows[i].y + inner.rows[2] * rows[i].z;
  }
  product.move = turned(inner.move) + move;
  return product;
}

Scene parse(Bytes bytes) {
  if (!as_text(bytes).starts_with(kMagic)) refuse("it is not a MagicaVoxel file");
  Cursor file(bytes);
  file.take(8);  // every version so far has only added chunks
  if (as_text(file.take(4)) != "MAIN") refuse("it is damaged: its first chunk is not MAIN");
  const auto own_bytes = file.little<std::uint32_t>(), child_bytes = file.little<std::uint32_t>();
  file.take(own_bytes);
  // Exporters get this length wrong. They leave it at 0, forget chunks, or count the headers too.
  const std::size_t held = file.rest().size();
  const bool counts_headers = child_bytes == held + kHeader || child_bytes == bytes.size();
  const std::size_t declared = child_bytes == 0 || counts_headers ? held : child_bytes;
  Cursor(file.rest()).take(declared);
  const std::size_t file_end = as_text(bytes).find_last_not_of('\0') + 1;  // before any padding
  const auto more = [&] {
    const std::string_view rest = as_text(file.rest());
    if (held - rest.size() >= declared) return is_known(rest.substr(0, 4));
    return bytes.size() - rest.size() < file_end;
  };

  Scene scene;
  scene.colours = default_palette();
  std::optional<Int3> size;
  while (more()) {
    const std::string_view id = as_text(file.take(4));
    const auto content = file.little<std::uint32_t>(), children = file.little<std::uint32_t>();
    read_chunk(id, Cursor(file.take(content)), scene, size);
    file.take(children);
  }
  if (scene.models.empty()) refuse("it holds no model");
  return scene;
}

}  // namespace volume::vox
