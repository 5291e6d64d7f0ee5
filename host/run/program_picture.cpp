#include "host/run/program_picture.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "gen/regs.hpp"
#include "host/run/crash_report.hpp"
#include "host/run/screen_files.hpp"
#include "host/support/printable.hpp"
#include "host/support/stop_signal.hpp"
#include "sim/halted.hpp"

namespace host {
namespace {

// Simulated. A program that has only text to show by then is taken as it is.
constexpr std::uint64_t kSecondsToFirstPicture = 10;

class Sitting {
 public:
  Sitting(ProgramRun& run, const sim::Program& program, const StillPlan& plan,
          Instruments& instruments)
      : run_(run),
        machine_(run.machine()),
        program_(program),
        plan_(plan),
        instruments_(instruments) {}

  void await_picture() {
    run_until([this] {
      return shows_picture() || run_.exit_code() ||
             run_.cycles() > kSecondsToFirstPicture * regs::kCpuHz;
    });
    if (stop_asked() || shows_picture() || sim::peek(machine_, regs::display::kControl, 4) != 0) {
      return;
    }
    fail(run_.exit_code() ? "the program ended with nothing on the screen"
                          : fmt::format("the program showed nothing in {} simulated seconds",
                                        kSecondsToFirstPicture));
  }

  void play_script() {
    run_.play(plan_.script);
    std::uint64_t next_picture = run_.cycles() + plan_.film_ticks * kTickCycles;
    run_until([&] {
      if (plan_.film && run_.cycles() >= next_picture) {
        plan_.film(encode_png(machine_.last_frame()));
        next_picture += plan_.film_ticks * kTickCycles;
      }
      return !run_.is_playing();
    });
  }

  // The frame under way may have begun too early.
  void await_whole_frame() {
    run_until(
        [this, last = machine_.frames_shown() + 2] { return machine_.frames_shown() >= last; });
  }

 private:
  bool shows_picture() {
    return regs::display::kPictureEnable.get(sim::peek(machine_, regs::display::kPicture, 4)) != 0;
  }

  void run_until(const auto& done) {
    while (!stop_asked() && (instruments_.held() || !done())) {
      run_.advance();
      relay(machine_.receive());
      if (const auto crash = instruments_.held() ? std::nullopt : machine_.crash()) {
        machine_.halt();
        fail(CrashReport(*crash, machine_, program_, plan_.firmware.value_or("")).text());
      }
      if (const std::uint32_t code = run_.exit_code().value_or(0); code != 0) {
        machine_.halt_and_flush_uart();
        relay(machine_.receive());
        fail(fmt::format("the program ended with status {}", code));
      }
    }
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw std::runtime_error(plan_.firmware.value_or("").string() + ": " + cause);
  }

  ProgramRun& run_;
  sim::Machine& machine_;
  const sim::Program& program_;
  const StillPlan& plan_;
  Instruments& instruments_;
};

}  // namespace

sim::Frame take_program_picture(ProgramRun& run, const sim::Program& program, const StillPlan& plan,
                                std::optional<engine::Overlay> overlay, Instruments& instruments) {
  Sitting sitting(run, program, plan, instruments);
  sitting.await_picture();
  sitting.play_script();
  sitting.await_whole_frame();
  sim::Machine& machine = run.machine();
  instruments.finish(machine, stop_asked() ? stop_status() : 0);
  if (!overlay) return machine.last_frame();
  machine.halt();
  run.show_overlay(*overlay);
  return machine.next_frame();
}

}  // namespace host
