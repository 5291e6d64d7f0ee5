// Meshes, from their files to cells.
#include "host/volume/colours.hpp"
#include "tests/import/checks.hpp"

namespace {

using namespace import_test;
using namespace import_test::mesh;

const Strings kSmall{"size", "9"};
// Red and green, above blue and white.
const std::string kQuarters = png(2, 2, {0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF});

Model read(const std::string& bytes) { return Desk().read("model", bytes, kSmall); }

std::string triangle_places() { return read("v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n").places(); }

std::string textured(const std::string& uri) {
  return square_glb(
      R"("nodes":[{"mesh":0}],"textures":[{"source":0}],"images":[{"uri":")" + uri +
          R"("}],"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}])",
      R"(,"TEXCOORD_0":2)");
}

TEST_CASE("obj: negative indices count back from what has been read so far") {
  const Desk desk;
  desk.put("a.png", kQuarters);
  desk.put("a.mtl", "newmtl a\nmap_Kd a.png\n");
  const Model m = desk.read(
      "a.obj",
      "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 2 0 0\nv 0 1 0\nvt 0.2 0.2\nvt 0.8 0.8\nvn 0 0 1\n"
      "f -3/-1/-1 -2/-1/-1 -1/-1/-1\nv 50 50 50\nvt 0.2 0.8\nvn 1 0 0\n",
      kSmall);
  CHECK(m.places() == triangle_places());
  CHECK(m.size() == Int3{9, 5, 1});
  CHECK(m.colour({1, 1, 0}) == 0x00FF00);
}

TEST_CASE("obj: lines may end in CR LF, and names may have spaces and backslashes") {
  const Desk desk;
  desk.put("maps/my wall.png", kQuarters);
  desk.put("my looks.mtl",
           "newmtl old\r\nKd 0 0 0\r\nnewmtl old brick\r\nmap_Kd maps\\my wall.png\r\n");
  desk.put("one.mtl", "newmtl one\nKd 1 0 0\n");
  desk.put("two.mtl", "newmtl two\nKd 0 0 1\n");
  const Model m =
      desk.read("a.obj", "mtllib my looks.mtl\r\nusemtl old brick\r\n" + kSquareObj, kSmall);
  CHECK(m.colour({1, 7, 0}) == 0xFF0000);
  CHECK(m.colour({1, 1, 0}) == 0x0000FF);
  CHECK(desk.read("b.obj", "mtllib one.mtl two.mtl\nusemtl two\n" + kSquareObj, kSmall)
            .colour({1, 1, 0}) == 0x0000FF);
}

TEST_CASE("obj: what is missing gives a warning and a plain colour") {
  const Desk desk;
  const Model grey = desk.read("a.obj", "mtllib gone.mtl\nusemtl a\n" + kSquareObj, kSmall);
  CHECK(grey.warned("gone.mtl is missing"));
  CHECK(grey.colour({1, 1, 0}) % 0x010101 == 0);

  desk.put("deep/a.mtl", "newmtl a\nKd 1 0 1\nmap_Kd a.png\n");
  const std::string start = "mtllib a.mtl\nusemtl a\n";
  const Model plain = desk.read("deep/a.obj", start + kSquareObj, kSmall);
  CHECK(plain.warned("a.png is missing"));
  CHECK(plain.colour({1, 1, 0}) == 0xFF00FF);

  desk.put("deep/a.png", kQuarters);
  const Model unmapped = desk.read("deep/a.obj", start + cube_obj(), kSmall);
  CHECK(unmapped.warned("no texture coordinates"));
  CHECK(unmapped.colour({1, 1, 0}) == 0xFF00FF);

  desk.put("deep/a.png", "no picture");
  const Model unreadable = desk.read("deep/a.obj", start + kSquareObj, kSmall);
  CHECK(unreadable.warned("a.png is unreadable"));
  CHECK(unreadable.colour({1, 1, 0}) == 0xFFFFFF);
}

TEST_CASE("obj: d outranks Tr") {
  const auto [lines, glass] = GENERATE(table<std::string, bool>(
      {{"d 1\nTr 1", false}, {"Tr 1\nd 1", false}, {"d 0.3\nTr 0", true}, {"Tr 0.7", true}}));
  const Desk desk;
  desk.put("a.mtl", "newmtl a\n" + lines + "\n");
  const Model m = desk.read("a.obj", "mtllib a.mtl\nusemtl a\n" + kSquareObj, kSmall);
  CHECK((m.type({1, 1, 0}).substance == engine::Substance::kGlass) == glass);
}

TEST_CASE("obj: a concave polygon stays within its outline") {
  const Model m = read(
      "v 0 0 0\nv 8 0 0\nv 8 8 0\nv 6 8 0\nv 6 2 0\nv 2 2 0\nv 2 8 0\nv 0 8 0\nf 1 2 3 4 5 6 7 "
      "8\n");
  CHECK(m.count() == 81 - 3 * 6);
  CHECK(!m.solid({4, 4, 0}));
}

TEST_CASE("stl: a binary one may begin with solid, and z may be up") {
  CHECK(read(binary_stl("solid facet")).places() == triangle_places());
  CHECK(read(text_stl() + "solid empty\nendsolid empty\n").places() == triangle_places());
  const Model turned = Desk().read("a.stl", binary_stl(), {"size", "9", "up", "z"});
  CHECK(turned.size() == Int3{9, 1, 5});
  CHECK(turned.solid({8, 0, 4}));
}

TEST_CASE("ply: any line end, byte order and name for the indices") {
  const bool big_endian = GENERATE(false, true);
  const std::string line_end = GENERATE("\n", "\r\n"),
                    list = GENERATE("vertex_index", "vertex_indices");
  const Model m = read(binary_ply(big_endian, line_end, list));
  CHECK(m.places() == triangle_places());
  CHECK(m.colour({1, 1, 0}) == 0x0AC814);
  CHECK(read(text_ply()).places() == m.places());
}

TEST_CASE("ply: an element that is unknown is stepped over") {
  std::string file = binary_ply(false, "\n", "vertex_indices");
  file = replaced(file, "element vertex", "element camera 1\nproperty float zoom\nelement vertex");
  file = replaced(file, "end_header\n", "end_header\n" + floats({7}));
  CHECK(read(file).places() == triangle_places());
}

TEST_CASE("gltf: strides, offsets and nested transforms are honoured") {
  CHECK(read(square_glb(kPlainGltf)).count() == 81);
  // Stretched along x, and then turned from x to y.
  const Model m = read(square_glb(R"("materials":[{}],"nodes":[
      {"rotation":[0,0,0.70710678,0.70710678],"children":[1,2]},
      {"mesh":0,"scale":[2,1,1]},{"mesh":0,"translation":[0,0,0.5]}])"));
  CHECK(m.size() == Int3{5, 9, 3});
  CHECK(m.count() == 5 * 9 + 5 * 5);
}

TEST_CASE("gltf: a required extension is refused by name, and an optional one is ignored") {
  const std::string used = kPlainGltf + R"(,"extensionsUsed":["KHR_draco_mesh_compression"])";
  CHECK(read(square_glb(used)).count() == 81);
  CHECK_REFUSED(read(square_glb(used + R"(,"extensionsRequired":["KHR_draco_mesh_compression"])")),
                "needs the extension KHR_draco_mesh_compression");
}

TEST_CASE("gltf: textures may be outside, are sRGB and run downwards; numbers are linear") {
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

TEST_CASE("mesh: thin and open surfaces are kept up to the bounds, and filling is an option") {
  const Desk desk;
  const Strings fill{"size", "9", "fill", "on"};
  CHECK(read(cube_obj()).count() == 9 * 9 * 9 - 7 * 7 * 7);
  CHECK(desk.read("closed.obj", cube_obj(), fill).count() == 9 * 9 * 9);
  const Model open = desk.read("open.obj", cube_obj(false), fill);
  CHECK(open.count() == 9 * 9 * 9 - 7 * 7 * 8);
  CHECK(open.warned("nothing to fill"));
  CHECK(desk.read("square.obj", kSquareObj).size() == Int3{128, 128, 1});
}

TEST_CASE("mesh: 16,384 colours become 1,024 types that are hard to tell from them") {
  std::vector<std::uint32_t> pixels(128 * 128);
  for (unsigned i = 0; i < pixels.size(); ++i) pixels[i] = i % 128 << 17 | i / 128 << 9 | 0x60;
  const Desk desk;
  desk.put("a.png", png(128, 128, pixels));
  const std::string world =
      desk.convert(desk.put("a.glb", textured("a.png")), "a.vxb", {"keep-attributes", "on"});
  const Model m = Desk::load(world);
  CHECK(m.job->legend.own_types().size() == 1024);
  const int albedo = m.job->legend.attribute_named("albedo").value_or(0);
  double worst = 0;
  m.cells.for_each_solid([&](Int3 at, const auto&) {
    std::array<std::uint8_t, 3> rgb{};
    volume::kAlbedo.type.put(rgb, 0, m.cells.value(albedo, at));
    worst =
        std::max(worst, volume::colour_distance(m.colour(at), rgb[0] << 16 | rgb[1] << 8 | rgb[2]));
  });
  CHECK(worst < 0.02 * 0.02);  // about the least difference that an eye notices
  CHECK(m.cells.value(m.job->legend.attribute_named("normal").value_or(0), {5, 5, 0}) ==
        volume::Value{0, 0, 1});
  CHECK(Desk::load(desk.convert(world, "a.vox")).job->legend.own_types().size() == 255);
}

}  // namespace
