// What `render --probe` and the status line say of a cell.
#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using nlohmann::json;

// A row of blocks along x, of which the player looks down on the second.
struct Row {
  Row() {
    std::ofstream scene(folder / "row.toml");
    scene << "camera = [1.5, 5, 0.5, 0, -90]\n[blocks.sky]\nmix = { brick = 1 }\n";
    int x = 0;
    for (const char* block : {"stone", "sky", "water"}) {
      scene << "[[solid]]\nshape = 'box'\nfrom = [" << x << ", 0, 0]\nto = [" << x + 1
            << ", 1, 1]\nblock = '" << block << "'\n";
      ++x;
    }
  }
  support::Outcome render(const std::string& script, const std::string& options) const {
    std::ofstream(folder / "script") << script;
    return support::run_command("build/bin/voxbeam render --view 16 -o /dev/null " +
                                folder / "row.toml --script " + folder / "script " + options);
  }

  support::ScratchDirectory folder;
};

json without_light(const support::Outcome& outcome) {
  json probes = json::parse(outcome.output)["probes"];
  for (json& probe : probes) probe.erase("light");
  return probes;
}

}  // namespace

TEST_CASE_METHOD(Row, "probes name each cell's block and water, in order, after the script") {
  const std::string probes = "--probe=2,0,0 --probe=0,0,0 --probe 1,0,0 --probe=-1073741824,5,9";
  CHECK(without_light(render("", probes + " --json")) == json::parse(R"([
      {"at": [2, 0, 0], "block": "water", "water": 1, "powered": false},
      {"at": [0, 0, 0], "block": "stone", "water": 0, "powered": false},
      {"at": [1, 0, 0], "block": "sky", "water": 0, "powered": false},
      {"at": [-1073741824, 5, 9], "block": "air", "water": 0, "powered": false}])"));
  CHECK(render("1 dig\n", "--probe=1,0,0").output == "1,0,0 air, water 0, sky 15, lamps 0 0 0\n");
  CHECK_FALSE(json::parse(render("", "--json").output).contains("probes"));
  for (const char* wrong : {"1,2", "1,2,3,4", "1,2,x", "1,2,1073741825"}) {
    CHECK(render("", std::string("--probe=") + wrong).status == 2);
  }
}

TEST_CASE_METHOD(Row, "probes say what is powered and open, once a script has used a lever") {
  std::ofstream(folder / "row.toml") << R"(camera = [0.5, 5, 0.5, 0, -90]
      [[plan]]
      key = { s = "stone", l = "lever", w = "wire", d = "door" }
      layers = ["sss", "lwd"])";
  const std::string probes = "--probe=1,1,0 --probe=2,1,0";
  CHECK(render("5\n", probes).output ==
        "1,1,0 wire, water 0, sky 15, lamps 0 0 0\n"
        "2,1,0 door, water 0, sky 15, lamps 0 0 0\n");
  CHECK(without_light(render("1 use\n5\n", probes + " --json")) == json::parse(R"([
      {"at": [1, 1, 0], "block": "wire", "water": 0, "powered": true},
      {"at": [2, 1, 0], "block": "door", "water": 0, "powered": true, "open": true}])"));
}

TEST_CASE_METHOD(Row, "probes give the light of the sky and of lamps") {
  std::ofstream(folder / "row.toml") << R"(camera = [0.5, 5, 0.5, 0, -90]
      solid = [{shape = "box", block = "stone", from = [-1, -1, -1], to = [9, 2, 2]},
               {shape = "box", block = "air", from = [0, 0, 0], to = [9, 1, 1]},
               {shape = "cell", block = "lamp #f00", at = [0, 0, 0]}])";
  CHECK(json::parse(render("", "--probe=3,0,0 --json").output)["probes"][0]["light"] ==
        json::parse(R"({"sky": 9, "red": 12, "green": 0, "blue": 0})"));
}

TEST_CASE_METHOD(Row, "the status line can name the block that is aimed at") {
  const std::string to_last_setting =
      "1 menu\n1 back\n1\n1 back\n1\n1 back\n1\n1 back\n1 place\n1 forward\n1 right\n1 close\n";
  CHECK_THAT(render(to_last_setting, "--overlay hud --screen-text /dev/stdout").output,
             Catch::Contains("fps | 1,0,0 sky, water 0"));
}
