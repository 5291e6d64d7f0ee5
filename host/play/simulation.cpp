#include "host/play/simulation.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "gen/regs.hpp"

namespace host {
namespace {

// How long each model runs between looks at the wishes: a few milliseconds on the wall.
constexpr std::uint64_t kFastSliceCycles = regs::kCpuHz / 250;
constexpr std::uint64_t kRtlSliceCycles = 4000;
// A tap is held for this long in the machine's time, so that it outlasts the buttons' debouncing
// and the game's tick however slowly the model runs.
constexpr std::uint64_t kTapCycles = regs::kCpuHz / 30;
// Time lost beyond this is not made up, since that would show as a rush.
constexpr auto kLongestLag = std::chrono::milliseconds(50);

Simulation::Wishes first_wishes(const Options& options) {
  Simulation::Wishes wishes;
  wishes.model = options.model;
  wishes.settings = options.settings(false, engine::Overlay::kHud);
  // The registers' key must be able to close them again.
  if (wishes.settings.overlay == engine::Overlay::kCpu) {
    wishes.settings.overlay = engine::Overlay::kHud;
    wishes.toggle_registers = true;
  }
  return wishes;
}

}  // namespace

Simulation::Simulation(const Options& options, const sim::Program& game)
    : wishes_(first_wishes(options)),
      session_(sim::make_fast_machine(), game, wishes_.settings, options.camera),
      thread_([this, settle = options.model != "fast"](const std::stop_token& stop) {
        try {
          if (settle) load_terrain();
          run(stop);
        } catch (...) {
          const std::lock_guard lock(mutex_);
          failure_ = std::current_exception();
        }
      }) {}

Simulation::View Simulation::next_view(const View& seen, std::chrono::milliseconds longest) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, longest, [&] { return view_.frame != seen.frame; });
  if (failure_) std::rethrow_exception(failure_);
  return view_;
}

// Unpaced, and ending with a picture to look at until the RTL has one of its own.
void Simulation::load_terrain() {
  session_.settle();
  session_.draw_frame();
  session_.capture();
  session_.send(engine::Draw{});
}

void Simulation::run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    run_slice();
    obey_wishes();
  }
}

void Simulation::obey_wishes() {
  std::unique_lock lock(mutex_);
  send_input(wishes_);
  const Wishes wishes = wishes_;
  wishes_.toggle_registers = false;
  lock.unlock();

  if (wishes.settings != session_.settings()) session_.send(wishes.settings);
  if (wishes.toggle_registers) toggle_registers();
  if (wishes.model != session_.machine().model()) switch_model(wishes.model);
}

void Simulation::send_input(Wishes& wishes) {
  if (tap_cycles_left_ == 0) tapped_ = {};
  if (wishes.tapped.controls != 0 || wishes.tapped.buttons != 0) {
    tapped_ = tapped_ | std::exchange(wishes.tapped, {});
    tap_cycles_left_ = kTapCycles;
  }
  const Held held = wishes.held | tapped_;
  session_.machine().set_buttons(held.buttons);

  // Movements gather while the line is busy, so that a slow model never falls behind them.
  const bool news =
      held.controls != controls_sent_ || wishes.turn_right != 0 || wishes.turn_up != 0;
  if (!news || !session_.machine().serial().to_machine.empty()) return;
  constexpr std::int64_t kSteepest = engine::kQuarterTurn;
  session_.send(
      engine::Input{.controls = held.controls,
                    .turn_right = static_cast<engine::Angle>(std::exchange(wishes.turn_right, 0)),
                    .turn_up = static_cast<engine::Angle>(
                        std::clamp(std::exchange(wishes.turn_up, 0), -kSteepest, kSteepest))});
  controls_sent_ = held.controls;
}

void Simulation::switch_model(const std::string& model) {
  session_.hand_over(sim::make_machine(model));
  // The raster has started afresh, with nothing on it until its first vertical blank.
  frames_seen_ = session_.machine().frames_shown();
}

// As the buttons' chord does, and so with no help from the firmware, which may have crashed.
void Simulation::toggle_registers() {
  sim::Machine& machine = session_.machine();
  machine.halt();
  const std::uint32_t state = machine.read_bus(regs::debugger::kState, 4);
  machine.write_bus(regs::debugger::kState, 4, state ^ regs::debugger::kStateOpen.mask);
  machine.resume();
}

void Simulation::run_slice() {
  sim::Machine& machine = session_.machine();
  const std::uint64_t start = machine.cycles();
  session_.run(machine.model() == "fast" ? kFastSliceCycles : kRtlSliceCycles);
  const std::uint64_t cycles = machine.cycles() - start;
  tap_cycles_left_ -= std::min(tap_cycles_left_, cycles);
  std::fputs(session_.take_console().c_str(), stderr);

  std::shared_ptr<const sim::Frame> frame;
  if (machine.frames_shown() > frames_seen_) {
    frames_seen_ = machine.frames_shown();
    frame = std::make_shared<sim::Frame>(machine.last_frame());
  }
  {
    const std::lock_guard lock(mutex_);
    view_.model = machine.model();
    view_.status = session_.status();
    view_.crash = machine.crash();
    view_.cycles += cycles;
    if (frame) view_.frame = frame;
  }
  if (frame) changed_.notify_one();
  keep_pace(cycles);
}

void Simulation::keep_pace(std::uint64_t cycles) {
  using Cycles = std::chrono::duration<std::int64_t, std::ratio<1, regs::kCpuHz>>;
  due_ += std::chrono::duration_cast<Clock::duration>(Cycles(cycles));
  due_ = std::max(due_, Clock::now() - kLongestLag);
  std::this_thread::sleep_until(due_);
}

}  // namespace host
