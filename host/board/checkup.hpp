// What `voxbeam doctor` looks at.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace host::board {

struct Finding {
  enum class Verdict : std::uint8_t { kGood, kNote, kBad };
  Verdict verdict;
  std::string subject;
  std::string found;
  std::string remedy = {};
};

// The programs on the PATH that building and flashing need.
std::vector<Finding> check_tools();
// `root` holds sys/ and dev/. Nothing is opened or sent.
std::vector<Finding> check_usb(const std::filesystem::path& root = "/");
// Asks whatever listens there who it is.
Finding check_board(const std::filesystem::path& port, double timeout);

}  // namespace host::board
