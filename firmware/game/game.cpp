#include "game/game.hpp"

#include <algorithm>
#include <utility>

#include "drivers/interrupts.hpp"
#include "drivers/timer.hpp"
#include "game/buttons.hpp"
#include "game/scene.hpp"
#include "game/serial.hpp"
#include "game/service.hpp"

namespace game {
namespace {

using engine::Draw;
using engine::kTicksPerSecond;
using Allowance = engine::World::Allowance;

constexpr unsigned kTicksPerReport = kTicksPerSecond / 4;
// After a longer hold-up, such as a debugger's, the clock starts afresh instead of catching up.
constexpr unsigned kMostLateTicks = 8;
// Four seconds: far longer than any turn of the main loop.
constexpr std::uint32_t kWatchdogRefreshes = 240;
// The least time between saves: with edits to save, and with only the player's place.
constexpr unsigned kTicksPerSave = kTicksPerSecond / 2;
constexpr unsigned kTicksPerIdleSave = 10 * kTicksPerSecond;
// For waiting on what has no interrupt: the flash, and a vertical blank without a flip.
constexpr unsigned kNapsPerTick = 64;

}  // namespace

Game::Game(Presenter& presenter, Scenery& scenery, engine::World& world)
    : presenter_(presenter),
      scenery_(scenery),
      world_(world),
      budget_(mmio::read32(regs::system::kCpuHz)),
      cycles_per_tick_(mmio::read32(regs::system::kCpuHz) / kTicksPerSecond) {
  status_.lanes = static_cast<std::uint8_t>(mmio::read32(regs::system::kLanes));
  describe_world(world_.loader().window(), mmio::write32);
  settings_.look.day_runs = Scenery::is_fitted(regs::raycaster::kEffectsDaylight.mask);
  obey(settings_);
}

void Game::run() {
  hear_first_messages();
  next_tick_ = timer::now();
  while (true) {
    hear_messages();
    if (service::serve()) service::leave_for_rom(save_now());
    keep_time();
    const bool acting = !hands_.finish(world_) || unfinished_;
    mmio::write32(regs::debugger::kWatchdog, kWatchdogRefreshes);

    const bool between_frames = presenter_.poll() != Presenter::State::kDrawing;
    if (between_frames) world_.follow({camera().block(), settings_.view, camera().yaw});
    if (presenter_.state() == Presenter::State::kReady && frames_to_start_ > 0) start_frame();

    const Allowance allowance = drawing() ? budget_.allowance() : Allowance::kLong;
    const bool worked = world_.step(allowance);
    watch_for_news(between_frames);
    if (report_due_) report();

    if (!serial::transmit() && !worked) {
      rest(acting || world_.saver().busy() || (allowance == Allowance::kNone && !status_.settled));
    }
  }
}

void Game::rest(bool briefly) {
  const std::uint64_t nap = timer::now() + cycles_per_tick_ / kNapsPerTick;
  timer::set_alarm(briefly ? std::min(nap, next_tick_) : next_tick_);
  interrupts::sleep_unless(serial::has_input, presenter_.awaited_events());
}

// A host may have sent its settings already, or may answer the greeting with them. Waiting for the
// line to go quiet saves starting on a world that is not wanted.
void Game::hear_first_messages() {
  const std::uint32_t quiet = cycles_per_tick_ / 32;
  const std::uint64_t latest = timer::now() + 2 * cycles_per_tick_;
  for (std::uint64_t until = timer::now() + quiet; timer::now() < std::min(until, latest);) {
    serial::transmit();
    if (!serial::has_input()) continue;
    hear_messages();
    until = timer::now() + quiet;
  }
}

void Game::hear_messages() {
  while (unfinished_ || (serial::has_input() && (unfinished_ = serial::receive()))) {
    if (!std::visit([this](auto& message) { return obey(message); }, unfinished_->message)) return;
    const engine::link::Packet packet = *std::exchange(unfinished_, std::nullopt);
    if (std::holds_alternative<engine::Status>(packet.message)) continue;
    status_.acknowledged = packet.sequence;
    if (std::holds_alternative<engine::Input>(packet.message)) continue;
    status_.settled = false;  // until the loader has had a look
    report_due_ = true;
  }
}

bool Game::obey(const engine::Settings& settings) {
  if (world_.choose_seed(settings.seed)) camera_.reset();
  settings_ = settings;
  scenery_.set_look(settings.look);
  settings_.view = std::clamp(settings.view, engine::kLeastView, engine::kGreatestView);
  mmio::write32(regs::display::kControl,
                regs::display::kControlText.put(settings.overlay != engine::Overlay::kNone) |
                    regs::display::kControlCpuPage.put(settings.overlay == engine::Overlay::kCpu));
  return true;
}

bool Game::obey(const engine::Teleport& teleport) {
  camera_ = world_.arrive(teleport);
  return true;
}

bool Game::obey(const engine::Input& input) {
  host_controls_ = input.controls;
  camera().turn(input.turn_right, input.turn_up);
  return true;
}

bool Game::obey(engine::Replay& replay) {
  for (; replayed_hands_.finish(world_); --replay.ticks) {
    if (replay.ticks == 0) return true;
    camera().fly(replay.controls);
    replayed_hands_.tick(replay.controls, camera());
  }
  return false;
}

bool Game::obey(const Draw& draw) {
  if (frames_to_start_ == 0) presenter_.pause();
  frames_to_start_ = draw.frames;
  status_.frames_per_second = 0;
  return true;
}

bool Game::obey(const engine::Edit& edit) {
  return world_.set(edit.at, {edit.block}) != engine::EditResult::kNotYet;
}

bool Game::obey(const engine::Save&) {
  if (!awaiting_save_) save();
  awaiting_save_ = world_.saver().busy();
  return !awaiting_save_;
}

engine::Camera& Game::camera() {
  if (!camera_) camera_ = untouched_ = world_.arrive(world_.start(settings_.view));
  return *camera_;
}

// A world that has only been looked at stays as it came, byte for byte.
void Game::save() {
  const engine::Camera now = camera();
  if (now != untouched_ || world_.edits() != 0) untouched_.reset();
  if (!untouched_) world_.set_player(now);
  world_.save();
  ticks_since_save_ = 0;
  edits_at_save_ = world_.edits();
}

bool Game::save_now() {
  for (save(); world_.saver().busy(); world_.step()) {
    mmio::write32(regs::debugger::kWatchdog, kWatchdogRefreshes);
  }
  return world_.edits() == world_.saver().edits_saved();
}

void Game::keep_time() {
  const std::uint64_t now = timer::now();
  if (now > next_tick_ + kMostLateTicks * cycles_per_tick_) next_tick_ = now;
  for (; next_tick_ <= now; next_tick_ += cycles_per_tick_) tick();
}

void Game::tick() {
  const engine::Controls controls =
      host_controls_ | controls_for(mmio::read32(regs::system::kButtons));
  camera().fly(controls);
  hands_.tick(controls, camera());
  scenery_.tick();
  const bool edited = world_.edits() != edits_at_save_;
  if (++ticks_since_save_ >= (edited ? kTicksPerSave : kTicksPerIdleSave)) save();
  if (++ticks_ % kTicksPerReport == 0) report_due_ = true;
  if (ticks_ % kTicksPerSecond != 0) return;

  // Single frames have no rate.
  const unsigned frames = presenter_.frames_drawn() - frames_a_second_ago_;
  if (frames_to_start_ == Draw::kForever) status_.frames_per_second = frames;
  frames_a_second_ago_ = presenter_.frames_drawn();
  status_line_.print();
}

void Game::start_frame() {
  scenery_.describe(camera(), world_.loader(), settings_);
  presenter_.draw(settings_.native);
  if (!world_.settled()) {
    status_.whole_reach = std::min<int>(status_.whole_reach, world_.loader().whole_reach());
  }
  if (frames_to_start_ != Draw::kForever) --frames_to_start_;
}

bool Game::drawing() const {
  return frames_to_start_ > 0 || presenter_.state() == Presenter::State::kDrawing;
}

void Game::watch_for_news(bool between_frames) {
  const auto update = [this](auto& reported, auto now) {
    if (std::exchange(reported, now) != now) report_due_ = true;
  };
  update(status_.settled, world_.settled() && (between_frames || status_.settled));
  update(status_.drawing, drawing());
  update(status_.saving, world_.saver().state());
  update(status_.edits_saved, world_.saver().edits_saved());
}

void Game::report() {
  const engine::Loader& loader = world_.loader();
  status_.camera = camera();
  status_.view = static_cast<std::uint16_t>(loader.view());
  status_.chunks = static_cast<std::uint16_t>(loader.window().chunks_present());
  status_.chunks_generated = loader.chunks_generated();
  status_.edits = world_.edits();
  status_.late_frames = static_cast<std::uint16_t>(presenter_.late_frames());
  status_.last_frame = presenter_.last_cost();
  status_.frames = static_cast<std::uint16_t>(presenter_.frames_drawn());
  status_line_.show(status_, settings_.native, world_.notice());
  serial::send(status_);
  status_.whole_reach = engine::Loader::kFarthestChecked;
  report_due_ = false;
}

}  // namespace game
