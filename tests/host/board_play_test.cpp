// `play --board`, in the real window.
#include <algorithm>
#include <csignal>

#include "host/world/reader.hpp"
#include "host/world/writer.hpp"
#include "tests/board/served_board.hpp"
#include "tests/host/desktop.hpp"
#include "tests/storage/shell.hpp"

using test::Desktop;

TEST_CASE("the keys move a board's player, and its console is shown") {
  test::ServedBoard board("");
  Desktop desktop("--view 16 --camera=0.5,~10,0.5,0,-30 --board " + board.port);
  desktop.await_console(" x 0 ");
  desktop.xdotool("keydown a");
  desktop.await_console(" x -");
  desktop.xdotool("keyup a key F4");
  desktop.await_console("800x480");
  const nlohmann::json report = desktop.quit();
  CHECK(report.at("player").at(0).get<double>() < 0);
  CHECK(report.at("player").at(2).get<double>() == 0.5);
}

TEST_CASE(
    "a board plays a world on the PC that no flash would hold, and its edits are saved there") {
  const storage_test::Shell shell;
  const std::string world = shell.folder / "great.vxb", chip = shell.folder / "chip.bin";
  shell.write_box();
  shell.output_of("convert box.toml -o great.vxb");
  const auto chunk = std::make_unique<engine::ChunkData>();
  {
    host::world::Writer writer(world);
    writer.put_all(host::world::Reader(world));
    for (std::uint32_t cell = 0; cell < chunk->cells.size(); ++cell)
      chunk->cells[cell] = 1 + cell * cell / 7 % 11;
    for (int x = 0; x < 10'000; ++x) writer.put(host::world::Key::chunk({100 + x, 0, 0}), *chunk);
    REQUIRE(writer.finish() > 17'000'000);
  }
  const auto dug = [&] {
    REQUIRE(host::world::Reader(world).read(host::world::Key::chunk({0, 0, 0}), *chunk));
    return std::ranges::count(std::span(chunk->cells).first(16 * 16 * 8), engine::kAir);
  };

  test::ServedBoard board("--flash " + chip);
  for (const int before : {0, 2}) {
    Desktop desktop(world + " --view 16 --board " + board.port);
    desktop.await_console(" x 8 ");
    desktop.xdotool("key q");
    desktop.await("a save", [&] { return dug() == before + 1; });
    // This one is made just as the window closes.
    desktop.xdotool("key q sleep 1");
    desktop.quit();
    CHECK(dug() == before + 2);
  }
  board.process.stop(SIGINT);
  constexpr std::size_t kWorldInFlash = 3 << 20;
  CHECK(support::run_command("build/bin/voxbeam info " + world).status == 0);
  CHECK(support::contents_of(chip).find_first_not_of('\xFF', kWorldInFlash) == std::string::npos);
}
