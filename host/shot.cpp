#include "host/shot.hpp"

#include "gen/regs.hpp"
#include "host/session.hpp"
#include "host/stopwatch.hpp"

namespace host {

Shot take_shot(const sim::Program& game, const ShotPlan& plan) {
  Session session(sim::make_fast_machine(), game, plan.settings, plan.camera);
  session.send(engine::Draw{0});
  for (const engine::Replay& replay : plan.script) {
    session.send(replay);
    session.synchronize();
  }
  session.settle();
  if (plan.model != session.machine().model()) {
    session.draw_frame();  // so that the display has a picture to scan out
    session.hand_over_without_pictures(sim::make_machine(plan.model));
  }

  const Stopwatch stopwatch;
  const std::uint64_t start = session.machine().cycles();
  Shot shot;
  session.draw_frame();
  if (plan.capture) shot.frame = session.capture();
  shot.status = session.status();
  shot.width = regs::kScreenWidth / (plan.settings.native ? 1 : 2);
  shot.height = regs::kScreenHeight / (plan.settings.native ? 1 : 2);
  shot.cycles_simulated = session.machine().cycles() - start;
  shot.seconds = stopwatch.seconds();
  return shot;
}

}  // namespace host
