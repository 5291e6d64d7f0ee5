#include "tools/fpga/router/negotiation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "tools/fpga/placer/paths.hpp"
#include "tools/fpga/placer/timing.hpp"
#include "tools/fpga/router/search.hpp"

namespace router {
namespace {

constexpr int kMostRounds = 500;
constexpr float kFirstRent = 0.3F, kRentGrowth = 1.2F, kMostRent = 8;
constexpr float kPriceRise = 0.3F;  // in each round, for each net too many
// A path is urgent in full from this share of its period on.
constexpr float kTightShare = 0.9F;
constexpr float kSharpness = 6, kMostUrgency = 0.9F;
// Without it, a wire would be forgotten as soon as it is quick, and grow slow again.
constexpr float kMemory = 0.95F;
// A pin is joined afresh when its urgency has risen by this.
constexpr float kWorthRerouting = 0.15F;

// Of the pins that the nets have, the one nearest to the middle of them all that takes any input
// of a LUT, or else the nearest of any kind.
Wire middle_pin(const Fabric& fabric, const std::vector<Net>& nets) {
  const Place corner = fabric.place(fabric.size() - 1);
  const auto rank = [&](Pin pin) {
    const Place at = fabric.place(pin.wire);
    return std::pair(pin.swap != Swap::kAny,
                     std::abs(2 * at.x - corner.x) + std::abs(2 * at.y - corner.y));
  };
  Pin best;
  for (const Net& net : nets) {
    for (const Pin pin : net.pins) {
      if (pin.wire != kNone && (best.wire == kNone || rank(pin) < rank(best))) best = pin;
    }
  }
  if (best.wire == kNone) throw std::invalid_argument("there is nothing to route");
  return best.wire;
}

class Negotiation {
 public:
  Negotiation(const Fabric& fabric, const Problem& problem)
      : fabric_(fabric),
        nets_(problem.nets),
        lookahead_(fabric, middle_pin(fabric, nets_)),
        market_{std::vector<Market::Stall>(fabric.size()), kFirstRent},
        search_(fabric, lookahead_, market_),
        paths_(problem.signals, problem.periods_ns),
        wires_ns_(placer::zero_for_each_sink(problem.signals)),
        urgencies_(wires_ns_),
        urgencies_when_routed_(wires_ns_),
        trees_(nets_.size()),
        branch_of_(fabric.size(), kNone) {
    for (std::size_t net = 0; net < nets_.size(); ++net) guess_delays(net);
    paths_.analyse(wires_ns_);
  }

  Progress play_round(int round) {
    revise_urgencies();
    for (std::size_t net = 0; net < nets_.size(); ++net) {
      if (is_unsettled(net)) reroute(net);
    }
    Progress progress{round, 0, 0, paths_.longest_ns()};
    for (Market::Stall& stall : market_.stalls) {
      progress.wires += stall.users;
      if (stall.users < 2) continue;
      ++progress.shared_wires;
      stall.price += kPriceRise * static_cast<float>(stall.users - 1);
    }
    market_.rent = std::min(market_.rent * kRentGrowth, kMostRent);
    paths_.analyse(wires_ns_);
    return progress;
  }

  std::vector<Tree> trees() && { return std::move(trees_); }

 private:
  void guess_delays(std::size_t net) {
    if (nets_[net].source == kNone) return;
    const auto point = [&](Wire wire) {
      return placer::Point{fabric_.place(wire).x, fabric_.place(wire).y};
    };
    std::ranges::transform(nets_[net].pins, wires_ns_[net].begin(), [&](Pin pin) {
      return pin.wire == kNone ? 0 : placer::wire_ns(point(nets_[net].source), point(pin.wire));
    });
  }

  void revise_urgencies() {
    for (std::size_t net = 0; net < nets_.size(); ++net) {
      for (std::size_t k = 0; k < urgencies_[net].size(); ++k) {
        const float now = std::pow(paths_.shares()[net][k] / kTightShare, kSharpness);
        urgencies_[net][k] = std::min(std::max(now, kMemory * urgencies_[net][k]), kMostUrgency);
      }
    }
  }

  bool is_shared(const Branch& branch) const { return market_.stalls[branch.wire].users > 1; }
  bool has_grown_urgent(std::size_t net, std::size_t k) const {
    return urgencies_[net][k] > urgencies_when_routed_[net][k] + kWorthRerouting;
  }

  bool is_unsettled(std::size_t net) const {
    if (nets_[net].source == kNone) return false;
    for (std::size_t k = 0; k < urgencies_[net].size(); ++k) {
      if (nets_[net].pins[k].wire != kNone && has_grown_urgent(net, k)) return true;
    }
    return trees_[net].empty() || std::ranges::any_of(trees_[net], [&](const Branch& branch) {
             return is_shared(branch);
           });
  }

  // Which branches lead to a pin that is content, through wires that no other net has.
  std::vector<bool> worth_keeping(std::size_t net) const {
    const Tree& tree = trees_[net];
    std::vector<bool> sound(tree.size(), true), kept(tree.size());
    for (std::size_t i = 1; i < tree.size(); ++i) {
      sound[i] = sound[tree[i].parent] && !is_shared(tree[i]);
    }
    kept[0] = true;
    for (std::size_t k = 0; k < nets_[net].pins.size(); ++k) {
      const Wire wire = nets_[net].pins[k].wire;
      if (wire == kNone || branch_of_[wire] == kNone) continue;
      if (!sound[branch_of_[wire]] || has_grown_urgent(net, k)) continue;
      for (int i = branch_of_[wire]; !kept[i]; i = tree[i].parent) kept[i] = true;
    }
    return kept;
  }

  void prune(std::size_t net) {
    Tree& tree = trees_[net];
    const std::vector<bool> kept = worth_keeping(net);
    Tree rest;
    for (std::size_t i = 0; i < tree.size(); ++i) {
      Branch branch = tree[i];
      branch_of_[branch.wire] = kept[i] ? static_cast<int>(rest.size()) : kNone;
      if (!kept[i]) {
        --market_.stalls[branch.wire].users;
        continue;
      }
      if (i > 0) branch.parent = branch_of_[tree[branch.parent].wire];
      rest.push_back(branch);
    }
    tree = std::move(rest);
  }

  void claim(const Tree& tree, std::size_t first) {
    for (std::size_t i = first; i < tree.size(); ++i) {
      branch_of_[tree[i].wire] = static_cast<int>(i);
      ++market_.stalls[tree[i].wire].users;
    }
  }

  void join_pins(std::size_t net) {
    Tree& tree = trees_[net];
    std::vector<std::size_t> order(nets_[net].pins.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](auto k) { return urgencies_[net][k]; });
    for (const std::size_t k : order) {
      const Pin pin = nets_[net].pins[k];
      if (pin.wire == kNone) continue;
      float& when_routed = urgencies_when_routed_[net][k];
      if (branch_of_[pin.wire] != kNone) {
        if (has_grown_urgent(net, k)) when_routed = urgencies_[net][k];
        continue;
      }
      const std::size_t before = tree.size();
      when_routed = urgencies_[net][k];
      if (!search_.connect(tree, pin, when_routed)) {
        const Place at = fabric_.place(pin.wire);
        throw std::runtime_error(fmt::format("no wire leads to a pin at {}, {}", at.x, at.y));
      }
      claim(tree, before);
    }
  }

  void time(std::size_t net) {
    Tree& tree = trees_[net];
    std::vector<int> loads(tree.size());
    for (std::size_t i = 1; i < tree.size(); ++i) ++loads[tree[i].parent];
    for (Branch& branch : std::span(tree).subspan(1)) {
      branch.arrival_ps = tree[branch.parent].arrival_ps +
                          static_cast<float>(branch.ps + branch.ps_per_load * loads[branch.parent]);
    }
    std::ranges::transform(nets_[net].pins, wires_ns_[net].begin(), [&](Pin pin) {
      return pin.wire == kNone ? 0 : tree[branch_of_[pin.wire]].arrival_ps / 1000;
    });
  }

  void reroute(std::size_t net) {
    Tree& tree = trees_[net];
    if (tree.empty()) {
      tree.push_back({nets_[net].source});
      claim(tree, 0);
    }
    for (std::size_t i = 0; i < tree.size(); ++i) branch_of_[tree[i].wire] = static_cast<int>(i);
    prune(net);
    join_pins(net);
    time(net);
    for (const Branch& branch : tree) branch_of_[branch.wire] = kNone;
  }

  const Fabric& fabric_;
  const std::vector<Net>& nets_;
  Lookahead lookahead_;
  Market market_;
  Search search_;
  placer::Paths paths_;
  placer::BySink wires_ns_, urgencies_, urgencies_when_routed_;
  std::vector<Tree> trees_;
  std::vector<int> branch_of_;  // by wire, for the net in hand
};

}  // namespace

std::vector<Tree> route(const Fabric& fabric, const Problem& problem,
                        const std::function<void(const Progress&)>& report) {
  Negotiation negotiation(fabric, problem);
  for (int round = 1; round <= kMostRounds; ++round) {
    const Progress progress = negotiation.play_round(round);
    report(progress);
    if (progress.shared_wires == 0) return std::move(negotiation).trees();
  }
  throw std::runtime_error("the design is too crowded to route");
}

}  // namespace router
