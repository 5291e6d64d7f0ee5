// What meshes of every format share, from faces to cells.
#include <numbers>

#include "host/volume/colours.hpp"
#include "tests/import/mesh_checks.hpp"

namespace {

using namespace import_test;
using namespace import_test::mesh;

using Outline = std::vector<std::array<int, 2>>;

std::string face_obj(const Outline& outline) {
  std::string vertices, face = "f";
  int count = 0;
  for (const auto& [x, y] : outline) {
    vertices += fmt::format("v {} {} 0\n", x, y);
    face += fmt::format(" {}", ++count);
  }
  return vertices + face;
}

TEST_CASE("mesh: a face covers its outline, from any corner and either way round", "[mesh]") {
  auto [outline, cells] = GENERATE(table<Outline, std::uint64_t>({
      {Outline{{0, 0}, {8, 0}, {8, 2}, {2, 2}, {2, 8}, {0, 8}}, 81 - 6 * 6},
      {Outline{{0, 0},
               {2, 0},
               {2, 3},
               {6, 3},
               {6, 0},
               {8, 0},
               {8, 8},
               {6, 8},
               {6, 5},
               {2, 5},
               {2, 8},
               {0, 8}},
       81 - 2 * 3 * 3},
      // A hole, joined to the outside by a cut.
      {Outline{{0, 0}, {8, 0}, {8, 8}, {0, 8}, {0, 0}, {2, 2}, {2, 6}, {6, 6}, {6, 2}, {2, 2}},
       81 - 3 * 3},
      // It crosses itself, and makes two squares.
      {Outline{{0, 0}, {4, 0}, {4, 8}, {8, 8}, {8, 4}, {0, 4}}, 2 * 5 * 5 - 1},
  }));
  for (std::size_t turn = 0; turn < 2 * outline.size(); ++turn) {
    std::rotate(outline.begin(), outline.begin() + 1, outline.end());
    if (turn == outline.size()) std::ranges::reverse(outline);
    CAPTURE(face_obj(outline));
    CHECK(read(face_obj(outline)).count() == cells);
  }
}

TEST_CASE("mesh: a tilted concave face has the cells of its rectangles", "[mesh]") {
  std::string vertices;
  for (const auto& [x, y] :
       Outline{{0, 0}, {8, 0}, {8, 2}, {2, 2}, {2, 8}, {0, 8}, {0, 2}, {2, 0}}) {
    vertices +=
        fmt::format("v {} {} {}\n", 0.9 * x + 0.2 * y, 0.7 * y - 0.3 * x, 0.5 * x + 0.6 * y);
  }
  CHECK(read(vertices + "f 3 4 5 6 7 1 8 2").places() ==
        read(vertices + "f 1 2 3 7\nf 7 4 5 6").places());
}

TEST_CASE("mesh: survey coordinates keep their precision", "[mesh]") {
  const Strings corners{"500000.01 5400000.01 0", "500000.03 5400000.01 0",
                        "500000.01 5400000.02 0"};
  const Strings near{"0 0 0", "2 0 0", "0 1 0"};
  for (std::string file :
       {text_stl(), text_ply(), std::string("v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3")}) {
    for (int i = 2; i >= 0; --i) file = replaced(file, near[i], corners[i]);
    CHECK(read(file).places() == triangle_places());
  }
}

TEST_CASE("mesh: faces that would take too long are refused", "[mesh]") {
  Outline star;
  for (int i = 0; i < 1001; ++i) {
    const double angle = 2 * std::numbers::pi * (i * 500 % 1001) / 1001;
    star.push_back(
        {static_cast<int>(1e6 * std::cos(angle)), static_cast<int>(1e6 * std::sin(angle))});
  }
  CHECK_REFUSED(read(face_obj(star)), "crosses itself too often");
  CHECK_REFUSED(read(face_obj(Outline(65537))), "more than 65536 corners");
  CHECK_REFUSED(Desk().read("a.obj", kSquareObj + repeated("f 1 2 3 4\n", 1100), {"size", "1024"}),
                "choose a smaller size");
}

TEST_CASE("mesh: thin and open surfaces are kept up to the bounds, and filling is an option",
          "[mesh]") {
  const Desk desk;
  const Strings fill{"size", "9", "fill", "on"};
  CHECK(read(cube_obj()).count() == 9 * 9 * 9 - 7 * 7 * 7);
  CHECK(desk.read("closed.obj", cube_obj(), fill).count() == 9 * 9 * 9);
  const Model open = desk.read("open.obj", cube_obj(false), fill);
  CHECK(open.count() == 9 * 9 * 9 - 7 * 7 * 8);
  CHECK(open.warned("nothing to fill"));
  CHECK(desk.read("square.obj", kSquareObj).size() == Int3{128, 128, 1});
}

TEST_CASE("mesh: 16,384 colours become 1,024 types that are hard to tell from them", "[mesh]") {
  std::vector<std::uint32_t> pixels(128 * 128);
  for (unsigned i = 0; i < pixels.size(); ++i) pixels[i] = i % 128 << 17 | i / 128 << 9 | 0x60;
  const Desk desk;
  desk.put("a.mtl", "newmtl a\nmap_Kd a.png\n");
  desk.put("a.png", png(128, 128, pixels));
  const std::string world = desk.convert(desk.put("a.obj", "mtllib a.mtl\nusemtl a\n" + kSquareObj),
                                         "a.vxb", {"keep-attributes", "on"});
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
