// The entry point of every test program.
#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.hpp"

// SystemC's shared library refers to this function, though only its own main() would call it.
extern "C" __attribute__((weak)) int sc_main(int /*argc*/, char** /*argv*/) { return 1; }

// NOLINTNEXTLINE(bugprone-exception-escape): run() reports its own
int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
