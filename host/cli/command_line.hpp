// The program's arguments.
#pragma once

namespace host {

// Runs the command that they name, or prints the help or the version. Returns the exit status.
// Throws UsageError, with a message of one line, or whatever the command throws.
int run_command_line(int argc, const char* const* argv);

}  // namespace host
