// The program's arguments.
#pragma once

#include <stdexcept>

#include "host/run/options.hpp"

namespace host {

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Invocation {
  int (*command)(const Options&) = nullptr;  // none if the help or the version has been printed
  Options options;
};

// Throws UsageError, with a message of one line.
Invocation parse_command_line(int argc, const char* const* argv);

}  // namespace host
