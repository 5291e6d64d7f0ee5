#include "host/volume/formats/mesh/gltf/materials.hpp"

#include <cmath>

namespace volume::mesh::gltf {
namespace {

Wrap wrap_of(const Json& mode) {
  constexpr std::uint64_t kClampToEdge = 33071, kMirroredRepeat = 33648;
  const std::uint64_t number = mode.whole(0);
  if (number == kClampToEdge) return Wrap::kClamp;
  return number == kMirroredRepeat ? Wrap::kMirror : Wrap::kRepeat;
}

Colour colour_of(const Json& factor, double otherwise) {
  const auto [red, green, blue, alpha] = factor.numbers<4>({otherwise, otherwise, otherwise, 1});
  return {{red, green, blue}, alpha};
}

Map map_of(Document& document, const Json& reference) {
  const Json texture = document.find("textures", reference);
  Map map;
  // One that has no source has it in an extension, of which there has been a warning.
  const Json source =
      (texture["source"] ? texture : texture.extension("EXT_texture_webp"))["source"];
  if (source) map.picture = document.picture(source);
  if (texture["sampler"]) {
    const Json sampler = document.find("samplers", texture["sampler"]);
    map.wrap_u = wrap_of(sampler["wrapS"]);
    map.wrap_v = wrap_of(sampler["wrapT"]);
  }
  return map;
}

// KHR_texture_transform scales, then turns anticlockwise as the picture is seen, then moves.
void transform(Map& map, const Json& extension) {
  const auto [left, top] = extension["offset"].numbers<2>({0, 0});
  const auto [width, height] = extension["scale"].numbers<2>({1, 1});
  const double angle = extension["rotation"].number(0);
  map.origin = {left, top};
  map.along_u = {width * std::cos(angle), -width * std::sin(angle)};
  map.along_v = {height * std::sin(angle), height * std::cos(angle)};
}

// glTF 1 leaves looks to shaders, but their values have customary names.
void read_values(Document& document, const Json& values, Material& material) {
  const Json diffuse = values["diffuse"], emission = values["emission"];
  if (diffuse.is_text()) {
    material.colour_map = map_of(document, diffuse);
  } else if (diffuse) {
    material.colour = colour_of(diffuse, 1);
  }
  if (!emission.is_text()) material.emission = colour_of(emission, 0).rgb;
  material.colour.alpha *= values["transparency"].number(1);
  material.alpha = Alpha::kBlended;
}

}  // namespace

MappedMaterial read_material(Document& document, const Json& reference) {
  const Json source = reference ? document.find("materials", reference) : Json();
  MappedMaterial result;
  Material& material = result.material;
  material.map_replaces_colour = false;
  if (reference.is_text()) {
    const Json common = source.extension("KHR_materials_common");
    read_values(document, (common ? common : source)["values"], material);
    return result;
  }

  const Json glossy = source.extension("KHR_materials_pbrSpecularGlossiness");
  const Json rough = source["pbrMetallicRoughness"];
  const Json clear = source.extension("KHR_materials_transmission");
  material.colour = colour_of(glossy ? glossy["diffuseFactor"] : rough["baseColorFactor"], 1);
  const std::string_view mode = source["alphaMode"].text();
  material.alpha = is(mode, "mask")    ? Alpha::kCutOut
                   : is(mode, "blend") ? Alpha::kBlended
                                       : Alpha::kIgnored;
  material.cutoff = source["alphaCutoff"].number(material.cutoff);
  material.emission =
      colour_of(source["emissiveFactor"], 0).rgb *
      source.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
  material.transmission = clear["transmissionFactor"].number(0);

  const std::array<Json, kMaps.size()> textures{
      glossy ? glossy["diffuseTexture"] : rough["baseColorTexture"],
      material.emission != Real3{} ? source["emissiveTexture"] : Json(),
      clear["transmissionTexture"]};
  for (std::size_t slot = 0; slot < kMaps.size(); ++slot) {
    if (!textures[slot]) continue;
    const Json extension = textures[slot].extension("KHR_texture_transform");
    Map& map = material.*kMaps[slot] = map_of(document, textures[slot]["index"]);
    map.slot = slot;
    transform(map, extension);
    result.sets[slot] = extension["texCoord"].whole(textures[slot]["texCoord"].whole(0));
  }
  // An emissive texture says where it glows, which is seldom everywhere.
  if (textures[1] && !material.emission_map) material.emission = {};
  return result;
}

}  // namespace volume::mesh::gltf
