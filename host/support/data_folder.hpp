// Where voxbeam keeps what it saves for the user unasked.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace host {

// By the XDG rules, which pass over a relative name. The folder may not exist yet.
inline std::filesystem::path data_folder() {
  const char* const chosen = std::getenv("XDG_DATA_HOME");
  if (chosen != nullptr && *chosen == '/') return std::filesystem::path(chosen) / "voxbeam";
  const char* const home = std::getenv("HOME");
  if (home == nullptr || *home == '\0') {
    throw std::runtime_error("there is no folder for data: set HOME or XDG_DATA_HOME");
  }
  return std::filesystem::path(home) / ".local/share/voxbeam";
}

}  // namespace host
