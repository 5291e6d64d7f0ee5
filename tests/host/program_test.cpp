// The real program, as a script would use it.
#include <png.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

namespace fs = std::filesystem;
using support::contents_of;
using support::Outcome;
using support::ScratchDirectory;

constexpr const char* kGreeting = "Hello, serial line, and goodbye\n";

Outcome voxbeam(const std::string& arguments) {
  return support::run_command(
      "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER build/bin/voxbeam " + arguments);
}

std::string spin(const std::string& options) {
  return "exec build/tests/fast-programs/spin-plain.elf " + options;
}

Outcome greet(const std::string& number, const std::string& options) {
  const ScratchDirectory directory;
  std::ofstream(directory / "input") << number << '\n';
  return voxbeam("exec build/tests/host-programs/greet.elf --input " + directory / "input" + " " +
                 options);
}

bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

void check_one_line(const Outcome& outcome, int status, const std::string& cause) {
  CAPTURE(outcome.errors, cause);
  CHECK(outcome.status == status);
  CHECK(outcome.errors.starts_with("voxbeam: "));
  CHECK(std::ranges::count(outcome.errors, '\n') == 1);
  CHECK(contains(outcome.errors, cause));
}

}  // namespace

TEST_CASE("wrong usage gets one line and status 2") {
  const auto [arguments, cause] = GENERATE(table<std::string, std::string>({
      {"", "give a command"},
      {"fly", "unknown command 'fly'"},
      {"--frob", "unknown option '--frob'"},
      {"render --ouput a.png", "unknown option '--ouput'"},
      {"render", "--output is required"},
      {"render -o ''", "name is empty"},
      {"render -o a.png --model slow", "'slow' is not one of fast|rtl"},
      {"render -o a.png --seed -1", "--seed"},
      {"render -o a.png --seed 4294967296", "--seed"},
      {"render -o a.png --view 0", "--view"},
      {"render -o a.png --camera=1,2,3", "--camera"},
      {"render -o a.png --resolution full", "half|native"},
      {"play --seconds nan", "--seconds"},
      {"exec", "required"},
      {"exec a.elf b.elf", "unexpected argument 'b.elf'"},
      {"exec a.elf --max-cycles 1e6", "whole number"},
      {"exec a.elf --seed 1", "unknown option '--seed'"},
  }));
  const Outcome outcome = voxbeam(arguments);
  check_one_line(outcome, 2, cause);
  CHECK(outcome.output.empty());
}

TEST_CASE("bad input gets one line that names the file, and status 1") {
  const auto [arguments, cause] = GENERATE(table<std::string, std::string>({
      {"exec nowhere.elf", "nowhere.elf: No such file"},
      {"exec build/bin/voxbeam", "build/bin/voxbeam: built for"},
      {"exec build/tests/fast-programs/spin-rv64.elf", "spin-rv64.elf: a 64-bit"},
      {spin("--input nowhere"), "nowhere: cannot read"},
      // The program never ends, so these two are found before it starts.
      {spin("--screen nowhere/a.png"), "nowhere/a.png: cannot write"},
      {spin("--screen-text build"), "build: cannot write"},
      {spin("--max-cycles 1 --screen /dev/full"), "/dev/full: cannot write"},
      {"render -o Makefile/a.png", "Makefile/a.png: cannot write"},
      {"render -o build/unused.png --firmware Makefile", "Makefile: not an ELF"},
      {"--version >/dev/full", "standard output: cannot write"},
      {"play", "there is no display"},
  }));
  const Outcome outcome = voxbeam(arguments);
  check_one_line(outcome, 1, cause);
  CHECK(outcome.output.empty());
}

TEST_CASE("help and version go to standard output") {
  const auto [arguments, words] = GENERATE(table<std::string, std::string>(
      {{"--help", "render"}, {"exec --help", "--max-cycles"}, {"--version", "voxbeam "}}));
  const Outcome outcome = voxbeam(arguments);
  CHECK(outcome.status == 0);
  CHECK(contains(outcome.output, words));
  CHECK(outcome.errors.empty());
}

TEST_CASE("exec gives the program's output and exit code, and nothing else") {
  const std::string model = GENERATE("fast", "rtl");
  const auto [code, status] =
      GENERATE(table<std::string, int>({{"0", 0}, {"42", 42}, {"256", 255}}));
  const Outcome outcome = greet(code, "--model " + model);
  CHECK(outcome.status == status);
  CHECK(outcome.output == kGreeting);
  CHECK(outcome.errors.empty());
}

TEST_CASE("exec --json prints one object") {
  const auto report = nlohmann::json::parse(greet("300", "--json").output);
  CHECK(report.at("exit_code").get<int>() == 300);
  CHECK(report.at("output").get<std::string>() == kGreeting);
  CHECK(report.at("cycles").get<int>() > 0);
}

TEST_CASE("exec reports a trap that has no handler") {
  const std::string model = GENERATE("fast", "rtl");
  const std::string command = "exec build/tests/host-programs/crash.elf --model " + model;
  const Outcome outcome = voxbeam(command);
  check_one_line(outcome, 1, "store to 0x40000004");
  CHECK(outcome.output == "before\n");
  check_one_line(voxbeam(command + " --max-cycles 60000"), 124, "store to 0x40000004");
}

TEST_CASE("--max-cycles ends with status 124 and the same registers on both models' screens") {
  const ScratchDirectory directory;
  for (const std::string model : {"fast", "rtl"}) {
    const Outcome outcome = voxbeam(spin("--max-cycles 1000 --overlay cpu --model " + model +
                                         " --screen-text " + directory / model));
    check_one_line(outcome, 124, "pc 0x80000008");
  }
  const std::string text = contents_of(directory / "rtl");
  CHECK(text.size() == 101 * 60);
  CHECK(contains(text, "c0ffee42"));
  CHECK(contains(text, "80000008"));
  // The fast model has no pipeline, and only estimates mcycle.
  const auto registers = [](const std::string& page) {
    const std::size_t first = page.find("x0 zero");
    return page.substr(first, page.find("stage   pc") - first);
  };
  CHECK(registers(text) == registers(contents_of(directory / "fast")));
}

TEST_CASE("the screen is as the program left it, unless --overlay says otherwise") {
  CHECK(contains(greet("0", "--screen-text /dev/stdout").output, "\n   Hello, screen "));
  CHECK_FALSE(contains(greet("0", "--screen-text /dev/stdout --overlay none").output, "screen"));
}

TEST_CASE("a file is replaced whole, through its link, with its permissions") {
  const ScratchDirectory directory;
  const std::string picture = directory / "picture.png";
  std::ofstream(picture) << "old";
  fs::permissions(picture, fs::perms::owner_all);
  fs::create_symlink(picture, directory / "link.png");

  SECTION("not if another output fails, early or late") {
    const std::string other = GENERATE("nowhere/text", "/dev/full");
    CHECK(greet("0", "--screen " + picture + " --screen-text " + other).status == 1);
    CHECK((contents_of(picture) == "old"));
  }
  SECTION("if all goes well") {
    CHECK(greet("0", "--screen " + directory / "link.png").status == 0);
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    REQUIRE(png_image_begin_read_from_file(&image, picture.c_str()) != 0);
    png_image_free(&image);
    CHECK(image.width == 800);
    CHECK(image.height == 480);
    CHECK(fs::status(picture).permissions() == fs::perms::owner_all);
  }
  CHECK(std::distance(fs::directory_iterator(directory.path()), {}) == 2);
}
