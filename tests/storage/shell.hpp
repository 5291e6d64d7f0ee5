// The real program in a scratch folder, with one library for all the commands of a test.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace storage_test {

using Json = nlohmann::json;

inline bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

struct Shell {
  static constexpr int kBoxVoxels = 16 * 8 * 16;

  // Under nohup it would inherit a deafness to SIGHUP.
  std::string command(const std::string& arguments) const {
    return "env --default-signal -C " + folder.path().string() +
           " SDL_VIDEODRIVER=dummy XDG_DATA_HOME=" + folder / "data " +
           std::filesystem::absolute("build/bin/voxbeam").string() + " " + arguments;
  }
  support::Outcome voxbeam(const std::string& arguments) const {
    return support::run_command(command(arguments));
  }
  std::string output_of(const std::string& arguments) const {
    const support::Outcome outcome = voxbeam(arguments);
    CAPTURE(arguments, outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output;
  }
  Json json_of(const std::string& arguments) const {
    return Json::parse(output_of(arguments + " --json"));
  }
  void check_refused(const std::string& arguments, const std::string& words, int status = 1) const {
    const support::Outcome outcome = voxbeam(arguments);
    CAPTURE(arguments, outcome.errors);
    CHECK(outcome.status == status);
    CHECK(outcome.errors.starts_with("voxbeam: " + words));
    CHECK(std::ranges::count(outcome.errors, '\n') == 1);
  }

  // box.toml: a block of brick, with the player on it and looking down.
  void write_box() const {
    std::ofstream(folder / "box.toml")
        << "camera = [8.5, 11.25, 8.5, 0, -60]\n[[solid]]\nshape = 'box'\nfrom = [0, 0, 0]\n"
           "to = [16, 8, 16]\nblock = 'brick #4060c0'\n";
  }
  std::string in_library(const std::string& name) const {
    return folder / ("data/voxbeam/worlds/" + name);
  }

  support::ScratchDirectory folder;
};

}  // namespace storage_test
