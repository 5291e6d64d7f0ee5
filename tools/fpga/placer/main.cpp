// Places a design that fills a Gowin chip, which nextpnr's own placers cannot do.
// Usage: placer SEED EFFORT <PROBLEM >PLACES. PLACES is JSON: [x, y, slot or site] for each cell.
#include <fmt/format.h>

#include <iostream>
#include <nlohmann/json.hpp>
#include <string>

#include "tools/fpga/placer/annealer.hpp"

int main(int count, char** arguments) try {
  if (count != 3) throw std::invalid_argument("give a seed and an effort");
  const auto problem = nlohmann::json::parse(std::cin).get<placer::Problem>();
  const placer::Layout layout = placer::anneal(
      problem, std::stoull(arguments[1]), std::stoi(arguments[2]), [](const placer::Progress& now) {
        fmt::print(stderr, "Temperature {:5.2f}: {:7.0f} tiles of wire; longest paths {:.1f} ns\n",
                   now.temperature, now.wire_tiles, fmt::join(now.longest_ns, ", "));
      });

  nlohmann::json places = nlohmann::json::array();
  for (placer::Cell cell = 0; cell < std::ssize(layout.points()); ++cell) {
    places.push_back({layout.points()[cell].x, layout.points()[cell].y, layout.index_of(cell)});
  }
  std::cout << places << '\n';
} catch (const std::exception& error) {
  std::cerr << "placer: " << error.what() << '\n';
  return 1;
}
