// `convert --built`.
#include "engine/content/fluids.hpp"
#include "tests/export/reading.hpp"

namespace {

using namespace export_test;

TEST_CASE("--built takes what was placed or imported, and nothing that nature made") {
  const Desk desk;
  const std::string world = desk / "home.vxb";
  REQUIRE(support::run_command("build/bin/voxbeam new " + world).status == 0);
  CHECK_REFUSED(desk.convert(world, "a.glb", {"built", "on"}), "that were placed or imported");

  // It is sunk in the ground, and has blocks that the generator uses too.
  const std::string scene =
      desk.put("a.toml", box({}, {20, 6, 3}, "brick") + cell({0, 9, 0}, "rock") +
                             cell({3, 9, 0}, "dune built") + cell({1, 9, 0}, "water") +
                             cell({2, 9, 0}, "planks stairs built") +
                             "[[plant]]\nkind='birch'\nat=[9,9,0]\n");
  desk.convert(scene, "home.vxb", {"at", "-5,~-4,-5"});
  const Model wanted = Desk::load(scene, {"at", "0,0,0"});
  const Strings built{"built", "on", "at", "0,0,0"};
  CHECK(look_the_same(Desk::load(world, built), wanted));
  CHECK(warns(convert(world + " " + desk / "a.stl"), "only the chunks that the world stores"));

  // Water flows, a trunk falls, and the player digs.
  Model played = Desk::load(world);
  const Box bounds = Desk::load(world, {"built", "on"}).cells.bounds();
  played.cells.set(bounds.low - Int3{1, 0, 0}, engine::block_of({engine::Fluid::kWater, 3}));
  played.cells.set(bounds.low - Int3{2, 0, 0}, engine::kAir);
  played.cells.set(bounds.low - Int3{3, 0, 0}, engine::kBark.first | engine::kBuilt);
  volume::save(std::move(played.cells), world);
  CHECK(look_the_same(Desk::load(world, built), wanted));

  CHECK(Desk::load(world, built).warned("any like them that fell"));

  const Model alone =
      Desk::load(desk.convert(world, "alone.vxb", {"built", "on"}), {"area", "-99,-99,99,99"});
  CHECK(alone.count() == wanted.count());
  const std::string column = fmt::format("{0},-99,{0},99", bounds.low.x);
  CHECK(Desk::load(world, {"built", "on", "area", column}).count() ==
        Desk::load(scene, {"area", "0,-99,0,99"}).count());
}

TEST_CASE("a world of the first release is exported in every format") {
  const Desk desk;
  const std::string world = "tests/storage/played-1.vxb";
  const json built = convert("--built " + world + " " + desk / "a.schem");
  CHECK(built["solid_voxels"] < Desk::load(world).count() / 2);
  Desk::load(world, {"built", "on"}).cells.for_each_solid([](Int3, const volume::Cell& cell) {
    const bool has_fallen = (cell.block() & engine::kBuilt) != 0 &&
                            engine::type_of(cell.block()) < engine::kNaturalTypes;
    if (has_fallen) FAIL("it has rubble");
  });
  const json found = read_back({desk / "a.schem", desk.convert(world, "a.stl", {"built", "on"}),
                                desk.convert(world, "a.glb", {"built", "on"})});
  CHECK(found[0]["blocks"].size() == built["solid_voxels"]);
  CHECK(found[1]["manifold"] == true);
  CHECK(found[2]["bounds"][1][0] == found[1]["bounds"][1][0]);
}

}  // namespace
