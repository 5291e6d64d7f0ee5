// The shapes in glTF files.
#include "tests/import/mesh_checks.hpp"

namespace {

using namespace import_test;
using namespace import_test::mesh;

const std::string kOneNode = R"("nodes":[{"mesh":0}])";

std::string at(const std::string& positions) {
  return R"("attributes":{"POSITION":)" + positions + "}";
}

std::string needing(const std::string& extension) {
  return fmt::format(R"({0},"extensionsUsed":["{1}"],"extensionsRequired":["{1}"])", kOneNode,
                     extension);
}

TEST_CASE("gltf: strides, offsets and nested transforms are honoured", "[mesh]") {
  CHECK(read(square_glb(kPlainGltf)).count() == 81);
  // Stretched along x, and then turned from x to y.
  const Model m = read(square_glb(R"("materials":[{}],"nodes":[
      {"rotation":[0,0,0.70710678,0.70710678],"children":[1,2]},
      {"mesh":0,"scale":[2,1,1]},{"mesh":0,"translation":[0,0,0.5]}])"));
  CHECK(m.size() == Int3{5, 9, 3});
  CHECK(m.count() == 5 * 9 + 5 * 5);
}

TEST_CASE("gltf: an unknown extension is named, and refused if the shape needs it", "[mesh]") {
  Gltf file;
  const std::string square = at(file.square());
  CHECK(read(file.glb(square, kOneNode + R"(,"extensionsUsed":["ACME_fur"])")).warned("ACME_fur"));
  CHECK(read(file.glb(square, needing("KHR_texture_basisu"))).warned("KHR_texture_basisu"));
  CHECK_REFUSED(read(file.glb(square, needing("ACME_fur"))), "needs the extension ACME_fur");
}

TEST_CASE("gltf: Draco and meshopt are unpacked", "[mesh]") {
  const bool draco = GENERATE(true, false);
  Gltf file;
  const std::string primitive = draco ? file.draco_square() : file.meshopt_square();
  const Model m = read(file.glb(
      primitive, needing(draco ? "KHR_draco_mesh_compression" : "EXT_meshopt_compression")));
  CHECK(m.count() == 81);
  CHECK(row(m) == "rrrrrrrrr");
  CHECK(m.job->warnings.empty());
}

TEST_CASE("gltf: compressed triangles are counted before they are unpacked", "[mesh]") {
  Gltf file;
  const std::string primitive = file.draco_square();
  CHECK_REFUSED(read(replaced(file.glb(primitive), R"("componentType":5123,"count":6)",
                              R"("count":2000000000            )")),
                "more than 33554432 triangles");
}

TEST_CASE("gltf: accessors may be quantised, normalised or sparse", "[mesh]") {
  Gltf file;
  const std::string sparse = fmt::format(
      R"("sparse":{{"count":2,"indices":{{"bufferView":{},"componentType":5123}},"values":{{"bufferView":{}}}}})",
      file.view(shorts({1, 2})), file.view(floats({2, 0, 0, 0, 1, 0})));
  for (const std::string& positions :
       {file.values("VEC3", Gltf::kInt16, shorts({-500, -9, 0, 500, -9, 0, -500, 491, 0})),
        file.values("VEC3", Gltf::kInt16, shorts({-32768, 0, 0, 32767, 0, 0, -32767, 32767, 0}),
                    R"(,"normalized":true)"),
        file.accessor(R"("type":"VEC3","componentType":5126,"count":3,)" + sparse),
        file.values("VEC3", Gltf::kFloat, floats({0, 0, 0, 7, 7, 7, 9, 9, 9}), "," + sparse)}) {
    CAPTURE(positions);
    CHECK(read(file.glb(at(positions), needing("KHR_mesh_quantization"))).places() ==
          triangle_places());
  }
}

TEST_CASE("gltf: strips and fans are surfaces, and lines are not", "[mesh]") {
  Gltf file;
  const std::string corners =
      at(file.values("VEC3", Gltf::kFloat, floats({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0})));
  const std::string zigzag = file.values("SCALAR", Gltf::kUint16, shorts({0, 1, 3, 2}));
  CHECK(read(file.glb(corners + R"(,"mode":6)")).count() == 81);
  CHECK(read(file.glb(corners + R"(,"mode":5,"indices":)" + zigzag)).count() == 81);
  CHECK_REFUSED(read(file.glb(corners + R"(,"mode":3)")), "only points or lines");
}

TEST_CASE("gltf: morph targets have the node's weights, or else the mesh's", "[mesh]") {
  Gltf file;
  const std::string square = file.square();
  const std::string taller = file.values(
      "VEC3", Gltf::kFloat, floats({0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 0, 2, 0}));
  const std::string primitive = at(square) + R"(,"targets":[{},{"POSITION":)" + taller + "}]";
  const std::string half = R"(,"weights":[1,0.5])";
  CHECK(read(file.glb(primitive)).size() == Int3{9, 9, 1});
  CHECK(read(file.glb(primitive, kOneNode, half)).size() == Int3{5, 9, 1});
  CHECK(read(file.glb(primitive, R"("nodes":[{"mesh":0,"weights":[0,1.5]}])", half)).size() ==
        Int3{3, 9, 1});
}

TEST_CASE("gltf: joints place a skinned mesh, and its own node does not", "[mesh]") {
  Gltf file;
  const std::string square = file.square();
  const std::string identity = floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
  const std::string halving = floats({1, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
  const std::string primitive = fmt::format(
      R"("attributes":{{"POSITION":{0},"JOINTS_0":{1},"WEIGHTS_0":{3},"JOINTS_1":{2},"WEIGHTS_1":{3}}})",
      square, file.values("VEC4", Gltf::kUint16, repeated(shorts({9, 0, 0, 0}), 6)),
      file.values("VEC4", Gltf::kUint16, repeated(shorts({9, 1, 0, 0}), 6)),
      file.values("VEC4", Gltf::kFloat, repeated(floats({0, 0.5, 0, 0}), 6)));
  // The joints stretch it by 1 and by 6 / 2.
  const Model m = read(
      file.glb(primitive,
               R"("nodes":[{"mesh":0,"skin":0,"scale":[9,1,1]},{"children":[2]},{"scale":[1,6,1]}],
      "skins":[{"joints":[1,2],"inverseBindMatrices":)" +
                   file.values("MAT4", Gltf::kFloat, identity + halving) + "}]"));
  CHECK(m.size() == Int3{5, 9, 1});
}

TEST_CASE("gltf: instances are placed within their node, and counted first", "[mesh]") {
  Gltf file;
  const std::string square = at(file.square());
  const auto instanced = [&](const std::string& attributes) {
    return read(file.glb(square, R"("nodes":[{"mesh":0,"scale":[1,1,2],"extensions":{
        "EXT_mesh_gpu_instancing":{"attributes":{)" +
                                     attributes + "}}}}]"));
  };
  const Model m = instanced(
      fmt::format(R"("TRANSLATION":{},"ROTATION":{},"SCALE":{})",
                  file.values("VEC3", Gltf::kFloat, floats({0, 0, 0, 0, 0, 1})),
                  file.values("VEC4", Gltf::kInt16, shorts({0, 0, 0, 32767, 0, 0, 32767, 0}),
                              R"(,"normalized":true)"),
                  file.values("VEC3", Gltf::kFloat, floats({1, 1, 1, 1, 0.5, 1}))));
  CHECK(m.size() == Int3{9, 7, 9});
  CHECK(m.count() == 5 * 5 + 5 * 3);
  CHECK_REFUSED(
      instanced(R"("SCALE":)" +
                file.accessor(R"("type":"VEC3","componentType":5126,"count":2000000000)")),
      "more than 33554432 triangles");
}

TEST_CASE("gltf: nodes may be far away or hidden", "[mesh]") {
  Gltf file;
  const std::string square = at(file.square());
  const Model m = read(file.glb(square, R"("nodes":[
      {"translation":[500000,54000000.25,0],"mesh":0,"children":[1]},
      {"translation":[0,0,1],"mesh":0,"extensions":{"KHR_node_visibility":{"visible":false}}}])"));
  CHECK(m.size() == Int3{9, 9, 1});
}

TEST_CASE("gltf: files open as programs write them", "[mesh]") {
  const Desk desk;
  desk.put("caf\xE9.bin", floats({0, 0, 0, 2, 0, 0, 0, 1, 0}));
  const std::string text = R"({"asset":{"version":"2.0"},"buffers":[{"uri":"URI"}],
      "bufferViews":[{"buffer":0,"byteLength":36}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
      "accessors":[{"bufferView":0,"type":"VEC3","componentType":5126,"count":3.0}]})";
  const std::string beside = replaced(text, "URI", "caf\xE9.bin");
  const std::string version_1 = R"({"asset":{"version":"1.0"},"buffers":{"b":{"uri":"caf%E9.bin"}},
      "bufferViews":{"v":{"buffer":"b"}},"nodes":{"n":{"meshes":["m"]}},"scenes":{"s":{"nodes":["n"]}},
      "meshes":{"m":{"primitives":[{"attributes":{"POSITION":"a"},"material":"red"}]}},
      "materials":{"red":{"values":{"diffuse":[1,0,0,1]}}},
      "accessors":{"a":{"bufferView":"v","type":"VEC3","componentType":5126,"count":3}}})";
  const auto glb = [&](std::size_t counted_padding, std::size_t other_padding) {
    std::string json = replaced(text, R"("uri":"URI")", "");
    json.append(-json.size() % 4 + counted_padding, 0);
    return "glTF" + little({2, 0, std::ssize(json)}) + "JSON" + json +
           std::string(other_padding, ' ') + little({36, 0x4E4942}) +
           floats({0, 0, 0, 2, 0, 0, 0, 1, 0});
  };
  for (const std::string& file :
       {"\xEF\xBB\xBF" + beside, version_1, glb(1, 0), glb(2, 2),
        replaced(text, "URI", "data:;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAgD8AAAAAAA")}) {
    CAPTURE(file);
    CHECK(desk.read("model", file, kSmall).places() == triangle_places());
  }
  CHECK(desk.read("model", version_1, kSmall).colour({1, 1, 0}) == 0xFF0000);
  CHECK_REFUSED(read(beside), "its buffer caf");
  CHECK_REFUSED(read(replaced(text, "3.0", "3,")), "line 3 of its JSON");
  CHECK_REFUSED(read(replaced(text, "3.0", "\"3\"")), "'count' is not a number");
}

}  // namespace
