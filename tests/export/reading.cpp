#include "tests/export/reading.hpp"

#include <fmt/ranges.h>

namespace export_test {
namespace {

json printed_by(const std::string& command) {
  const support::Outcome outcome = support::run_command(command);
  CAPTURE(command, outcome.errors);
  REQUIRE(outcome.status == 0);
  return json::parse(outcome.output);
}

}  // namespace

json read_back(const Strings& paths) {
  return printed_by(
      fmt::format("build/venv/bin/python tests/export/read_back.py '{}'", fmt::join(paths, "' '")));
}

json convert(const std::string& arguments) {
  return printed_by("build/bin/voxbeam convert --json " + arguments);
}

bool warns(const json& report, std::string_view part) {
  return has(report["warnings"].dump(), part);
}

std::string cell(Int3 at, std::string_view look, int turn) {
  return fmt::format("[[solid]]\nshape='cell'\nat=[{},{},{}]\nblock='{}'\nturn={}\n", at.x, at.y,
                     at.z, look, turn);
}

std::string box(Int3 from, Int3 to, std::string_view look) {
  return fmt::format("[[solid]]\nshape='box'\nfrom=[{},{},{}]\nto=[{},{},{}]\nblock='{}'\n", from.x,
                     from.y, from.z, to.x, to.y, to.z, look);
}

}  // namespace export_test
