#include "game/game.hpp"

#include <algorithm>
#include <utility>

#include "drivers/interrupts.hpp"
#include "drivers/timer.hpp"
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
// The least time between saves: with edits to save, while blocks are falling too, and with only the
// player's place.
constexpr unsigned kTicksPerSave = kTicksPerSecond / 2;
constexpr unsigned kTicksPerSaveInCollapse = 2 * kTicksPerSecond;
constexpr unsigned kTicksPerIdleSave = 10 * kTicksPerSecond;
constexpr unsigned kTicksBeforeTour = 5 * kTicksPerSecond;
// For waiting on what has no interrupt: the flash, and a vertical blank without a flip.
constexpr unsigned kNapsPerTick = 64;

template <typename... Types>
bool is_any_of(const engine::Message& message) {
  return (std::holds_alternative<Types>(message) || ...);
}

std::uint32_t cycles_now() { return mmio::read32(regs::timer::kTimeLow); }

}  // namespace

Game::Game(Presenter& presenter, Scenery& scenery, engine::World& world)
    : presenter_(presenter),
      scenery_(scenery),
      world_(world),
      budget_(mmio::read32(regs::system::kCpuHz)),
      cycles_per_tick_(mmio::read32(regs::system::kCpuHz) / kTicksPerSecond),
      may_tour_(regs::system::kBoardFewButtons.get(mmio::read32(regs::system::kBoard)) != 0),
      menus_({world, play_, *this, scenery, settings_, presenter}),
      play_(world, *this) {
  status_.lanes = static_cast<std::uint8_t>(mmio::read32(regs::system::kLanes));
  describe_world(world_.loader().window(), mmio::write32);
  show_overlay();
}

void Game::run() {
  handle_first_messages();
  next_tick_ = timer::now();
  while (true) {
    handle_messages();
    if (service::serve()) service::leave_for_rom(save_now());
    keep_time();
    if (work_in_background() || (unfinished_ && !awaiting_save_)) continue;
    rest(world_.saver().busy() || (budget_.allowance() == Allowance::kNone && !status_.settled));
  }
}

bool Game::work_in_background() {
  mmio::write32(regs::debugger::kWatchdog, kWatchdogRefreshes);
  budget_.watch_blanks();  // before a frame is prepared, which may take long
  const bool between_frames = presenter_.poll() != Presenter::State::kDrawing;
  if (between_frames) {
    const engine::Camera camera = viewpoint();
    world_.follow({camera.block(), settings_.now().view, camera.yaw});
  }
  if (presenter_.state() == Presenter::State::kReady && frames_to_start_ > 0) start_frame();

  const bool worked = world_.step(drawing() ? budget_.allowance() : Allowance::kLong);
  watch_for_news(between_frames);
  if (report_due_) report();
  return serial::transmit() || worked;
}

void Game::wait() {
  const std::uint32_t start = cycles_now();
  work_in_background();
  play_status_.waiting_cycles += cycles_now() - start;
}

void Game::rest(bool briefly) {
  const std::uint64_t now = timer::now(), nap = now + cycles_per_tick_ / kNapsPerTick;
  // A tick that is held up waits for the presenter's next event, or for a blank that has none.
  const bool held_up = next_tick_ <= now && drawing() && budget_.allowance() != Allowance::kLong;
  const std::uint64_t tick = held_up ? now + cycles_per_tick_ / 4 : next_tick_;
  timer::set_alarm(briefly ? std::min(nap, tick) : tick);
  interrupts::sleep_unless(serial::has_input, presenter_.awaited_events());
}

// A host may have sent its settings already, or may answer the greeting with them. Waiting for the
// line to go quiet saves starting on a world that is not wanted.
void Game::handle_first_messages() {
  const std::uint32_t quiet = cycles_per_tick_ / 32;
  const std::uint64_t latest = timer::now() + 2 * cycles_per_tick_;
  for (std::uint64_t until = timer::now() + quiet; timer::now() < std::min(until, latest);) {
    serial::transmit();
    if (!serial::has_input()) continue;
    handle_messages();
    until = timer::now() + quiet;
  }
}

void Game::handle_messages() {
  while (unfinished_ || (serial::has_input() && (unfinished_ = serial::receive()))) {
    if (is_any_of<engine::Teleport, engine::Step>(unfinished_->message)) end_tour();
    if (!std::visit([this](auto& message) { return handle(message); }, unfinished_->message))
      return;
    const engine::link::Packet packet = *std::exchange(unfinished_, std::nullopt);
    if (is_any_of<engine::Status, engine::PlayStatus, engine::EditCount, engine::CellReport>(
            packet.message))
      continue;
    status_.acknowledged = packet.sequence;
    if (is_any_of<engine::Input>(packet.message)) continue;
    report_due_ = true;
    if (!is_any_of<engine::Step>(packet.message))
      status_.settled = false;  // until the loader looks
  }
}

bool Game::handle(const engine::Announce& announce) {
  settings_.hear(announce);
  return true;
}

bool Game::handle(const engine::Settings& settings) {
  if (world_.choose_seed(settings.seed)) {
    play_.restart();
    placed_ = false;
    tour_.reset();
  }
  settings_.hear(settings);
  show_overlay();
  return true;
}

void Game::show_overlay() {
  const engine::Overlay overlay = settings_.now().overlay;
  const bool text = overlay != engine::Overlay::kNone || menus_.is_open();
  mmio::write32(regs::display::kControl,
                regs::display::kControlText.put(text) |
                    regs::display::kControlCpuPage.put(overlay == engine::Overlay::kCpu));
}

bool Game::handle(const engine::Teleport& teleport) {
  play_.teleport(world_.arrive(teleport));
  placed_ = true;
  return true;
}

bool Game::handle(const engine::Input& input) {
  if (scripted_ && report_due_) report();  // the script's last tick
  scripted_ = false;
  if (input.controls != host_controls_) {
    if (controls_unseen_) return false;
    host_controls_ = input.controls;
    controls_unseen_ = true;
  }
  turn(input.turn_right, input.turn_up);
  return true;
}

// It takes one tick at each turn of the main loop.
bool Game::handle(engine::Step& step) {
  scripted_ = true;
  host_controls_ = 0;
  controls_unseen_ = false;
  turn(std::exchange(step.turn_right, 0), std::exchange(step.turn_up, 0));
  if (step.ticks == 0) return true;
  play().player().release();
  tick(step.controls, step.buttons);
  return --step.ticks == 0;
}

bool Game::handle(const Draw& draw) {
  if (frames_to_start_ == 0) presenter_.pause();
  frames_to_start_ = draw.frames;
  status_.frames_per_second = 0;
  return true;
}

bool Game::handle(const engine::Edit& edit) {
  return world_.set(edit.at, {edit.block}) != engine::EditResult::kNotYet;
}

bool Game::handle(const engine::AskCell& question) {
  const std::optional<engine::Contents> contents =
      world_.can_hold(question.at, {}) ? world_.get(question.at) : engine::Contents{};
  if (contents)
    serial::send(engine::CellReport::of(question.at, *contents, world_.catalogue().types));
  return contents.has_value();
}

bool Game::handle(const engine::Save&) {
  if (!awaiting_save_) save();
  awaiting_save_ = world_.saver().busy();
  return !awaiting_save_;
}

engine::Play& Game::play() {
  if (!std::exchange(placed_, true)) {
    untouched_ = world_.arrive(world_.start());
    play_.resume_at(*untouched_);
  }
  return play_;
}

engine::Camera Game::viewpoint() {
  return tour_ ? tour_->camera() : menus_.vantage().value_or(play().camera());
}

// A board's world that has only been looked at stays as it came, byte for byte.
void Game::save() {
  const engine::Camera now = play().camera();
  if (now != untouched_ || world_.edits() != 0) untouched_.reset();
  if (!untouched_) world_.set_player(now);
  if (!untouched_ || settings_.occasion() == engine::Occasion::kSavedPlay) settings_.note_time();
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

// One tick at a time, so that catching up holds no frame back.
// A tick can be as long as a step of loading, so it too keeps clear of the vertical blank.
bool Game::picture_goes_first() {
  const bool blank_is_near = budget_.allowance() != Allowance::kLong;
  return drawing() && (blank_is_near || presenter_.poll() == Presenter::State::kReady);
}

void Game::keep_time() {
  const std::uint64_t now = timer::now();
  if (now > next_tick_ + kMostLateTicks * cycles_per_tick_) next_tick_ = now;
  if (next_tick_ > now || picture_goes_first()) return;
  next_tick_ += cycles_per_tick_;
  if (!scripted_) {
    controls_unseen_ = false;
    tick(host_controls_, mmio::read32(regs::system::kButtons));
  }
  run_timers();
}

void Game::tick(engine::Controls controls, std::uint32_t buttons) {
  const std::uint32_t start = cycles_now();
  play_status_.waiting_cycles = 0;
  if (regs::debugger::kStateOpen.get(mmio::read32(regs::debugger::kState)) != 0)
    buttons = Buttons::kChord;
  const engine::Keys keys =
      keypad_.tick(controls | buttons_.controls(buttons, menus_.shows_form()));
  if (may_tour_ && fly_tour((controls | buttons) != 0)) return;
  if (menus_.is_open() || keys.has_pressed(engine::control::kMenu)) {
    const Page page = menus_.page();
    menus_.tick(keys);
    if (menus_.page() != page) keypad_.ignore_held();
    if (!menus_.is_open()) save();  // what was chosen there is no edit, and would wait long
    show_overlay();
  } else {
    play().tick(keys);
  }
  play_status_.tick_cycles = cycles_now() - start - play_status_.waiting_cycles;
}

// Only the viewpoint moves. The player waits, since the chunks around them are soon gone.
bool Game::fly_tour(bool has_input) {
  if (has_input) end_tour();
  if (!may_tour_ || clock_ticks_ < kTicksBeforeTour) return false;
  if (frames_to_start_ != Draw::kForever) return tour_.has_value();
  if (!tour_) tour_.emplace(play().camera());
  tour_->tick(world_.terrain());
  return true;
}

void Game::end_tour() {
  may_tour_ = false;
  tour_.reset();
}

void Game::turn(engine::Angle rightwards, engine::Angle upwards) {
  if ((rightwards | upwards) != 0) end_tour();
  menus_.is_open() ? menus_.turn(rightwards, upwards) : play().player().turn(rightwards, upwards);
}

// At each tick of the clock, whoever is playing.
void Game::run_timers() {
  scenery_.tick();
  const unsigned ticks_per_save = world_.edits() == edits_at_save_ ? kTicksPerIdleSave
                                  : play_.physics().rubble.bodies().empty()
                                      ? kTicksPerSave
                                      : kTicksPerSaveInCollapse;
  if (++ticks_since_save_ >= ticks_per_save) save();
  if (++clock_ticks_ % kTicksPerReport == 0) report_due_ = true;
  if (clock_ticks_ % kTicksPerSecond != 0) return;

  // Single frames have no rate.
  const unsigned frames = presenter_.frames_drawn() - frames_a_second_ago_;
  if (frames_to_start_ == Draw::kForever) status_.frames_per_second = frames;
  frames_a_second_ago_ = presenter_.frames_drawn();
  status_line_.print();
}

void Game::start_frame() {
  const bool native = presenter_.choose(settings_.now().resolution);
  if (const std::optional<Exhibit> exhibit = menus_.exhibit()) {
    scenery_.describe(*exhibit, world_, native);
  } else {
    const bool playing = !menus_.vantage() && !tour_;
    const bool aiming =
        settings_.now().overlay == engine::Overlay::kHud && !menus_.is_open() && !tour_;
    scenery_.describe(viewpoint(), world_.loader(), native, aiming,
                      playing ? &play_.physics() : nullptr);
  }
  presenter_.draw(native);
  menus_.draw();
  hud_.show({play_.bar(), play_.player().gait, world_.dimension(), !menus_.is_open() && !tour_});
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
  update(status_.edits_saved, static_cast<std::uint16_t>(world_.saver().edits_saved()));
}

const Line* Game::aim_caption() {
  if (!world_.catalogue().preferences.names_aim || tour_ || menus_.vantage()) return nullptr;
  const int reach = play().player().physique.reach();
  return &aim_caption_.of(block_aimed_at(play().camera(), reach, world_.loader().window()));
}

void Game::report() {
  const engine::Loader& loader = world_.loader();
  status_.camera = tour_ ? tour_->camera() : play().camera();
  status_.view = static_cast<std::uint16_t>(loader.view());
  status_.chunks = static_cast<std::uint16_t>(loader.window().chunks_present());
  status_.chunks_generated = loader.chunks_generated();
  status_.edits = static_cast<std::uint16_t>(world_.edits());
  status_.late_frames = static_cast<std::uint16_t>(presenter_.late_frames());
  status_.last_frame = presenter_.last_cost();
  status_.frames = static_cast<std::uint16_t>(presenter_.frames_drawn());
  using enum engine::Resolution;
  const engine::Resolution resolution = settings_.now().resolution;
  const bool native = resolution == kAuto ? presenter_.native() : resolution == kNative;
  status_line_.show(status_, native, world_, settings_.occasion(), aim_caption());
  if (world_.edits() != status_.edits) serial::send(engine::EditCount{world_.edits()});
  if (scripted_) {
    play_status_.ticks = play_.ticks();
    play_status_.hash = play_.hash();
    play_status_.dimension = static_cast<std::uint16_t>(world_.dimension());
    play_status_.bodies = static_cast<std::uint8_t>(play_.physics().rubble.bodies().size());
    play_status_.native = presenter_.native();
    serial::send(play_status_);
  }
  serial::send(status_);
  status_.whole_reach = engine::Loader::kFarthestChecked;
  report_due_ = false;
}

}  // namespace game
