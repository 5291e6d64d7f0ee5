#include "game/game.hpp"

#include <algorithm>

#include "drivers/timer.hpp"
#include "game/devices/speaker.hpp"
#include "game/serial.hpp"
#include "game/service.hpp"
#include "game/watchdog.hpp"

namespace game {
namespace {

// For waiting on what has no interrupt: the flash, and a vertical blank without a flip.
constexpr unsigned kNapsPerTick = 64;
constexpr unsigned kSlicesPerTick = 16;

}  // namespace

Game::Game(Presenter& presenter, Scenery& scenery, engine::World& world, Shelf& shelf,
           Controllers& controllers, engine::share::Owner* room_for_owner)
    : controllers_(controllers),
      settings_(world, scenery),
      play_(world, settings_),
      company_(play_.unplaced(), scenery, room_for_owner),
      context_{world, play_.unplaced(), scenery, settings_, presenter, shelf, company_},
      ticker_(play_, context_, clock_),
      frames_(context_, presenter, ticker_),
      reporter_(context_, ticker_, frames_),
      link_(context_, play_, ticker_, frames_, reporter_) {}

void Game::run() {
  wait_for_first_messages();
  clock_.start();
  while (true) {
    if (context_.shelf.is_lost()) leave_lost_world();
    keep_company();
    link_.poll();
    if (service::serve()) leave_for_rom();
    keep_time();
    if (!work_in_background() && !link_.is_busy() && !ticker_.is_unfinished()) sleep();
  }
}

// A host may have sent its settings already, or may answer the greeting with them. Waiting for the
// line to go quiet saves starting on a world that is not wanted.
void Game::wait_for_first_messages() {
  const std::uint32_t quiet = clock_.cycles_per_tick() / 32;
  const std::uint64_t latest = timer::now() + 2 * clock_.cycles_per_tick();
  for (std::uint64_t until = timer::now() + quiet; timer::now() < std::min(until, latest);) {
    serial::transmit();
    if (!serial::has_input()) continue;
    link_.poll();
    until = timer::now() + quiet;
  }
}

unsigned Game::ticks_behind() const { return ticks_owed_ + clock_.ticks_overdue(); }

bool Game::may_tick() {
  return frames_.has_time_for_a_tick() && frames_.has_time_to_list_after_a_tick(ticks_behind());
}

// A game that is behind leaves the world only the end of each refresh, where no tick may run. A
// save needs longer steps than fit there.
bool Game::is_catching_up() {
  if (ticks_behind() == 0 || context_.world.saver().busy()) return false;
  return (ticker_.can_go_on() || !ticker_.is_unfinished()) && may_tick();
}

// At most one tick in each turn, so that catching up holds no frame back.
void Game::keep_time() {
  const bool can_go_on = ticker_.can_go_on();
  if (!clock_.is_due() && ticks_owed_ == 0 && !can_go_on) return;
  if (!may_tick()) return;
  if (clock_.is_due()) {
    clock_.take_tick();
    speaker::keep_time();
    context_.scenery.tick();
    company_.keep_time();
    play_.save_if_due();
    reporter_.tick(clock_.ticks());
    ticks_owed_ = std::min(ticks_owed_ + 1, TickClock::kMostLateTicks);
  }
  if (link_.is_scripted()) ticks_owed_ = 0;
  if (!can_go_on && (ticks_owed_ == 0 || ticker_.is_unfinished())) return;
  context_.scenery.boxes().forget();
  can_go_on ? ticker_.go_on() : begin_tick();
}

void Game::begin_tick() {
  --ticks_owed_;
  const auto [held, right, up] = controllers_.take();
  if ((right | up) != 0) ticker_.turn(right, up);
  ticker_.begin(held.controls | link_.take_controls(),
                held.buttons | mmio::read32(regs::system::kButtons), frames_.is_endless(),
                engine::Play::Pace::kPlayersFirst);
}

// What is under way ends by itself, since nothing waits for the card or the host any more.
void Game::leave_lost_world() {
  if (ticker_.is_unfinished() || context_.world.saver().busy()) return;
  ticker_.leave_world();
  context_.shelf.open_flash(context_.world);
  arrive_in_world(context_);
}

// This machine's own world is saved before another's takes its place.
void Game::keep_company() {
  if (ticker_.is_unfinished()) return;
  if (company_.is_stranded()) leave_lost_world();
  if (company_.role() == Company::Role::kAlone || !frames_.has_time_for_a_tick()) return;
  play_.play();
  company_.act(settings_.are_saves_kept());
  if (!company_.is_welcomed() || !ticker_.finish_job()) return;
  if (!context_.world.is_elsewhere()) save_now();
  ticker_.leave_world();
  company_.enter();
}

// A turn of the main loop costs a third of a typical step, mostly in cache misses. So several steps
// share a turn. Returns whether there was any to do.
bool Game::run_slice(auto step) {
  const std::uint32_t began = cycles_now(), slice = clock_.cycles_per_tick() / kSlicesPerTick;
  if (!step(frames_.allowance())) return false;
  while (cycles_now() - began < slice && step(frames_.allowance_to_go_on())) continue;
  return true;
}

bool Game::work_in_background() {
  feed_watchdog();
  const bool between_frames = frames_.poll();
  if (frames_.allowance() != Frames::Allowance::kNone) controllers_.poll();
  // Among many boxes a tick must begin early in the refresh, and a step of the world may be long.
  if (between_frames && context_.presenter.state() == Presenter::State::kDrawing) keep_time();
  play_.follow_player();
  // The company has as much of each turn as the world does, so that neither starves the other.
  const auto step_company = [this](Frames::Allowance allowance) {
    return allowance != Frames::Allowance::kNone && company_.step();
  };
  const auto step_world = [this](Frames::Allowance allowance) {
    return context_.world.step(allowance);
  };
  const bool shared =
      company_.role() == Company::Role::kAlone ? serial::deliver() : run_slice(step_company);
  const bool worked =
      frames_.prepare(ticks_behind()) || is_catching_up() || run_slice(step_world) || shared;
  reporter_.watch_for_news(between_frames);
  if (!frames_.is_due()) reporter_.report_if_due(link_.is_scripted());
  serial::transmit();
  return worked;
}

void Game::sleep() {
  const Frames::Allowance allowance = frames_.allowance();
  const std::uint64_t now = timer::now();
  std::uint64_t until = ticks_owed_ > 0 ? now : clock_.next_tick();
  // A tick that is held up waits for the presenter's next event, or for a blank that has none.
  if (until <= now && !may_tick()) {
    until = now + clock_.cycles_per_tick() / 4;
  }
  if (context_.world.saver().busy() ||
      (allowance == Frames::Allowance::kNone && !reporter_.is_settled())) {
    until = std::min(until, now + clock_.cycles_per_tick() / kNapsPerTick);
  }
  if (controllers_.needs_polling()) {
    until = std::min(until, now + usb::Socket::kPollMicroseconds * (regs::kCpuHz / 1'000'000));
  }
  if (frames_.is_due()) return;  // the blank has just come, and its event has been taken
  const bool was_crowded = serial::is_crowded();
  const auto has_work = [=] { return serial::has_news() || serial::is_crowded() != was_crowded; };
  timer::sleep_until(until, has_work, context_.presenter.awaited_events());
}

void Game::leave_for_rom() {
  const bool saved = save_now();
  company_.take_part(Company::Role::kAlone, serial::Route::kHost);
  service::leave_for_rom(saved);
}

bool Game::save_now() {
  engine::World& world = context_.world;
  for (play_.save(); world.saver().busy(); world.step()) feed_watchdog();
  return world.saver().has_saved_every_change();
}

}  // namespace game
