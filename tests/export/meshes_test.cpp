// The meshes that convert writes, as trimesh reads them.
#include <random>

#include "engine/content/fluids.hpp"
#include "tests/export/reading.hpp"

namespace {

using namespace export_test;
using volume::Cell;
using volume::Volume;
namespace blocks = engine::blocks;
namespace design = engine::design;

bool near(const json& number, double wanted, double within = 1e-6) {
  UNSCOPED_INFO(number << " for " << wanted);
  return std::abs(number.get<double>() - wanted) <= within;
}

// In blocks.
double volume_of(const Volume& cells) {
  const engine::BlockTable types = cells.job().legend.table();
  double filled = 0;
  cells.for_each_solid([&](Int3, const Cell& cell) {
    const auto air = std::ranges::count(types.look_of(cell.custom.in_chunk()).cells, engine::kAir);
    filled += cell.cube != engine::kAir ? 1 : 1 - static_cast<double>(air) / 512;
  });
  return filled;
}

TEST_CASE("faces are merged across chunks, and have their colours, shapes and places") {
  const Desk desk;
  const Int3 far{1'000'000'000, -20, -10};
  const std::string floor =
      desk.put("floor.toml", box(far, far + Int3{40, 1, 30}, "plaster #ff0000 #0000ff slab"));
  const std::string flight = desk.put(
      "flight.toml", cell({}, "plaster #00ff00 stairs", 1) + cell({0, 0, 2}, "glass #ffffff"));
  Strings paths;
  for (const std::string extension : {".glb", ".obj"}) {
    CHECK(convert(floor + " " +
                  paths.emplace_back(desk / "floor" + extension))["triangles_written"] == 12);
    const json report =
        convert(flight + " '" + paths.emplace_back(desk / "a flight" + extension) + "'");
    CHECK(warns(report, "flat colour"));
  }

  const json found = read_back(paths);
  for (const int first : {0, 2}) {
    const json &slabs = found[first], &stairs = found[first + 1];
    CAPTURE(paths[first], slabs, stairs);
    CHECK(slabs["triangles"] == 12);
    CHECK(slabs["bounds"] == json{{0, 0, 0}, {40, 0.5, 30}});
    CHECK(slabs["areas"] == json{{"ff0000ff", 1200}, {"0000ffff", 1270}});
    // The high side is towards +x.
    CHECK(near(stairs["volume"], 1.75));
    CHECK(near(stairs["centre"][0], (0.5 * 0.5 + 0.25 * 0.75 + 0.5) / 1.75));
    CHECK(near(stairs["centre"][2], (0.75 * 0.5 + 2.5) / 1.75));
    CHECK(stairs["areas"]["00ff00ff"] == 5.5);
  }
  CHECK(found[1]["areas"]["ffffff66"] == 6);
}

TEST_CASE("a mesh that is imported again has the colours, glass and glow that it had") {
  const Desk desk;
  const std::string scene = desk.put("a.toml", box({}, {4, 4, 4}, "stone #204060") +
                                                   box({8, 0, 0}, {12, 4, 4}, "glass #80c0e0") +
                                                   box({16, 0, 0}, {20, 4, 4}, "lamp #f0e060"));
  for (const std::string name : {"a.glb", "a.obj"}) {
    const Model again = Desk::load(desk.convert(scene, name), {"size", "21"});
    CHECK(again.colour({0, 0, 0}) == 0x204060);
    CHECK(again.type({10, 0, 1}).substance == engine::Substance::kGlass);
    CHECK(again.type({18, 0, 1}).emissive);
  }
}

TEST_CASE("an STL file is a manifold solid, however its cells touch") {
  const Desk desk;
  Strings paths;
  std::vector<double> volumes;
  const auto save = [&](auto fill) {
    volume::Job job;
    Volume cells(job);
    fill(cells);
    volumes.push_back(volume_of(cells));
    volume::save(std::move(cells), paths.emplace_back(desk / fmt::format("{}.stl", paths.size())));
    return job.warnings;
  };
  // Each way to fill 2 x 2 x 2 cells, side by side.
  save([](Volume& cells) {
    for (int way = 0; way < 256; ++way) {
      Box{{}, {2, 2, 2}}.for_each([&, bit = 0](Int3 at) mutable {
        if ((way >> bit++ & 1) != 0)
          cells.set(at + Int3{way % 16 * 3, 0, way / 16 * 3}, blocks::kStone);
      });
    }
  });
  for (const unsigned seed : {1, 2, 3}) {
    std::mt19937 random(seed);
    save([&](Volume& cells) {
      Box{{-4, -4, -4}, {4, 4, 4}}.for_each([&](Int3 at) {
        const auto number = static_cast<std::uint8_t>(random() % design::kCount);
        const Cell custom{engine::kAir,
                          {blocks::kBrick, number, static_cast<std::uint8_t>(random() % 4), true}};
        if (random() % 4 < seed) cells.set(at, random() % 3 == 0 ? custom : Cell{blocks::kGlass});
      });
    });
  }
  const auto warnings = save([](Volume& cells) {
    for (const Int3 at : {Int3{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 2, 0}, {0, 0, 1}}) {
      cells.set(at, blocks::kStone);
    }
  });

  const json found = read_back(paths);
  for (std::size_t i = 0; i < paths.size(); ++i) {
    CAPTURE(i, found[i]);
    CHECK(found[i]["manifold"] == true);
    CHECK(found[i]["least_area"] > 0);
    CHECK(near(found[i]["volume"], volumes[i], volumes[i] / 1000));
    CHECK(found[i]["bounds"][0] == json{0, 0, 0});
  }
  // With nothing to bridge it is exact. Z is up, and it is not mirrored.
  CHECK(warnings.size() == 1);
  CHECK(near(found.back()["volume"], 5));
  CHECK(found.back()["bounds"][1] == json{2, 2, 3});
  CHECK(near(found.back()["centre"][1], 2 - 0.7));
}

TEST_CASE("paint, decorations, open doors and streams show, also after a move into another world") {
  using Form = engine::Coat::Form;
  const Desk desk;
  volume::Job job;
  volume::Legend& legend = job.legend;
  const auto type = [&](std::uint32_t rgb) {
    return legend.add_type(volume::dyed(legend.type_of(blocks::kPlaster), rgb), "");
  };
  engine::Design knob;
  knob.cells[engine::Design::index(0, 7, 7)] = engine::Design::kInherit;
  const std::uint16_t painted =
      legend.add_coat({0, Form::kPaint, 0, engine::Design::index(3, 7, 1), type(0xFF0000)});
  const std::uint16_t decorated =
      legend.add_coat({painted, Form::kDecoration, 0, legend.add_design(knob), type(0x00FF00)});
  Volume cells(job);
  cells.set({}, Cell{engine::kAir,
                     {.block = type(0x0000FF),
                      .design = design::kStairs,
                      .present = true,
                      .coat = decorated}});
  const auto open_door = static_cast<engine::Block>(type(0xFFFF00) | engine::kOn);
  cells.set({2, 0, 0}, Cell{engine::kAir, {open_door, design::kDoor, 0, true}});
  cells.set({0, 0, 2}, engine::block_of({engine::Fluid::kLava, 2}));
  volume::save(std::move(cells), desk / "model.vxb");

  const std::string world =
      desk.convert(desk.put("a.toml", cell({}, "stone #123456 bed")), "world.vxb");
  desk.convert(desk / "model.vxb", "world.vxb", {"at", "40,0,0"});
  const json report = convert("--area 40,0,50,9 " + world + " " + desk / "moved.glb");
  CHECK(warns(report, "1 doors and other machines"));
  const json found =
      read_back({desk.convert(desk / "model.vxb", "model.obj"), desk / "moved.glb",
                 desk.convert(world, "large.glb", {"area", "40,0,40,0", "scale", "2"})});
  for (const json& mesh : {found[0], found[1]}) {
    CAPTURE(mesh);
    CHECK(near(mesh["areas"]["ff0000ff"], 1 / 64.0));
    CHECK(near(mesh["areas"]["00ff00ff"], 6 / 64.0));
    CHECK(near(mesh["volume"], 0.75 + 1 / 512.0 + 0.125 + 0.25));
    CHECK(near(mesh["centre"][0], (0.5 + 0.0625 / 512 + 0.125 * 2.9375) / (1.125 + 1 / 512.0)));
  }
  CHECK(near(found[2]["areas"]["ff0000ff"], 4 / 64.0));
  CHECK(warns(convert(world + " " + desk / "a.schem"), "1 blocks lost their paint"));
}

TEST_CASE("a smart block that is on has its other shape, under another world's numbers too") {
  const Desk desk;
  volume::Job job;
  engine::Design off, on;
  off.cells[0] = on.cells[0] = on.cells[1] = on.cells[2] = engine::Design::kInherit;
  off.smart = {engine::Smart::Trigger::kUse, false, job.legend.add_design(on)};
  Volume cells(job);
  cells.set(
      {}, Cell{engine::kAir, {blocks::kStone | engine::kOn, job.legend.add_design(off), 0, true}});
  volume::save(std::move(cells), desk / "model.vxb");

  const std::string world = desk.convert(desk.put("a.toml", cell({}, "stone bed")), "world.vxb");
  desk.convert(desk / "model.vxb", "world.vxb", {"at", "40,0,0"});
  CHECK(near(read_back({desk.convert(world, "a.stl", {"area", "40,0,40,0"})})[0]["volume"],
             3 / 512.0));
}

TEST_CASE("what cannot be exported is refused, and no file is lost to an export") {
  const Desk desk;
  const std::string far = desk.put("far.toml", cell({}, "stone") + cell({70'000, 0, 0}, "stone"));
  CHECK_REFUSED(desk.convert(far, "a.stl"), "at most 65535 blocks a side");
  const std::string wide =
      desk.put("wide.toml", cell({}, "stone") + cell({9000, 9, 9000}, "stone"));
  CHECK_REFUSED(desk.convert(wide, "a.schem"), "choose a part with --area");
  CHECK_REFUSED(desk.convert(wide, "a.gltf"), "only as a .glb");
  CHECK_REFUSED(desk.convert(wide, "a.obj", {"area", "5,5,6,6"}), "no blocks to export");
  CHECK_FALSE(std::filesystem::exists(desk / "a.mtl"));

  const std::string colours = "newmtl red\nKd 1 0 0\n", library = desk.put("b.mtl", colours);
  const std::string model = desk.put("a.obj", "mtllib b.mtl\nusemtl red\n" + mesh::kSquareObj);
  const std::string command = "build/bin/voxbeam convert --size 4 " + model + " " + desk / "b.obj";
  CHECK(has(support::run_command(command).errors, "b.mtl: the command reads it too"));
  CHECK(support::contents_of(library) == colours);
  CHECK(support::run_command(command + " --force").status == 0);
  CHECK(warns(convert("--size 4 --keep-attributes " + model + " " + desk / "c.glb"), "'albedo'"));
}

TEST_CASE("public models are exported whole, and can be printed", "[.long]") {
  const char* const folder = std::getenv("VOXBEAM_SAMPLES");
  if (folder == nullptr) SKIP("VOXBEAM_SAMPLES does not name a folder of samples");
  for (const std::string name : {"vox/scene_sumo.vox", "vox/test_multiple_model_scene.vox",
                                 "minecraft/smallhouse1.schem", "minecraft/viking-house1.schematic",
                                 "minecraft/tower.litematic", "mesh/building-small-a.glb"}) {
    const Desk desk;
    const std::string source = folder + ("/" + name);
    const double wanted = volume_of(Desk::load(source).cells);
    const json found = read_back({desk.convert(source, "a.stl"), desk.convert(source, "a.glb"),
                                  desk.convert(source, "a.obj")});
    CAPTURE(name);
    CHECK(found[0]["manifold"] == true);
    CHECK(near(found[0]["volume"], wanted, wanted / 1000));
    CHECK(found[1]["triangles"] == found[2]["triangles"]);
    CHECK(found[1]["bounds"] == found[2]["bounds"]);
  }
}

}  // namespace
