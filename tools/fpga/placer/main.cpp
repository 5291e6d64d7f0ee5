// Places a design, where nextpnr's own placers fail, or leave it too crowded to route.
// Usage: placer ecp5|gowin SEED EFFORT <PROBLEM >PLACES
// PLACES is JSON: [x, y, slot or site] for each cell.
#include <fmt/format.h>

#include <iostream>
#include <nlohmann/json.hpp>
#include <string>

#include "tools/fpga/placer/annealer.hpp"

namespace {

void report(const placer::Progress& now) {
  fmt::print(stderr,
             "Temperature {:5.2f}: {:7.0f} tiles of wire, at most {:3.0f} abreast; longest paths "
             "{:.1f} ns\n",
             now.temperature, now.wire_tiles, now.busiest, fmt::join(now.longest_ns, ", "));
}

template <typename Layout>
nlohmann::json place(const placer::Problem& problem, std::uint64_t seed, int effort) {
  const auto layout = placer::anneal<Layout>(problem, seed, effort, report);
  nlohmann::json places = nlohmann::json::array();
  for (placer::Cell cell = 0; cell < std::ssize(layout.points()); ++cell) {
    places.push_back({layout.points()[cell].x, layout.points()[cell].y, layout.index_of(cell)});
  }
  return places;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 4) throw std::invalid_argument("give a family, a seed and an effort");
  const auto problem = nlohmann::json::parse(std::cin).get<placer::Problem>();
  const auto for_family =
      std::string(arguments[1]) == "ecp5" ? place<placer::Ecp5Layout> : place<placer::GowinLayout>;
  std::cout << for_family(problem, std::stoull(arguments[2]), std::stoi(arguments[3])) << '\n';
} catch (const std::exception& error) {
  std::cerr << "placer: " << error.what() << '\n';
  return 1;
}
