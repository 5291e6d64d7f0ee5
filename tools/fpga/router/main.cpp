// Routes a placed design on an ECP5, where nextpnr's own routers take too long, or never finish.
// Usage: router CHIP_DATABASE <PROBLEM >ROUTES
// PROBLEM is JSON, as ecp5/pins.py adds to the placer's. ROUTES has each signal's wires, in the
// form of nextpnr's ROUTING attribute.
#include <fmt/format.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "tools/fpga/router/chip_database.hpp"
#include "tools/fpga/router/negotiation.hpp"

namespace {

using namespace router;

// Null, or [bel, wire, swap].
Pin pin_from(const ChipDatabase& chip, const nlohmann::json& json) {
  if (json.is_null()) return {};
  return {chip.wire_at(json.at(0), json.at(1).get<std::string>()), json.at(2).get<Swap>()};
}

Problem problem_from(const ChipDatabase& chip, const nlohmann::json& json) {
  Problem problem;
  json.at("signals").get_to(problem.signals);
  json.at("periods_ns").get_to(problem.periods_ns);
  for (const nlohmann::json& entry : json.at("nets")) {
    Net& net = problem.nets.emplace_back();
    net.source = pin_from(chip, entry.at("source")).wire;
    for (const nlohmann::json& pin : entry.at("pins")) net.pins.push_back(pin_from(chip, pin));
  }
  return problem;
}

// At a strength of 3 nextpnr cannot move a wire. It would else tear up far more than it needs for
// the pins that are left to it.
std::string attribute_for(const ChipDatabase& chip, const Tree& tree) {
  std::vector<std::string> entries;
  for (const Branch& branch : tree) {
    const bool is_source = branch.parent == kNone;
    entries.push_back(
        fmt::format("{};{};3", chip.name_of(branch.wire),
                    is_source ? "" : chip.name_of_switch(tree[branch.parent].wire, branch.wire)));
  }
  return fmt::format("{}", fmt::join(entries, ";"));
}

void report(const Progress& now) {
  fmt::print(stderr, "Round {:3}: {:7} wires, {:6} shared; longest paths {:.1f} ns\n", now.round,
             now.wires, now.shared_wires, fmt::join(now.longest_ns, ", "));
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 2) throw std::invalid_argument("give nextpnr's database for the chip");
  const ChipDatabase chip(arguments[1]);
  const Problem problem = problem_from(chip, nlohmann::json::parse(std::cin));
  nlohmann::json routes = nlohmann::json::array();
  for (const Tree& tree : route(chip.fabric(), problem, report)) {
    routes.push_back(attribute_for(chip, tree));
  }
  std::cout << routes << '\n';
} catch (const std::exception& error) {
  std::cerr << "router: " << error.what() << '\n';
  return 1;
}
