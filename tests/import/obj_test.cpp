// OBJ files and their materials.
#include "host/support/files.hpp"
#include "tests/import/mesh_checks.hpp"

namespace {

using namespace import_test;
using namespace import_test::mesh;

// The square in a material of these lines, which may use the pictures here.
Model square_in(const std::string& lines) {
  const Desk desk;
  desk.put("quarters.png", kQuarters);
  desk.put("thirds.png", png(3, 1, {0xFF0000, 0x00FF00, 0x0000FF}));
  desk.put("mask.png", png(3, 1, {0x000000, 0x808080, 0xFFFFFF}));
  desk.put("fade.tga", tga(3, {0xFF0000FF, 0x00FF0080, 0x0000FF00}));
  desk.put("a.mtl", "newmtl a\n" + lines + "\n");
  return desk.read("a.obj", "mtllib a.mtl\nusemtl a\n" + kSquareObj, kSmall);
}

TEST_CASE("obj: negative indices count back from what has been read so far", "[mesh]") {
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

TEST_CASE("obj: lines may end in CR LF, and names may have spaces and backslashes", "[mesh]") {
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

TEST_CASE("obj: what is missing gives a warning and a plain colour", "[mesh]") {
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
  CHECK(unreadable.colour({1, 1, 0}) == 0xFF00FF);
}

TEST_CASE("obj: d outranks Tr", "[mesh]") {
  const auto [lines, glass] = GENERATE(table<std::string, bool>(
      {{"d 1\nTr 1", false}, {"Tr 1\nd 1", false}, {"d 0.3\nTr 0", true}, {"Tr 0.7", true}}));
  const Desk desk;
  desk.put("a.mtl", "newmtl a\n" + lines + "\n");
  const Model m = desk.read("a.obj", "mtllib a.mtl\nusemtl a\n" + kSquareObj, kSmall);
  CHECK((m.type({1, 1, 0}).substance == engine::Substance::kGlass) == glass);
}

TEST_CASE("obj: a concave polygon stays within its outline", "[mesh]") {
  const Model m = read(
      "v 0 0 0\nv 8 0 0\nv 8 8 0\nv 6 8 0\nv 6 2 0\nv 2 2 0\nv 2 8 0\nv 0 8 0\nf 1 2 3 4 5 6 7 "
      "8\n");
  CHECK(m.count() == 81 - 3 * 6);
  CHECK(!m.solid({4, 4, 0}));
}

TEST_CASE("obj: numbers have many spellings", "[mesh]") {
  const std::string two = GENERATE("2.", "+2", ".2e1", "20E-1", "0.2D+01", "2,0", "2.0f", "002");
  CAPTURE(two);
  CHECK(read("v -.0 1e-999 0\nv " + two + " 0 0\nv 0 1 0\nvn -1.#IND nan 0\nf 1 2 3").places() ==
        triangle_places());
}

TEST_CASE("obj: the text may be saved in many ways", "[mesh]") {
  std::string wide = "\xFF\xFE";
  for (const char c : std::string("v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n")) wide += shorts({c});
  const Strings files{wide, "\xEF\xBB\xBFV 0 0 0\rV 2 0 0\rV 0 1 0\rF 1 2 3\r\x1A",
                      "# C:\\\n\tv 0 0 0 # one\nv 2\xC2\xA0"
                      "0 0#two\nv 0 1 0 1\nf 1 \\\r\n 2 3",
                      "v 0 0 0\nf 1// 2/0/ 3//9\nv 2 0 0\nv 0 1 0\n" + std::string(9, 0)};
  for (const std::string& file : files) {
    CAPTURE(file);
    const Model m = read(file);
    CHECK(m.places() == triangle_places());
    CHECK(m.job->warnings.empty());
  }
}

TEST_CASE("obj: a refusal names the cause, and a warning what was left out", "[mesh]") {
  const std::string start = "v 0 0 0\nv 2 0 0\nv 0 1 0\n";
  CHECK_REFUSED(read(start + "v 1 1x 0\nf 1 2 4\n"), "line 4: '1x' is not a number");
  CHECK(read(start + "v 1 1x 0\nf 1 2 3\n").places() == triangle_places());
  CHECK_REFUSED(read(start + "f 0 1 2\n"), "count from 1");
  CHECK_REFUSED(read(start + "v nan 0 0\nf 1 2 4\n"), "not a finite number");
  CHECK_REFUSED(read(start + "l 1 2\n"), "only points or lines");
  CHECK_REFUSED(read(start + "cstype bezier\n"), "'cstype' is not understood");
  const Model m = read(start + "f 1 2 3\nl 1 2\nsurf 0 1\nusemtl oak\n");
  CHECK(m.warned("points and lines"));
  CHECK(m.warned("'surf' is not understood"));
  CHECK(m.warned("oak is not defined"));
  CHECK(square_in("Kd spectral a.rfl").warned("spectral"));
  CHECK(square_in("decal mask.png").warned("'decal'"));
  CHECK(square_in("map_Kd -t 1 1 mask.png").warned("option -t"));
}

TEST_CASE("obj: vertices may have colours", "[mesh]") {
  const auto coloured = [](const std::string& values, const std::string& more = "") {
    return read(fmt::format("v 0 0 0 {0}\nv 2 0 0 {0}\nv 0 1 0 {0}\n{1}f 1 2 3\n", values, more));
  };
  CHECK(coloured("1 .2 0").colour({1, 1, 0}) == 0xFF3300);
  CHECK(coloured("255 51 1").colour({1, 1, 0}) == 0xFF3301);
  CHECK(coloured("", "#MRGB ff123456ff123456\n#MRGB ff123456\n").colour({1, 1, 0}) == 0x123456);
  CHECK(row(coloured("1 0 0 0.5"), 0) == "~~~~~~~~~");
}

TEST_CASE("obj: maps are placed, wrapped and faded as their options say", "[mesh]") {
  const auto [lines, cells] = GENERATE(table<std::string, std::string>({
      {"map_Kd thirds.png", "rrrgggbbb"},
      {"KD 0 0 0\nMAP_KD \"THIRDS.PNG\" # three", "rrrgggbbb"},
      {"map_Ka C:\\Users\\maps\\thirds.png", "rrrgggbbb"},
      {"map_Kd -s 1.9 1 1 thirds.png", "rrgbbrggb"},
      {"map_Kd -blendu off -o .3 -bm 2 thirds.png", "rggbbbrrr"},
      {"map_Kd -o -.5 0 -clamp on -s 2 1 thirds.png", "rrrrgbbbb"},
      {"map_Kd -s 1 .1 -o .1 .6 quarters.png", "rrrrggggr"},
      {"map_Kd -mm 1 0 thirds.png", "wwwwwwwww"},
      {"map_Kd fade.tga", "rrr~~~..."},
      {"Kd 1\nmap_d fade.tga", "www~~~..."},
      {"Kd 1\nmap_d mask.png", "...~~~www"},
      {"Kd 1\nmap_d -imfchan g thirds.png", "...www..."},
      {"map_Kd thirds.png\nmap_d thirds.png", "rrrgggbbb"},
      {"Kd 0\nmap_Ke -s 1 1 -mm -.5 1.5 mask.png", "kkk???***"},
      {"Kd 1\nTr 1", "wwwwwwwww"},
      {"d -halo .5", "~~~~~~~~~"},
      {"illum 4\nTf .4 .4 .4", "~~~~~~~~~"},
      {"Kd 1\nillum 4\nTf 1 1 1", "wwwwwwwww"},
      {"Ke 9 9 9", "*********"},
      {"Ka 20 20 20", "*********"},
  }));
  CAPTURE(lines);
  const Model m = square_in(lines);
  CHECK(row(m) == cells);
  CHECK(m.job->warnings.empty());
}

TEST_CASE("obj: a model that cannot be seen at all is shown", "[mesh]") {
  const Model m = square_in("Kd 1 0 0\nd 0");
  CHECK(row(m) == "rrrrrrrrr");
  CHECK(m.warned("fully transparent"));
}

TEST_CASE("obj: materials and pictures are found after a move, and count as read", "[mesh]") {
  const Desk desk;
  const std::string picture = desk.put("looks/Textures/Wall.PNG", kQuarters);
  const std::string library =
      desk.put("looks/a.mtl",
               "\xEF\xBB\xBFnewmtl Material #2\nmap_Kd D:\\art\\wall.png\nnewmtl Material #3\n");
  const std::string used = "usemtl Material #2\n" + kSquareObj;
  CHECK(row(desk.read("b.obj", "mtllib Looks\\A.MTL\n" + used, kSmall), 0).starts_with("bbbb"));
  CHECK(row(desk.read("looks/a.obj", "mtllib old.mtl\n" + used, kSmall), 8).ends_with("gggg"));
  desk.put("maps/red.png", png(1, 1, {0xFF0000}));
  desk.put("looks/c.mtl", "newmtl Material #2\nmap_Kd maps/red.png\n");
  CHECK(row(desk.read("c.obj", "mtllib looks/c.mtl\n" + used, kSmall)) == "rrrrrrrrr");
  CHECK(host::files_read().contains(picture));
  CHECK(host::files_read().contains(library));
}

}  // namespace
