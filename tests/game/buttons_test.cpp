// The whole game from the board's buttons, as seen on its screen. The host presses nothing else.
#include <algorithm>
#include <set>

#include "engine/content/blocks.hpp"
#include "engine/content/terrain_limits.hpp"
#include "host/run/firmware.hpp"
#include "host/run/scripted_input.hpp"
#include "host/run/session.hpp"
#include "host/world/flash_image.hpp"
#include "sim/board_model.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/frames.hpp"

namespace {

using namespace engine;
using Catch::Contains;

constexpr std::uint32_t kPower = regs::system::kButtonsPower.mask;
constexpr std::uint32_t kFire1 = regs::system::kButtonsFire1.mask;
constexpr std::uint32_t kFire2 = regs::system::kButtonsFire2.mask;
constexpr std::uint32_t kBoth = kFire1 | kFire2;
constexpr std::uint32_t kUp = regs::system::kButtonsUp.mask;
constexpr std::uint32_t kDown = regs::system::kButtonsDown.mask;
constexpr std::uint32_t kLeft = regs::system::kButtonsLeft.mask;
constexpr std::uint32_t kRight = regs::system::kButtonsRight.mask;

// Its raycaster has no shadows.
constexpr sim::BoardModel kPlainBoard = sim::board_named("ulx3s-25f");

// Frames are drawn only to be looked at, which saves the test most of its time.
class Console {
 public:
  explicit Console(const sim::BoardModel& board = sim::kDefaultBoard, std::uint16_t view = 16)
      : session_(sim::make_fast_machine(board), host::load_firmware({}), {.view = view},
                 host::parse_camera("-440.5,~3.25,-380.5,0,-35")) {
    session_.settle();
  }

  void hold(std::uint32_t buttons, int ticks) {
    session_.machine().set_buttons(buttons);
    session_.run(ticks * host::kTickCycles);
  }
  void tap(std::uint32_t buttons, int times = 1) {
    for (; times > 0; --times) {
      hold(buttons, 3);
      hold(0, 3);
    }
  }
  sim::Frame frame() {
    session_.settle();
    session_.draw_frame();
    return session_.capture();
  }
  std::string screen() { return sim::display::screen_text(frame()); }
  const Status& status() {
    session_.settle();
    return session_.status();
  }
  double at(std::int64_t Vector<std::int64_t>::* axis) {
    return host::to_blocks(status().camera.position.*axis);
  }

  // Chooses the row so many down from the top of the main menu.
  void open(int row, const std::string& title) {
    tap(kPower);
    tap(kDown, row);
    tap(kFire1);
    REQUIRE_THAT(screen().substr(4 * 101, 100), Contains(title));
  }
  void close() {
    tap(kFire2, 2);
    hold(0, 10);
  }

  // Cuts the power, and starts again with a host that has these settings.
  void restart(const Settings& settings) {
    saved_world();
    host::Session next(sim::make_fast_machine(), host::load_firmware({}), settings, {});
    std::ranges::copy(session_.machine().flash(), next.machine().flash().begin());
    session_ = std::move(next);
    session_.settle();
  }
  host::Session& session() { return session_; }

  host::world::Reader saved_world() {
    session_.send(Save{});
    session_.synchronize();
    return host::world::world_in_flash(session_.machine().flash().subspan(storage::kWorldOffset),
                                       "flash");
  }

 private:
  host::Session session_;
};

constexpr auto kX = &Vector<std::int64_t>::x, kY = &Vector<std::int64_t>::y,
               kZ = &Vector<std::int64_t>::z;

// The part of the picture that is right of a menu.
std::vector<sim::Frame::Pixel> backdrop(const sim::Frame& frame) {
  std::vector<sim::Frame::Pixel> pixels;
  for (unsigned y = 24; y < 456; ++y) {
    for (unsigned x = 344; x < sim::Frame::kWidth; ++x) pixels.push_back(frame.at(x, y));
  }
  return pixels;
}

}  // namespace

TEST_CASE("the buttons alone mark a box, fill it, copy and paste it, paint, undo and redo") {
  Console console;
  const auto tool = [&](int row) {
    console.tap(kPower | kFire2 | kDown);
    console.tap(kDown, row);
    console.tap(kFire1);
    console.hold(0, 10);
  };
  const auto bricks = [&] {
    const host::world::Reader world = console.saved_world();
    std::ptrdiff_t count = 0;
    const auto chunk = std::make_unique<ChunkData>();
    for (const host::world::Record& record : world.records(storage::Kind::kChunk)) {
      if (record.key.level != 0 || !world.read(record.key, *chunk)) continue;
      count += std::ranges::count(chunk->cells, blocks::kBrick | kBuilt);
    }
    return count;
  };
  console.tap(kPower | kFire2 | kUp, 2);
  console.tap(kPower | kFire2 | kDown);
  console.tap(kUp, 2);
  console.tap(kRight, 2);
  console.tap(kFire2);
  CHECK_THAT(console.screen(), Contains("Box 1 x 3 x 1"));
  tool(0);
  CHECK(bricks() == 3);
  tool(4);
  tool(5);
  CHECK_THAT(console.screen(), Contains("Paste 1 x 3 x 1"));
  console.tap(kBoth | kRight);
  CHECK(bricks() == 6);
  console.tap(kPower | kFire2 | kRight);
  CHECK(bricks() == 5);
  CHECK(console.saved_world().records(storage::Kind::kCoats).size() == 1);

  // The three are let go one after another, which must not look, jump or change the slot.
  const Camera camera = console.status().camera;
  for (const std::uint32_t buttons : {kPower | kFire1 | kLeft, kPower | kLeft, kLeft, 0U}) {
    console.hold(buttons, 3);
  }
  CHECK(console.status().camera == camera);
  console.tap(kPower | kFire1 | kLeft, 2);
  CHECK(bricks() == 0);
  console.tap(kPower | kFire1 | kRight);
  CHECK(bricks() == 3);
}

TEST_CASE("the palette and the bar show pictures, and the picker's colour goes into a new type") {
  Console console(GENERATE(sim::board_named("ulx3s-85f"), sim::board_named("tangnano20k")));
  const auto is_blue = [](sim::Frame::Pixel rgb) { return (rgb & 255) > (rgb >> 16) + 80; };
  const auto first_slot = [&] { return console.frame().at(40, 448); };
  CHECK_FALSE(is_blue(first_slot()));
  console.tap(kPower);
  console.tap(kLeft);
  console.tap(kDown, 3);
  console.tap(kLeft, 2);
  CHECK_THAT(console.screen(), Contains("Palette") && Contains("1 blue"));
  CHECK(is_blue(first_slot()));
  CHECK(is_blue(console.frame().at(16 + 4 * 40 + 20, 160 + 3 * 40 + 12)));
  console.tap(kFire1);

  console.open(2, "Mix a block type");
  console.tap(kUp);
  console.tap(kDown);
  console.tap(kFire1);
  console.tap(kLeft, 2);
  CHECK_THAT(console.screen(), Contains("#26d9d9"));
  console.tap(kFire2);
  console.tap(kUp);
  console.tap(kFire1);
  const auto type =
      console.saved_world().get<storage::NamedBlockType>(storage::Key::block_type(256));
  CHECK(type.value().type.top == 0x26D9D9);
}

TEST_CASE("the buttons alone walk, run, sidestep, jump, crouch, look and fly") {
  Console console;
  const auto change_in = [&](auto axis, std::uint32_t buttons) {
    const double before = console.at(axis);
    console.hold(buttons, 15);
    const double change = console.at(axis) - before;
    console.hold(0, 50);
    return change;
  };
  console.tap(kUp);
  console.hold(0, 30);
  CHECK(change_in(kZ, kUp) < -1.5);
  CHECK(change_in(kZ, kDown) > 1.5);
  CHECK(change_in(kZ, kBoth | kUp) < -2.5);
  CHECK(change_in(kX, kFire2 | kLeft) < -1.5);
  CHECK(change_in(kX, kFire2 | kRight) > 1.5);
  CHECK(change_in(kY, kFire2 | kUp) > 1.5);
  CHECK(change_in(kY, kFire2 | kDown) == -1.75);
  console.hold(kRight, 10);
  console.hold(kFire1 | kUp, 10);
  CHECK(console.status().camera.yaw > degrees(10));
  CHECK(console.status().camera.pitch > degrees(-25));

  console.tap(kPower | kUp);
  CHECK_THAT(console.screen(), Contains("flying") && !Contains("Menu"));
  // Higher than a jump, and it stays there. The walk may have ended under a ceiling, 3.5 blocks up.
  const double standing = console.at(kY);
  change_in(kY, kFire2 | kUp);
  CHECK(console.at(kY) - standing > 3);
}

TEST_CASE("the buttons alone dig, place, turn a block, blast, and take a portal") {
  Console console;
  CHECK_THAT(console.screen(), Contains(" brick | walking"));
  CHECK(console.screen()[30 * 101 + 50] == '+');
  console.tap(kBoth | kLeft);
  console.tap(kBoth | kRight);
  CHECK(console.status().edits == 2);
  CHECK_FALSE(console.saved_world().records(storage::Kind::kChunk).empty());
  console.tap(kPower | kRight, 5);
  console.tap(kPower | kDown);
  CHECK_THAT(console.screen(), Contains("stairs, turned 90"));

  console.tap(kPower | kRight, 2);
  console.tap(kBoth | kRight);
  console.hold(kUp, 50);
  console.hold(0, 60);
  CHECK_THAT(console.screen(), Contains("portal | walking | dimension 1"));

  console.tap(kPower | kLeft, 8);
  const int edits = console.status().edits;
  console.tap(kBoth | kRight);
  console.hold(0, 20);
  CHECK(console.status().edits > edits + 20);
}

TEST_CASE("the buttons alone reach the settings, the status and the help") {
  const sim::BoardModel board = GENERATE(sim::kDefaultBoard, kPlainBoard);
  Console console(board);
  console.open(4, "Settings");
  for (int row = 0; row < 7; ++row) {
    console.tap(kRight);
    console.tap(kDown);
  }
  std::string screen = console.screen();
  CHECK_THAT(screen, Contains("| 800x480 | view 32 |") && Contains("< 10:00 >") &&
                         Contains("< moves >") && Contains("| flying |"));
  CHECK_THAT(screen, board.has(regs::raycaster::kEffectsShadows) ? Contains("< off >")
                                                                 : Contains("not on this chip"));
  console.close();

  console.open(6, "Status");
  screen = console.screen();
  CHECK_THAT(screen, Contains("32 blocks") &&
                         Contains(" " + std::to_string(console.status().chunks) + " "));
  console.close();
  console.open(7, "Help");
  CHECK_THAT(console.screen(), Contains("Both fires + left"));
  console.close();
  CHECK_THAT(console.screen(), !Contains("Help") && !Contains("Menu"));
  CHECK(console.status().edits == 0);
}

TEST_CASE("a board keeps the menu's settings, unless its host asks for something unusual") {
  Console console;
  console.open(4, "Settings");
  for (int row = 0; row < 4; ++row) {
    console.tap(kRight);
    console.tap(kDown);
  }
  console.close();
  console.restart({});
  console.open(4, "Settings");
  CHECK_THAT(console.screen(),
             Contains("| 800x480 | view 32 |") && Contains("< 10:00 >") && Contains("< off >"));
  console.restart({.view = 16});
  CHECK_THAT(console.screen(), Contains("| 800x480 | view 16 |"));
}

TEST_CASE("the close control leaves any page, and presses that come at once all count") {
  Console console;
  console.open(3, "Design a block");
  console.tap(kFire1);
  console.session().send(Input{control::kClose});
  for (int notch = 0; notch < 6; ++notch) {
    console.session().send(Input{control::kNext});
    console.session().send(Input{});
  }
  CHECK_THAT(console.screen(), !Contains("Edit its cells") && Contains(" red | walking"));
}

TEST_CASE("the buttons alone fill the bar, mix a type, and design a block with it") {
  Console console(kPlainBoard);
  console.open(1, "Fill the bar");
  console.tap(kDown, 2);
  console.tap(kRight);
  console.close();
  CHECK_THAT(console.screen(), Contains("1 cobble"));

  console.open(2, "Mix a block type");
  console.tap(kRight);
  console.tap(kUp);
  console.tap(kFire1);
  CHECK_THAT(console.screen(), Contains("Put mix 1 in the bar?") && Contains("1 cobble"));
  console.tap(kDown);
  console.tap(kFire1);
  CHECK_THAT(console.screen(), Contains("1 mix 1"));

  console.open(3, "Design a block");
  console.tap(kDown, 2);
  console.tap(kFire1);
  CHECK_THAT(console.screen(), Contains("A design needs at least one cell"));
  console.tap(kUp, 2);
  console.tap(kFire1);
  for (const std::uint32_t move : {kUp, kFire2 | kRight, kFire2 | kUp}) {
    console.tap(kBoth | kRight);
    console.tap(move);
  }
  console.tap(kPower | kRight);
  console.tap(kBoth | kRight);
  console.tap(kFire2 | kDown);
  console.tap(kBoth | kLeft);
  console.tap(kPower);

  // From three sides and from below.
  std::set<std::vector<sim::Frame::Pixel>> views;
  for (const std::uint32_t turn : {kRight, kRight, kRight, kFire1 | kUp}) {
    console.tap(kFire1);
    console.hold(turn, 60);
    console.hold(0, 3);
    console.tap(kPower);
    views.insert(backdrop(console.frame()));
  }
  CHECK(views.size() == 4);
  console.tap(kDown, 2);
  console.tap(kFire1);
  CHECK_THAT(console.screen(), Contains("> No, leave") && Contains("in place of stone"));
  console.tap(kFire1);
  CHECK_THAT(console.screen(), Contains("2 stone") && !Contains("design 1"));

  const host::world::Reader world = console.saved_world();
  Design wanted, saved;
  wanted.cells[Design::index(3, 0, 4)] = wanted.cells[Design::index(3, 0, 3)] = kFirstOwnType;
  wanted.cells[Design::index(4, 1, 3)] = blocks::kStone;
  REQUIRE(world.read(storage::Key::design(kFirstOwnDesign), saved));
  CHECK((saved == wanted));
  CHECK(world.get<storage::NamedBlockType>(storage::Key::block_type(kFirstOwnType))
            .value()
            .type.mix[0] == Share{Material::kSand, 2});
}

TEST_CASE("the buttons alone join two blocks of the bar into a smart one") {
  Console console(kPlainBoard);
  console.open(3, "Design a block");
  console.tap(kUp);
  console.tap(kFire1);
  for (int row = 1; row < 4; ++row) {
    console.tap(kDown);
    console.tap(kRight);
  }
  CHECK_THAT(console.screen(), Contains("1 brick") && Contains("3 planks"));
  console.tap(kDown);
  console.tap(kFire1);
  CHECK_THAT(console.screen(), Contains("Put design 2 in the bar?"));
  console.tap(kFire1);

  const host::world::Reader world = console.saved_world();
  Design off, on;
  REQUIRE(world.read(storage::Key::design(kFirstOwnDesign + 1), off));
  REQUIRE(world.read(storage::Key::design(kFirstOwnDesign), on));
  CHECK(off.smart == Smart{Smart::Trigger::kSignal, true, kFirstOwnDesign});
  CHECK(off.cells[0] == blocks::kBrick);
  CHECK(on.cells[0] == blocks::kPlanks);
}

TEST_CASE("the buttons alone make a new world, which replaces a saved one only on a yes") {
  Console console;
  console.tap(kBoth | kLeft);
  console.hold(0, 60);
  const sim::Frame before = console.frame();
  const auto ask_for_the_next_seed = [&] {
    console.open(5, "New world");
    console.tap(kRight);
    console.tap(kUp);
    console.tap(kFire1);
    REQUIRE_THAT(console.screen(), Contains("Replace the saved world?") && Contains("> No"));
  };
  ask_for_the_next_seed();
  console.tap(kFire1);
  console.close();
  CHECK(console.saved_world().settings().seed == kDefaultSeed);
  CHECK((backdrop(console.frame()) == backdrop(before)));

  ask_for_the_next_seed();
  console.tap(kDown);
  console.tap(kFire1);
  console.hold(0, 30);
  CHECK_THAT(console.screen(), !Contains("Replace"));
  const host::world::Reader world = console.saved_world();
  CHECK(world.settings().seed == kDefaultSeed + 1);
  CHECK_FALSE(world.get<storage::Place>(storage::Key::player()).value().camera.block().x == -441);
}

TEST_CASE("each of the generator's settings changes the picture behind the new-world page",
          "[.long]") {
  Console console(sim::kDefaultBoard, 400);
  console.open(5, "New world");
  int rows = 4;
  TerrainSettings terrain;
  for_each_limit(terrain, [&](const Limit&, int) { ++rows; });
  for (int row = 0; row < rows; ++row) {
    const auto before = backdrop(console.frame());
    const bool is_size = row == 1;
    console.tap(is_size || row % 2 == 1 ? kLeft : kRight, is_size ? 3 : 1);
    const sim::Frame after = console.frame();
    const std::string screen = sim::display::screen_text(after);
    CAPTURE(screen.substr(screen.find("  > "), 40));
    CHECK((backdrop(after) != before));
    console.tap(is_size || row % 2 == 1 ? kRight : kLeft);
    console.tap(kDown);
  }
}

TEST_CASE("the sketch pad draws with the buttons, and names its ink") {
  const auto machine = sim::make_fast_machine();
  machine->load(host::load_firmware("build/firmware/sketch.elf"));
  for (const std::uint32_t buttons : {0U, kFire1, kRight}) {
    machine->set_buttons(buttons);
    machine->run(10 * host::kTickCycles);
  }
  const sim::Frame frame = machine->next_frame();
  CHECK(machine->receive() == "white\r\namber\r\n");
  CHECK_THAT(sim::display::screen_text(frame), Contains("the ink: amber"));
  CHECK(frame.at(410, 240) == sim::from_rgb565(0xFD00));
  CHECK(frame.at(390, 240) == 0);
}
