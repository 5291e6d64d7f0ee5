#include "tools/fpga/placer/annealer.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "tools/fpga/placer/timing.hpp"
#include "tools/fpga/placer/wiring.hpp"

namespace placer {
namespace {

constexpr int kSteps = 500, kStepsPerReport = 25;
constexpr float kColdest = 0.3F;
constexpr float kTilesPerCrowding = 0.1F;
constexpr float kFirstSharpness = 3, kLastSharpness = 14;
// The range of moves is steered so that about this share of them is taken.
constexpr float kWantedShare = 0.2F;
constexpr float kLeastRange = 2;

template <typename Layout>
class Annealer {
 public:
  Annealer(const Problem& problem, std::uint64_t seed)
      : schedule(Layout::schedule_for(problem)),
        random(seed),
        layout(problem, random),
        wiring(problem, layout.points(), schedule.easy_wires),
        timing(problem),
        before_(layout.points().begin(), layout.points().end()) {}

  // Returns the share of legal moves that were taken.
  float try_moves(std::uint64_t count, float temperature, int range) {
    float legal = 0, taken = 0;
    for (; count > 0; --count) {
      layout.propose(random, range, move_);
      const Outcome outcome = move_.empty() ? Outcome::kIllegal : try_move(temperature);
      if (outcome != Outcome::kIllegal) ++legal;
      if (outcome == Outcome::kTaken) ++taken;
    }
    return taken / std::max(legal, 1.0F);
  }

  Schedule schedule;
  Random random;
  Layout layout;
  Wiring wiring;
  Timing timing;

 private:
  enum class Outcome : std::uint8_t { kIllegal, kDeclined, kTaken };

  Outcome undo(Outcome why) {
    for (std::size_t i = move_.size(); i-- > 0;) layout.exchange(move_[i].first, move_[i].second);
    return why;
  }

  Outcome try_move(float temperature) {
    const std::span<const Point> after = layout.points();
    moved_.clear();
    const int crowding = layout.crowding();
    for (const auto& [one, other] : move_) layout.exchange(one, other);
    if (!layout.is_legal_after(move_)) return undo(Outcome::kIllegal);
    for (const auto& [one, other] : move_) {
      for (const Cell cell : {layout.cell_in(one), layout.cell_in(other)}) {
        if (cell == kNone || before_[cell] == after[cell]) continue;
        if (std::ranges::find(moved_, cell) == moved_.end()) moved_.push_back(cell);
      }
    }

    const float cost = wiring.try_change(moved_, before_, after) +
                       schedule.tiles_per_ns * delay_growth() +
                       kTilesPerCrowding * static_cast<float>(layout.crowding() - crowding);
    if (cost > 0 && random.fraction() >= std::exp(-cost / temperature))
      return undo(Outcome::kDeclined);
    wiring.keep();
    for (const Cell cell : moved_) before_[cell] = after[cell];
    return Outcome::kTaken;
  }

  // A wire between two cells that both move is met twice.
  float delay_growth() const {
    const std::span<const Point> after = layout.points();
    float growth = 0;
    for (const Cell cell : moved_) {
      for (const auto& [other, weight] : timing.pulls_on(cell)) {
        const float ns =
            wire_ns(after[cell], after[other]) - wire_ns(before_[cell], before_[other]);
        growth += weight * (before_[other] == after[other] ? ns : ns / 2);
      }
    }
    return growth;
  }

  Move move_;
  std::vector<Cell> moved_;
  std::vector<Point> before_;  // where each cell was before the move under trial
};

}  // namespace

template <typename Layout>
Layout anneal(const Problem& problem, std::uint64_t seed, int effort,
              const std::function<void(const Progress&)>& report) {
  Annealer<Layout> annealer(problem, seed);
  const auto widest = static_cast<float>(problem.last_column - problem.first_column) + kLeastRange;
  const Schedule& schedule = annealer.schedule;
  const std::uint64_t moves = problem.controls.size() * effort / kSteps;
  float range = widest;
  for (int step = 1; step <= kSteps; ++step) {
    const float done = static_cast<float>(step) / kSteps;
    const float temperature = schedule.hottest * std::pow(kColdest / schedule.hottest, done);
    const float share = annealer.try_moves(moves, temperature, static_cast<int>(range));
    range = std::clamp(range * (1 + share - kWantedShare), kLeastRange, widest);
    annealer.timing.analyse(annealer.layout.points(),
                            std::lerp(kFirstSharpness, kLastSharpness, done));
    const float busiest = annealer.wiring.revise_tolls();
    if (step % kStepsPerReport == 0) {
      report({temperature, annealer.wiring.length(), busiest, annealer.timing.longest_ns()});
    }
  }
  return std::move(annealer.layout);
}

template GowinLayout anneal(const Problem&, std::uint64_t, int,
                            const std::function<void(const Progress&)>&);
template Ecp5Layout anneal(const Problem&, std::uint64_t, int,
                           const std::function<void(const Progress&)>&);

}  // namespace placer
