#include "tests/docs/terminal.hpp"

#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "tests/tools/script.hpp"

namespace docs {
namespace {

constexpr auto kSources =
    "Makefile LICENSE README.md constraints docs examples firmware host rtl scenes sim tests tools";
constexpr auto kPrograms = "build/firmware build/gen build/share build/obj/rv32/firmware";
constexpr auto kObjects =
    "build/bin build/firmware build/gen build/lib build/obj build/pch build/share build/verilated";
constexpr auto kLibrary = "build/lib/libvoxbeam.so.0";

}  // namespace

Terminal::Terminal(bool can_rebuild) {
  const auto copy = support::run_command(
      fmt::format("sh -c 'mkdir {0}/voxbeam {0}/bin {0}/home && mkfifo {0}/keyboard && "
                  "cp -a --reflink=auto --parents {1} {2} {0}/voxbeam'",
                  folder_.path().string(), kSources, can_rebuild ? kObjects : kPrograms));
  INFO(copy.errors);
  REQUIRE(copy.status == 0);
  for (const char* file : {"build/bin/voxbeam", kLibrary}) {
    create_directories((checkout() / file).parent_path());
    if (!can_rebuild) create_symlink(std::filesystem::absolute(file), checkout() / file);
  }

  test::write_script(checkout() / "tools/setup.sh", "# A test installs nothing.");
  test::write_script(folder_ / "bin/openFPGALoader", "exec " + jtag_.programmer() + " \"$@\"");
  for (const auto& [path, bitstream] :
       {std::pair{checkout() / "build/ulx3s-85f/voxbeam.bit", test::FakeJtag::kEcp5},
        std::pair{checkout() / "build/tangnano20k/voxbeam.fs", test::FakeJtag::kGowin}}) {
    create_directories(path.parent_path());
    std::ofstream(path) << bitstream.contents;
  }

  // What a recipe asks another make for, and is to find done.
  const std::string done =
      can_rebuild ? "-o bitstream" : fmt::format("-o bitstream -o all -o {}", kLibrary);
  // timeout makes a process group, and so ends the background jobs too.
  shell_.emplace(fmt::format("timeout 1h env MAKE='make {}' bash tests/docs/shell.sh {}", done,
                             folder_.path().string()));
  keyboard_.open(folder_ / "keyboard");
}

support::Outcome Terminal::run(const std::string& commands) {
  REQUIRE(shell_->running());
  const std::string step = folder_ / std::to_string(++steps_);
  std::ofstream(step) << commands;
  keyboard_ << step << '\n' << std::flush;
  const auto status = [&step] { return support::contents_of(step + ".status"); };
  while (!support::eventually([&] { return status().ends_with('\n') || !shell_->running(); })) {
  }
  return {status().empty() ? -1 : std::stoi(status()), support::contents_of(step + ".output"), ""};
}

}  // namespace docs
