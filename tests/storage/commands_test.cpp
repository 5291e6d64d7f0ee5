// new, info and recover, and the worlds of the first release.
#include <fmt/core.h>
#include <zlib.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "engine/play/saved_blocks.hpp"
#include "engine/world/preferences.hpp"
#include "host/world/writer.hpp"
#include "tests/storage/samples.hpp"
#include "tests/storage/shell.hpp"
#include "tests/storage/version_1.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace storage_test;
using host::world::Reader;

const std::string kFirstWorld = "tests/storage/version-1.vxb";

void check_first_release(const Reader& world) {
  CHECK(world.settings() == version_1::settings());
  CHECK(world.get<NamedBlockType>(Key::block_type(256)) == version_1::kType);
  CHECK(world.get<Place>(Key::start()) == version_1::kStart);
  CHECK(world.get<Place>(Key::player()) == version_1::kPlayer);
  CHECK(world.find(Key{.kind = Kind{200}}).size() == 5000);
  engine::Design design;
  CHECK((world.read(Key::design(64), design) && design == version_1::design()));
  const auto chunk = std::make_unique<engine::ChunkData>();
  for (int x = 0; x < version_1::kChunks; ++x) {
    CAPTURE(x);
    REQUIRE(world.read(Key::chunk({x, 6, -1}), *chunk) == (x != version_1::kRemoved));
    if (x == version_1::kRemoved) continue;
    CHECK((*chunk == *version_1::chunk(x == 0 ? version_1::kRemoved : x)));
  }
}

}  // namespace

TEST_CASE_METHOD(Shell, "A world of the first release opens, from a file and from a flash") {
  check_first_release(Reader(kFirstWorld));
  Image flash = read_image("tests/storage/version-1.flash");
  flash.resize(1 << 20, Flash::kErased);
  check_first_release(host::world::world_in_flash(flash, "flash"));

  const std::string report = output_of("render --json --view 16 -o 1.png " +
                                       std::filesystem::absolute(kFirstWorld).string());
  CHECK(has(report, R"("seed":12648430)"));
  CHECK(has(report, R"("player":[40.0,108.0,12.0])"));
}

TEST_CASE_METHOD(Shell, "new records its settings, and replaces a file only if forced") {
  std::ofstream(folder / "a.toml") << "seed = 9\n";
  output_of("new a.vxb --config a.toml");
  CHECK(has(output_of("info a.vxb"), "seed          9\n"));
  check_refused("new a.vxb", "a.vxb: the file exists");
  check_refused("new a.vxb --force --config absent.toml", "absent.toml");
  check_refused("render a.vxb --seed 1 -o a.png", "--seed: WORLD has its own", 2);
  check_refused("play absent.vxb", "absent.vxb: cannot read");
  CHECK(Reader(folder / "a.vxb").settings().seed == 9);
  CHECK(has(output_of("new a.vxb --force --config a.toml --seed 7 --json"), R"("seed":7,)"));

  output_of("render a.vxb --view 24 -o file.png");
  output_of("render --seed 7 --view 24 -o seed.png");
  CHECK((read_image(folder / "file.png") == read_image(folder / "seed.png")));
}

TEST_CASE_METHOD(Shell, "Every command names a bad world and leaves it, and recover rescues it") {
  const Contents world = sample_world(20);
  Image file = file_of(world);
  std::string words, report;
  SECTION("truncated") {
    file.resize(file.size() - 100);
    words = "truncated";
    report = R"("chunks":20,"lost_bytes":0,"settings_lost":false)";
  }
  SECTION("damaged") {
    file[70] ^= 1;
    words = "damaged";
    report = R"("chunks":20,"lost_bytes":178,"settings_lost":true)";
  }
  SECTION("newer") {
    std::ranges::copy(bytes_of(sealed(FileHeader{.version = 2})), file.begin());
    words = "from a newer voxbeam";
    report = R"("chunks":20,"lost_bytes":null,"settings_lost":false)";
  }
  write_image(folder / "bad.vxb", file);
  for (const std::string command : {"info", "play", "bench", "render -o out.png"}) {
    check_refused(command + " bad.vxb", "bad.vxb: the world is " + words);
  }
  check_refused("recover bad.vxb ./bad.vxb --force", "./bad.vxb: that is the damaged file");
  CHECK(has(output_of("recover bad.vxb good.vxb --seed 77 --json"), report));
  CHECK((contents_of(Reader(folder / "good.vxb")) == world));
  CHECK((read_image(folder / "bad.vxb") == file));
}

// The counts are those that the release which made the files gave.
TEST_CASE_METHOD(Shell, "A world that was played in the first release is whole") {
  std::filesystem::copy_file("tests/storage/played-1.vxb", folder / "w.vxb");
  const auto count = [&](const std::string& area) {
    const Json info = json_of("info w.vxb --area=" + area);
    return std::pair<int, int>(info["solid_voxels"], info["custom_blocks"]);
  };
  for (int sitting = 0; sitting < 2; ++sitting) {
    CHECK(count("-230,-10,-140,70") == std::pair(563'816, 191));
    CHECK(count("5000,-9000,5063,-8937") == std::pair(312'985, 0));
    const Json played = json_of("play w.vxb --view 8 --seconds 1.5");
    CHECK(played["player"] == Json{-204.83331298828125, 38.25, 18.5});
  }
  CHECK(has(output_of("render w.vxb --view 8 --overlay hud -o /dev/null --screen-text /dev/stdout"),
            "4 glass    5 design 1 6 stairs"));
}

TEST_CASE_METHOD(Shell, "A chip of the first release boots, and gives up its journal's edits") {
  Image chip(FlashChip::kUsualSize);
  gzFile packed = gzopen("tests/storage/chip-1.bin.gz", "rb");
  REQUIRE(gzread(packed, chip.data(), chip.size()) == static_cast<int>(chip.size()));
  gzclose(packed);
  write_image(folder / "chip.bin", chip);

  support::Process board(command("serve --flash chip.bin"));
  REQUIRE(support::eventually([&] { return board.output().ends_with('\n') || !board.running(); }));
  const std::string port = " --timeout 60 --board " + board.output();
  support::Process window(command("play --view 8 --board " + board.output()));
  REQUIRE(
      support::eventually([&] { return has(window.errors(), "| view 8 |") || !window.running(); }));
  CHECK(has(window.stop(SIGINT).errors, " x -205  y 38  z 18 |"));
  output_of("pull w.vxb" + port);
  const Json info = json_of("info w.vxb --area=-230,-10,-140,70");
  CHECK(info["solid_voxels"] == 563'816 + 5);
  CHECK(info["custom_blocks"] == 191);
}

TEST_CASE_METHOD(Shell, "recover stands in for every type and design that is still in use") {
  using namespace engine;
  const auto chunk = std::make_unique<ChunkData>();
  Design design;
  SavedBlocks game;
  game.magic = SavedBlocks::kMagic;
  int designs = 1;
  SECTION("in a cell") { chunk->cells[7] = (kFirstOwnType + 4) | kBuilt; }
  SECTION("in a design") { design.cells[7] = kFirstOwnType + 4; }
  SECTION("by a custom block") {
    chunk->add({7, kFirstOwnDesign + 2, 0, kFirstOwnType + 4});
    designs = 3;
  }
  SECTION("in the bar") {
    game.bar.items[8] = {Item::Form::kCustom, kFirstOwnType + 4, kFirstOwnDesign + 1};
    designs = 2;
  }
  SECTION("by a falling block") { game.bodies.add({{kFirstOwnType + 4}, {}}); }
  design.cells[0] = Design::kInherit;
  write_image(folder / "cut.vxb", file_of({{Key::chunk({}), encoded(*chunk)},
                                           {Key::design(kFirstOwnDesign), encoded(design)},
                                           {Key::game(0), packed(game)}}));
  output_of("recover cut.vxb good.vxb");
  const Reader world(folder / "good.vxb");
  CHECK(world.records(storage::Kind::kBlockType).size() == 5);
  CHECK(std::ssize(world.records(storage::Kind::kDesign)) == designs);
}

TEST_CASE_METHOD(Shell, "No output replaces a world or an input, unless it is forced") {
  write_box();
  output_of("convert box.toml home.vxb");
  std::filesystem::copy_file(folder / "home.vxb", folder / "renamed.png");
  std::filesystem::create_symlink("home.vxb", folder / "link.txt");
  std::ofstream(folder / "walk") << "1\n";
  const Image before = read_image(folder / "home.vxb");
  for (const std::string command :
       {"convert box.toml ", "convert home.vxb --area 0,0,3,3 ", "render -o ", "play --record ",
        "render -o a.png --screen-text ", "render -o a.png --trace ", "play --save-snapshot ",
        "render -o a.png --profile ", "render -o a.png --heat-map ", "screenshot -o "}) {
    check_refused(command + "home.vxb", "home.vxb: it holds a world");
  }
  check_refused("render -o renamed.png", "renamed.png: it holds a world");
  check_refused("render -o a.png --screen-text link.txt", "link.txt: it holds a world");
  check_refused("play --script walk --record walk", "walk: the command reads it too");
  check_refused("render box.toml -o ./box.toml", "./box.toml: the command reads it too");
  CHECK((read_image(folder / "home.vxb") == before));

  output_of("convert box.toml home.vxb --at=20,0,0");
  CHECK(json_of("info home.vxb")["solid_voxels"] == 2 * kBoxVoxels);
  output_of("convert box.toml home.vxb --force");
  CHECK((read_image(folder / "home.vxb") == before));
}

TEST_CASE_METHOD(Shell, "Control characters in a name reach neither the terminal nor a recording") {
  const std::string name = "a\x1B[2J\n1 dig\xC2\x9B\x7F.vxb", quoted = " '" + name + "'";
  for (const std::string& command :
       {"new" + quoted, "new" + quoted, "info --json" + quoted,
        "render -o nowhere/" + quoted.substr(1), "recover absent" + quoted.substr(1) + " b.vxb",
        "recover --force b.vxb" + quoted, "play --view 8 --seconds 0 --record r" + quoted,
        "convert" + quoted + " b.vxb", "recover --force b.vxb" + quoted, "play --seed" + quoted}) {
    const support::Outcome outcome = voxbeam(command);
    const std::string shown = outcome.output + outcome.errors;
    CAPTURE(command, shown);
    CHECK(shown.find_first_of("\x1B\x9B\x7F") == std::string::npos);
    CHECK_FALSE(has(shown, "\n1 dig"));
  }
  CHECK(json_of("render --view 8 -o /dev/null --script r")["edits"] == 0);
  CHECK_FALSE(has(support::contents_of(folder / "r"), "\n1 dig"));
}

TEST_CASE_METHOD(Shell, "A benchmark ignores the view that the player has chosen in a world") {
  host::world::Writer writer(folder / "near.vxb");
  writer.put(Key::settings(), engine::WorldSettings{});
  engine::Preferences preferences;
  preferences.view = {true, 8};
  writer.put(Key::preferences(), preferences);
  writer.finish();
  CHECK(json_of("bench near.vxb --bodies --model fast")["view_blocks"] == engine::kGreatestView);
}

// The farthest post is one block short, and a coarser ring would fill that in.
TEST_CASE_METHOD(Shell, "A model that fits the finest ring is first seen at full detail") {
  const auto [across, up] = GENERATE(std::pair{104, 96}, std::pair{160, 12});
  const auto picture = [&, across = across, up = up](bool notched) {
    std::ofstream scene(folder / "model.toml");
    const auto add = [&](const std::string& from, const std::string& to) {
      scene << "[[solid]]\nshape = 'box'\nfrom = [" << from << "]\nto = [" << to << "]\n";
    };

    for (const int x : {0, across - 2}) {
      for (const int z : {0, across - 2}) {
        const int foot = notched && x == 0 && z == 0 ? 1 : 0;
        add(fmt::format("{}, {}, {}", x, foot, z), fmt::format("{}, {}, {}", x + 2, up, z + 2));
      }
    }
    scene.close();
    output_of("render model.toml --without all -o model.png");
    return read_image(folder / "model.png");
  };
  CHECK((picture(true) != picture(false)));
}
