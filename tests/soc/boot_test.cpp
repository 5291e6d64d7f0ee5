// The whole console from power-up: no snapshot, and nothing in RAM or the CPU but noise.
#include <set>

#include "host/config/camera_text.hpp"
#include "host/support/files.hpp"
#include "sim/elf.hpp"
#include "sim/machine.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/game_line.hpp"

namespace {

// The game on a machine that boots from flash.
class ColdConsole {
 public:
  explicit ColdConsole(std::unique_ptr<sim::Machine> cold) : machine(std::move(cold)) {
    const std::string image = host::read_file("build/firmware/game.img");
    machine->boot_from_flash(std::vector<std::uint8_t>(image.begin(), image.end()));
    line_.await_text(engine::kGreeting);
  }

  // Loads a short view, has one frame drawn and shown, and halts.
  void show(const engine::Settings& settings, const engine::Teleport& camera) {
    line_.draw_once(settings, camera);
    status = line_.status;
    machine->halt();
  }

  std::unique_ptr<sim::Machine> machine;
  engine::Status status;

 private:
  test::GameLine<sim::Machine> line_{*machine};
};

void check_cold_boot(std::uint32_t power_up_seed, std::uint16_t view) {
  const engine::Settings settings{.view = view, .overlay = engine::Overlay::kCpu};
  const engine::Teleport camera = host::parse_camera("8,~4,8,30,-35");
  ColdConsole fast(sim::make_fast_machine());
  fast.show(settings, camera);
  ColdConsole rtl(sim::make_rtl_machine(power_up_seed));
  rtl.show(settings, camera);
  const sim::Frame frame = rtl.machine->next_frame();

  // The page agrees with the debugger, and with what the linker knows.
  const test::CpuPage shown = test::read_cpu_page(frame);
  const sim::Program game = sim::read_elf("build/firmware/game.elf");
  CHECK(shown.pc == rtl.machine->read_pc());
  CHECK(shown.x[3] == game.symbol("__global_pointer$"));
  for (unsigned index = 0; index < shown.x.size(); ++index) {
    CHECK(shown.x[index] == rtl.machine->read_x(index));
  }

  // Much of the picture is terrain, and beside the page the fast machine shows the same.
  CHECK(rtl.status.last_frame.hits > 400 * 240 / 3);
  CHECK(std::set(frame.pixels.begin(), frame.pixels.end()).size() > 30);
  sim::Frame wanted = fast.machine->next_frame();
  namespace pages = sim::display::pages;
  for (unsigned y = 8 * pages::kTop; y < sim::Frame::kHeight; ++y) {
    for (unsigned x = 8 * pages::kLeft; x < 8 * (pages::kLeft + pages::kColumns); ++x) {
      wanted.at(x, y) = frame.at(x, y);
    }
  }
  CHECK(test::difference(frame, wanted) == test::kSame);
}

}  // namespace

TEST_CASE("the RTL boots from reset and flash, and shows terrain and its registers on the LCD") {
  check_cold_boot(11, 16);
}

TEST_CASE("the RTL boots to a longer view from another power-up state", "[.long]") {
  check_cold_boot(12, 32);
}
