#include "host/run/still_frame.hpp"

#include <algorithm>
#include <ctime>
#include <stdexcept>

#include "gen/regs.hpp"
#include "host/run/screen_files.hpp"
#include "host/run/scripted_input.hpp"
#include "host/run/session.hpp"
#include "host/support/stop_signal.hpp"

namespace host {
namespace {

// Enough for the automatic resolution to make its choice.
constexpr std::uint8_t kFramesToChoose = 90;

void film(Session& session, const StillPlan& plan) {
  session.settle();
  if (plan.size) {
    plan.film(encode_png(draw_in_tiles(session, *plan.size).pixels, plan.size->width));
    return;
  }
  session.draw_frame();
  plan.film(encode_png(session.capture()));
}

// The game takes a step at once, but the debugger's buttons are hardware, and take real time.
void play_script(Session& session, const StillPlan& plan) {
  const bool paced =
      std::ranges::any_of(plan.script, [](const ScriptStep& step) { return step.buttons != 0; });
  const unsigned period = plan.film ? plan.film_ticks : 10 * engine::kTicksPerSecond;
  const sim::Machine& machine = session.machine();
  unsigned ticks = 0;
  for (ScriptStep step : plan.script) {
    unsigned left = step.ticks;
    do {
      step.ticks = static_cast<std::uint16_t>(std::min(left, period - ticks % period));
      session.play(step);
      const std::uint64_t end = machine.cycles() + (paced ? step.ticks * kTickCycles : 0);
      while (machine.cycles() < end) session.run(std::min(end - machine.cycles(), kTickCycles));
      if (!paced || session.is_behind()) session.synchronize();
      ticks += step.ticks;
      if (plan.film && step.ticks != 0 && ticks % period == 0) film(session, plan);
      step = step.held();
    } while ((left -= step.ticks) != 0);
  }
  session.play({});
}

// The sound is the chosen model's own work, so that has to play the script.
void play_script_aloud(Session& session, const StillPlan& plan, Instruments& instruments) {
  constexpr unsigned kTicksToDrain = 6;
  const bool moves = plan.model != session.machine().model();
  session.settle();
  if (moves) session.hand_over(sim::make_machine(plan.model, instruments.board()));
  play_script(session, plan);
  session.synchronize();
  session.run(kTicksToDrain * kTickCycles);
  if (moves) session.hand_over(sim::make_fast_machine(instruments.board()));
}

void prepare(Session& session, const StillPlan& plan, Instruments& instruments) {
  session.send(engine::Draw{0});  // first, or frames are drawn while the step waits for its chunks
  session.play({});
  instruments.records_sound() ? play_script_aloud(session, plan, instruments)
                              : play_script(session, plan);
  session.settle();
  if (session.settings().resolution == engine::Resolution::kAuto && (!plan.size || plan.capture)) {
    session.send(engine::Draw{kFramesToChoose});
    session.await("draw", [&] { return !session.status().drawing; });
  }
  if (plan.model != session.machine().model()) {
    session.draw_frame();  // so that the display has a picture to scan out
    session.hand_over_without_pictures(instruments.make_machine(plan.model));
    instruments.attach(session);
  }
}

StillFrame draw(Session& session, const StillPlan& plan) {
  const std::clock_t processor_start = std::clock();
  const std::uint64_t start = session.machine().cycles();
  StillFrame still;
  if (plan.size) still.picture = draw_in_tiles(session, *plan.size);
  if (!plan.size || plan.capture) session.draw_frame();
  if (plan.capture) still.frame = session.capture();
  still.status = session.status();
  still.model = session.machine().model();
  still.edits = session.edits();
  still.play = session.play_status().value_or(
      engine::PlayStatus{.native = session.settings().resolution == engine::Resolution::kNative});
  const bool native = still.play.native;
  still.width = regs::kScreenWidth / (native ? 1 : 2);
  still.height = regs::kScreenHeight / (native ? 1 : 2);
  still.cycles_simulated = session.machine().cycles() - start;
  still.seconds = static_cast<double>(std::clock() - processor_start) / CLOCKS_PER_SEC;
  still.seed = session.settings().seed;
  return still;
}

StillFrame run_game(Session& session, const StillPlan& plan, Instruments& instruments) {
  session.interrupt_when(stop_asked);
  try {
    prepare(session, plan, instruments);
    StillFrame still = draw(session, plan);
    instruments.finish(session.machine(), 0, session.conversation());
    return still;
  } catch (const Interrupted&) {
    instruments.release_gdb(session.machine(), stop_status());
  }
  session.wind_down(instruments.board());
  StillFrame still = draw(session, plan);
  instruments.finish(session.machine(), stop_status(), session.conversation());
  return still;
}

}  // namespace

StillFrame take_still(const sim::Program& game, const GameWorld& world, const StillPlan& plan,
                      Instruments& instruments) {
  Session session = instruments.start_game(game, plan.settings, plan.camera);
  world.load_into(session.machine().flash_chip());
  try {
    StillFrame still = run_game(session, plan, instruments);
    const bool can_list = plan.lists_creatures && !session.machine().crash();
    if (!plan.probes.empty() || can_list) session.wind_down(instruments.board());
    if (!plan.probes.empty()) still.probes = probe(session, plan.probes);
    if (can_list) still.creatures = list_creatures(session);
    return still;
  } catch (const std::runtime_error& error) {
    if (!plan.firmware) throw;
    throw std::runtime_error(plan.firmware->string() + ": " + error.what());
  }
}

}  // namespace host
