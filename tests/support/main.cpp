// The entry point of every test program.
#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.hpp"

// SystemC's shared library refers to this function, though only its own main() would call it.
extern "C" __attribute__((weak)) int sc_main(int /*argc*/, char** /*argv*/) { return 1; }

// A test that asserts nothing fails, and so does a name that matches no test.
// NOLINTNEXTLINE(bugprone-exception-escape): run() reports its own
int main(int argc, char** argv) {
  using Catch::WarnAbout;
  Catch::Session session;
#if CATCH_VERSION_MAJOR == 2
  constexpr auto kNoMatch = WarnAbout::NoTests;
#else
  constexpr auto kNoMatch = WarnAbout::UnmatchedTestSpec;
  session.configData().allowZeroTests = true;  // or a run whose every case is skipped would fail
#endif
  // NOLINTNEXTLINE(*EnumCastOutOfRange): they are flags
  session.configData().warnings = static_cast<WarnAbout::What>(WarnAbout::NoAssertions | kNoMatch);
  return session.run(argc, argv);
}
