// CSG scenes, and those that are shipped.
#include "tests/import/checks.hpp"

namespace {

using namespace import_test;

Model read(const std::string& text) { return Desk().read("scene.toml", text); }
Model solid(const std::string& members) { return read("solid = [{" + members + "}]"); }

TEST_CASE("scene: a cell belongs to a solid if its centre does") {
  CHECK(solid("shape='box', from=[3,4,5], to=[1,1,1]").cells.bounds() == Box{{1, 1, 1}, {3, 4, 5}});
  CHECK(solid("shape='box', from=[0,0,0], to=[8,1,2], yaw=90").size() == Int3{2, 1, 8});
  CHECK(solid("shape='sphere', centre=[0.5,0.5,0.5], radius=1").count() == 7);
  // The whole points within 10 of the origin, in space and in a plane.
  CHECK(solid("shape='sphere', center=[0.5,0.5,0.5], radius=10").count() == 4169);
  CHECK(solid("shape='cylinder', from=[0,0.5,0.5], to=[3,0.5,0.5], radius=10").count() == 3 * 317);
}

TEST_CASE("scene: union, difference and intersection") {
  const auto combined = [](const std::string& how) {
    return solid("shape='" + how +
                 "', block='brick', of=[{shape='box', from=[0,0,0], to=[2,1,1]},"
                 "{shape='box', block='sand', from=[1,0,0], to=[3,1,1]}]");
  };
  CHECK(combined("union").places() == "0,0,0 1,0,0 2,0,0");
  CHECK(combined("union").name({1, 0, 0}) == "sand");
  CHECK(combined("difference").places() == "0,0,0");
  CHECK(combined("intersection").places() == "1,0,0");
  CHECK(combined("intersection").name({1, 0, 0}) == "brick");
}

TEST_CASE("scene: a plan's letters are drawn over the solids, layer by layer") {
  const Model m = read(R"(solid = [{shape='box', block='sand', from=[5,0,0], to=[8,1,1]}]
      [[plan]]
      at = [5, 0, 0]
      key = {a='air', r='red', '>'='inverter east'}
      layers = ['a.r', '. .>'])");
  CHECK(m.places() == "6,0,0 6,1,1 7,0,0");
  CHECK(m.name({6, 0, 0}) == "sand");
  CHECK(m.name({7, 0, 0}) == "red");
  CHECK(m.design({6, 1, 1}) == "inverter 3");
  CHECK_REFUSED(read("[[plan]]\nkey = {a='red'}\nlayers = ['ab']"), "have a key for 'b'");
  CHECK_REFUSED(read("[[plan]]\nkey = {ab='red'}\nlayers = []"), "one character");
}

TEST_CASE("scene: a machine has its own type unless it is given one, and its words must suit it") {
  const auto one = [](const std::string& look) {
    return solid("shape='cell', at=[0,0,0], block='" + look + "'");
  };
  CHECK(one("signal_lamp").name({}) == "signal_lamp");
  CHECK(one("metal door").name({}) == "metal");
  CHECK(one("door metal").design({}) == "door 0");
  CHECK(one("Lever ON").cells.get({}).custom.block == (engine::blocks::kLever | engine::kOn));
  CHECK(one("piston up").texel({}, {0, 7, 0}) == 'o');
  CHECK_REFUSED(one("lamp on"), "be a machine");
  CHECK_REFUSED(one("wire up"), "to face up or down");
  CHECK_REFUSED(one("lever 30"), "be a delay");
  CHECK_REFUSED(one("gate flipped"), "to be flipped");
  CHECK_REFUSED(read("plan = []\n[designs.a]\nlayers = []\ntrigger = 'use'"), "both when_on and");
}

TEST_CASE("scene: a lever is fixed to what is behind it, or else to the floor") {
  const Model m = read("[[plan]]\nkey = {s='stone', l='lever'}\nlayers = ['ss ss', 's. ll']");
  CHECK(m.texel({0, 1, 1}, {3, 3, 0}) == 'o');
  CHECK(m.texel({1, 1, 1}, {3, 0, 3}) == 'o');
}

TEST_CASE("scene: plants grow from their seeds") {
  const Model m =
      read("[[plant]]\nkind='oak'\nat=[0,0,0]\n[[plant]]\nkind='flower'\nat=[30,0,0]\n");
  CHECK(engine::is_trunk(m.cells.get({0, 1, 0}).cube));
  CHECK(m.count() > 20);
  CHECK(m.design({30, 0, 0}).starts_with("flower"));
}

TEST_CASE("scene: its own types and designs reach the world") {
  const Desk desk;
  desk.put("dot.vox", vox::file(vox::model({1, 1, 1}, {{0, 0, 0, 216}})));
  const std::string path = desk.put("scene.toml", R"(
      blocks.moss = { mix = { leaves = 1 }, colour = "#204010" }
      designs.dot.file = "dot.vox"
      designs.mat = { key = { g = "gold" }, layers = [
        "#g...... ........ ........ ........ ........ ........ ........ ........"] }
      solid = [{ shape = "cell", at = [0, 0, 0], block = "moss mat", turn = 2 },
               { shape = "cell", at = [1, 0, 0], block = "dot" }])");
  const Model m = Desk::load(desk.convert(path, "a.vxb"));
  const volume::CustomCell mat = m.cells.get({0, 0, 0}).custom;
  const engine::Design& design =
      m.job->legend.own_designs().at(mat.design - engine::kFirstOwnDesign);
  CHECK(int{mat.turn} == 2);
  CHECK(design.cells[0] == engine::Design::kInherit);
  CHECK(design.cells[1] == engine::blocks::kGold);
  CHECK(m.colour({0, 0, 0}) == 0x204010);
  CHECK(m.colour({1, 0, 0}) == 0xEE0000);
}

TEST_CASE("scene: words may be in either case, colours short, and whole numbers have a point") {
  CHECK(look_the_same(solid("shape='Cell', at=[0,0,0], block='Brick #F80 STAIRS', turn=1.0"),
                      solid("shape='cell', at=[0,0,0], block='brick #ff8800 stairs', turn=1")));
  CHECK_REFUSED(solid("shape='cell', at=[0,0,0], block='slab', turn='1'"), "without quotes");
  CHECK_REFUSED(read("seed = 7"), "a world's settings");
}

TEST_CASE("scene: a mistake is named with its line") {
  CHECK_REFUSED(read("[[solid]]\nshape='cone'"),
                "scene.toml:2: 'solid.shape' must be one of: box,");
  CHECK_REFUSED(read("[[solid]]\nshape='box'\nradius=1"), ":3: unknown key 'solid.radius'");
  CHECK_REFUSED(solid("shape='sphere', radius=1"), "must have the key 'centre'");
  CHECK_REFUSED(solid("shape='sphere', centre=[0,0,0], radius=nan"), "must be a number");
  CHECK_REFUSED(solid("shape='cell', at=[0,0]"), "must be [x, y, z]");
}

TEST_CASE("scene: the Cornell box is 128 cells a side, red on the left and lit from above") {
  const Model m = Desk::load("scenes/cornell-box.toml");
  CHECK(m.size() == Int3{128, 128, 128});
  CHECK(m.colour({1, 64, 64}) == 0xC02C24);
  CHECK(m.type({64, 125, 64}).emissive);
  CHECK(!m.solid({64, 64, 127}));
}

TEST_CASE("scene: the village has 200 lamps") {
  const Model m = Desk::load("scenes/village.toml");
  int lamps = 0;
  m.cells.bounds().for_each([&](Int3 at) { lamps += m.solid(at) && m.type(at).emissive ? 1 : 0; });
  CHECK(lamps == 200);
}

TEST_CASE("scene: the two spheres of dirt differ only in being built") {
  const Desk desk;
  const Model natural = Desk::load("scenes/dirt-sphere.toml");
  const Model built = Desk::load(desk.convert("scenes/dirt-sphere-built.toml", "built.vxb"));
  CHECK(look_the_same(natural, built));
  CHECK(natural.cells.get({0, 0, 0}).cube == engine::blocks::kEarth);
  CHECK(built.cells.get({0, 0, 0}).cube == (engine::blocks::kEarth | engine::kBuilt));
}

TEST_CASE("scene: the garden's stairs and fences join, and a world keeps them") {
  const Desk desk;
  const Model m = Desk::load(desk.convert("scenes/garden.toml", "garden.vxb"));
  CHECK(look_the_same(Desk::load("scenes/garden.toml"), m));
  CHECK(m.design({3, 0, 6}) == "outer_stairs 0");
  CHECK(m.design({0, 0, 0}) == "fence_corner 1");
  CHECK(m.design({7, 0, 9}) == "slab 0");
  CHECK(m.design({10, 0, 11}) == "flower 0");
}

}  // namespace
