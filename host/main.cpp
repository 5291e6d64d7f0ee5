// The voxbeam program: runs one command, and turns a failure into one line and an exit status.
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <exception>
#include <string>

#include "host/command_line.hpp"
#include "host/commands/commands.hpp"
#include "host/files.hpp"

namespace {

int fail(const std::exception& error, int status) {
  std::string line = error.what();
  std::ranges::replace(line, '\n', ' ');
  std::fprintf(stderr, "voxbeam: %s\n", line.c_str());
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on files' sizes is reported as a full disk is
  try {
    const auto [command, options] = host::parse_command_line(argc, argv);
    const int status = command != nullptr ? command(options) : host::kExitSuccess;
    host::print_now({});
    return status;
  } catch (const host::UsageError& error) {
    return fail(error, host::kExitUsage);
  } catch (const std::exception& error) {
    return fail(error, host::kExitFailure);
  }
}
