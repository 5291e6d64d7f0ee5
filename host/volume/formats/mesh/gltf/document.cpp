#include "host/volume/formats/mesh/gltf/document.hpp"

#include <meshoptimizer.h>
#include <resolv.h>

#include "host/volume/formats/mesh/mesh.hpp"

namespace volume::mesh {

bool is_gltf(const File& file) {
  if (file.text().starts_with("glTF")) return true;
  return first_word(Text::start_of(file.text(), 256).view()).starts_with('{') &&
         Text::start_of(file.text(), file.bytes.size()).view().find("\"asset\"") !=
             std::string_view::npos;
}

namespace gltf {
namespace {

constexpr double kMostUnpacked = 0x1p31;  // bytes

// Those that are read, and those that change nothing which a cell shows.
bool is_understood(std::string_view extension) {
  constexpr std::string_view kNames =
      " KHR_binary_glTF KHR_draco_mesh_compression KHR_mesh_quantization KHR_meshopt_compression"
      " KHR_node_visibility KHR_texture_transform EXT_mesh_gpu_instancing EXT_meshopt_compression"
      " EXT_texture_webp KHR_materials_common KHR_materials_emissive_strength"
      " KHR_materials_pbrSpecularGlossiness KHR_materials_transmission"
      " KHR_materials_anisotropy KHR_materials_clearcoat KHR_materials_dispersion KHR_materials_ior"
      " KHR_materials_iridescence KHR_materials_sheen KHR_materials_specular KHR_materials_unlit"
      " KHR_materials_variants KHR_materials_volume KHR_animation_pointer KHR_lights_punctual"
      " KHR_xmp KHR_xmp_json_ld EXT_instance_features EXT_lights_ies EXT_lights_image_based"
      " EXT_mesh_features EXT_structural_metadata CESIUM_RTC FB_ngon_encoding MSFT_lod ";
  return kNames.find(fmt::format(" {} ", extension)) != std::string_view::npos;
}

// Without one of these, only the colours suffer.
bool is_about_colour(std::string_view extension) {
  return std::ranges::any_of(
      std::array{"_materials_", "_texture_", "_technique"},
      [&](const char* part) { return extension.find(part) != std::string_view::npos; });
}

}  // namespace

Bytes part_of(Bytes whole, std::uint64_t offset, std::uint64_t length, const char* what) {
  if (offset + length > whole.size()) {
    refuse("it is truncated or damaged: {} calls for {} bytes where there are {}", what,
           offset + length, whole.size());
  }
  return whole.subspan(offset, length);
}

Document::Document(const File& file, Context& context) : file_(file), context_(context) {
  const Text text(file.text().starts_with("glTF") ? open_binary() : file.text(), file.path);
  const std::string_view json = trimmed(text.view());
  if (!json.starts_with('{')) refuse("it is not glTF");
  json_ = Json::parse(json);
  root_ = Json(json_.get());
  if (!root_["asset"] && !root_["meshes"]) refuse("it is JSON, but not glTF");
  if (const Json version = root_["asset"]["version"];
      version.is_text() && number_in(version.text()).value_or(2) >= 3) {
    refuse("it is glTF {}, not 1 or 2", printable(version.text()));
  }
  check_extensions();
}

// Returns the JSON. Version 1 has the same first chunk, and then its bytes with no header.
std::string_view Document::open_binary() {
  Cursor in(file_.bytes.subspan(4));
  const auto version = in.little<std::uint32_t>(), length = in.little<std::uint32_t>();
  if (version != 1 && version != 2) refuse("it is glTF {}, not 1 or 2", version);
  if (length > file_.bytes.size()) {
    refuse("it is truncated: it has {} of its {} bytes", file_.bytes.size(), length);
  }
  const auto json_length = in.little<std::uint32_t>();
  in.take(4);
  const std::string_view json = as_text(in.take(json_length));
  if (version == 1) binary_chunk_ = in.rest();
  // A chunk's length should count its padding, but some writers leave out one or the other.
  for (std::size_t padding = 0; !binary_chunk_ && in.rest().size() >= 8; padding = 0) {
    const std::size_t tag = as_text(in.rest()).substr(4, 7).find(std::string_view("BIN\0", 4));
    if (tag != std::string_view::npos) padding = tag;
    in.take(padding);
    const auto size = in.little<std::uint32_t>();
    in.take(4);
    const Bytes chunk = in.take(std::min<std::size_t>(size, in.rest().size()));
    if (tag != std::string_view::npos) binary_chunk_ = chunk;
  }
  return json;
}

void Document::check_extensions() {
  for (const Json& extension : root_["extensionsRequired"].items()) {
    const std::string_view name = extension.text();
    needs_khr_meshopt_ = needs_khr_meshopt_ || name == "KHR_meshopt_compression";
    if (is_understood(name) || is_about_colour(name)) continue;
    refuse("it needs the extension {}, which voxbeam does not support", printable(name));
  }
  for (const char* list : {"extensionsRequired", "extensionsUsed"}) {
    for (const Json& extension : root_[list].items()) {
      if (is_understood(extension.text())) continue;
      context_.not_understood(fmt::format("the extension {}", extension.text()));
    }
  }
}

void Document::count_unpacked(double bytes) {
  unpacked_ += bytes;
  if (unpacked_ > kMostUnpacked) refuse("it unpacks to more than the limit of 2 GiB");
}

Bytes Document::data_in(std::string_view uri) {
  const std::string_view head = uri.substr(0, uri.find(','));
  std::string data = without_percent_escapes(uri.substr(std::min(head.size() + 1, uri.size())));
  std::vector<std::uint8_t>& bytes = made_.emplace_back(data.begin(), data.end());
  if (!head.ends_with(";base64")) return bytes;
  if (!data.ends_with('=')) data.append(-data.size() % 4, '=');
  const int size = b64_pton(data.c_str(), bytes.data(), bytes.size());
  if (size < 0) refuse("a 'data:' address in it is not valid Base64");
  return Bytes(bytes).first(size);
}

Bytes Document::buffer(const Json& reference) {
  const Json buffer = find("buffers", reference);
  if (const auto known = bytes_.find(buffer); known != bytes_.end()) return known->second;
  const std::string_view uri = buffer["uri"].text();
  if (uri.empty() || (reference.is_text() && reference.text().ends_with("binary_glTF"))) {
    if (!binary_chunk_) refuse("a buffer has no 'uri', and there is no binary chunk");
    return *binary_chunk_;
  }
  if (uri.starts_with("data:")) return bytes_[buffer] = data_in(uri);
  const File* const file = context_.find(file_, uri);
  if (file == nullptr) refuse("its buffer {} is missing", printable(without_percent_escapes(uri)));
  return bytes_[buffer] = file->bytes;
}

Bytes Document::part_of_buffer(const Json& view) {
  const Bytes whole = buffer(view["buffer"]);
  const std::uint64_t offset = view["byteOffset"].whole(0);
  const std::uint64_t rest = whole.size() - std::min<std::uint64_t>(offset, whole.size());
  return part_of(whole, offset, view["byteLength"].whole(rest), "a buffer view");
}

Bytes Document::view(const Json& reference) {
  const Json view = find("bufferViews", reference);
  if (const auto known = bytes_.find(view); known != bytes_.end()) return known->second;
  // KHR's may use a newer codec than the library has, so a plain copy is better where there is one.
  const Json packed =
      view.extension(needs_khr_meshopt_ ? "KHR_meshopt_compression" : "EXT_meshopt_compression");
  return bytes_[view] = packed ? unpack_meshopt(packed) : part_of_buffer(view);
}

// The library only asserts what is checked here.
Bytes Document::unpack_meshopt(const Json& packed) {
  const Bytes source = part_of_buffer(packed);
  const std::uint64_t count = packed["count"].whole(0), stride = packed["byteStride"].whole(0);
  const std::string_view mode = packed["mode"].text(), filter = packed["filter"].text();
  const bool indices = (stride == 2 || stride == 4) && (filter.empty() || filter == "NONE");
  decltype(&meshopt_decodeVertexBuffer) decode = nullptr;
  if (mode == "ATTRIBUTES" && stride % 4 == 0 && stride >= 4 && stride <= 256) {
    decode = meshopt_decodeVertexBuffer;
  } else if (mode == "TRIANGLES" && indices && count % 3 == 0) {
    decode = meshopt_decodeIndexBuffer;
  } else if (mode == "INDICES" && indices) {
    decode = meshopt_decodeIndexSequence;
  } else {
    refuse("meshopt's mode '{}' cannot have {} values of {} bytes", printable(mode), count, stride);
  }
  count_unpacked(static_cast<double>(count * stride));
  if (mode == "ATTRIBUTES" && as_text(source).starts_with('\xA1')) {
    refuse("it needs version 1 of KHR_meshopt_compression's codec, which voxbeam does not support");
  }
  // At best the codecs pack 64 bytes into one.
  const bool possible = count * stride <= 64 * source.size();
  std::vector<std::uint8_t>& bytes = made_.emplace_back(possible ? count * stride : 0);
  if (!possible || decode(bytes.data(), count, stride, source.data(), source.size()) != 0) {
    refuse("its meshopt data is damaged");
  }
  if (filter == "OCTAHEDRAL" && stride <= 8) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (!filter.empty() && filter != "NONE") {
    refuse("it needs meshopt's filter {} on {} bytes, which voxbeam does not support",
           printable(filter), stride);
  }
  return bytes;
}

const Picture* Document::picture(const Json& reference) {
  const Json image = find("images", reference);
  const auto [entry, is_new] = pictures_.try_emplace(image);
  if (!is_new) return entry->second;
  const Json inside =
      (image["bufferView"] ? image : image.extension("KHR_binary_glTF"))["bufferView"];
  const std::string_view uri = image["uri"].text();
  if (!inside && !uri.starts_with("data:")) return entry->second = context_.picture(file_, uri);
  const std::string name =
      reference.is_text() ? std::string(reference.text()) : std::to_string(reference.whole(0));
  return entry->second = context_.picture(inside ? view(inside) : data_in(uri), name);
}

}  // namespace gltf
}  // namespace volume::mesh
