// `voxbeam init`, and the projects that it makes.
#include <sstream>

#include "tests/board/fake_jtag.hpp"
#include "tests/sdk/programs.hpp"

namespace sdk_test {

namespace fs = std::filesystem;
using support::contents_of;

TEST_CASE("an installed SDK builds a project with make and with CMake, wherever both are put") {
  const test::FakeJtag installer(4 << 20);
  const support::ScratchDirectory& folder = installer.folder;
  REQUIRE(installer.make("install PREFIX=" + folder / "first").status == 0);
  require_success(folder / "first/bin/voxbeam init " + folder / "'my game'");
  fs::rename(folder / "first", folder / "new place");
  const std::string there = "env -u MAKEFLAGS -C " + folder / "'my game' ";
  const std::string voxbeam = there + "'../new place/bin/voxbeam' ";
  CHECK_THAT(support::run_command(there + "make").errors, Contains("voxbeam init ."));

  std::ofstream(folder / "my game/main.cpp", std::ios::app)
      << "extern \"C\" int twice(int);\nconst int doubled = std::printf(\"%d\\n\", twice(21));\n";
  std::ofstream(folder / "my game/twice.c") << "int twice(int new) { return 2 * new; }\n";
  std::ofstream(folder / "my game/CMakeLists.txt", std::ios::app)
      << "target_sources(main PRIVATE twice.c)\n";
  CHECK_THAT(require_success(voxbeam + "init .").output, Contains("Kept main.cpp"));

  require_success(there + "cmake -B other --toolchain sdk/toolchain.cmake");
  require_success(there + "cmake --build other");
  const support::Outcome made = require_success(there + "make");
  CHECK(made.errors.empty());
  CHECK_THAT(made.output + contents_of(folder / "my game/sdk/toolchain.cmake"),
             !Contains(fs::current_path().string()));
  for (const char* elf : {"build/main.elf", "other/main.elf"}) {
    CHECK(require_success(voxbeam + "exec " + elf).output == "42\nHello, serial port\n");
  }
}

TEST_CASE("init leaves alone a folder whose `sdk` is not a link") {
  const support::ScratchDirectory folder;
  std::ofstream(folder / "sdk") << "mine";
  const support::Outcome outcome = support::run_command(kVoxbeam + "init " + folder / "");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, Contains("sdk: cannot link it"));
  CHECK(contents_of(folder / "sdk") == "mine");
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("the SDK has every header that the game and the examples include") {
  std::istringstream names(
      require_success(R"(grep -rhoP '^#include "\K(?!game/)[^"]+' firmware/game firmware/sketch )"
                      "examples/crash examples/ray")
          .output);
  for (std::string name; names >> name;) {
    CAPTURE(name);
    CHECK(fs::exists("build/share/voxbeam/sdk/include/" + name));
  }
}

TEST_CASE("the game and the examples are built by such a project too", "[.long]") {
  const support::ScratchDirectory folder;
  const auto build = [&folder](const std::string& source) {
    const std::string project = folder / fs::path(source).filename().string();
    require_success(kVoxbeam + "init " + project);
    fs::remove(project + "/main.cpp");
    require_success("cp -R " + source + " " + project);
    // On a busy computer it outlasts the usual time limit, so each command is a sign of life.
    support::Process make("env -u MAKEFLAGS make -C " + project);
    for (std::string commands; make.running(); commands = make.output()) {
      REQUIRE(support::eventually([&] { return !make.running() || make.output() != commands; }));
    }
    INFO(make.errors());
    REQUIRE(make.wait().status == 0);
    return project + "/build/main.elf ";
  };
  const std::string render = kVoxbeam + "render --view 32 -o ";
  require_success(render + folder / "ours.png");
  require_success(render + folder / "theirs.png --firmware " + build("firmware/game"));
  CHECK((contents_of(folder / "ours.png") == contents_of(folder / "theirs.png")));
  CHECK_THAT(require_success(kVoxbeam + "exec " + build("examples/ray")).output,
             Contains("rays that hit: 96000"));
  CHECK_THAT(exec(build("firmware/sketch") + "--max-cycles 2000000", "").output, Contains("white"));
  CHECK_THAT(exec(build("examples/crash") + "--script examples/crash/crash-trap.script", "").errors,
             Contains("in touch ("));
}

TEST_CASE("a program has constructors, stdio, the whole heap, clocks and the containers") {
  const auto [board, heap] =
      GENERATE(table<std::string, std::string>({{"ulx3s-85f", "31"}, {"tangnano20k", "7"}}));
  const support::Outcome outcome = exec(program("library") + "--board-model " + board, "");
  CHECK(outcome.output ==
        "constructed\na=1\nb=5\n" + heap + " MiB\n1.414 1099511627776\ndestroyed\n");
  CHECK(outcome.status == 7);
}

TEST_CASE("where the C++ library would throw, the program says why and aborts") {
  const support::Outcome outcome = exec(program("fates"), "v");
  CHECK_THAT(outcome.output, Contains("Aborted: vector") && Contains("(which is 118) >= "));
  CHECK(outcome.status == 134);
}

}  // namespace sdk_test
