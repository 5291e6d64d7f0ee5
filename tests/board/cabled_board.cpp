#include "tests/board/cabled_board.hpp"

#include <chrono>

#include "engine/storage/layout.hpp"
#include "gen/regs.hpp"
#include "host/support/stopwatch.hpp"
#include "host/world/flash_image.hpp"
#include "tests/storage/samples.hpp"

namespace test {

CabledBoard::CabledBoard(bool blank, std::size_t flash_bytes, const sim::BoardModel& model)
    : machine(sim::make_fast_machine(model)), model_(model) {
  flash().resize(flash_bytes);
  if (!blank) {
    flash().load(regs::kFlashFirmwareOffset, storage_test::read_image("build/firmware/game.img"));
  }
  plug_in();
  boot();
}

support::Outcome CabledBoard::voxbeam(const std::string& arguments,
                                      const std::function<bool()>& interrupt) {
  constexpr std::uint64_t kSlice = regs::kCpuHz / 4000;
  constexpr double kLongestSeconds = 300;
  support::Process command(environment() + "SDL_VIDEODRIVER=dummy build/bin/voxbeam " + arguments +
                           " --board " + folder / "port");
  const host::Stopwatch wall;
  const std::uint64_t start = machine->cycles();
  while (command.running()) {
    if (wall.seconds() > kLongestSeconds || (interrupt && interrupt())) return {};
    // The board waits for the host by its own clock, so that must not run ahead.
    const bool ahead =
        static_cast<double>(machine->cycles() - start) > wall.seconds() * regs::kCpuHz;
    machine->send(bridge_.to_board(spoil(terminal_->read(ahead ? 1 : 0))));
    machine->run(kSlice);
    terminal_->write(spoil(bridge_.to_host(machine->receive())));
  }
  return command.wait();
}

void CabledBoard::cycle_power() {
  using Clocks = std::chrono::duration<std::uint64_t, std::ratio<1, regs::kCpuHz>>;
  flash().cut_power(
      std::chrono::duration_cast<sim::pins::FlashChip::Time>(Clocks(machine->cycles())), random_());
  machine->reset();
  machine->serial() = {};
  machine->resume();
}

void CabledBoard::replug() {
  cycle_power();
  plug_in();
}

std::string CabledBoard::boot() {
  plug_in();
  cycle_power();
  GameLine line(*machine);
  line.await_text("\n");
  return line.console.substr(0, line.console.find('\n') + 1);
}

void CabledBoard::save_an_edit(int x) {
  GameLine line(*machine);
  line.send(engine::Settings{.view = 16});
  line.send(engine::Draw{0});
  line.send(engine::Teleport{{{0, 200 * engine::kOneBlock, 0}}});
  line.send(engine::Edit{{x, 201, 1}, engine::Block{1}});
  line.send(engine::Save{});
  line.await([&line] { return line.status.edits_saved == 1; });
}

host::world::Reader CabledBoard::world() {
  return host::world::world_in_flash(machine->flash().subspan(engine::storage::kWorldOffset),
                                     "the board");
}

void CabledBoard::plug_in() {
  terminal_.emplace();
  bridge_ = sim::pins::UsbBridge(model_);
  std::filesystem::remove(folder / "port");
  std::filesystem::create_symlink(terminal_->path(), folder / "port");
}

std::string CabledBoard::spoil(std::string_view bytes) {
  std::string spoiled;
  for (const char byte : bytes) {
    const unsigned luck = bytes_per_fault == 0 ? 2 : random_() % bytes_per_fault;
    if (luck != 0) spoiled += static_cast<char>(luck == 1 ? byte ^ 1 << random_() % 8 : byte);
    if (luck < 2) ++faults;
  }
  return spoiled;
}

host::world::Image megabyte_world() {
  storage_test::Contents world = storage_test::sample_world(0);
  for (int n = 0; n < 1100; ++n) world[{.kind = engine::storage::Kind{200}, .x = n}].resize(1000);
  return storage_test::file_of(world);
}

}  // namespace test
