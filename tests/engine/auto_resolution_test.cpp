// The rule that chooses the resolution, against frames of made-up costs.
#include "engine/render/auto_resolution.hpp"

#include <cmath>
#include <functional>

#include "tests/support/catch.hpp"

namespace {

constexpr int kRefresh = 1'658'000, kWaiting = 150'000;

struct Tally {
  int native = 0;  // frames
  int late = 0;
  int changes = 0;
};

// `cost` gives each frame's clocks at native resolution.
Tally draw(engine::AutoResolution& automatic, int frames, const std::function<double(int)>& cost,
           int preparing = 0) {
  Tally tally;
  for (int frame = 0; frame < frames; ++frame) {
    const bool native = automatic.native();
    const double drawing = native ? cost(frame) : (cost(frame) - kWaiting) / 4 + kWaiting;
    automatic.note_frame(static_cast<std::uint32_t>(drawing), preparing);
    tally.native += native ? 1 : 0;
    tally.late += drawing + preparing > kRefresh ? 1 : 0;
    tally.changes += automatic.native() != native ? 1 : 0;
  }
  return tally;
}

}  // namespace

TEST_CASE("the resolution starts from half, and is native after a second if that fits") {
  const auto [cost, preparing, native] = GENERATE(table<int, int, int>(
      {{1'200'000, 0, 540}, {1'200'000, 400'000, 0}, {1'600'000, 0, 0}, {2'600'000, 0, 0}}));
  engine::AutoResolution automatic(kRefresh);
  const auto steady = [clocks = cost](int) { return clocks; };
  CHECK(draw(automatic, 600, steady, preparing).native == native);
}

TEST_CASE("the resolution drops before a frame is late, and comes back") {
  const double period = GENERATE(300, 1000, 3000);  // in frames
  engine::AutoResolution automatic(kRefresh);
  const Tally tally = draw(
      automatic, 9000, [&](int frame) { return 1.6e6 - 0.9e6 * std::cos(frame * 6.283 / period); });
  CHECK(tally.late == 0);
  CHECK(tally.changes >= 2);
  CHECK((period < 1000 || tally.native > 9000 / 4));
}

TEST_CASE("a steep rise is seen coming") {
  engine::AutoResolution automatic(kRefresh);
  REQUIRE(draw(automatic, 100, [](int) { return 1e6; }).native > 0);
  CHECK(draw(automatic, 10, [](int frame) { return 1e6 + frame * 250e3; }).late == 0);
}

TEST_CASE("frames near the limit do not make the resolution flicker") {
  engine::AutoResolution automatic(kRefresh);
  draw(automatic, 100, [](int) { return 1e6; });
  CHECK(draw(automatic, 3600, [](int frame) { return 1.45e6 + frame % 7 * 1e4; }).changes <= 1);
  // A dear frame every two seconds.
  CHECK(draw(automatic, 3600, [](int frame) { return frame % 120 == 0 ? 2e6 : 1e6; }).changes <= 3);
}
