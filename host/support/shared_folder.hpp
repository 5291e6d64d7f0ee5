// Where the files that were installed with the program are.
#pragma once

#include <filesystem>

namespace host {

// It is found from the program's own place, so the tree may be moved. It may not exist.
inline std::filesystem::path shared_folder() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() /
         "share/voxbeam";
}

}  // namespace host
