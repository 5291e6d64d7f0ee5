// MagicaVoxel files. A cell (x, y, z) of theirs is (x, z, -1 - y) here.
#include <random>

#include "tests/import/checks.hpp"

namespace {

using namespace import_test;
using namespace import_test::vox;

const std::string kDot = model({1, 1, 1}, {{0, 0, 0, 1}});
const std::string kRow = model({3, 1, 1}, {{0, 0, 0, 1}, {1, 0, 0, 2}, {2, 0, 0, 255}});
// Rotation bytes.
const std::string kQuarterTurn = "17";  // about z, taking x to y
const std::string kMirrorX = "20";

Model read(const std::string& chunks, int version = 200) {
  return Desk().read("model.vox", file(chunks, version));
}

TEST_CASE("vox: either version is read, past chunks that are unknown") {
  const int version = GENERATE(150, 200);
  const std::string with_children = "rCAM" + little({2, 5}) + "abRGBA!";
  CHECK(read(kDot + chunk("NOTE", "odd") + with_children + palette({0x123456}), version)
            .colour({0, 0, -1}) == 0x123456);
}

TEST_CASE("vox: the palette is shifted by one, and materials are not") {
  const int odd_id = GENERATE(0, 256);
  const Model m = read(model({3, 1, 1}, {{0, 0, 0, 1}, {1, 0, 0, 2}, {2, 0, 0, 0}}) +
                       palette({0x110000, 0x002200}) + material(2, {"_type", "_emit"}) +
                       material(odd_id, {"_type", "_glass"}));
  CHECK(m.places() == "0,0,-1 1,0,-1");
  CHECK(m.colour({0, 0, -1}) == 0x110000);
  CHECK(m.colour({1, 0, -1}) == 0x002200);
  CHECK(!m.type({0, 0, -1}).emissive);
  CHECK(m.type({0, 0, -1}).substance == engine::Substance::kSolid);
  CHECK(m.type({1, 0, -1}).emissive);
}

TEST_CASE("vox: without a palette the built-in one is used") {
  const auto [index, rgb] = GENERATE(table<std::uint8_t, unsigned>({{1, 0xFFFFFF},
                                                                    {2, 0xFFFFCC},
                                                                    {151, 0x33CCFF},
                                                                    {216, 0xEE0000},
                                                                    {239, 0x0000AA},
                                                                    {255, 0x111111}}));
  CHECK(read(model({1, 1, 1}, {{0, 0, 0, index}})).colour({0, 0, -1}) == rgb);
}

TEST_CASE("vox: the order of the editor's swatches changes no colour") {
  std::string order;
  for (int i = 255; i >= 0; --i) order += static_cast<char>(i);
  const std::string colours = palette({0xAA0000, 0x00BB00});
  CHECK(look_the_same(read(kRow + chunk("IMAP", order) + colours), read(kRow + colours)));
}

TEST_CASE("vox: cells turn by their centres about the model's middle") {
  const auto placed = [](const Strings& frame) {
    return read(model({3, 4, 5}, {{0, 0, 0, 1}}) + transform(0, 1, frame) + shape(1, 0)).places();
  };
  // The centre is at (-0.5, -1.5, -1.5), and after the turn at (1.5, -0.5, -1.5).
  CHECK(placed({"_t", "10 20 30"}) == "9,28,-19");
  CHECK(placed({"_t", "10 20 30", "_r", kQuarterTurn}) == "11,28,-20");
}

TEST_CASE("vox: rotations may mirror, and the parent's comes last") {
  const std::string off_centre = model({1, 1, 1}, {{2, 0, 0, 1}}) + shape(2, 0);
  CHECK(read(off_centre + transform(0, 2, {"_r", kMirrorX})).places() == "-3,0,-1");
  // (2.5, 0.5) is mirrored and moved to (7.5, 0.5), and turned to (-0.5, 7.5).
  CHECK(read(off_centre + transform(0, 1, {"_r", kQuarterTurn}) +
             transform(1, 2, {"_r", kMirrorX, "_t", "10 0 0"}))
            .places() == "-1,0,-8");
  // Rows (0 1 0), (0 0 1), (1 0 0), which differ from its columns.
  CHECK(read(off_centre + transform(0, 2, {"_r", "9"})).places() == "0,2,-1");
}

TEST_CASE("vox: groups are placed many times and far apart, and the last wins an overlap") {
  const Model m = read(kDot + model({1, 1, 1}, {{0, 0, 0, 2}}) + palette({0x111111, 0x222222}) +
                       transform(0, 1) + group(1, {2, 3, 8}) + transform(2, 4, {"_t", "-300 0 0"}) +
                       transform(3, 4, {"_t", "300 0 0"}) + group(4, {5, 6}) + transform(5, 7) +
                       transform(6, 7, {"_t", "0 0 1"}) + shape(7, 0) +
                       transform(8, 9, {"_t", "300 0 0"}) + shape(9, 1));
  CHECK(m.places() == "-300,0,-1 -300,1,-1 300,0,-1 300,1,-1");
  CHECK(m.colour({300, 0, -1}) == 0x222222);
  CHECK(m.colour({300, 1, -1}) == 0x111111);
}

TEST_CASE("vox: hidden nodes, their children and hidden layers are left out") {
  const auto layer = [](int id, const char* hidden) {
    return chunk("LAYR", little({id}) + dictionary({"_hidden", hidden}) + little({-1}));
  };
  const Model m = read(kDot + shape(9, 0) + transform(0, 1) + group(1, {2, 3, 4, 5, 6}) +
                       transform(2, 9, {"_t", "2 0 0"}, 0, {"_hidden", "1"}) +
                       transform(3, 7, {}, 0, {"_hidden", "1"}) + group(7, {8}) +
                       transform(8, 9, {"_t", "3 0 0"}) + transform(4, 9, {"_t", "4 0 0"}, 1) +
                       transform(5, 9, {"_t", "5 0 0"}, 0) + transform(6, 9, {"_t", "6 0 0"}, -1) +
                       layer(0, "0") + layer(1, "1"));
  CHECK(m.places() == "5,0,-1 6,0,-1");
}

TEST_CASE("vox: z becomes up, and nothing is mirrored") {
  const Model m = read(model({2, 3, 4}, {{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 2, 0, 1}, {0, 0, 3, 1}}));
  CHECK(m.places() == "0,0,-3 0,0,-1 0,3,-1 1,0,-1");
  CHECK(m.size() == Int3{2, 4, 3});
}

TEST_CASE("vox: an animation gives its first frame") {
  const Model bare = read(chunk("PACK", little({2})) + kDot + kRow);
  CHECK(bare.count() == 1);
  CHECK(bare.warned("animation"));
  const std::string shapes = chunk("nSHP", little({1, 0, 2, 1}) + dictionary({"_f", "5"}) +
                                               little({0}) + dictionary({"_f", "0"}));
  const std::string moves =
      chunk("nTRN", little({0, 0, 1, -1, -1, 2}) + dictionary({"_t", "7 0 0"}) +
                        dictionary({"_f", "9", "_t", "50 0 0"}));
  CHECK(read(kDot + kRow + moves + shapes).places() == "7,0,-1");
}

TEST_CASE("vox: a material's type decides, whatever other keys it has") {
  const auto type = [](const std::string& chunk) { return read(kDot + chunk).type({0, 0, -1}); };
  CHECK(type(material(1, {"_type", "_diffuse", "_emit", "1", "_trans", "1"})) == type(""));
  CHECK(type(material(1, {"_emit", "1"})) == type(""));
  CHECK(type(material(1, {"_type", "_emit"})).emissive);
  CHECK(type(material(1, {"_type", "_glass", "_weight", "0.5"})).substance ==
        engine::Substance::kGlass);
  CHECK(type(material(1, {"_type", "_metal"})).mix[0].material == engine::Material::kMetal);
  CHECK(type(chunk("MATT", little({1, 3}) + floats({1}) + little({0}))).emissive);
}

TEST_CASE("vox: glass, clouds and blends that let light through are glass") {
  const auto type = [](const Strings& keys) {
    return read(kDot + material(1, keys)).type({0, 0, -1});
  };
  const engine::BlockType glass = type({"_type", "_glass"});
  CHECK(type({"_type", "_media", "_d", "0.05"}) == glass);
  CHECK(type({"_type", "_blend", "_trans", "0.9"}) == glass);
  CHECK(type({"_type", "_blend", "_alpha", ".5", "_metal", "1"}) == glass);
  CHECK(type({"_type", "_blend", "_trans", "0"}) == type({}));
  CHECK(type({"_type", "_blend", "_metal", "1"}) == type({"_type", "_metal"}));
  const engine::BlockType glowing = type({"_type", "_media", "_media_type", "_emit"});
  CHECK(glowing.emissive);
  CHECK(glowing.substance == engine::Substance::kGlass);
}

TEST_CASE("vox: a warning names what is not understood, if a voxel has it") {
  CHECK(read(kDot + material(1, {"_type", "_fur"})).warned("the material '_fur'"));
  CHECK(read(kDot + chunk("ODD\x1B", "")).warned("the chunk 'ODD\\x1b'"));
  CHECK(read(kDot + chunk("RGBA", big(0x10203080, 4))).warned("alpha"));
  CHECK(read(kDot + material(2, {"_type", "_fur"}) + chunk("rOBJ", "")).job->warnings.empty());
}

TEST_CASE("vox: padding, a short palette and a wrong length of MAIN lose nothing") {
  const std::string chunks = kDot + chunk("RGBA", big(0x123456FF, 4)), whole = file(chunks);
  const auto declaring = [&](std::int64_t length) {
    return std::string(whole).replace(16, 4, little({length}));
  };
  for (const std::string& bytes :
       {whole, whole + "\r\n", file(chunks + std::string(7, 0)), declaring(0) + std::string(9, 0),
        declaring(std::ssize(kDot)), declaring(std::ssize(whole))}) {
    CHECK(Desk().read("a.vox", bytes).colour({0, 0, -1}) == 0x123456);
  }
  CHECK_REFUSED(Desk().read("a.vox", whole.substr(0, 20 + kDot.size())), "truncated");
}

TEST_CASE("vox: other programs' files of that name are told apart") {
  CHECK_REFUSED(Desk().read("slab.vox", little({2, 2, 2}) + std::string(8 + 768, 1)), "Slab6");
  CHECK_REFUSED(read(chunk("SIZE", little({1, 1, 1})) + chunk("TDCZ", "packed")), "Teardown");
}

TEST_CASE("vox: by way of a world, every voxel keeps its place, index, colour and material") {
  std::mt19937 random(GENERATE(1, 2, 3));
  std::vector<std::uint32_t> colours(255);
  for (std::uint32_t& rgb : colours) rgb = random() & 0xFFFFFF;
  colours[7] = colours[8];
  std::vector<Voxel> voxels(3000);
  for (Voxel& voxel : voxels)
    voxel = std::bit_cast<Voxel>(static_cast<std::uint32_t>(random() & 0xFF1F3FFF));
  const std::string chunks = model({256, 64, 32}, voxels) + palette(colours) +
                             material(3, {"_type", "_glass"}) + material(4, {"_type", "_emit"}) +
                             material(5, {"_type", "_metal"}) +
                             material(6, {"_type", "_media", "_media", "2"}) + group(0, {1, 2}) +
                             transform(1, 3, {"_t", "-201 13 -7"}) +
                             transform(2, 3, {"_t", "90 300 5", "_r", kQuarterTurn}) + shape(3, 0);
  const Desk desk;
  const std::string source = desk.put("source.vox", file(chunks));
  const Model before = Desk::load(source),
              after = Desk::load(desk.convert(desk.convert(source, "a.vxb"), "b.vox"));
  CHECK(before.count() > 5000);
  CHECK(look_the_same(before, after));
  int renamed = 0;
  before.cells.for_each_solid(
      [&](Int3 at, const auto&) { renamed += before.name(at) != after.name(at); });
  CHECK(renamed == 0);
}

}  // namespace
