// The real firmware and the real program, with their power, their life or their disk taken away.
#include <fmt/core.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

#include "engine/content/blocks.hpp"
#include "gen/regs.hpp"
#include "host/play/world_keeper.hpp"
#include "host/run/firmware.hpp"
#include "host/run/session.hpp"
#include "tests/storage/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using namespace storage_test;
using engine::ChunkData;
using host::world::Reader;
using support::Outcome;
using support::Process;

// Empty space, but for a wall along x that a player at its start is facing.
struct Wall {
  static constexpr int kChunks = 16, kRow = 8, kDepth = 15;

  Wall() {
    const auto chunk = std::make_unique<ChunkData>();
    for (int cell = 0; cell < 256; ++cell) {
      chunk->cells[ChunkData::index(cell % 16, cell / 16, kDepth)] = engine::blocks::kStone;
    }
    constexpr std::int64_t kHalf = engine::kOneBlock / 2;
    Contents world{{Key::settings(), packed(engine::WorldSettings::empty_space())},
                   {Key::start(), packed(Place{{{kHalf, 17 * kHalf, 7 * kHalf}}})}};
    for (int x = 0; x < kChunks; ++x) world[Key::chunk({x, 0, -1})] = encoded(*chunk);
    write_image(path, file_of(world));
  }

  // The blocks at the height of the player's eye.
  static std::vector<engine::Block> row(const Reader& world) {
    const auto chunk = std::make_unique<ChunkData>();
    std::vector<engine::Block> blocks;
    for (int x = 0; x < 16 * kChunks; ++x) {
      if (x % 16 == 0) REQUIRE(world.read(Key::chunk({x / 16, 0, -1}), *chunk));
      blocks.push_back(chunk->cells[ChunkData::index(x % 16, kRow, kDepth)]);
    }
    return blocks;
  }
  int holes() const {
    const auto blocks = row(Reader(path));
    return std::ranges::find(blocks, engine::blocks::kStone) - blocks.begin();
  }

  // Digs its way along the wall, with rests for the status line to say "saved" in.
  std::string play(const std::string& options = "") const {
    std::ofstream script(folder / "dig.txt");
    for (int x = 0; x < 16 * kChunks; ++x)
      script << "1 dig\n3 right\n" << (x % 3 == 2 ? "110\n" : "");
    return fmt::format(
        "env SDL_VIDEODRIVER=dummy build/bin/voxbeam play {} --view 8 --script {} {} 2>&1", path,
        folder / "dig.txt", options);
  }
  // The player has dug every block before the x of a status line.
  static int holes_reported_saved(const std::string& console) {
    const std::size_t said = console.rfind("| saved");
    return said == std::string::npos ? 0
                                     : std::stoi(console.substr(console.rfind(" x ", said) + 3));
  }

  support::ScratchDirectory folder;
  std::string path = folder / "wall.vxb";
};

// Repaints the wall's row through the firmware, so that every edit changes a block.
class Painter {
 public:
  explicit Painter(unsigned seed) : random_(seed) {}

  // Powers a machine up with this flash, and paints until `stop` says so. That is asked often.
  void paint(std::unique_ptr<sim::Machine> machine, const std::vector<engine::Block>& row,
             const std::function<bool(sim::Machine&)>& stop) {
    static const sim::Program game = host::load_firmware({});
    host::Session session(std::move(machine), game, {.view = 8}, std::nullopt);
    session.send(engine::Draw{0});
    session.synchronize();
    first_ = latest_ = row;
    edits_.clear();
    do {
      if (session.status().edits == edits_.size() &&
          session.status().edits_saved == edits_.size()) {
        send_some(session);
      }
      session.run(regs::kCpuHz / 4000);
      if (session.machine().cycles() > 60ULL * regs::kCpuHz) FAIL("the edits are never saved");
      reported_ = session.status().edits_saved;
    } while (!stop(session.machine()));
  }

  // Whether the row has every edit that the game has reported saved, and no edit out of turn.
  bool has_what_was_reported(const std::vector<engine::Block>& row) const {
    std::vector<engine::Block> expected = first_;
    for (std::size_t count = 0;; ++count) {
      if (count >= reported_ && expected == row) return true;
      if (count == edits_.size()) return false;
      expected[edits_[count].at.x] = edits_[count].block;
    }
  }
  unsigned reported() const { return reported_; }

 private:
  void send_some(host::Session& session) {
    for (unsigned count = 1 + random_() % 3; count > 0; --count) {
      const int x = static_cast<int>(random_() % 64);
      latest_[x] = latest_[x] % (engine::kBuiltInTypes - 1) + 1;
      edits_.push_back({{x, Wall::kRow, -1}, latest_[x]});
      session.send(edits_.back());
    }
    session.send(engine::Save{});
  }

  std::mt19937 random_;
  std::vector<engine::Block> first_, latest_;
  std::vector<engine::Edit> edits_;
  unsigned reported_ = 0;
};

void cut_the_firmware(int cuts) {
  const Wall wall;
  Image flash = host::world::flash_image(read_image(wall.path), 1);
  auto row = Wall::row(Reader(wall.path));
  Painter painter(1);
  std::mt19937 random(2);
  unsigned reported = 0;
  for (int cut = 0; cut < cuts; ++cut) {
    CAPTURE(cut);
    auto machine = sim::make_fast_machine();
    machine->flash_chip().resize(4 << 20);
    machine->flash_chip().load(kWorldOffset, flash);
    const std::uint64_t last_write = 1 + random() % 60;
    painter.paint(std::move(machine), row, [&](sim::Machine& running) {
      FlashChip& chip = running.flash_chip();
      if (chip.writes() < last_write) return false;
      running.run(random() % (regs::kCpuHz / (random() % 4 == 0 ? 20 : 2000)));
      chip.cut_power(FlashChip::Time(running.cycles() * (1'000'000'000 / regs::kCpuHz)), random());
      flash.assign(chip.bytes().begin() + kWorldOffset, chip.bytes().end());
      return true;
    });
    row = Wall::row(host::world::world_in_flash(flash, "flash"));
    REQUIRE(painter.has_what_was_reported(row));
    reported += painter.reported();
  }
  CHECK(reported > 2U * cuts);
}

void kill_play(int saved_lines, std::chrono::milliseconds delay) {
  const Wall wall;
  Process game(wall.play());
  int seen = 0, lines = 0;
  REQUIRE(support::eventually([&] {
    const int holes = Wall::holes_reported_saved(game.output());
    lines += std::exchange(seen, holes) != holes ? 1 : 0;
    return lines >= saved_lines || !game.running();
  }));
  if (saved_lines == 1) {
    const Outcome second = support::run_command(wall.play());
    CHECK(second.status == 1);
    CHECK(second.output ==
          "voxbeam: " + wall.path + ": another program has this world open for writing\n");
  }
  std::this_thread::sleep_for(delay);
  const Outcome killed = game.stop(SIGKILL);
  CAPTURE(killed.output);
  REQUIRE(killed.status == -1);
  CHECK(wall.holes() >= Wall::holes_reported_saved(killed.output));
  CHECK(wall.holes() > 0);
  CHECK(support::run_command(wall.play("--seconds 0")).status == 0);
}

}  // namespace

TEST_CASE("The firmware keeps what it reported saved through power cuts") { cut_the_firmware(25); }

TEST_CASE("The firmware keeps it through 1,000", "[.long]") { cut_the_firmware(1000); }

TEST_CASE("At every moment the file has what the game has reported saved") {
  const Wall wall;
  host::WorldOptions options;
  options.source.path = wall.path;
  host::WorldKeeper world(options, true, true);
  auto machine = sim::make_fast_machine();
  world.load_into(machine->flash_chip());

  Painter painter(3);
  painter.paint(std::move(machine), Wall::row(Reader(wall.path)),
                [&, seen = 0U](sim::Machine& running) mutable {
                  world.keep_saves(running.flash_chip());
                  if (std::exchange(seen, painter.reported()) != painter.reported()) {
                    REQUIRE(painter.has_what_was_reported(Wall::row(Reader(wall.path))));
                  }
                  if (painter.reported() >= 40) world.close(running.flash_chip());
                  return painter.reported() >= 40;
                });
  CHECK(Reader(wall.path).compact());
}

TEST_CASE("play keeps a second writer out, and its saves outlive a kill") { kill_play(1, {}); }

TEST_CASE("play is killed at many moments", "[.long]") {
  std::mt19937 random(4);
  for (int kill = 0; kill < 20; ++kill) {
    kill_play(1 + kill % 2, std::chrono::milliseconds(random() % 1000));
  }
}

TEST_CASE("play stops when the disk is full, with what it reported saved") {
  const Wall wall;
  const auto room = std::filesystem::file_size(wall.path) + 900;
  const Outcome outcome =
      support::run_command(fmt::format("prlimit --fsize={} {}", room, wall.play()));
  CAPTURE(outcome.output);
  CHECK(outcome.status == 1);
  CHECK(outcome.output.ends_with("voxbeam: " + wall.path + ": cannot write: File too large\n"));
  CHECK(Wall::holes_reported_saved(outcome.output) > 0);
  CHECK(wall.holes() >= Wall::holes_reported_saved(outcome.output));
}

TEST_CASE("play saves when it quits, and render shows the world as it was left") {
  const Wall wall;
  const auto render = [&] {
    const std::string png = wall.folder / "wall.png";
    const std::string camera = " --camera=0.5,8.5,3.5,0,0 --view 8 -o ";
    REQUIRE(support::run_command("build/bin/voxbeam render " + wall.path + camera + png).status ==
            0);
    return support::contents_of(png);
  };
  const std::string before = render();
  Process game(wall.play());
  REQUIRE(support::eventually([&] { return wall.holes() > 0 || !game.running(); }));
  const Outcome outcome = game.stop(SIGTERM);
  CAPTURE(outcome.output);
  REQUIRE(outcome.status == 0);

  const Image saved = read_image(wall.path);
  const Reader world(wall.path);
  const int x = world.get<Place>(Key::player()).value_or(Place{}).camera.block().x;
  CHECK(world.compact());
  CHECK(x > 0);
  CHECK((wall.holes() == x || wall.holes() == x + 1));
  CHECK((render() != before));
  CHECK((read_image(wall.path) == saved));
}
