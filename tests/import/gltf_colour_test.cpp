// The colours in glTF files.
#include "tests/import/mesh_checks.hpp"

namespace {

using namespace import_test;
using namespace import_test::mesh;

std::string textured(const std::string& uri) {
  return square_glb(
      R"("nodes":[{"mesh":0}],"textures":[{"source":0}],"images":[{"uri":")" + uri +
          R"("}],"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}])",
      R"(,"TEXCOORD_0":2)");
}

// The square with a material and a sampler of these members. Its textures are red, green and blue;
// the same fading away; quarters; black, grey and white; and WebP. Its second coordinates are 0.
Model square_in(const std::string& material, const std::string& sampler = "") {
  Gltf file;
  const std::string primitive =
      fmt::format(R"("material":0,"attributes":{{"POSITION":{},"TEXCOORD_0":{},"TEXCOORD_1":{}}})",
                  file.square(), file.square_coordinates(),
                  file.accessor(R"("type":"VEC2","componentType":5126,"count":6)"));
  std::string images, textures;
  int count = 0;
  for (const std::string& picture :
       {png(3, 1, {0xFF0000, 0x00FF00, 0x0000FF}), tga(3, {0xFF0000FF, 0x00FF0090, 0x0000FF00}),
        kQuarters, png(3, 1, {0x000000, 0x606060, 0xFFFFFF})}) {
    images += R"({"bufferView":)" + file.view(picture) + "},";
    textures += fmt::format(R"({{"sampler":0,"source":{}}},)", count++);
  }
  images += R"({"bufferView":)" + file.view(webp(0x0000FF)) + "}";
  textures += R"({"extensions":{"EXT_texture_webp":{"source":4}}})";
  return read(file.glb(
      primitive,
      fmt::format(
          R"("nodes":[{{"mesh":0}}],"materials":[{{{}}}],"samplers":[{{{}}}],"images":[{}],"textures":[{}])",
          material, sampler, images, textures)));
}

std::string base(int texture, const std::string& more = "") {
  return fmt::format(R"("pbrMetallicRoughness":{{"baseColorTexture":{{"index":{}{}}}}})", texture,
                     more);
}

std::string moved(int texture, const std::string& how) {
  return base(texture, R"(,"extensions":{"KHR_texture_transform":{)" + how + "}}");
}

TEST_CASE("gltf: textures may be outside, are sRGB and run downwards; numbers are linear",
          "[mesh]") {
  const Desk desk;
  desk.put("maps/a b.png", png(1, 2, {0x804020, 0x0000FF}));
  const Model m = desk.read("a.glb", textured("maps/a%20b.png"), kSmall);
  CHECK(m.colour({1, 1, 0}) == 0x804020);
  CHECK(m.colour({1, 7, 0}) == 0x0000FF);
  const std::string factor =
      R"("nodes":[{"mesh":0}],"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,1]}}])";
  CHECK(read(square_glb(factor)).colour({1, 1, 0}) == 0xFFBC00);
  CHECK(read(square_glb(factor, R"(,"COLOR_0":3)")).colour({1, 1, 0}) == 0xBC8900);
}

TEST_CASE("gltf: textures are chosen, transformed and wrapped", "[mesh]") {
  CHECK(row(square_in(base(0))) == "rrrgggbbb");
  CHECK(row(square_in(base(4))) == "bbbbbbbbb");
  CHECK(row(square_in(base(0, R"(,"texCoord":1)"))) == "rrrrrrrrr");
  CHECK(square_in(base(0, R"(,"texCoord":2)")).warned("no texture coordinates"));
  CHECK(row(square_in(moved(0, R"("texCoord":1,"offset":[0.5,0])"))) == "ggggggggg");

  const std::string beyond = moved(0, R"("offset":[-1,0])");
  CHECK(row(square_in(beyond)) == "rrrgggbbb");
  CHECK(row(square_in(beyond, R"("wrapS":33648)")) == "bbbgggrrr");
  CHECK(row(square_in(beyond, R"("wrapS":33071)")) == "rrrrrrrrr");
  CHECK(row(square_in(moved(2, R"("offset":[0.1,0.7])"), R"("wrapT":33071)")) == "bbbbwwwwb");

  // u becomes v / 2, and v becomes 1.01 - u.
  const Model turned =
      square_in(moved(2, R"("rotation":1.5707963,"scale":[1,0.5],"offset":[0,1.01])"));
  CHECK(row(turned) == "rbbbbrrrr");
}

TEST_CASE("gltf: alpha is ignored, cuts out or blends", "[mesh]") {
  CHECK(row(square_in(base(1))) == "rrrgggbbb");
  CHECK(row(square_in(base(1) + R"(,"alphaMode":"BLEND")")) == "rrr~~~...");
  CHECK(row(square_in(base(1) + R"(,"alphaMode":"MASK","alphaCutoff":0.6)")) == "rrr......");
  // Triangles that only graze a cell do not fill a hole in it.
  const Model cut = square_in(base(1) + R"(,"alphaMode":"MASK")");
  CHECK(row(cut) == "rrrggg...");
  CHECK(square_in(moved(1, R"("offset":[0.1,0],"scale":[0.82,1])") + R"(,"alphaMode":"MASK")")
            .count() == 6 * 9);

  Gltf file;
  const std::string primitive =
      fmt::format(R"("material":0,"attributes":{{"POSITION":{},"COLOR_0":{}}})", file.square(),
                  file.values("VEC4", Gltf::kUint16, repeated(shorts({65535, 0, 0, 30000}), 6),
                              R"(,"normalized":true)"));
  CHECK(row(read(file.glb(primitive, kPlainGltf))) == "rrrrrrrrr");
  CHECK(row(read(
            file.glb(primitive, R"("nodes":[{"mesh":0}],"materials":[{"alphaMode":"BLEND"}])"))) ==
        "~~~~~~~~~");
}

TEST_CASE("gltf: materials may be glossy, clear or glowing", "[mesh]") {
  const auto with = [](const std::string& name, const std::string& members) {
    return fmt::format(R"("extensions":{{"KHR_materials_{}":{{{}}}}})", name, members);
  };
  CHECK(row(square_in(base(2) + "," +
                      with("pbrSpecularGlossiness",
                           R"("diffuseFactor":[1,0,1,1],"diffuseTexture":{"index":0})"))) ==
        "rrrkkkbbb");
  CHECK(row(square_in(
            with("transmission", R"("transmissionFactor":1,"transmissionTexture":{"index":0})"))) ==
        "~~~wwwwww");
  CHECK(row(square_in(R"("emissiveFactor":[1,1,1],"emissiveTexture":{"index":3})")) == "wwwwww***");
  const Model lamp = square_in(R"("emissiveFactor":[0,0.1,0],)" +
                               with("emissive_strength", R"("emissiveStrength":20)"));
  CHECK(row(lamp) == "*********");
  CHECK(lamp.colour({1, 1, 0}) == 0x00FF00);
}

}  // namespace
