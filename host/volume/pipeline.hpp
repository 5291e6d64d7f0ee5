// Runs chains of operators. A failure is a std::runtime_error("PATH: the cause").
#pragma once

#include <string>

#include "host/volume/census.hpp"
#include "host/volume/registry.hpp"

namespace volume {

inline constexpr std::string_view kWorldFormat = "vxb";

// What passed through the pipeline, after the options `area`, `scale`, `turn` and `at`.
struct Summary {
  std::string format;  // of the input
  Census census;
};

// The name of the file's format.
std::string recognise(const std::string& input);
Summary describe(Job& job, const std::string& input);
// The output's extension chooses its format. It is replaced whole or not at all.
Summary convert(Job& job, const std::string& input, const std::string& output);

// The halves of that, for a volume in the format "chunks".
Volume load(Job& job, const std::string& input);
void save(Volume volume, const std::string& output);

// Between formats in memory. This one throws a Refusal.
Volume convert(Volume volume, const std::string& from, const std::string& to);

}  // namespace volume
