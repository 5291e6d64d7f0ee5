// Two boards with the real firmware, three wires between them, and no PC.
#include <random>

#include "tests/devices/console.hpp"

namespace {

namespace pins = regs::system;

constexpr sim::BoardModel kNano = sim::board_named("tangnano20k");

// While it is on the wires a board does not hear the PC, so it is worked by its buttons.
struct WiredBoard : devices_test::Console {
  explicit WiredBoard(const sim::BoardModel& board) : Console(board) {
    sockets().wires = line;
    session.send(engine::Draw{});
    wait(5);
  }
  bool shows(const std::string& text) { return screen_as_it_is().find(text) != std::string::npos; }

  std::shared_ptr<sim::SerialLine> line = std::make_shared<sim::SerialLine>();
};

struct Bench {
  Bench(const sim::BoardModel& owners, const sim::BoardModel& guests)
      : owner(owners), guest(guests) {}

  void run(int ticks) {
    const auto pass = [this](WiredBoard& from, WiredBoard& to) {
      from.session.machine().run(host::kTickCycles / 4);
      for (const char byte : std::exchange(from.line->from_machine, {})) {
        to.line->to_machine.push_back(byte ^ (noise() % 5000 == 0 ? 4 : 0));
      }
    };
    for (int quarter = 0; quarter < 4 * ticks; ++quarter) {
      pass(owner, guest);
      pass(guest, owner);
    }
  }
  void press(WiredBoard& board, std::uint32_t buttons, int times = 1, int ticks = 4) {
    for (; times > 0; --times) {
      board.session.machine().set_buttons(buttons);
      run(ticks);
      board.session.machine().set_buttons(0);
      run(4);
    }
  }
  // That row of "Play together".
  void choose(WiredBoard& board, int row) {
    press(board, pins::kButtonsPower.mask);
    press(board, pins::kButtonsDown.mask, 9);
    press(board, pins::kButtonsFire1.mask);
    await(board, "Share this world over the wires");
    press(board, pins::kButtonsDown.mask, row);
    press(board, pins::kButtonsFire1.mask);
  }
  void await(WiredBoard& board, const std::string& text) {
    for (int tries = 0; tries < 60 && !board.shows(text); ++tries) run(10);
    REQUIRE_THAT(board.screen_as_it_is(), Catch::Contains(text));
  }

  WiredBoard owner, guest;
  std::minstd_rand noise;
};

}  // namespace

TEST_CASE("two boards share a world over noisy wires, and only the owner's flash changes") {
  Bench bench(sim::board_named("ulx3s-25f"), GENERATE(kNano, sim::kDefaultBoard));
  WiredBoard &owner = bench.owner, &guest = bench.guest;
  guest.session.send(host::parse_camera("900.5,~3.25,900.5,0,0"));
  bench.choose(guest, 1);
  bench.await(guest, "Waiting for the world's owner");
  bench.choose(owner, 0);
  bench.await(owner, "1 guest");
  bench.await(guest, "x -441");
  const std::vector flash(guest.session.machine().flash().begin(),
                          guest.session.machine().flash().end());

  bench.run(60);
  bench.press(guest, pins::kButtonsFire1.mask | pins::kButtonsFire2.mask | pins::kButtonsLeft.mask);
  bench.await(guest, "| saved");
  CHECK(owner.shows("| saved"));
  CHECK(std::ranges::equal(flash, guest.session.machine().flash()));

  bench.choose(owner, 2);
  bench.await(guest, "The owner has closed the shared world");
  bench.await(guest, "x -498");
  CHECK(owner.status().edits > 0);
}

TEST_CASE("a board with too little memory to share its world says so") {
  Bench bench(kNano, kNano);
  bench.choose(bench.owner, 0);
  bench.await(bench.owner, "too little memory");
}
