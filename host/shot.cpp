#include "host/shot.hpp"

#include <algorithm>
#include <ctime>
#include <stdexcept>

#include "gen/regs.hpp"
#include "host/session.hpp"
#include "host/tape.hpp"

namespace host {
namespace {

// The game obeys the controls at once, but the buttons are hardware, and take real time.
void play_script(Session& session, const Script& script) {
  const bool paced =
      std::ranges::any_of(script, [](const ScriptStep& step) { return step.buttons != 0; });
  const sim::Machine& machine = session.machine();
  for (const ScriptStep& step : script) {
    session.play(step);
    const std::uint64_t end = machine.cycles() + (paced ? step.ticks * kTickCycles : 0);
    while (machine.cycles() < end) session.run(std::min(end - machine.cycles(), kTickCycles));
    if (!paced) session.synchronize();
  }
  session.play({});
}

Shot run_game(Session& session, const ShotPlan& plan, Instruments& instruments) {
  session.send(engine::Draw{0});
  play_script(session, plan.script);
  session.settle();
  if (plan.model != session.machine().model()) {
    session.draw_frame();  // so that the display has a picture to scan out
    session.hand_over_without_pictures(instruments.make_machine(plan.model));
    instruments.attach(session);
  }

  const std::clock_t processor_start = std::clock();
  const std::uint64_t start = session.machine().cycles();
  Shot shot;
  session.draw_frame();
  if (plan.capture) shot.frame = session.capture();
  shot.status = session.status();
  shot.width = regs::kScreenWidth / (session.settings().native ? 1 : 2);
  shot.height = regs::kScreenHeight / (session.settings().native ? 1 : 2);
  shot.cycles_simulated = session.machine().cycles() - start;
  shot.seconds = static_cast<double>(std::clock() - processor_start) / CLOCKS_PER_SEC;
  shot.seed = session.settings().seed;
  instruments.finish(session.machine(), 0, session.conversation());
  return shot;
}

}  // namespace

Shot take_shot(const sim::Program& game, const GameWorld& world, const ShotPlan& plan,
               Instruments& instruments) {
  Session session = instruments.start_game(game, plan.settings, plan.camera);
  world.load_into(session.machine().flash_chip());
  try {
    return run_game(session, plan, instruments);
  } catch (const std::runtime_error& error) {
    if (!plan.firmware) throw;
    throw std::runtime_error(plan.firmware->string() + ": " + error.what());
  }
}

}  // namespace host
