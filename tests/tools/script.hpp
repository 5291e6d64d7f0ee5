// A shell script that stands in for a program.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace test {

inline void write_script(const std::filesystem::path& path, const std::string& commands) {
  std::ofstream(path) << "#!/bin/sh\n" << commands << '\n';
  permissions(path, std::filesystem::perms::owner_all);
}

}  // namespace test
