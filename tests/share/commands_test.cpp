// `play --share` and `play --join`, in real windows.
#include <fmt/core.h>

#include <csignal>
#include <regex>

#include "host/world/reader.hpp"
#include "tests/board/served_board.hpp"
#include "tests/host/desktop.hpp"
#include "tests/storage/shell.hpp"

namespace {

using storage_test::has;
using support::eventually;
using test::Desktop;

const std::string kSmall = " --view 16 --resolution half ";

// With a world of one box, on which its player stands.
struct Household : storage_test::Shell {
  Household() {
    write_box();
    output_of("convert box.toml -o box.vxb");
  }
  std::ptrdiff_t cells_dug() const {
    const auto chunk = std::make_unique<engine::ChunkData>();
    REQUIRE(
        host::world::Reader(folder / "box.vxb").read(host::world::Key::chunk({0, 0, 0}), *chunk));
    return std::ranges::count(std::span(chunk->cells).first(kBoxVoxels), engine::kAir);
  }
};

// The options that a guest needs, from what the owner has printed.
std::string invitation(const std::function<std::string()>& console) {
  std::string text;
  std::smatch found;
  const std::regex pattern("sharing this world at (\\S+); the code is ([-\\w]{14})\n");
  REQUIRE(eventually([&] { return std::regex_search(text = console(), found, pattern); }));
  return fmt::format(" --join {} --code {}", found.str(1), found.str(2));
}

}  // namespace

TEST_CASE("a guest in a window or on a board digs, and sees 'saved' once the owner's file has it") {
  const Household home;
  support::Process owner(home.command("play box.vxb --json --share 127.0.0.1:0" + kSmall));
  const std::string join = invitation([&] { return owner.errors(); });
  home.check_refused("play" + join + "x",
                     join.substr(8, join.find(" --code") - 8) + ": the code is wrong");

  std::optional<test::ServedBoard> board;
  if (GENERATE(false, true)) board.emplace("--board-model tangnano20k");
  Desktop guest(join + kSmall + (board ? "--board " + board->port : ""));
  guest.await_console(" x 8 ");
  guest.xdotool("key q");
  guest.await_console("| saved");
  CHECK(home.cells_dug() == 1);
  // This one is made just as the window closes.
  guest.xdotool("key q sleep 1");
  guest.quit();
  CHECK(home.cells_dug() == 2);

  support::Process last(home.command("play" + join + kSmall));
  REQUIRE(eventually([&] { return has(last.errors(), " x 8 "); }));
  const support::Outcome ending = owner.stop(SIGINT);
  CHECK(ending.status == 0);
  CHECK(storage_test::Json::parse(ending.output).at("players") >= 2);
  CHECK(last.wait().status == 0);
  CHECK(has(last.errors(), "the owner has closed the world"));
  CHECK_FALSE(std::filesystem::exists(home.in_library("")));
}

TEST_CASE("a board shares a world that its PC lends it") {
  const Household home;
  const test::ServedBoard board("--board-model ulx3s-25f");
  support::Process owner(
      home.command("play box.vxb --share 127.0.0.1:0 --board " + board.port + kSmall));
  Desktop guest(invitation([&] { return owner.errors(); }) + kSmall);
  guest.await_console(" x 8 ");
  guest.xdotool("key q");
  guest.await_console("| saved");
  CHECK(home.cells_dug() == 1);
  guest.quit();
  CHECK(owner.stop(SIGINT).status == 0);
}

TEST_CASE("nothing listens without --share, and options that do not go with it are refused") {
  const Household home;
  const auto sockets_of = [&](const std::string& options) {
    // The shell becomes the game, so its number is the game's.
    support::Process game("sh -c 'echo $$; exec \"$@\"' - " +
                          home.command("play box.vxb" + kSmall + options));
    REQUIRE(eventually([&] { return has(game.errors(), "chunks"); }));
    const std::string process = fmt::format("pid={},", std::stoi(game.output()));
    return has(support::run_command("ss --all --tcp --udp --processes").output, process);
  };
  CHECK_FALSE(sockets_of(""));
  CHECK(sockets_of("--share 127.0.0.1:0"));
  home.check_refused("play --code abc", "--code: ", 2);
  home.check_refused("play box.vxb --join 127.0.0.1:9 --code abc", "WORLD: ", 2);
  home.check_refused("play --share 127.0.0.1", "--share: ", 2);
  home.check_refused("play --share 127.0.0.1:0 --record a.txt", "--record: ", 2);
}

TEST_CASE("between network namespaces, with delay, loss and a cut, every edit arrives", "[.long]") {
  const Household home;
  const std::string script = std::filesystem::absolute("tests/share/two_networks.sh");
  const support::Outcome outcome = support::run_command(
      "env -C " + home.folder.path().string() + " unshare --map-root-user --net " + script + " " +
      std::filesystem::absolute("build/bin/voxbeam").string());
  CAPTURE(outcome.output, outcome.errors);
  CHECK(outcome.status == 0);
  CHECK(home.cells_dug() == 3);
}
