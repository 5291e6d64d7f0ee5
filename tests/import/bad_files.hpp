// Files that must be refused. The tests check how, and the benchmark how quickly.
#pragma once

#include <string>
#include <vector>

namespace import_test {

struct BadFile {
  std::string name;
  std::string bytes;
  std::string cause;  // a part of the message
};

std::vector<BadFile> bad_files();

}  // namespace import_test
