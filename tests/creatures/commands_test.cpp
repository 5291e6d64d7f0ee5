// Animals, through the real program and on each board's model.
#include <set>

#include "host/run/probes.hpp"
#include "host/world/reader.hpp"
#include "tests/devices/console.hpp"
#include "tests/import/makers.hpp"
#include "tests/storage/shell.hpp"

namespace {

using namespace storage_test;
namespace vox = import_test::vox;

const std::string kMeadow = " --camera=-440.5,~3.25,-380.5,0,-10 --view 16 ";

std::string cuboid(std::array<int, 3> size, std::uint8_t colour) {
  std::vector<vox::Voxel> voxels;
  for (int n = 0; n < size[0] * size[1] * size[2]; ++n) {
    const auto along = [&](int step, int axis) {
      return static_cast<std::uint8_t>(n / step % size[axis]);
    };
    voxels.push_back({along(1, 0), along(size[0], 1), along(size[0] * size[1], 2), colour});
  }
  return vox::model(size, voxels);
}

// It faces +x, as an artist may have left it.
std::string pig(const std::string& name_of_body = "Body") {
  const std::vector<std::tuple<std::string, int, std::string>> parts{
      {name_of_body, 0, "0 0 7"},   {"HEAD", 1, "8 0 9"},        {"front leg L", 2, "4 2 2"},
      {"front leg R", 2, "4 -2 2"}, {"rear_leg.L", 2, "-4 2 2"}, {"rear_leg.R", 2, "-4 -2 2"}};
  std::string chunks = cuboid({12, 6, 6}, 1) + cuboid({4, 4, 4}, 2) + cuboid({2, 2, 4}, 3);
  std::vector<int> children;
  for (const auto& [name, model, place] : parts) {
    const int id = children.emplace_back(2 + 2 * children.size());
    chunks +=
        vox::transform(id, id + 1, {"_t", place}, -1, {"_name", name}) + vox::shape(id + 1, model);
  }
  return vox::file(chunks + vox::transform(0, 1) + vox::group(1, children) +
                   vox::palette({0xF0A0A0, 0xE08080, 0x604040}));
}

}  // namespace

TEST_CASE("render lists the animals, alike on every run and after a save") {
  const Shell shell;
  std::ofstream(shell.folder / "wait.script") << "300\n";
  const Json start = shell.json_of("render -o a.png" + kMeadow).at("creatures");
  REQUIRE(start.size() >= 8);
  std::set<std::string> kinds;
  for (const Json& creature : start) kinds.insert(creature.at("kind").get<std::string>());
  CHECK(kinds.size() >= 2);
  CHECK(start[0].at("place").size() == 3);

  const std::string waiting = "render -o a.png --script wait.script" + kMeadow;
  const Json later = shell.json_of(waiting).at("creatures");
  CHECK(later != start);
  CHECK(shell.json_of(waiting + "--board-model tangnano20k").at("creatures") == later);

  shell.output_of("new w.vxb");
  shell.output_of("play w.vxb --seconds 3" + kMeadow);
  const Json saved = shell.json_of("render w.vxb -o a.png --view 16").at("creatures");
  CHECK(saved.size() == start.size());
  CHECK(saved != start);
}

TEST_CASE("a world that a release has stored gets no animals") {
  const Shell shell;
  std::filesystem::copy_file("tests/storage/played-1.vxb", shell.folder / "old.vxb");
  shell.output_of("play old.vxb --seconds 1" + kMeadow);
  shell.output_of("convert old.vxb copy.vxb");
  for (const char* command : {"render old.vxb -o a.png", "render copy.vxb -o a.png"}) {
    CHECK(shell.json_of(command + kMeadow).at("creatures").empty());
  }
}

TEST_CASE("a MagicaVoxel file's named parts make a kind of animal") {
  const Shell shell;
  std::filesystem::create_directory(shell.folder / "farm");
  std::ofstream(shell.folder / "farm/pig.vox") << pig();
  std::ofstream(shell.folder / "farm/world.toml")
      << "[creatures]\ndensity = 300\n[creatures.pig]\nmodel = 'pig.vox'\nbiome = 'Meadow'\nsize = "
         "1\n";
  shell.output_of("new w.vxb --config farm/world.toml");

  const host::world::Reader world(shell.folder / "w.vxb");
  const engine::Figure figure =
      world.get<engine::Breed>(host::world::Key::breed(engine::kFirstOwnBreed)).value().figure;
  using enum engine::Figure::Joint;
  std::map<engine::Figure::Joint, int> joints;
  for (const engine::Figure::Slab& slab : figure.slabs()) {
    if (slab.sets == engine::Figure::kFine) ++joints[slab.joint];
    if (slab.joint == kNeck)
      CHECK((slab.high.z == figure.trunk().low.z && slab.colour == 0xE08080));
  }
  CHECK(joints == decltype(joints){{kRigid, 1}, {kNeck, 1}, {kLeg, 2}, {kOtherLeg, 2}});
  CHECK(figure.trunk().high.z - figure.trunk().low.z == 192);  // 12 of 16 voxels, in two blocks

  const Json all = shell.json_of("render w.vxb -o a.png" + kMeadow).at("creatures");
  CHECK(std::ranges::any_of(all, [](const Json& one) { return one.at("kind") == "pig"; }));
}

TEST_CASE("what cannot be an animal is refused with its cause") {
  const Shell shell;
  std::ofstream(shell.folder / "legs.vox") << pig("tail");
  std::ofstream(shell.folder / "long.vox") << vox::file(cuboid({65, 1, 1}, 1));
  const auto refuses = [&](const std::string& settings, const std::string& words) {
    std::ofstream(shell.folder / "w.toml") << settings;
    shell.check_refused("new w.vxb --config w.toml", words);
    CHECK_FALSE(std::filesystem::exists(shell.folder / "w.vxb"));
  };
  refuses("creatures.density = 1001", "w.toml:1: 'creatures.density' must");
  refuses("creatures.densty = 5", "w.toml:1: ");
  refuses("[creatures.pig]\nsize = 1", "w.toml:1: 'creatures.pig' must have a model");
  refuses("[creatures.pig]\nmodel = 'x.vox'\nbiome = 'moon'",
          "w.toml:3: 'creatures.pig.biome' must");
  refuses("creatures.pig.model = 'absent.vox'", "absent.vox: ");
  refuses("creatures.pig.model = 'w.toml'", "w.toml: it is not a MagicaVoxel file");
  refuses("creatures.pig.model = 'legs.vox'", "legs.vox: it has no body");
  refuses("creatures.pig.model = 'long.vox'", "long.vox: a character may be at most 64");
}

TEST_CASE("a design comes to life from the menu, and every board shows it") {
  using namespace engine::control;
  const sim::BoardModel board = GENERATE(from_range(sim::kBoardModels));
  CAPTURE(board.name);
  devices_test::Console console(board);
  console.session.send(host::parse_camera("-440.5,~3.25,-380.5,0,-25"));
  console.session.send(engine::Settings{.view = 16, .overlay = engine::Overlay::kNone});
  const auto red_pixels = [&] {
    console.session.settle();
    console.session.draw_frame();
    return std::ranges::count_if(console.session.capture().pixels, [](std::uint32_t rgb) {
      return (rgb >> 16 & 255) > 2 * (rgb >> 8 & 255) + 20;
    });
  };
  const auto before = red_pixels();
  console.tap(slot(6));
  const auto choose = [&](int row) {
    console.tap(kBack, row);
    console.tap(kJump);
  };
  console.tap(kMenu);
  choose(3);  // Design a block
  choose(3);  // Start from that slot's block
  choose(3);  // Make it an animal
  console.wait(60);
  const std::vector<engine::CreatureReport> all = host::list_creatures(console.session);
  CHECK(std::ranges::count(all, engine::Breed::name_from("pet"), &engine::CreatureReport::kind) ==
        1);
  CHECK(red_pixels() > before + 3000);
}
