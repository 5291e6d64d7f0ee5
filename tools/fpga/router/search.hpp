// Finds the cheapest way from a net's tree to one more pin.
#pragma once

#include <vector>

#include "tools/fpga/router/lookahead.hpp"
#include "tools/fpga/router/net.hpp"

namespace router {

// What the other nets make of each wire.
struct Market {
  struct Stall {
    float price = 1;  // it rises for as long as nets contend for the wire
    int users = 0;
  };

  float cost(Wire wire) const {
    return stalls[wire].price * (1 + rent * static_cast<float>(stalls[wire].users));
  }

  std::vector<Stall> stalls;
  float rent = 0;  // for each net that has the wire already, as a share of its price
};

class Search {
 public:
  // All three must outlive this.
  Search(const Fabric& fabric, const Lookahead& lookahead, const Market& market);

  // Adds the way to the tree, and says whether there is one. At an urgency of 0 only the market
  // counts, and at 1 only the delay.
  bool connect(Tree& tree, Pin pin, float urgency);

 private:
  // What a search knows of a wire. Each half is void unless it bears that search's number.
  struct Visit {
    int search = 0;
    float cost = 0;    // from the source
    int from = kNone;  // a wire; or, for one of the tree, the complement of its branch's index
    int exit_search = 0;
  };
  // A wire from which the pin is reached with no further road.
  struct Exit {
    Wire wire;
    int next;  // an index among the exits
    float cost;
  };
  struct Candidate {
    float estimate;
    Wire wire;
    bool operator<(const Candidate& other) const { return estimate > other.estimate; }
  };

  float cost_of(Wire wire, const Link& link) const;
  float remaining(Wire wire) const;
  void find_exits(Pin pin);
  void start_from(const Tree& tree);
  void reach(Wire wire, int from, float cost);
  void grow(Tree& tree) const;

  const Fabric& fabric_;
  const Lookahead& lookahead_;
  const Market& market_;
  std::vector<Visit> visits_;
  std::vector<Exit> exits_;
  std::vector<Candidate> open_;
  int search_ = 0;
  Place goal_;
  float per_ps_ = 0, per_price_ = 0;
  float least_exit_ = 0;  // no way in costs less
  float best_cost_ = 0;
  int best_exit_ = kNone;
};

}  // namespace router
