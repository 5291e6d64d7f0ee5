// The pace of `play`, on hosts whose speed is made up.
#include "host/play/pace.hpp"

#include "tests/support/catch.hpp"

namespace {

using namespace std::chrono_literals;
using Clock = host::Pace::Clock;

struct Host {
  // Plays so many refreshes, and returns the frames that were drawn.
  int play(int refreshes, Clock::duration half_frame) {
    int drawn = 0;
    for (int n = 0; n < refreshes; ++n) {
      now += 1ms;
      if (!pace.is_behind()) {
        now += half_frame * (pace.allows_native() ? 4 : 1);
        ++drawn;
      }
      now = std::max(now, pace.pass(regs::kCpuHz / 60, now));
    }
    return drawn;
  }
  double seconds() const {
    return std::chrono::duration<double>(now - Clock::time_point{}).count();
  }

  Clock::time_point now;
  host::Pace pace{now};
};

}  // namespace

TEST_CASE("a slow host drops frames, and the game keeps its pace") {
  const auto [half_frame, frames] =
      GENERATE(std::pair{10ms, 600}, std::pair{30ms, 313}, std::pair{100ms, 94});
  Host host;
  CHECK(host.play(600, half_frame) == Approx(frames).margin(2));
  CHECK(host.seconds() == Approx(10).margin(0.15));
  CHECK_FALSE(host.pace.allows_native());
}

TEST_CASE("a quick host goes native, and gives that up for good when it cannot keep up") {
  Host host;
  CHECK(host.play(600, 2ms) == 600);
  CHECK(host.pace.allows_native());
  host.play(300, 8ms);
  CHECK_FALSE(host.pace.allows_native());
  host.play(600, 2ms);
  CHECK_FALSE(host.pace.allows_native());
}
