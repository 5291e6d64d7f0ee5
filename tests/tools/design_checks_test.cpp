// What holds the boards' designs to their budgets, and their recorded timing to the designs.
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using Catch::Matchers::Contains;
using support::run_command;

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
  return pieces;
}

// The cells after the label, in the first row of docs/reference/boards.md that starts so.
std::vector<std::string> row(const std::string& start) {
  for (const std::string& line : split(support::contents_of("docs/reference/boards.md"), '\n')) {
    if (line.starts_with(start)) return split(line.substr(line.find('|', 1) + 1), '|');
  }
  FAIL("docs/reference/boards.md has no row that starts with " << start);
  return {};
}

struct Recorded {
  std::string build;  // a board's name, and any further variables for make
  std::string design, boot_rom;
};

std::vector<Recorded> recorded_builds() {
  const auto trimmed = [](const std::string& cell) { return cell.substr(1, cell.size() - 2); };
  const auto heads = row("| | `"), designs = row("| Design |"), roms = row("| Boot ROM |");
  std::vector<Recorded> builds;
  for (std::size_t column = 0; column < heads.size(); ++column) {
    const std::vector<std::string> pieces = split(heads[column], '`');
    for (std::size_t name = 1; name < pieces.size(); name += 2) {
      builds.push_back({pieces[name], trimmed(designs.at(column)), trimmed(roms.at(column))});
    }
  }
  return builds;
}

std::string digests_of(const std::string& build) {
  const auto outcome = run_command("env -u MAKEFLAGS make digests BOARD=" + build);
  CAPTURE(outcome.errors);
  REQUIRE(outcome.status == 0);
  return outcome.output;
}

}  // namespace

TEST_CASE("each board's recorded timing is that of its present design", "[.long]") {
  std::set<std::string> unrecorded;
  for (const auto& file : std::filesystem::directory_iterator("constraints/boards")) {
    unrecorded.insert(file.path().stem());
  }
  for (const auto& [build, design, boot_rom] : recorded_builds()) {
    INFO("run 'make bitstream BOARD=" << build
                                      << "', and put its figures in docs/reference/boards.md");
    CHECK_THAT(digests_of(build), Contains("Design      " + design + '\n'));
    unrecorded.erase(build);
  }
  CHECK(unrecorded.empty());
}

TEST_CASE("and that of the present boot ROM", "[.long]") {
  std::string other_compilers;
  for (const auto& [build, design, boot_rom] : recorded_builds()) {
    INFO("run 'make bitstream BOARD=" << build
                                      << "', and put its figures in docs/reference/boards.md");
    const std::string present = digests_of(build);
    if (present.find(boot_rom.substr(boot_rom.find(", GCC")) + '\n') != std::string::npos) {
      CHECK_THAT(present, Contains("Boot ROM    " + boot_rom));
    } else {
      other_compilers += ' ' + build;
    }
  }
  if (!other_compilers.empty()) SKIP("another compiler built the ROM of" << other_compilers);
}

TEST_CASE("a digest follows the design and its settings, and not comments, layout or assertions") {
  const auto digest = [](const std::string& source) {
    const support::ScratchDirectory folder;
    std::ofstream(folder / "a.sv") << source;
    return run_command("python3 tools/fpga/digest.py " + folder / "a.sv").output;
  };
  const std::string plain = digest(R"(x = "//" + 1;)");
  CHECK(digest("x  = /* a\nb */ \"//\"\n + 1;  // c") == plain);
  CHECK(digest(R"(x = "//" + 2;)") != plain);
  const std::string hidden = "`ifndef SYNTHESIS\n`ifdef A\na;\n`else\nb;\n`endif\nc;\n";
  CHECK(digest(hidden + "`endif\n" + R"(x = "//" + 1;)") == plain);
  CHECK(digest(hidden + "`else\nd;\n`endif") != digest(hidden + "`else\ne;\n`endif"));

  const auto boards_listed = std::filesystem::last_write_time("build/gen/boards.hpp");
  const std::set<std::string> builds{digests_of("ulx3s-85f"), digests_of("ulx3s-85f EFFECTS=0"),
                                     digests_of("ulx3s-85f SEED=99"),
                                     digests_of("ulx3s-85f RASTER=lcd25"),
                                     digests_of("ulx3s-85f PINS=constraints/tangnano20k.cst")};
  CHECK(builds.size() == 5);
  CHECK((std::filesystem::last_write_time("build/gen/boards.hpp") == boards_listed));
}

TEST_CASE("a netlist fails its budget with too many cells, or far too few") {
  const support::ScratchDirectory folder;
  std::ofstream(folder / "log") << "2. Printing statistics.\n     7   LUT4\n"
                                << "9. Printing statistics.\n   100   LUT4\n    20   DP16KD\n";
  const auto judge = [&](const std::string& budget) {
    const auto outcome = run_command("python3 tools/fpga/budget.py " + folder / "log " + budget);
    CHECK((outcome.status == 0) == outcome.errors.empty());
    return outcome.errors;
  };
  CHECK(judge("LUT4=100 DP16KD=22").empty());
  CHECK_THAT(judge("LUT4=99 DP16KD=22"), Contains("LUT4 is over"));
  CHECK_THAT(judge("LUT4=100 DP16KD=30"), Contains("DP16KD is far under"));
  CHECK_THAT(judge("MULT18X18D=1"), Contains("MULT18X18D is far under"));
}

TEST_CASE("a warning that nobody has explained fails, and so does a missing log") {
  const support::ScratchDirectory folder;
  const auto status = [&] {
    return run_command("tools/fpga/warnings.sh " + folder / "log").status;
  };
  CHECK(status() > 0);
  std::ofstream(folder / "log") << "Info: done\n";
  CHECK(status() == 0);
  std::ofstream(folder / "log") << "Warning: The network is combinational\n";
  CHECK(status() == 0);
  std::ofstream(folder / "log", std::ios::app) << "Warning: a wire has no driver\n";
  CHECK(status() == 1);
}
