// The entry point of every test program.
#define CATCH_CONFIG_RUNNER
#include <cstdio>
#include <string>

#include "tests/support/catch.hpp"

// SystemC's shared library refers to this function, though only its own main() would call it.
extern "C" __attribute__((weak)) int sc_main(int /*argc*/, char** /*argv*/) { return 1; }

namespace {

#if CATCH_VERSION_MAJOR == 2
using Listener = Catch::TestEventListenerBase;
#else
using Listener = Catch::EventListenerBase;
#endif

bool met_empty_case = false;

// Catch2's own warning would also refuse a section that only sets up for the checks after it.
class EmptyCaseFinder : public Listener {
 public:
  using Listener::Listener;

  void testCaseStarting(const Catch::TestCaseInfo& info) override { name_ = info.name; }
  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    if (stats.totals.assertions.total() != 0) return;
    std::fprintf(stderr, "This case asserts nothing: %s\n", name_.c_str());
    met_empty_case = true;
  }

 private:
  std::string name_;
};

}  // namespace

CATCH_REGISTER_LISTENER(EmptyCaseFinder)

// A case that asserts nothing fails the run, and so does a name that matches no case.
// NOLINTNEXTLINE(bugprone-exception-escape): run() reports its own
int main(int argc, char** argv) {
  Catch::Session session;
#if CATCH_VERSION_MAJOR == 2
  session.configData().warnings = Catch::WarnAbout::NoTests;
#else
  session.configData().warnings = Catch::WarnAbout::UnmatchedTestSpec;
  session.configData().allowZeroTests = true;  // or a run whose every case is skipped would fail
#endif
  const int status = session.run(argc, argv);
  return status == 0 && met_empty_case ? 1 : status;
}
