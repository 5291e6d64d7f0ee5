#include "host/shot.hpp"

#include <stdexcept>

#include "gen/regs.hpp"
#include "host/firmware.hpp"
#include "host/session.hpp"
#include "host/stopwatch.hpp"

namespace host {
namespace {

Shot run_game(const sim::Program& game, const ShotPlan& plan) {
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

}  // namespace

Shot take_shot(const ShotPlan& plan) {
  Options options;
  options.firmware = plan.firmware;
  const sim::Program game = load_firmware(options);
  try {
    return run_game(game, plan);
  } catch (const std::runtime_error& error) {
    if (!plan.firmware) throw;
    throw std::runtime_error(plan.firmware->string() + ": " + error.what());
  }
}

}  // namespace host
