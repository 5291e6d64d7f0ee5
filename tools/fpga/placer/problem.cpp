#include "tools/fpga/placer/problem.hpp"

#include <nlohmann/json.hpp>

namespace placer {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Group, cells, sites)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sink, cell, wired, ns, signal, clock)

void from_json(const nlohmann::json& json, Signal& signal) {
  json.at("driver").get_to(signal.driver);
  json.at("launch_ns").get_to(signal.launch_ns);
  json.at("sinks").get_to(signal.sinks);
}

void from_json(const nlohmann::json& json, Problem& problem) {
  json.at("first_column").get_to(problem.first_column);
  json.at("last_column").get_to(problem.last_column);
  json.at("logic_rows").get_to(problem.logic_rows);
  json.at("ram_rows").get_to(problem.ram_rows);
  json.at("controls").get_to(problem.controls);
  json.at("tile_controls").get_to(problem.tile_controls);
  json.at("luts").get_to(problem.luts);
  json.at("chains").get_to(problem.chains);
  json.at("rams").get_to(problem.rams);
  json.at("groups").get_to(problem.groups);
  json.at("signals").get_to(problem.signals);
  json.at("periods_ns").get_to(problem.periods_ns);
}

}  // namespace placer
