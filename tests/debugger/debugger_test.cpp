// The on-screen debugger, worked by its buttons and read back from the LCD, on both machines.
#include <algorithm>
#include <set>

#include "cpu_mnemonic/Vcpu_mnemonic.h"
#include "sim/rtl/board.hpp"
#include "sim/snapshot.hpp"
#include "tests/debugger/user.hpp"
#include "tests/support/catch.hpp"

namespace test {
namespace {

constexpr unsigned kRa = 1, kA0 = 10, kT6 = 31;

// The loop adds to its first and its last register, which are sampled furthest apart.
void check_one_instant(const User& user, const Screen& screen) {
  INFO(screen.text());
  const CpuPage cpu = screen.cpu();
  const std::uint32_t again = user.address_of("again");
  REQUIRE(cpu.pc - again < 16);
  CHECK(cpu.x[kRa] > 1000);
  CHECK(cpu.x[kT6] == 5 * (cpu.x[kRa] + (cpu.pc == again + 8 ? 1 : 0)));
  const std::vector<std::uint32_t> retired = screen.retired();
  REQUIRE(retired.size() == 16);
  for (unsigned age = 0; age < retired.size(); ++age) {
    CHECK(retired[age] == again + (cpu.pc - again - 4 * (age + 1)) % 16);
  }
}

void check_steps(const std::string& model, unsigned steps) {
  User user(model, "main");
  std::vector<std::uint32_t> gestures{kChord};
  gestures.insert(gestures.end(), 1 + steps, kFire2);
  const std::vector<Screen> screens = user.press(gestures);
  CHECK(screens[0].says("1/3 CPU        running"));
  CHECK_FALSE(screens[0].says("CRASH"));
  CHECK(screens[0].says("no pipeline") == (model == "fast"));
  for (const Screen& screen : screens) check_one_instant(user, screen);

  const std::uint32_t again = user.address_of("again");
  for (std::size_t i = 2; i < screens.size(); ++i) {
    INFO(screens[i].text());
    const CpuPage before = screens[i - 1].cpu(), after = screens[i].cpu();
    CHECK(screens[i].says("halted"));
    CHECK(after.pc == again + (before.pc + 4 - again) % 16);
    CHECK(after.x[kRa] == before.x[kRa] + (before.pc == again + 8 ? 1 : 0));
    CHECK(screens[i].highlighted("pc"));
    CHECK(screens[i].highlighted("ra") == (before.pc == again + 8));
    CHECK(screens[i].highlighted("t6") == (before.pc == again + 4));
  }

  // The debug port takes over without the CPU moving, and agrees.
  user.machine->halt();
  const CpuPage last = screens.back().cpu();
  CHECK(user.machine->read_pc() == last.pc);
  for (unsigned index = 0; index < 32; ++index) CHECK(user.machine->read_x(index) == last.x[index]);
}

void check_illegal_instruction(const std::string& model) {
  User user(model, "crash");
  const Screen screen = user.look();
  INFO(screen.text());
  const std::uint32_t bad_word = user.address_of("bad_word");
  CHECK(screen.says("fatal trap"));
  const std::string crash = fmt::format("CRASH at pc {:08x}  illegal instruction", bad_word);
  CHECK(screen.text().find(crash) < screen.text().find("mepc"));
  CHECK(screen.shows_in(crash, palette::kRed));
  CHECK_FALSE(screen.shows_in(crash, palette::kYellow));
  CHECK(screen.hex("mepc") == bad_word);
  CHECK(screen.hex("mcause") == 2);
  CHECK(screen.hex("mtval") == 0xFFFF'FFFF);
  CHECK(screen.cpu().x[kA0] == 0x123 + 20);
  CHECK(screen.retired().at(0) == bad_word - 4);
  CHECK(screen.retired().at(15) == bad_word - 4 * 16);
  CHECK(screen.says(fmt::format("{:08x} ffffffff illegal flush", bad_word)) == (model == "rtl"));
  CHECK(user.machine->crash().value_or(sim::iss::Crash{}).pc == bad_word);
}

void check_reset(const std::string& model) {
  User user(model, "crash");
  user.machine->run(1000);
  const Screen screen = user.press({kPower | kDown}).back();
  INFO(screen.text());
  CHECK(screen.says("CPU held in reset"));
  CHECK(screen.cpu().pc == regs::boot_rom::kBase);
  CHECK(screen.cpu().x[kA0] == 0x123 + 20);  // a reset leaves the registers
  CHECK(screen.hex("mepc") == 0);
  CHECK(screen.retired().empty());
  user.machine->halt();
  CHECK(user.machine->read_pc() == regs::boot_rom::kBase);
}

void check_watchdog(const std::string& model) {
  User user(model, "hang");
  user.look();  // the time runs out in this frame's blank
  const Screen screen = user.look();
  INFO(screen.text());
  CHECK(screen.says("watchdog time-out"));
  CHECK(screen.cpu().pc == user.address_of("hung"));
}

void check_breakpoint_and_pages(const std::string& model) {
  User user(model, "main");
  const std::uint32_t table = user.address_of("table"), target = user.address_of("again") + 8;
  user.machine->halt();
  user.machine->write_bus(regs::debugger::kAddress, 4, target - 16);
  user.machine->resume();
  const auto screens = user.press({kChord, kLeft, kUp, kPower | kUp, kFire1});
  for (const Screen& screen : {screens[3], screens[4]}) {
    INFO(screen.text());
    CHECK(screen.says("halted at the breakpoint"));
    CHECK(screen.says(fmt::format("breakpoint {:08x}", target)));
    CHECK(screen.cpu().pc == target);
    check_one_instant(user, screen);
  }
  CHECK(screens[4].cpu().x[kRa] == screens[3].cpu().x[kRa] + 1);

  user.machine->halt();
  user.machine->write_bus(regs::debugger::kAddress, 4, table + 0x47);
  user.machine->resume();
  const auto pages = user.press({kPower, kPower});
  INFO(pages[0].text() << pages[1].text());
  for (unsigned row = 0; row < 16; ++row) {
    const auto words = pages[0].words_after(fmt::format("| {:08x}", table + 16 * row));
    for (unsigned column = 0, index = 4 * row; column < 4; ++column, ++index) {
      CHECK(words.at(column) == fmt::format("{:08x}", index == 0 ? 5 : 0xC0DE'0000 + index));
    }
  }
  CHECK(pages[0].says("c0de001f   ................"));
  CHECK(pages[0].says("c0de0033   0...1...2...3..."));
  if (model == "fast") {
    CHECK(pages[1].words_after("refresh commands").at(0) == "-------");
  } else {
    // No picture is on and the CPU is halted, so there are only refreshes, one in 7.4 us.
    CHECK(pages[1].decimal("words read by scan-out") == 0);
    CHECK(pages[1].decimal("refresh commands") ==
          Approx(sim::display::kRefreshCpuCycles / 370.0).margin(2));
  }
}

void check_own_traps(const std::string& model) {
  User user(model, "survive");
  user.machine->run(5000);
  user.machine->halt();
  CHECK(user.machine->read_pc() == user.address_of("survived"));
  CHECK(user.machine->read_x(kA0) == 3);
  CHECK(user.machine->read_bus(regs::debugger::kState, 4) == 0);

  User hopeless(model, "bad_handler");
  hopeless.machine->run(5000);
  CHECK(hopeless.machine->crash().value_or(sim::iss::Crash{}).trap.cause == 11);
  CHECK(hopeless.look().says(fmt::format(
      "CRASH at pc {:08x}  ecall", hopeless.machine->crash().value_or(sim::iss::Crash{}).pc)));
  hopeless.machine->halt();
  CHECK(regs::debugger::kStateOpen.get(hopeless.machine->read_bus(regs::debugger::kState, 4)) == 1);
}

void check_buttons_are_taken(const std::string& model) {
  User user(model, "listen");
  const auto screens = user.press({kChord, kUp, kFire1 | kFire2});
  CHECK((screens.back().cpu().x[kA0] & ~kChord) == 0);
  CHECK(screens.back().says("running"));
  CHECK_FALSE(user.press({kChord, kLeft}).back().says("1/3 CPU"));
  user.machine->halt();
  CHECK((user.machine->read_x(kA0) & ~kChord) == kLeft);
}

using Board = sim::rtl::Board<Vsoc>;

// A board as a bitstream has it: from power-up, with nothing on the debug port.
class BareBoard {
 public:
  explicit BareBoard(Board::SdramFault fault) {
    board.soc().debug_halt_i = board.soc().debug_valid_i = 0;
    run(16);
    board.end_reset();
    board.break_sdram(fault);
  }
  void run(unsigned cycles) {
    for (; cycles > 0; --cycles) board.cycle();
  }
  Screen look() {
    const std::uint64_t frames = board.panel().frames();
    for (unsigned thousands = 0; board.panel().frames() == frames; ++thousands) {
      if (thousands > 2000) throw std::runtime_error("the LCD got no frame");
      run(1000);
    }
    return Screen(board.panel().frame());
  }

  sim::SerialLine line;
  Board board{line, 3};
};

TEST_CASE("the fast machine has the whole debugger") {
  check_steps("fast", 9);
  check_illegal_instruction("fast");
  check_reset("fast");
  check_watchdog("fast");
  check_breakpoint_and_pages("fast");
  check_own_traps("fast");
  check_buttons_are_taken("fast");
}

TEST_CASE("the LCD has the true values of a running CPU, and after each step") {
  check_steps("rtl", 1);
}
TEST_CASE("an illegal instruction brings up the CPU page") { check_illegal_instruction("rtl"); }
TEST_CASE("the page is true with the CPU in reset") { check_reset("rtl"); }
TEST_CASE("only a trap that cannot be handled is fatal") { check_own_traps("rtl"); }
TEST_CASE("the watchdog shows where the CPU hangs", "[.long]") { check_watchdog("rtl"); }
TEST_CASE("steps go all round a loop", "[.long]") { check_steps("rtl", 4); }
TEST_CASE("the breakpoint, the memory page and the counters work", "[.long]") {
  check_breakpoint_and_pages("rtl");
}
TEST_CASE("firmware sees no buttons while the debugger is open", "[.long]") {
  check_buttons_are_taken("rtl");
}

TEST_CASE("when the memory never answers, the buttons show the load that waits for it") {
  BareBoard bare(Board::SdramFault::kStopped);
  bare.board.soc().buttons_i = kChord;
  const Screen screen = bare.look();
  INFO(screen.text());
  const CpuPage cpu = screen.cpu();
  CHECK(cpu.pc - regs::boot_rom::kBase < regs::boot_rom::kSize);
  CHECK(screen.stage("memory").starts_with(fmt::format("{:08x} ", cpu.pc)));
  CHECK(screen.stage("memory").ends_with(" lw stall"));
  CHECK(std::ranges::count(cpu.x, regs::ram::kBase) > 0);  // where the ROM's test begins
}

TEST_CASE("and the memory page says that it does not", "[.long]") {
  BareBoard bare(Board::SdramFault::kStopped);
  for (const std::uint32_t buttons : {kChord, 0U, kPower, 0U}) {
    bare.board.soc().buttons_i = buttons;
    bare.run(400'000);
  }
  bare.look();
  const Screen screen = bare.look();
  INFO(screen.text());
  CHECK(screen.says("the SDRAM is silent"));
  CHECK(screen.words_after("| 80000000").at(0) == "--------");
}

TEST_CASE("with no chip on the SDRAM's pins, the boot ROM says so") {
  BareBoard bare(Board::SdramFault::kAbsent);
  bare.look();
  const Screen screen = bare.look();
  INFO(screen.text());
  CHECK(screen.says("the SDRAM fails at every capture setting"));
}

TEST_CASE("single clocks show a stall and a flush move down the pipeline", "[.long]") {
  User user("rtl", "main");
  const std::uint32_t again = user.address_of("again");
  user.machine->run(2000);
  user.machine->halt();
  user.machine->write_bus(regs::debugger::kBreakpoint, 4, again);
  user.machine->write_bus(regs::debugger::kState, 4, regs::debugger::kStateArmed.mask);
  user.machine->resume();
  user.machine->run(2000);
  const auto screens =
      user.press({kFire1, kPower | kFire2, kPower | kFire2, kPower | kFire2, kPower | kFire2,
                  kPower | kFire2, kPower | kFire2, kPower | kFire2});

  // Decode, execute and memory, without their addresses and words.
  const std::vector<std::string> wanted{
      "add, bubble, lw",      "addi, add, bubble",  "jalr, addi, add",       "bubble, jalr, addi",
      "bubble, bubble, jalr", "lw, bubble, bubble", "add stall, lw, bubble", "add, bubble, lw"};
  for (std::size_t clock = 0; clock < screens.size(); ++clock) {
    const Screen& screen = screens[clock];
    INFO(screen.text());
    const auto brief = [&](const std::string& name) {
      const std::string stage = screen.stage(name);
      return stage.ends_with("bubble") ? "bubble" : stage.substr(18);
    };
    CHECK(brief("decode") + ", " + brief("execute") + ", " + brief("memory") == wanted[clock]);
    CHECK(screen.stage("fetch").ends_with("flush") == (clock == 2 || clock == 3));
    CHECK(screen.decimal("mcycle") == screens[0].decimal("mcycle") + clock);
  }
}

TEST_CASE("highlights stay while the CPU is halted, and power stays down as a shift key") {
  User user("fast", "main");
  user.press({kChord, kFire1, kFire2});
  user.look();
  CHECK(user.look().highlighted("pc"));
  for (const std::uint32_t buttons : {kPower, kPower | kLeft, kPower, kPower | kUp, kPower, 0U}) {
    user.machine->set_buttons(buttons);
  }
  const Screen screen = user.look();
  CHECK(screen.says(fmt::format("breakpoint {:08x}", screen.cpu().pc)));
  CHECK(screen.says("1/3 CPU"));
}

TEST_CASE("a snapshot carries a halt from one machine to the other") {
  User fast("fast", "main");
  const CpuPage halted = fast.press({kChord, kFire1}).back().cpu();
  const auto rtl = sim::make_rtl_machine();
  sim::restore_snapshot(*rtl, sim::take_snapshot(*fast.machine));
  rtl->run(3000);
  rtl->halt();
  CHECK(rtl->read_pc() == halted.pc);
  CHECK(rtl->read_x(kRa) == halted.x[kRa]);
}

TEST_CASE("every instruction is given the assembler's name for it") {
  namespace pages = debugger_pages;
  const sim::Program program = sim::read_elf("build/tests/debugger-programs/mnemonics.elf");
  const auto machine = sim::make_fast_machine();
  machine->load(program);
  machine->halt();
  const auto field = std::ranges::find(pages::kFields, pages::kLinkStageName0, &pages::Field::link);

  Vcpu_mnemonic rtl;
  std::set<std::string> names;
  for (auto at = program.symbols.at("main"); at < program.symbols.at("records_end"); at += 16) {
    std::array<std::uint8_t, 12> text{};
    machine->read_ram(at + 4 - regs::ram::kBase, text);
    rtl.instruction_i = machine->read_bus(at, 4);
    rtl.eval();
    const char* backwards = &pages::kNames.at(field->names + (rtl.number_o << field->name_shift));
    std::string shown(backwards, field->width), wanted(text.begin(), std::ranges::find(text, 0));
    std::ranges::reverse(shown);
    CHECK(shown == fmt::format("{:{}}", wanted, field->width));
    names.insert(wanted);
  }
  CHECK(names.size() == 58);
}

}  // namespace
}  // namespace test
