// `make module`.
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using Catch::Matchers::Contains;

support::Outcome make_module(const std::string& arguments) {
  return support::run_command("env -u MAKEFLAGS make module " + arguments);
}

double number_after(const std::string& label, const std::string& text) {
  CAPTURE(label, text);
  const std::size_t at = text.find(label);
  REQUIRE(at != std::string::npos);
  return std::stod(text.substr(at + label.size()));
}

}  // namespace

TEST_CASE("make module names a module or a board that it cannot take") {
  CHECK_THAT(make_module("").errors, Contains("MODULE must name a module"));
  CHECK_THAT(make_module("MODULE=absent").errors, Contains("MODULE must name a module"));
  CHECK_THAT(make_module("MODULE=fifo BOARD=absent").errors, Contains("no board called"));
  CHECK_THAT(make_module("MODULE=fifo BOARD=tangnano20k").errors, Contains("with an ECP5"));
}

TEST_CASE("make module times each clock, with each port's register on its own side", "[.long]") {
  const auto outcome = make_module("MODULE=async_fifo BOARD=ulx3s-85f PARAMETERS=Width=40");
  CAPTURE(outcome.errors);
  REQUIRE(outcome.status == 0);
  CHECK(number_after("clk_in_i", outcome.output) > 100);
  CHECK(number_after("clk_out_i", outcome.output) > 100);
  CHECK(number_after("Up to", outcome.output) == 2 * 40 + 6);
  CHECK(number_after("Flip-flops", outcome.output) > 2 * 40 + 6);
  CHECK_THAT(support::contents_of("build/modules/ulx3s-85f/async_fifo/between_registers.v"),
             Contains("(posedge clk_in_i) if (wrapper_shift) in_data_i <=") &&
                 Contains("(posedge clk_out_i) if (wrapper_shift) out_ready_i <=") &&
                 Contains("(posedge clk_out_i) out_data_o_held <="));
}
