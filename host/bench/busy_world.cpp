#include "host/bench/busy_world.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gen/regs.hpp"
#include "host/run/scripted_input.hpp"

namespace host {
namespace {

constexpr double kRefresh = 1.0 / engine::kTicksPerSecond;
// Short enough that no status is missed.
constexpr std::uint64_t kCyclesBetweenLooks = 20'000;

}  // namespace

Stretch& Stretch::operator+=(const Stretch& other) {
  seconds += other.seconds;
  ticks += other.ticks;
  changes += other.changes;
  frames += other.frames;
  late_frames += other.late_frames;
  saves += other.saves;
  saving = saving || other.saving;
  tick_cycles = std::max(tick_cycles, other.tick_cycles);
  tick_span = std::max(tick_span, other.tick_span);
  window_cycles = std::max(window_cycles, other.window_cycles);
  return *this;
}

std::string Stretch::row(std::string_view model) const {
  const auto percent = [](std::uint32_t cycles) { return 100.0 * cycles / kTickCycles; };
  return fmt::format("{:<5}{:>8.2f}{:>9.2f}{:>7}{:>9}{:>8}{:>6}{:>5.0f}%{:>7.0f}%{}\n", model,
                     start, seconds, ticks, changes, frames, late_frames, percent(tick_cycles),
                     percent(window_cycles), saving ? "  saving" : "");
}

BusyWorld::BusyWorld(Session& session, const sim::BoardModel& board, std::uint16_t changes_per_tick)
    : session_(session), board_(board) {
  session.settle();
  session.send(engine::Draw{});
  session.send(engine::StartChurn{0});
  run_until(seconds() + 2);  // for the automatic resolution to make its choice
  cycles_before_ = -static_cast<std::int64_t>(session.machine().cycles());
  session.send(engine::StartChurn{changes_per_tick});
}

double BusyWorld::seconds() const {
  return 1.0 * (cycles_before_ + static_cast<std::int64_t>(session_.machine().cycles())) /
         regs::kCpuHz;
}

void BusyWorld::take_status(Stretch& stretch) {
  const engine::Status& status = session_.status();
  const engine::Activity& activity = session_.activity();
  if (status == status_ && activity == activity_) return;
  stretch += {.ticks = activity.ticks - activity_.ticks,
              .changes = activity.changes - activity_.changes,
              .frames = static_cast<std::uint16_t>(status.frames - status_.frames),
              .late_frames = static_cast<std::uint16_t>(status.late_frames - status_.late_frames),
              .saves = activity.saves - activity_.saves,
              .saving = status.saving == engine::storage::SaveState::kSaving,
              .tick_cycles = activity.tick_cycles,
              .tick_span = activity.tick_span,
              .window_cycles = activity.window_cycles};
  status_ = status;
  activity_ = activity;
}

Stretch BusyWorld::run_until(double end) {
  Stretch stretch{.start = seconds()};
  for (std::uint64_t heard = session_.statuses(); seconds() < end;) {
    session_.run(kCyclesBetweenLooks);
    if (std::exchange(heard, session_.statuses()) != session_.statuses()) take_status(stretch);
  }
  session_.refresh_status([&] { take_status(stretch); });
  stretch.seconds = seconds() - stretch.start;
  return stretch;
}

void BusyWorld::move_to(std::string_view model) {
  const auto cycles = [this] { return static_cast<std::int64_t>(session_.machine().cycles()); };
  cycles_before_ += cycles();
  session_.hand_over(sim::make_machine(model, board_));
  cycles_before_ -= cycles();
  run_until(seconds() + kRefreshesToSettle * kRefresh);
}

Stretch BusyWorld::sample_on_rtl(unsigned refreshes) {
  move_to("rtl");
  const Stretch sample = run_until(seconds() + refreshes * kRefresh);
  move_to("fast");
  return sample;
}

}  // namespace host
