// STL and PLY files.
#include "tests/import/mesh_checks.hpp"

namespace {

using namespace import_test;
using namespace import_test::mesh;

// A square with these further lines in its header, and values after each vertex and its face.
std::string square_ply(const std::string& of_vertices, const Strings& vertex_values,
                       const std::string& of_face = "", const std::string& face_values = "") {
  std::string file =
      "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
      "property float z\n" +
      of_vertices + "element face 1\nproperty list uchar int vertex_indices\n" + of_face +
      "end_header\n";
  const Strings places{"0 0 0 ", "1 0 0 ", "1 1 0 ", "0 1 0 "};
  for (std::size_t i = 0; i < 4; ++i)
    file += places[i] + vertex_values[i % vertex_values.size()] + '\n';
  return file + "4 0 1 2 3 " + face_values + '\n';
}

std::string channels(const std::string& type, const std::string& prefix = "") {
  return fmt::format("property {0} {1}red\nproperty {0} {1}green\nproperty {0} {1}blue\n", type,
                     prefix);
}

TEST_CASE("stl: a binary one may begin with solid, and z may be up", "[mesh]") {
  CHECK(read(binary_stl("solid facet")).places() == triangle_places());
  CHECK(read(text_stl() + "solid empty\nendsolid empty\n").places() == triangle_places());
  const Model turned = Desk().read("a.stl", binary_stl(), {"size", "9", "up", "z"});
  CHECK(turned.size() == Int3{9, 1, 5});
  CHECK(turned.solid({8, 0, 4}));
}

TEST_CASE("stl: files open as programs write them", "[mesh]") {
  std::string capitals = text_stl(), one_line = text_stl();
  for (char& letter : capitals) letter = static_cast<char>(std::toupper(letter));
  std::ranges::replace(one_line, '\n', ' ');
  const Strings files{capitals,
                      one_line,
                      "\xEF\xBB\xBF\n " + text_stl() + std::string(200, 0),
                      replaced(text_stl(), "endsolid", "end solid"),
                      replaced(text_stl(), "solid one", "solid vertex of a facet"),
                      replaced(text_stl(), "normal 0 0 1", "normal -1.#IND nan"),
                      replaced(text_stl(), " normal 0 0 1", ""),
                      binary_stl("solid a") + std::string(100, 0),
                      binary_stl() + "\r\n",
                      binary_stl().replace(80, 4, little({0}))};
  for (const std::string& file : files) {
    CAPTURE(file);
    CHECK(Desk().read("a.stl", file, kSmall).places() == triangle_places());
  }
  CHECK_REFUSED(read("solid a\nendsolid a\n"), "no triangles");
  CHECK_REFUSED(read(replaced(text_stl(), "vertex 2 0 0\n", "")), "fewer than three");
  CHECK_REFUSED(Desk().read("a.stl", "some words"), "it is text");
  CHECK_REFUSED(Desk().read("a.stl", binary_stl() + binary_stl().substr(84)), "the length of 2");
}

TEST_CASE("stl: a facet's colour follows VisCAM, Materialise or MeshLab", "[mesh]") {
  const auto colour = [](const std::string& title, int bits) {
    return read(binary_stl(title).replace(132, 2, shorts({bits}))).colour({1, 1, 0});
  };
  const std::string magics = "COLOR=\x12\x34\x56\xFF";
  CHECK(colour("", 0x801F) == 0x0000FF);
  CHECK(colour("", 0x2020) == colour("", 0));
  CHECK(colour(magics, 0x001F) == 0xFF0000);
  CHECK(colour(magics, 0xFFFF) == 0x123456);
  CHECK(colour(magics, 0) == 0x123456);
  CHECK(colour(magics + ",MATERIAL=\x65\x43\x21\xFF", 0x8000) == 0x654321);
  CHECK(colour("COLOR=\x7F\x7F\x7F MATERIAL=", 0x801F) == 0xFF0000);
}

TEST_CASE("ply: any line end, byte order and name for the indices", "[mesh]") {
  const bool big_endian = GENERATE(false, true);
  const std::string line_end = GENERATE("\n", "\r\n"),
                    list = GENERATE("vertex_index", "vertex_indices");
  const Model m = read(binary_ply(big_endian, line_end, list));
  CHECK(m.places() == triangle_places());
  CHECK(m.colour({1, 1, 0}) == 0x0AC814);
  CHECK(read(text_ply()).places() == m.places());
}

TEST_CASE("ply: an element that is unknown is stepped over", "[mesh]") {
  std::string file = binary_ply(false, "\n", "vertex_indices");
  file = replaced(file, "element vertex", "element camera 1\nproperty float zoom\nelement vertex");
  file = replaced(file, "end_header\n", "end_header\n" + floats({7}));
  CHECK(read(file).places() == triangle_places());
}

TEST_CASE("ply: files open as programs write them", "[mesh]") {
  std::string capitals = text_ply();
  for (char& letter : capitals) letter = static_cast<char>(std::toupper(letter));
  const Strings files{
      capitals, "\xEF\xBB\xBF" + replaced(text_ply(), "ply\n", "ply \nMade by me\n"),
      replaced(text_ply(), "0 0 0\n2 0 0\n", "0 0 0 2\n\n0 0 "),
      replaced(text_ply(), "2 0 0\n", "+.2e1 0 0 255 255\n"),
      replaced(replaced(text_ply(), "face", "tristrips"), "3 0 1 2", "5 1 -1 0 1 2")};
  for (const std::string& file : files) {
    CAPTURE(file);
    CHECK(read(file).places() == triangle_places());
  }
  CHECK_REFUSED(read(replaced(text_ply(), "face 1", "face 0")), "only points or lines");
  CHECK(read(square_ply("property uint rgba\n", {"7"})).warned("property 'rgba'"));
  CHECK(read(square_ply("", {""}, "element patch 1\nproperty int a\n", "\n7")).warned("'patch'"));
}

TEST_CASE("ply: colours may be of any type, and on vertices, faces, corners or materials",
          "[mesh]") {
  const Strings files{
      square_ply(channels("ushort"), {"65535 13107 0"}),
      square_ply(channels("float", "diffuse_"), {"1 .2 0"}),
      square_ply(channels("float"), {"255 51 0"}),
      square_ply(channels("uchar") + "property uchar alpha\n", {"255 51 0 0", "255 51 0 255"}),
      square_ply("", {""}, channels("uchar"), "255 51 0"),
      square_ply(channels("uchar"), {"255 255 255"}, channels("uchar"), "255 51 0"),
      square_ply("", {""}, "property list uchar float color\n", "12" + repeated(" 1 .2 0", 4)),
      square_ply(
          "", {""},
          "property int material_index\nelement material 2\n" + channels("uchar", "diffuse_"),
          "1\n0 0 0\n255 51 0")};
  for (const std::string& file : files) {
    CAPTURE(file);
    const Model m = read(file);
    CHECK(m.colour({1, 1, 0}) == 0xFF3300);
    CHECK(m.job->warnings.empty());
  }
  CHECK(row(read(square_ply(channels("uchar") + "property uchar alpha\n", {"9 9 9 128"}))) ==
        "~~~~~~~~~");
}

TEST_CASE("ply: textures are placed by vertices or by faces", "[mesh]") {
  const Desk desk;
  desk.put("my quarters.png", kQuarters);
  desk.put("black.png", png(1, 1, {0}));
  const std::string named = "comment TextureFile my quarters.png\n";
  const Strings files{
      square_ply(named + "property float s\nproperty float t\n", {"0 0", "1 0", "1 1", "0 1"}),
      square_ply("comment TextureFile black.png\n" + named, {""},
                 "property list uchar float texcoord\nproperty int texnumber\n",
                 "8 0 0 1 0 1 1 0 1 1")};
  for (const std::string& file : files) {
    const Model m = desk.read("a.ply", file, kSmall);
    CHECK(row(m, 8).erase(4, 1) == "rrrrgggg");
    CHECK(row(m, 0).erase(4, 1) == "bbbbwwww");
  }
}

}  // namespace
