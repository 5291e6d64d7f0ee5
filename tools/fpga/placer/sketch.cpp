#include "tools/fpga/placer/sketch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "tools/fpga/placer/springs.hpp"
#include "tools/fpga/placer/timing.hpp"

namespace placer {
namespace {

constexpr int kRounds = 200;
constexpr double kFirstTie = 0.001, kLastTie = 0.5;  // beside a wire's 1, for a body of usual size
constexpr double kUsualSize = 6, kRoomWithoutPins = 3, kFixedTie = 100;
// What a wire on the worst path is worth beside others, and as Timing::analyse() has it.
constexpr double kUrgentWire = 6;
constexpr float kSharpness = 4;
// What the place of a block on the worst path is worth beside others. Its urgency is averaged over
// rounds, or two blocks would take a good site by turns.
constexpr double kUrgentSite = 8;
constexpr float kFreshUrgency = 0.1F;
constexpr std::size_t kLargestSpringNet = 200;

using Places = std::array<std::vector<double>, 2>;  // x and y, by body

// A body is a cell, or a whole chain.
class Sketcher {
 public:
  Sketcher(const Problem& problem, std::span<const int> pins, Random& random);

  void run();
  Sketch result() const;

 private:
  struct Area {
    std::array<double, 2> least, most;
  };

  void pull(int axis, double tie);
  void spread(std::span<int> bodies, Area area);
  void assign(const Group& group, std::vector<int>& order);

  const Problem& problem_;
  Timing timing_;
  Area chip_;
  std::vector<int> body_of_;  // by cell
  std::vector<double> sizes_;
  std::vector<bool> fixed_;
  std::vector<int> in_tiles_;
  std::vector<std::vector<int>> nets_;
  std::vector<std::vector<int>> site_orders_;  // by group: its sites, first those of its cells
  std::vector<float> urgencies_;               // by cell, of those in groups
  Places pulled_, spread_;
};

Sketcher::Sketcher(const Problem& problem, std::span<const int> pins, Random& random)
    : problem_(problem),
      timing_(problem),
      chip_{{problem.first_column - 0.5, std::ranges::min(problem.logic_rows) - 0.5},
            {problem.last_column + 0.5, std::ranges::max(problem.logic_rows) + 0.5}},
      body_of_(pins.size(), kNone),
      urgencies_(pins.size()) {
  int bodies = 0;
  for (const std::vector<Cell>& chain : problem.chains) {
    for (const Cell cell : chain) body_of_.at(cell) = bodies;
    ++bodies;
  }
  for (int& body : body_of_) body = body == kNone ? bodies++ : body;
  sizes_.resize(bodies);
  for (Cell cell = 0; cell < std::ssize(pins); ++cell)
    sizes_[body_of_[cell]] += kRoomWithoutPins + pins[cell];

  fixed_.resize(bodies);
  std::vector<bool> grouped(bodies);
  for (const Group& group : problem.groups) {
    std::vector<int>& order = site_orders_.emplace_back(group.sites.size());
    std::iota(order.begin(), order.end(), 0);
    for (const Cell cell : group.cells) {
      grouped[body_of_.at(cell)] = true;
      fixed_[body_of_[cell]] = group.sites.size() == 1;
    }
  }
  for (int body = 0; body < bodies; ++body) {
    if (!grouped[body]) in_tiles_.push_back(body);
    for (const int axis : {0, 1}) {
      pulled_[axis].push_back(
          std::lerp(chip_.least[axis], chip_.most[axis], double{random.fraction()}));
    }
  }
  spread_ = pulled_;

  for (const Signal& signal : problem.signals) {
    std::set<int> net{body_of_.at(signal.driver)};
    for (const Sink& sink : signal.sinks) net.insert(body_of_.at(sink.cell));
    if (net.size() > 1 && net.size() <= kLargestSpringNet)
      nets_.emplace_back(net.begin(), net.end());
  }
}

void Sketcher::run() {
  constexpr int kLooseRounds = 10;
  for (int round = -kLooseRounds; round < kRounds; ++round) {
    spread(in_tiles_, chip_);
    for (std::size_t group = 0; group < site_orders_.size(); ++group)
      assign(problem_.groups[group], site_orders_[group]);
    if (round > 0) timing_.analyse(result().points, kSharpness);
    const double tie =
        kFirstTie * std::pow(kLastTie / kFirstTie, round < 0 ? -0.5 : 1.0 * round / kRounds);
    for (const int axis : {0, 1}) pull(axis, tie);
  }
}

// Each spring is as stiff as it is short, so that their energy comes near to the length of wire.
// A net's join each of its bodies to the two outermost.
void Sketcher::pull(int axis, double tie) {
  std::vector<double>& places = pulled_[axis];
  const auto stiffness = [](double gap) { return 1 / std::max(std::abs(gap), 1.0); };
  Springs springs(places.size());
  for (const std::vector<int>& net : nets_) {
    const auto [least, most] = std::ranges::minmax(net, {}, [&](int body) { return places[body]; });
    const double share = 1 / static_cast<double>(net.size() - 1);
    for (const int body : net) {
      if (body != least) springs.join(least, body, share * stiffness(places[body] - places[least]));
      if (body != least && body != most)
        springs.join(body, most, share * stiffness(places[most] - places[body]));
    }
  }
  for (Cell cell = 0; cell < std::ssize(body_of_); ++cell) {
    for (const auto& [other_cell, weight] : timing_.pulls_on(cell)) {
      const int body = body_of_[cell], other = body_of_[other_cell];
      if (body < other)
        springs.join(body, other, kUrgentWire * weight * stiffness(places[body] - places[other]));
    }
  }
  for (int body = 0; body < std::ssize(places); ++body) {
    const double wanted = spread_[axis][body];
    springs.tie(body, wanted,
                fixed_[body] ? kFixedTie
                             : tie * sizes_[body] / kUsualSize * stiffness(wanted - places[body]));
  }
  springs.relax(places);
}

// NOLINTNEXTLINE(misc-no-recursion): it halves the bodies each time
void Sketcher::spread(std::span<int> bodies, Area area) {
  if (bodies.size() <= 1) {
    for (const int body : bodies) {
      for (const int axis : {0, 1})
        spread_[axis][body] = std::midpoint(area.least[axis], area.most[axis]);
    }
    return;
  }
  const int axis = area.most[0] - area.least[0] >= area.most[1] - area.least[1] ? 0 : 1;
  const std::size_t half = bodies.size() / 2;
  std::ranges::nth_element(bodies, bodies.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [&](int body) { return std::pair(pulled_[axis][body], body); });
  const auto size_of = [this](std::span<const int> some) {
    return std::accumulate(some.begin(), some.end(), 0.0,
                           [this](double sum, int body) { return sum + sizes_[body]; });
  };
  Area lower = area, upper = area;
  lower.most[axis] = upper.least[axis] =
      std::lerp(area.least[axis], area.most[axis], size_of(bodies.first(half)) / size_of(bodies));
  spread(bodies.first(half), lower);
  spread(bodies.subspan(half), upper);
}

// Exchanges sites for as long as that brings the cells nearer to where they are pulled. Where the
// sites are nearly all taken some cells must go far, and those are the ones with time to spare.
void Sketcher::assign(const Group& group, std::vector<int>& order) {
  for (const Cell cell : group.cells) {
    float urgency = 0;
    for (const auto& [other, weight] : timing_.pulls_on(cell)) urgency = std::max(urgency, weight);
    urgencies_[cell] = std::lerp(urgencies_[cell], urgency, kFreshUrgency);
  }
  const auto cost = [&](std::size_t member, int site) {
    if (member >= group.cells.size()) return 0.0;
    const int body = body_of_[group.cells[member]];
    const double x = group.sites[site].x - pulled_[0][body],
                 y = group.sites[site].y - pulled_[1][body];
    return (x * x + y * y) * (1 + kUrgentSite * urgencies_[group.cells[member]]);
  };
  for (bool improved = true; std::exchange(improved, false);) {
    for (std::size_t one = 0; one < group.cells.size(); ++one) {
      for (std::size_t other = one + 1; other < order.size(); ++other) {
        const double before = cost(one, order[one]) + cost(other, order[other]);
        if (cost(one, order[other]) + cost(other, order[one]) > before - 1e-6) continue;
        std::swap(order[one], order[other]);
        improved = true;
      }
    }
  }
  for (std::size_t member = 0; member < group.cells.size(); ++member) {
    spread_[0][body_of_[group.cells[member]]] = group.sites[order[member]].x;
    spread_[1][body_of_[group.cells[member]]] = group.sites[order[member]].y;
  }
}

Sketch Sketcher::result() const {
  Sketch result{.points = {}, .sites = std::vector<int>(body_of_.size(), kNone)};
  for (const int body : body_of_) {
    result.points.push_back({static_cast<std::int16_t>(std::lround(spread_[0][body])),
                             static_cast<std::int16_t>(std::lround(spread_[1][body]))});
  }
  for (std::size_t group = 0; group < site_orders_.size(); ++group) {
    const std::vector<Cell>& cells = problem_.groups[group].cells;
    for (std::size_t member = 0; member < cells.size(); ++member)
      result.sites[cells[member]] = site_orders_[group][member];
  }
  return result;
}

}  // namespace

Sketch sketch(const Problem& problem, std::span<const int> pins, Random& random) {
  Sketcher sketcher(problem, pins, random);
  sketcher.run();
  return sketcher.result();
}

}  // namespace placer
