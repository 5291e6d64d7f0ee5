#include "tools/fpga/router/fabric.hpp"

#include <numeric>

namespace router {

Fabric::Fabric(std::vector<Place> places, Links into)
    : places_(std::move(places)), into_(std::move(into)), roads_(places_.size(), true) {
  find_roads();
  link_roads();
}

// Peels off the dead ends, until every wire that is left leads to a loop.
void Fabric::find_roads() {
  std::vector<int> ways_on(size());
  for (Wire wire = 0; wire < size(); ++wire) {
    for (const Link& link : into(wire)) ++ways_on[link.other];
  }
  std::vector<Wire> ends;
  for (Wire wire = 0; wire < size(); ++wire) {
    if (ways_on[wire] == 0) ends.push_back(wire);
  }
  while (!ends.empty()) {
    const Wire end = ends.back();
    ends.pop_back();
    roads_[end] = false;
    for (const Link& link : into(end)) {
      if (--ways_on[link.other] == 0) ends.push_back(link.other);
    }
  }
}

void Fabric::link_roads() {
  const auto each_link = [&](auto visit) {
    for (Wire wire = 0; wire < size(); ++wire) {
      if (!is_road(wire)) continue;
      for (const Link& link : into(wire)) visit(wire, link);
    }
  };
  std::vector<int> next(size() + 1);
  each_link([&](Wire, Link link) { ++next[link.other + 1]; });
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Link> sorted(next.back());
  each_link([&](Wire wire, Link link) {
    sorted[next[link.other]++] = {wire, link.ps, link.ps_per_load, link.swap};
  });
  for (int wire = 0, i = 0; wire < size(); ++wire) {
    while (i < next[wire]) onward_.add(sorted[i++]);
    onward_.end_wire();
  }
}

}  // namespace router
