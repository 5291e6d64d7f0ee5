#include "game/game.hpp"

#include <algorithm>

#include "drivers/interrupts.hpp"
#include "drivers/timer.hpp"
#include "engine/viewpoint.hpp"
#include "game/buttons.hpp"
#include "game/scene.hpp"
#include "game/serial.hpp"

namespace game {
namespace {

using engine::Draw;
using engine::kTicksPerSecond;

constexpr unsigned kTicksPerReport = kTicksPerSecond / 4;
// After a longer hold-up, such as a debugger's, the clock starts afresh instead of catching up.
constexpr unsigned kMostLateTicks = 8;
// Four seconds: far longer than any turn of the main loop.
constexpr std::uint32_t kWatchdogRefreshes = 240;

}  // namespace

Game::Game(Presenter& presenter, engine::Arena& arena, int rings)
    : presenter_(presenter),
      loader_(arena, rings),
      cycles_per_tick_(mmio::read32(regs::system::kCpuHz) / kTicksPerSecond) {
  status_.lanes = static_cast<std::uint8_t>(mmio::read32(regs::system::kLanes));
  describe_world(loader_.window(), mmio::write32);
  obey(settings_);
}

// Nothing in the loop takes long, so the raycaster is never left waiting for the loader.
void Game::run() {
  hear_first_messages();
  next_tick_ = timer::now();
  while (true) {
    hear_messages();
    keep_time();
    mmio::write32(regs::debugger::kWatchdog, kWatchdogRefreshes);

    const bool between_frames = presenter_.poll() != Presenter::State::kDrawing;
    if (between_frames) loader_.follow({settings_.seed, camera().block(), settings_.view});
    if (presenter_.state() == Presenter::State::kReady && frames_to_start_ > 0) start_frame();

    const bool streaming = loader_.step();
    const bool settled = !streaming && (between_frames || status_.settled);
    report_due_ = report_due_ || settled != status_.settled || drawing() != status_.drawing;
    status_.settled = settled;
    if (report_due_) report();

    if (!serial::transmit() && !streaming) {
      timer::set_alarm(next_tick_);
      interrupts::sleep_unless(serial::has_input, presenter_.awaited_events());
    }
  }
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
  if (!serial::has_input()) return;
  while (const auto packet = serial::receive()) {
    if (std::holds_alternative<engine::Status>(packet->message)) continue;
    std::visit([this](const auto& message) { obey(message); }, packet->message);
    status_.acknowledged = packet->sequence;
    if (std::holds_alternative<engine::Input>(packet->message)) continue;
    status_.settled = false;  // until the loader has had a look
    report_due_ = true;
  }
}

void Game::obey(const engine::Settings& settings) {
  if (settings.seed != settings_.seed) camera_.reset();
  settings_ = settings;
  settings_.view = std::clamp(settings.view, engine::kLeastView, engine::kGreatestView);
  mmio::write32(regs::display::kControl,
                regs::display::kControlText.put(settings.overlay != engine::Overlay::kNone) |
                    regs::display::kControlCpuPage.put(settings.overlay == engine::Overlay::kCpu));
}

void Game::obey(const engine::Teleport& teleport) {
  camera_ = engine::arrive(settings_.seed, teleport);
}

void Game::obey(const engine::Input& input) {
  host_controls_ = input.controls;
  camera().turn(input.turn_right, input.turn_up);
}

void Game::obey(const engine::Replay& replay) {
  for (unsigned tick = 0; tick < replay.ticks; ++tick) camera().fly(replay.controls);
}

void Game::obey(const Draw& draw) {
  frames_to_start_ = draw.frames;
  status_.frames_per_second = 0;
}

engine::Camera& Game::camera() {
  if (!camera_) {
    camera_ = engine::arrive(settings_.seed, engine::starting_view(settings_.seed, settings_.view));
  }
  return *camera_;
}

void Game::keep_time() {
  const std::uint64_t now = timer::now();
  if (now > next_tick_ + kMostLateTicks * cycles_per_tick_) next_tick_ = now;
  for (; next_tick_ <= now; next_tick_ += cycles_per_tick_) tick();
}

void Game::tick() {
  camera().fly(host_controls_ | controls_for(mmio::read32(regs::system::kButtons)));
  if (++ticks_ % kTicksPerReport == 0) report_due_ = true;
  if (ticks_ % kTicksPerSecond != 0) return;

  // Single frames have no rate.
  const unsigned frames = presenter_.frames_drawn() - frames_a_second_ago_;
  if (frames_to_start_ == Draw::kForever) status_.frames_per_second = frames;
  frames_a_second_ago_ = presenter_.frames_drawn();
  status_line_.print();
}

void Game::start_frame() {
  describe_view(camera(), loader_, settings_.native, mmio::write32);
  presenter_.draw(settings_.native);
  if (frames_to_start_ != Draw::kForever) --frames_to_start_;
}

bool Game::drawing() const {
  return frames_to_start_ > 0 || presenter_.state() == Presenter::State::kDrawing;
}

void Game::report() {
  status_.camera = camera();
  status_.view = static_cast<std::uint16_t>(loader_.view());
  status_.chunks = static_cast<std::uint16_t>(loader_.window().chunks_present());
  status_.drawing = drawing();
  status_.last_frame = presenter_.last_cost();
  status_.frames = static_cast<std::uint16_t>(presenter_.frames_drawn());
  status_line_.show(status_, settings_.native);
  serial::send(status_);
  report_due_ = false;
}

}  // namespace game
