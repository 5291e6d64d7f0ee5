// The verdict of `make test`.
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/tools/script.hpp"

namespace {

// The status and the last line, for the specimens that `filter` names and then any `script`.
std::string verdict(const std::string& filter, const std::string& script = "") {
  const support::ScratchDirectory folder;
  std::string programs = folder / "specimens";
  std::filesystem::create_symlink(std::filesystem::absolute("build/tests/tools-specimens"),
                                  programs);
  if (!script.empty()) {
    test::write_script(folder / "script", script);
    programs += ' ' + folder / "script";
  }
  const auto outcome =
      support::run_command("python3 tools/run_suites.py '" + filter + "' " + programs);
  const std::string& output = outcome.output;
  return std::to_string(outcome.status) + ": " +
         output.substr(output.rfind('\n', output.size() - 2) + 1);
}

}  // namespace

TEST_CASE("each case is counted as passed, failed or skipped") {
  CHECK(verdict("asserts after its sections") == "0: 1 passed, 0 failed, 0 skipped\n");
  CHECK(verdict("passes") == "0: 1 passed, 0 failed, 0 skipped\n");
  CHECK(verdict("passes,skips") == "0: 1 passed, 0 failed, 1 skipped\n");
  CHECK(verdict("passes,fails,skips") == "1: 1 passed, 1 failed, 1 skipped\n");
  CHECK(verdict("passes,asserts nothing") == "1: 1 passed, 1 failed, 0 skipped\n");
}

TEST_CASE("a case is found whatever its name holds") {
  CHECK(verdict("*has dashes*") == "0: 1 passed, 0 failed, 0 skipped\n");
}

TEST_CASE("a run in which nothing passed is no success") {
  CHECK(verdict("absent") == "1: 0 passed, 0 failed, 0 skipped\n");
  CHECK(verdict("skips") == "1: 0 passed, 0 failed, 1 skipped\n");
  CHECK(support::run_command("build/tests/tools-specimens absent").status > 0);
}

TEST_CASE("a suite that crashes at start-up, or ends without its summary, fails") {
  for (const char* script : {"kill -SEGV $$", "exit 127", "exit 0"}) {
    CHECK(verdict("passes", script) == "1: 1 passed, 1 failed, 0 skipped\n");
  }
  CHECK(verdict("passes,exits") == "1: 1 passed, 1 failed, 0 skipped\n");
}
