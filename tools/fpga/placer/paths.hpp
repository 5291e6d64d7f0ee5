// Static timing: from each wire's delay, how near its longest path comes to that clock's period.
#pragma once

#include <span>
#include <vector>

#include "tools/fpga/placer/problem.hpp"

namespace placer {

// By signal, and then by sink.
using BySink = std::vector<std::vector<float>>;

BySink zero_for_each_sink(std::span<const Signal> signals);

class Paths {
 public:
  // Both must outlive this.
  Paths(std::span<const Signal> signals, std::span<const float> periods_ns);

  void analyse(const BySink& wires_ns);
  // The longest path through each sink, as a share of its clock's period.
  const BySink& shares() const { return shares_; }
  float worst_share() const;
  // For each clock. A path from another clock counts as one of its own.
  std::span<const float> longest_ns() const { return longest_ns_; }

 private:
  void trace_back(int clock, const BySink& wires_ns);

  std::span<const Signal> signals_;
  std::span<const float> periods_ns_;
  std::vector<float> arrivals_;  // by signal
  BySink shares_;
  std::vector<float> longest_ns_;
};

}  // namespace placer
