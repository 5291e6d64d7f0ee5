// A .gltf or .glb file: its JSON, and the bytes that the JSON points to.
#pragma once

#include <deque>
#include <map>

#include "host/volume/formats/mesh/context.hpp"
#include "host/volume/formats/mesh/gltf/json.hpp"
#include "host/volume/formats/mesh/text.hpp"

namespace volume::mesh::gltf {

class Document {
 public:
  // Refuses a file that needs an extension which is not understood.
  Document(const File& file, Context& context);

  Context& context() const { return context_; }
  Json operator[](std::string_view name) const { return root_[name]; }
  // Such as find("meshes", node["mesh"]).
  Json find(std::string_view list, const Json& reference) const {
    return root_[list].at(reference);
  }

  // Unpacked, if it is compressed.
  Bytes view(const Json& reference);
  // Null, after a warning, if it cannot be had.
  const Picture* picture(const Json& reference);
  // Refuses once the file has unpacked to too much in all.
  void count_unpacked(double bytes);

 private:
  std::string_view open_binary();
  void check_extensions();
  Bytes buffer(const Json& reference);
  Bytes part_of_buffer(const Json& view);
  Bytes unpack_meshopt(const Json& packed);
  Bytes data_in(std::string_view uri);

  const File& file_;
  Context& context_;
  std::optional<Bytes> binary_chunk_;
  std::shared_ptr<const nlohmann::json> json_;
  Json root_;
  bool needs_khr_meshopt_ = false;
  double unpacked_ = 0;
  std::deque<std::vector<std::uint8_t>> made_;
  std::map<Json, Bytes> bytes_;  // of buffers and views
  std::map<Json, const Picture*> pictures_;
};

// Refuses a part that is not all there.
Bytes part_of(Bytes whole, std::uint64_t offset, std::uint64_t length, const char* what);

}  // namespace volume::mesh::gltf
