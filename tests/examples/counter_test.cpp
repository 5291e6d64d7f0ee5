#include <string>

#include "examples/counter/bench.hpp"
#include "sim/model/display/screen_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/power_up.hpp"

namespace {

void expect_frame(counter::Bench& bench, const std::string& decimal, const std::string& hex,
                  const std::string& bits, const std::string& state) {
  const std::string text = sim::display::screen_text(bench.next_frame());
  for (const std::string& line : {"decimal  " + decimal + ' ', "hex      " + hex + ' ',
                                  "bits     " + bits + ' ', "state    " + state + ' '}) {
    CAPTURE(text, line);
    CHECK(text.find(line) != std::string::npos);
  }
}

}  // namespace

TEST_CASE("the counter example shows its state on the LCD, from the first frame on") {
  test::RandomPowerUp context(1);
  counter::Bench bench(context);

  expect_frame(bench, "    1", "0001", "0000000000000001", "rising");
  bench.press(true, false);
  expect_frame(bench, "    1", "0001", "0000000000000001", "holding");
  bench.press(false, true);
  expect_frame(bench, "    0", "0000", "0000000000000000", "falling");
  expect_frame(bench, "65535", "ffff", "1111111111111111", "falling");
  expect_frame(bench, "65534", "fffe", "1111111111111110", "falling");
}
