// --model mixed, against the two machines that it is made from.
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using Catch::Contains;
using support::contents_of;

support::Outcome succeed(const std::string& arguments, int status = 0) {
  support::Outcome outcome = support::run_command("build/bin/voxbeam " + arguments);
  CAPTURE(arguments, outcome.errors);
  REQUIRE(outcome.status == status);
  return outcome;
}

const std::string kView = "--view 48 --resolution half --camera=0.5,~10,0.5,0,-30 ";

}  // namespace

TEST_CASE("with no frame to draw, the mixed machine retires each instruction in the RTL's clock") {
  const support::ScratchDirectory folder;
  for (const std::string model : {"mixed", "rtl"}) {
    succeed("exec build/tests/soc-programs/churn.elf --model " + model + " --trace " +
                folder / model + " --max-cycles 60000",
            124);
  }
  CHECK(contents_of(folder / "rtl").size() > 100'000);
  CHECK((contents_of(folder / "mixed") == contents_of(folder / "rtl")));
}

TEST_CASE("the mixed machine's picture reaches the LCD through the SDRAM, in lockstep") {
  const support::ScratchDirectory folder;
  const std::string render = "render " + kView + "-o ";
  succeed(render + folder / "fast.png");
  const support::Outcome mixed = succeed(render + folder / "mixed.png --model mixed --lockstep " +
                                         "--json --profile " + folder / "profile");
  CHECK((contents_of(folder / "mixed.png") == contents_of(folder / "fast.png")));
  CHECK(nlohmann::json::parse(mixed.output).at("model").get<std::string>() == "mixed");
  CHECK_THAT(mixed.errors, Contains(" 1 pictures and "));
  CHECK_THAT(contents_of(folder / "profile"), Contains("Raycaster writes         12000"));
}

TEST_CASE("the mixed machine writes waves") {
  const support::ScratchDirectory folder;
  const support::Outcome outcome = succeed(
      "exec build/tests/soc-programs/churn.elf --model mixed --json --from pc:_start --for 500 "
      "--max-cycles 20000 --waves " +
          folder / "run.fst",
      124);
  CHECK_THAT(outcome.output, Contains(R"("model":"mixed")"));
  CHECK(contents_of(folder / "run.fst").size() > 50'000);
}

TEST_CASE("on each board a mixed frame takes about the RTL's time", "[.long]") {
  const std::string board = GENERATE("ulx3s-85f", "ulx3s-45f", "ulx3s-25f", "tangnano20k");
  const support::ScratchDirectory folder;
  const auto cycles = [&](const std::string& model) {
    const auto outcome = succeed("render --json " + kView + "--board-model " + board + " --model " +
                                 model + " -o " + folder / model);
    return nlohmann::json::parse(outcome.output).at("cycles").get<double>();
  };
  CAPTURE(board);
  CHECK(cycles("mixed") / cycles("rtl") == Approx(1).margin(0.15));
  CHECK((contents_of(folder / "mixed") == contents_of(folder / "rtl")));
}
