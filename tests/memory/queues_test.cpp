// fifo and async_fifo, with gaps, stalls and clocks of any ratio.
#include <algorithm>
#include <memory>
#include <random>

#include "queues/Vqueues.h"
#include "tests/support/catch.hpp"
#include "tests/support/power_up.hpp"
#include "tests/support/waves.hpp"

namespace {

struct Clocks {
  bool crossing;
  unsigned in_period, out_period;
};

class QueueBench {
 public:
  QueueBench(Clocks clocks, unsigned seed)
      : clocks_(clocks),
        random_(seed),
        context_(seed),
        design_(std::make_unique<test::Traceable<Vqueues>>(&context_)) {
    design_->crossing_i = clocks.crossing;
    design_->rst_i = 1;
    run(4, 0, 0);
    design_->rst_i = 0;
    design_->in_valid_i = 0;
    context_.assertOn(true);
  }

  // Runs for some cycles of the slower clock. The percentages say how eager each side is.
  void run(unsigned cycles, unsigned send_percent, unsigned take_percent) {
    for (unsigned i = 0; i < cycles * std::max(clocks_.in_period, clocks_.out_period); ++i) {
      ++now_;
      const bool in_edge = now_ % clocks_.in_period == 0, out_edge = now_ % clocks_.out_period == 0;
      if (in_edge || out_edge) edge(in_edge, out_edge, send_percent, take_percent);
    }
  }

  unsigned sent = 0, received = 0, wrong = 0;

 private:
  void edge(bool in_edge, bool out_edge, unsigned send_percent, unsigned take_percent) {
    design_->clk_in_i = design_->clk_out_i = 0;
    design_->in_valid_i = random_() % 100 < send_percent;
    design_->in_data_i = sent;
    design_->out_ready_i = random_() % 100 < take_percent;
    design_->eval();
    if (in_edge && design_->in_valid_i && design_->in_ready_o) ++sent;
    if (out_edge && design_->out_valid_o && design_->out_ready_i) {
      wrong += design_->out_data_o != static_cast<std::uint16_t>(received++);
    }
    design_->clk_in_i = in_edge;
    design_->clk_out_i = out_edge;
    design_->eval();
  }

  Clocks clocks_;
  std::mt19937 random_;
  test::RandomPowerUp context_;
  std::unique_ptr<test::Traceable<Vqueues>> design_;
  unsigned now_ = 0;
};

}  // namespace

TEST_CASE("A queue holds its depth and one more, keeps order, and moves a word a cycle") {
  const Clocks clocks = GENERATE(Clocks{false, 1, 1}, Clocks{true, 1, 1}, Clocks{true, 1, 2},
                                 Clocks{true, 5, 2}, Clocks{true, 13, 14}, Clocks{true, 3, 31});
  const unsigned seed = GENERATE(1, 2, 3);
  CAPTURE(clocks.crossing, clocks.in_period, clocks.out_period, seed);
  QueueBench bench(clocks, seed);

  bench.run(40, 100, 0);
  CHECK(bench.sent == 17);
  bench.run(1000, 100, 100);
  CHECK(bench.received >= 1000);
  for (const unsigned send_percent : {10, 50, 90}) {
    for (const unsigned take_percent : {10, 50, 90}) bench.run(300, send_percent, take_percent);
  }
  bench.run(40, 0, 100);
  CHECK(bench.received == bench.sent);
  CHECK(bench.wrong == 0);
}
