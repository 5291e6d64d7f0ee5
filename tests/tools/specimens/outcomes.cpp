// Each way in which a test case can end, for the test of tools/run_suites.py.
#include <cstdlib>

#include "tests/support/catch.hpp"

TEST_CASE("passes") { SUCCEED(); }
TEST_CASE("--has dashes, a comma, [brackets], \"quotes\", a ~ and a \\") { SUCCEED(); }
TEST_CASE("fails") { FAIL(); }
TEST_CASE("skips") { SKIP("there is no sample"); }
TEST_CASE("asserts nothing") {}
TEST_CASE("exits") { std::_Exit(0); }
TEST_CASE("asserts after its sections") {
  SECTION("that only set up") {}
  SUCCEED();
}
