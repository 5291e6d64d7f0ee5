// A crash in the terms of the program's source.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/elf.hpp"
#include "sim/machine.hpp"

namespace host {

struct SourcePlace {
  std::string function;
  std::string file = {};  // empty if the program was built without -g
  int line = 0;
};

struct CrashReport {
  // The CPU must be halted. `file` is the program's ELF file.
  CrashReport(const sim::iss::Crash& what, sim::Machine& machine, const sim::Program& program,
              const std::filesystem::path& file);

  // One line.
  std::string text() const;

  sim::iss::Crash crash;
  // The function at the pc, and then those that it was inlined in.
  std::vector<SourcePlace> places;
  // They are those of the return address instead, because the pc is in no function.
  bool of_caller = false;
  // If the cause is an extension that the CPU lacks.
  std::optional<std::string> advice;
};

}  // namespace host
