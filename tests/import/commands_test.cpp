// The program and the installed library, as users run them.
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "tests/import/bad_files.hpp"
#include "tests/import/checks.hpp"

namespace {

using namespace import_test;
using nlohmann::json;
using support::Outcome;
using support::run_command;

Outcome voxbeam(const std::string& arguments) {
  return run_command("build/bin/voxbeam " + arguments);
}

json report(const std::string& arguments) {
  const Outcome outcome = voxbeam(arguments + " --json");
  INFO(arguments << ": " << outcome.errors);
  REQUIRE(outcome.status == 0);
  return json::parse(outcome.output);
}

const std::string kCorner =
    vox::file(vox::model({4, 4, 4}, {{0, 0, 0, 1}, {3, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 2, 1}}));

TEST_CASE("info and convert agree about a model and its world") {
  const Desk desk;
  const std::string source = desk.put("corner.bin", kCorner), world = desk / "corner.vxb";
  const Outcome converted = voxbeam("convert --progress " + source + " " + world);
  CHECK(has(converted.output, "4 voxels in 4 x 3 x 2"));
  CHECK(has(converted.output, "It fits the board's flash"));
  CHECK(has(converted.errors, "% read"));
  for (const auto& [path, format] : {std::pair{source, "vox"}, {world, "vxb"}}) {
    const json info = report("info " + path);
    CHECK(info["format"] == format);
    CHECK(info["solid_voxels"] == 4);
    CHECK(info["size"] == json{4, 3, 2});
    CHECK(info["centroid"] == json{0.75, 0.5, 0.75});
  }
}

TEST_CASE("convert lists unknown blocks, and wrong options are wrong usage") {
  const Desk desk;
  const std::string source = desk.put("a.schem", minecraft::sponge(2, {1, 1, 1}, {"mod:cog"}, {0}));
  CHECK(has(voxbeam("convert " + source + " " + desk / "a.vxb").errors, "mod:cog"));
  CHECK(has(voxbeam("convert " + source + " " + desk / "a.ply").errors, "writes only files"));
  for (const char* option : {"--size 0", "--area 1,2,3", "--at 1,2", "--up x"}) {
    CHECK(voxbeam("convert " + source + " " + desk / "b.vxb " + option).status == 2);
  }
}

TEST_CASE("a world made from Minecraft has blocks of a metre, and names are shown harmlessly") {
  const Desk desk;
  const std::string source =
      desk.put("a.schem", minecraft::sponge(2, {1, 1, 1}, {"\x1B[2J\xFF"}, {0}));
  const Outcome outcome = voxbeam("convert " + source + " " + desk / "a.vxb");
  CHECK(has(outcome.errors, "\\x1b"));
  const std::string listed =
      voxbeam("info " +
              desk.put("c.schem", minecraft::sponge(2, {1, 1, 1}, {"a\xC2\x9B\x7F"}, {0})))
          .output;
  CHECK(has(listed, "unknown blocks"));
  CHECK(listed.find_first_of("\x9B\x7F") == std::string::npos);
  CHECK(report("info " + desk / "a.vxb")["block_size"] == 1.0);
  CHECK(report("info " + desk.put("a.vox", kCorner))["block_size"] == 0.5);
  CHECK(report("info " + desk.put("b.schem",
                                  minecraft::sponge(2, {1, 1, 1}, {"\xFF"}, {0})))["unknown_blocks"]
            .size() == 1);
}

TEST_CASE("render takes a model, and its camera shows it") {
  const Desk desk;
  const std::string far =
      desk.put("far.toml", "[[solid]]\nshape='sphere'\ncentre=[9000,-700,-4000]\nradius=20\n");
  const json frame = report("render --resolution half " + far + " -o " + desk / "a.png");
  CHECK(frame["hits"] > 400 * 240 / 20);
  CHECK(frame["hits"] < 400 * 240 / 2);
}

TEST_CASE("bad files are refused in one line within 1 GB, and leave nothing behind") {
  const Desk desk;
  const std::string kept = desk.put("out/kept.vxb", "as it was");
  for (const auto& [name, bytes, cause] : bad_files()) {
    CAPTURE(name);
    const std::string path = desk.put(name, bytes);
    const Outcome outcome = run_command(
        fmt::format("prlimit --as=1000000000 build/bin/voxbeam convert --force {} {}", path, kept));
    CHECK(outcome.status == 1);
    CHECK(outcome.output.empty());
    CHECK(outcome.errors.starts_with("voxbeam: " + path));
    CHECK(has(outcome.errors.substr(std::min(outcome.errors.size(), path.size() + 9)), cause));
    CHECK(std::ranges::count(outcome.errors, '\n') == 1);
    CHECK(support::contents_of(kept) == "as it was");
    CHECK(std::distance(std::filesystem::directory_iterator(desk / "out"), {}) == 1);
  }
}

TEST_CASE("the C example adds a format to the installed library") {
  const Desk desk;
  const auto run = [&](const std::string& picture) {
    return run_command("build/staged/heightmap " + desk.put("hills", picture) + " " +
                       desk / "a.vxb");
  };
  CHECK(run("P5 2 1 255\n\1\2").status == 0);
  CHECK(Desk::load(desk / "a.vxb").places() == "0,0,0 0,1,0 1,0,0 1,1,0 1,2,0");
  CHECK(has(run("P5 2 1 255\n\1\2").errors, "a.vxb: it holds a world"));
  std::filesystem::remove(desk / "a.vxb");
  CHECK(has(run("P5 2 2 255\n\1\2").errors, "hills: it is truncated"));
}

TEST_CASE("the C API does what its header says") {
  const Desk desk;
  const Outcome outcome = run_command("build/staged/c_api_check " + desk / "a.vxb");
  INFO(outcome.output);
  CHECK(outcome.output.empty());
  CHECK(outcome.status == 0);
}

// As other programs read it. The size and the sums of the cells' places are in the file's own axes.
struct Sample {
  std::string name;
  double voxels;
  std::array<double, 3> size;
  std::array<double, 3> sums{};
  std::array<int, 3> corner{};  // for a region, which has no sums
};

const std::vector<Sample> kSamples{
    {"vox/scene_sumo.vox", 21910, {85, 87, 18}, {1011429, 933207, 82638}},
    {"vox/scene_store11.vox", 430344, {124, 105, 61}, {26455958, 32386243, 12549002}},
    {"vox/axes.vox", 12452, {260, 265, 199}, {1012414, 1119450, 560020}},
    {"vox/test_multiple_model_scene.vox", 12926, {106, 106, 16}, {691870, 647718, 47882}},
    {"vox/cloud.vox", 45989, {40, 40, 40}, {919807, 924981, 892778}},
    {"vox/study.vox", 751164, {325, 274, 151}, {130292911, 78133216, 43658053}},
    {"minecraft/1.12.2/r.0.-1.mca", 1751731, {416, 89, 80}, {}, {16, 0, -80}},
    {"minecraft/1.14.4/r.0.-1.mca", 4746732, {368, 87, 208}, {}, {64, 0, -208}},
    {"minecraft/1.16/r.0.-1.mca", 5082508, {368, 125, 176}, {}, {48, 0, -176}},
    {"minecraft/1.21.1/r.0.0.mca", 1114813, {96, 147, 96}, {}, {0, -64, 0}},
    {"minecraft/smallhouse1.schem", 3201, {19, 27, 19}, {28845, 31366, 26059}},
    {"minecraft/2x2_chunk_vert.schem", 101763, {32, 143, 32}, {1567180, 6975938, 1526943}},
    {"minecraft/viking-house1.schematic", 2492, {23, 25, 23}, {27478, 18786, 27340}},
    {"minecraft/tower.litematic", 2433, {17, 58, 17}, {23483, 38575, 19467}},
    {"minecraft/example.nbt", 12, {3, 2, 3}, {11, 3, 12}},
    {"mesh/cornell_box.obj", 25527, {64, 63, 64}, {815352, 714541, 925872}},
    {"mesh/building-small-a.glb", 30114, {64, 61, 64}, {954417, 863827, 970915}},
};

void check_against(Sample sample, const json& info) {
  auto& [name, voxels, size, sums, corner] = sample;
  if (name.ends_with(".vox")) {
    sums = {sums[0], sums[2], (size[1] - 1) * voxels - sums[1]};
    std::swap(size[1], size[2]);
  }
  CHECK(info["solid_voxels"] == voxels);
  CHECK(info["size"] == json(size));
  CHECK(!info.contains("unknown_blocks"));
  if (name.ends_with(".mca")) {
    CHECK(info["corner"] == json(corner));
    return;
  }
  for (int axis = 0; axis < 3; ++axis) {
    CHECK(std::round(info["centroid"][axis].get<double>() * voxels) == sums[axis]);
  }
}

TEST_CASE("public models and worlds have their known counts, sizes and orientations") {
  const char* const folder = std::getenv("VOXBEAM_SAMPLES");
  if (folder == nullptr) SKIP("VOXBEAM_SAMPLES does not name a folder of samples");
  for (const Sample& sample : kSamples) {
    CAPTURE(sample.name);
    const Desk desk;
    const std::string source = folder + ("/" + sample.name), world = desk / "a.vxb";
    report(fmt::format("convert --size 64 {} {}", source, world));
    check_against(sample, report("info --size 64 " + source));
    check_against(sample, report("info " + world));
    if (!sample.name.ends_with(".vox")) continue;
    CHECK(look_the_same(Desk::load(source), Desk::load(desk.convert(world, "a.vox"))));
  }
}

}  // namespace
