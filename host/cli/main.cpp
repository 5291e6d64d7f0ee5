// The voxbeam program: runs one command, and turns a failure into one line and an exit status.
#include <csignal>
#include <exception>

#include "host/cli/command.hpp"
#include "host/cli/command_line.hpp"
#include "host/support/files.hpp"
#include "host/support/printable.hpp"

namespace {

int fail(const std::exception& error, int status) {
  host::tell(error.what());
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on files' sizes is reported as a full disk is
  try {
    const int status = host::run_command_line(argc, argv);
    host::print_now({});
    return status;
  } catch (const host::UsageError& error) {
    return fail(error, host::kExitUsage);
  } catch (const std::exception& error) {
    return fail(error, host::kExitFailure);
  }
}
