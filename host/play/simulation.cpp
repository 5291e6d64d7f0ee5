#include "host/play/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "gen/regs.hpp"
#include "host/run/firmware.hpp"
#include "host/support/printable.hpp"
#include "sim/model/display/display_model.hpp"

namespace host {
namespace {

// How long each model runs between looks at the wishes: a few milliseconds on the wall.
constexpr std::uint64_t kFastSliceCycles = regs::kCpuHz / 250;
constexpr std::uint64_t kRtlSliceCycles = 4000;
// The RTL's unfinished frame is shown this often, which is every 16 rows.
constexpr std::uint64_t kScanCycles = 20'000;
constexpr auto kPausedSleep = std::chrono::milliseconds(10);

engine::Input take_turn(Simulation::Wishes& wishes, engine::Controls controls) {
  constexpr std::int64_t kSteepest = engine::kQuarterTurn;
  const std::int64_t up = std::clamp(std::exchange(wishes.turn_up, 0), -kSteepest, kSteepest);
  return {.controls = controls,
          .turn_right = static_cast<engine::Angle>(std::exchange(wishes.turn_right, 0)),
          .turn_up = static_cast<engine::Angle>(up)};
}

std::optional<engine::Resolution> open_resolution(const ViewOptions& options,
                                                  const GameWorld& world) {
  if (options.resolution || world.preferences().resolution.made) return std::nullopt;
  return engine::Resolution::kHalf;
}

Simulation::Wishes first_wishes(const ViewOptions& options, const GameWorld& world,
                                const Instruments& instruments) {
  Simulation::Wishes wishes;
  wishes.model = instruments.model();
  wishes.settings = options.for_play(world.seed());
  // A board with no lamp has no night.
  wishes.settings.look.day_runs = instruments.board().has(regs::raycaster::kEffectsLamp);
  wishes.settings = options.left_open(world.preferences()).applied_to(wishes.settings);
  // The registers' key must be able to close them again.
  if (wishes.settings.overlay == engine::Overlay::kCpu) {
    wishes.settings.overlay = engine::Overlay::kHud;
    wishes.toggle_registers = true;
  }
  return wishes;
}

}  // namespace

Simulation::Simulation(const ViewOptions& options, const sim::Program& game, WorldKeeper& keeper,
                       Instruments& instruments, ScriptedInput& input, share::Relay* relay)
    : wishes_(first_wishes(options, keeper.world(), instruments)),
      keeper_(keeper),
      instruments_(instruments),
      input_(input),
      began_scripted_(input.in_use()),
      is_a_game_(is_a_game(game)),
      camera_(options.camera),
      session_(instruments.start_game(
          game, wishes_.settings, options.camera,
          keeper.saves() ? engine::Occasion::kSavedPlay : engine::Occasion::kUnsavedPlay)),
      party_(relay != nullptr ? std::optional<Party>(std::in_place, session_, *relay)
                              : std::nullopt),
      own_resolution_(open_resolution(options, keeper.world())),
      thread_([this, rtl = instruments.model() != "fast"](const std::stop_token& stop) {
        try {
          start(rtl, stop);
          run(stop);
        } catch (const Interrupted&) {
          return;
        } catch (...) {
          const std::lock_guard lock(mutex_);
          failure_ = std::current_exception();
          view_.failed = true;
        }
      }) {}

void Simulation::start(bool on_rtl, const std::stop_token& stop) {
  wish([this](Wishes& wishes) { wishes.settings.seed = session_.settings().seed; });
  keeper_.load_into(session_.machine().flash_chip());
  session_.interrupt_when([stop] { return stop.stop_requested(); });
  if (party_ && party_->is_knocking()) join(stop);
  if (input_.in_use()) {
    if (is_a_game_) session_.send(engine::SoundEveryTick{});
    session_.play({});
  }
  if (!on_rtl) return;
  if (is_a_game_) load_terrain();
  switch_model(instruments_.model());
  instruments_.attach(session_);
}

// The camera and the script are meant for the owner's world.
void Simulation::join(const std::stop_token& stop) {
  ScriptedInput none({}, false);
  while (party_->is_knocking() && !stop.stop_requested()) run_slice(none);
  if (camera_) session_.send(*camera_);
}

void Simulation::stop() {
  thread_.request_stop();
  thread_.join();
  session_.machine().drop_frames(false);
  if (failure_) std::rethrow_exception(failure_);
  instruments_.finish(session_.machine(), 0, session_.conversation());
}

void Simulation::finish() {
  const bool scripted = began_scripted_ && session_.is_scripted();
  if (party_ && party_->relay().role() == share::Relay::Role::kGuest) return leave_party();
  const std::string trouble =
      is_a_game_ && (keeper_.saves() || scripted || party_) ? save_game() : "";
  const engine::Status& status = view_.status = session_.status();
  if (scripted) view_.play = session_.play_status();
  keeper_.close(session_.machine().flash_chip());
  if (!keeper_.saves() || status.edits == status.edits_saved) return;
  throw std::runtime_error(fmt::format("{}: the last {} edits are not saved: {}", keeper_.name(),
                                       std::uint16_t(status.edits - status.edits_saved), trouble));
}

// Returns why any edits are left unsaved. The steps that are still waiting may start a new world,
// so the keeper goes on watching the flash.
std::string Simulation::save_game() try {
  if (party_) leave_party();
  session_.wind_down(instruments_.board());
  session_.run_with([this](sim::Machine& machine, std::uint64_t cycles) {
    machine.run(cycles);
    keeper_.keep_saves(machine.flash_chip());
  });
  session_.send(engine::Draw{0});
  session_.send(engine::Save{});
  session_.synchronize();
  const bool full = session_.status().saving == engine::storage::SaveState::kFull;
  return full ? "the flash is full" : "the flash would not take them";
} catch (const std::runtime_error& error) {
  return error.what();  // it may have crashed
}

void Simulation::leave_party() {
  session_.wind_down(instruments_.board());
  party_->leave([this](std::uint64_t cycles) {
    session_.run(cycles);
    keeper_.keep_saves(session_.machine().flash_chip());
    if (session_.company().state == engine::CompanyStatus::State::kJoined)
      view_.status = session_.status();
  });
}

std::vector<std::string> Simulation::take_news() {
  const std::lock_guard lock(mutex_);
  return std::exchange(news_, {});
}

Simulation::View Simulation::next_view(const View& seen, std::chrono::milliseconds longest) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, longest, [&] { return view_.frame != seen.frame; });
  return view_;
}

// Unpaced, and ending with a picture to look at until the RTL has one of its own.
void Simulation::load_terrain() {
  session_.settle();
  session_.draw_frame();
  session_.capture();
  session_.send(engine::Draw{});
  publish(0);
}

void Simulation::run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    run_slice(input_);
    apply_wishes();
  }
}

void Simulation::apply_wishes() {
  if (instruments_.held()) return;
  std::unique_lock lock(mutex_);
  const bool scripted = input_.in_use();
  choose_resolution(wishes_);
  if (scripted) {
    send_scripted_input(wishes_);
  } else {
    send_input(wishes_);
  }
  const Wishes wishes = wishes_;
  wishes_.toggle_registers = false;
  lock.unlock();

  if (!scripted && wishes.settings != session_.settings()) session_.send(wishes.settings);
  if (wishes.toggle_registers) toggle_registers();
  if (wishes.model != session_.machine().model()) switch_model(wishes.model);
}

// A script that is being played has its own.
void Simulation::choose_resolution(Wishes& wishes) {
  using enum engine::Resolution;
  if (own_resolution_ != wishes.settings.resolution || input_.playing()) own_resolution_.reset();
  if (!own_resolution_) return;
  own_resolution_ = wishes.settings.resolution = pace_.allows_native() ? kAuto : kHalf;
}

void Simulation::send_input(Wishes& wishes) {
  session_.machine().set_buttons(wishes.buttons.take());
  if (const auto model = std::exchange(wishes.dropped, nullptr)) session_.offer(*model);

  // Movements gather while the line is busy, so that a slow model never falls behind them.
  if (!party_ && !session_.machine().serial().to_machine.empty()) return;
  const engine::Controls controls =
      cycles_to_change_ == 0 ? wishes.controls.take() : controls_sent_;
  if (controls != controls_sent_) cycles_to_change_ = kTickCycles;
  const bool news = session_.is_scripted() || controls != controls_sent_ ||
                    wishes.turn_right != 0 || wishes.turn_up != 0;
  if (!news) return;
  session_.send(take_turn(wishes, controls));
  controls_sent_ = controls;
}

// Live input too goes through the script, so that a replay meets the game at the same ticks.
void Simulation::send_scripted_input(Wishes& wishes) {
  if (!input_.playing() && std::exchange(wishes.toggle_registers, false)) {
    wishes.buttons.change(sim::display::kCpuPageChord);
    wishes.buttons.change(0);
  }
  while (input_.in_use() && input_.cycles_to_tick() == 0 && !session_.is_behind()) {
    const engine::Input input = take_turn(wishes, wishes.controls.take());
    ScriptStep live{input.controls, 1, wishes.buttons.take(), input.turn_right, input.turn_up};
    const engine::Settings& sent = session_.settings();
    if (wishes.settings.resolution != sent.resolution) live.resolution = wishes.settings.resolution;
    if (wishes.settings.overlay != sent.overlay) live.overlay = wishes.settings.overlay;
    const engine::Look& look = wishes.settings.look;
    if (look.minute != sent.look.minute) live.minute = look.minute;
    if (look.lamp != sent.look.lamp) live.lamp = look.lamp;
    if (wishes.dropped) live.drop = wishes.dropped->path;
    ScriptStep step = input_.tick(live);
    if (live.drop && step.drop == live.drop) {
      session_.offer(*std::exchange(wishes.dropped, nullptr));
      step.drop.reset();  // or it would be read again
    }
    if (input_.in_use()) session_.play(step);
    wishes.settings = session_.settings();
  }
}

void Simulation::switch_model(const std::string& model) {
  session_.hand_over(instruments_.make_machine(model));
  // The raster has started afresh, with nothing on it until its first vertical blank.
  frames_seen_ = session_.machine().frames_shown();
  drops_seen_ = 0;
}

// As the buttons' chord does, and so with no help from the firmware, which may have crashed.
void Simulation::toggle_registers() {
  sim::Machine& machine = session_.machine();
  machine.halt();
  const std::uint32_t state = machine.read_bus(regs::debugger::kState, 4);
  machine.write_bus(regs::debugger::kState, 4, state ^ regs::debugger::kStateOpen.mask);
  machine.resume();
}

std::uint64_t Simulation::next_slice(const ScriptedInput& input) {
  std::uint64_t cycles = session_.machine().model() == "fast" ? kFastSliceCycles : kRtlSliceCycles;
  if (input.in_use() && !session_.is_behind()) cycles = std::min(cycles, input.cycles_to_tick());
  const std::lock_guard lock(mutex_);
  if (!wishes_.paused) wishes_.cycles_to_run = 0;
  return wishes_.paused ? std::min(cycles, wishes_.cycles_to_run) : cycles;
}

// Another program may draw only once, and whoever has paused the game wants to see every frame.
bool Simulation::can_spare_frames() {
  const std::lock_guard lock(mutex_);
  return is_a_game_ && !wishes_.paused && !instruments_.held();
}

void Simulation::run_slice(ScriptedInput& input) {
  const std::uint64_t start = session_.machine().cycles(), slice = next_slice(input);
  session_.machine().drop_frames(pace_.is_behind() && can_spare_frames());
  session_.run(slice);
  keeper_.keep_saves(session_.machine().flash_chip());
  const std::uint64_t cycles = session_.machine().cycles() - start;
  cycles_to_change_ -= std::min(cycles_to_change_, cycles);
  if (party_) party_->exchange();
  input.pass(cycles);
  relay(session_.take_console());
  publish(cycles);
  if (slice == 0 && !instruments_.held()) std::this_thread::sleep_for(kPausedSleep);
  keep_pace(cycles);
}

void Simulation::publish(std::uint64_t cycles) {
  sim::Machine& machine = session_.machine();
  const auto before = frame_;
  std::optional<unsigned> rows;
  const std::uint64_t unseen = machine.cycles() - scan_seen_at_;
  if (machine.frames_shown() > frames_seen_) {
    frames_seen_ = machine.frames_shown();
    auto frame = std::make_shared<sim::Frame>(machine.last_frame());
    // A host that is short of time is spared showing the same again.
    if (!pace_.is_behind() || frame->pixels != frame_->pixels) frame_ = std::move(frame);
    rows = 0;
  } else if (machine.model() != "fast" && unseen > (cycles == 0 ? 0 : kScanCycles)) {
    auto scan = std::make_shared<sim::Frame>(*frame_);
    rows = machine.paint_scan(*scan);
    frame_ = scan;
    scan_seen_at_ = machine.cycles();
  }
  {
    const std::lock_guard lock(mutex_);
    wishes_.cycles_to_run -= std::min(wishes_.cycles_to_run, cycles);
    wishes_.buttons.pass(cycles);
    std::ranges::move(keeper_.take_news(), std::back_inserter(news_));
    if (party_) {
      std::ranges::move(party_->relay().take_news(), std::back_inserter(news_));
      view_.most_others = party_->most_others();
      view_.is_closed = party_->is_over();
    }
    view_.model = machine.model();
    if (!view_.is_closed) view_.status = session_.status();
    // A snapshot's game may report once before it hears that no script drives it.
    if (began_scripted_) view_.play = session_.play_status();
    view_.crash = machine.crash();
    view_.cycles += cycles;
    view_.machine_cycles = machine.cycles();
    view_.frames_dropped +=
        machine.frames_dropped() - std::exchange(drops_seen_, machine.frames_dropped());
    view_.held_by_gdb = instruments_.held();
    view_.frame = frame_;
    view_.rows_scanned = rows.value_or(view_.rows_scanned);
  }
  if (frame_ != before) changed_.notify_one();
}

void Simulation::keep_pace(std::uint64_t cycles) {
  std::this_thread::sleep_until(pace_.pass(cycles, Pace::Clock::now()));
}

}  // namespace host
