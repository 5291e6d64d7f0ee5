// Each board's two machines against each other, and the benchmark's figures as bounds on cycles.
#include <nlohmann/json.hpp>

#include "gen/regs.hpp"
#include "sim/machine.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/long_bench.hpp"
#include "tests/support/process.hpp"

namespace {

using nlohmann::json;

support::Outcome run(const std::string& arguments) {
  return support::run_command("build/bin/voxbeam " + arguments);
}

// The RTL's profile of the views is kept too.
json bench(const std::string& name, const std::string& options, int least_view = 800,
           const std::string& model = "rtl") {
  const std::string profile = model == "rtl" ? "--profile build/tests/" + name + ".txt " : "";
  json result = support::long_bench(name, profile + options);
  REQUIRE(result["model"] == model);
  REQUIRE(result["view_blocks"] >= least_view);
  return result;
}

}  // namespace

TEST_CASE(
    "both machines tell the firmware of the chosen board's lanes, effects, memory and clock") {
  for (const sim::BoardModel& board : sim::kBoardModels) {
    for (const char* model : {"fast", "rtl"}) {
      CAPTURE(board.name, model);
      const auto machine = sim::make_machine(model, board);
      CHECK(machine->read_bus(regs::system::kLanes, 4) == board.lanes);
      CHECK(machine->read_bus(regs::raycaster::kFitted, 4) == board.fitted());
      CHECK(machine->read_bus(regs::raycaster::kRings, 4) == board.rings);
      CHECK(machine->read_bus(regs::system::kRayHz, 4) == board.ray_hz);
      CHECK(machine->read_bus(regs::system::kRamBytes, 4) == board.ram_bytes());
      CHECK(machine->read_bus(regs::system::kBoard, 4) == board.board_register());
      CHECK_THROWS(machine->read_bus(regs::ram::kBase + board.ram_bytes(), 4));
    }
  }
}

TEST_CASE(
    "each other board shows the same picture on both machines, with the effects that it has") {
  const sim::BoardModel board =
      GENERATE(sim::board_named("ulx3s-25f"), sim::board_named("ulx3s-45f"),
               sim::board_named("tangnano20k"));
  const std::string model = "--board-model " + std::string(board.name);
  CAPTURE(model);
  const support::ScratchDirectory folder;
  const auto picture = [&](const std::string& options) {
    const std::string file = folder / "picture.png";
    REQUIRE(run("render --resolution half --view 48 -o " + file + " " + options).status == 0);
    return support::contents_of(file);
  };
  const std::string fast = picture(model);
  CHECK((fast == picture(model + " --model rtl")));
  CHECK((fast == picture("--shadows off")) == (board.name == "ulx3s-45f"));
}

TEST_CASE("what a board's model lacks is refused by name") {
  for (const auto& [options, cause] :
       {std::pair{"ulx3s-99f", "'ulx3s-99f' is not one of ulx3s-85f|"},
        {"ulx3s-45f --shadows on", "the ulx3s-45f has no room for that effect"},
        {"ulx3s-25f --lamp eye", "the ulx3s-25f has no room for that effect"},
        {"tangnano20k --resolution native", "the tangnano20k has memory only for half"},
        {"ulx3s-25f --waves build/never.fst", "only the default board's model"}}) {
    const support::Outcome outcome =
        run(std::string("render -o build/never.png --board-model ") + options);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, Catch::Contains(cause));
  }
}

TEST_CASE("the 85F has 60 Hz in every view, and the cycle model keeps within 5%", "[.long]") {
  const json result = bench("bench-85f", "", 2000);
  CHECK(result["width"] == 800);
  CHECK(result["mean"]["rays_per_second"] >= 35e6);
  CHECK(result["worst"]["rays_per_second"] >= 23.04e6);
  const json estimate = bench("bench-estimate", "--model fast", 2000, "fast");
  for (std::size_t n = 0; n < result["views"].size(); ++n) {
    CAPTURE(result["views"][n]["name"]);
    CHECK(estimate["views"][n]["cycles"].get<double>() ==
          Approx(result["views"][n]["cycles"].get<double>()).epsilon(0.05));
  }
}

TEST_CASE("it has that among boxes and animals too, with the CPU's share of a frame", "[.long]") {
  const std::string outing = GENERATE("moving", "herd");
  CAPTURE(outing);
  const json result = support::long_bench("bench-" + outing, "--" + outing);
  if (outing == "herd") CHECK(result["animals_ahead"] >= 16);
  const json& legs = result["legs"];
  REQUIRE(legs.back()["model"] == "rtl");
  for (const json& leg : legs) {
    CHECK(leg["worst_rays_per_second"] >= 23.04e6);
    CHECK(leg["late_frames"] == 0);
  }
}

TEST_CASE("the 45F has 11.5 million a second in every view", "[.long]") {
  const json result = bench("bench-45f", "--board-model ulx3s-45f");
  CHECK(result["width"] == 800);
  CHECK(result["worst"]["rays_per_second"] >= 11.5e6);
}

TEST_CASE("the 25F has 5.76 million a second in every view", "[.long]") {
  const json result = bench("bench-25f", "--board-model ulx3s-25f --resolution half");
  CHECK(result["worst"]["rays_per_second"] >= 5.76e6);
}

TEST_CASE("the Tang Nano 20K has 5.76 million a second on average, and half that in every view",
          "[.long]") {
  const json result = bench("bench-nano", "--board-model tangnano20k --resolution half", 200);
  CHECK(result["mean"]["rays_per_second"] >= 5.76e6);
  CHECK(result["worst"]["rays_per_second"] >= 2.88e6);
}
