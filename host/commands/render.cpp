// voxbeam render: lets streaming settle, then saves one frame as the display shows it.
#include <fmt/core.h>

#include "gen/regs.hpp"
#include "host/camera_text.hpp"
#include "host/commands/commands.hpp"
#include "host/firmware.hpp"
#include "host/json.hpp"
#include "host/screen_files.hpp"
#include "host/shot.hpp"

namespace host {
namespace {

Json describe(const ShotPlan& plan, const Shot& shot) {
  const engine::Camera& camera = shot.status.camera;
  const auto& [x, y, z] = camera.position;
  Json result{{"model", plan.model},
              {"seed", shot.seed},
              {"width", shot.width},
              {"height", shot.height},
              {"view_blocks", shot.status.view},
              {"player", {to_blocks(x), to_blocks(y), to_blocks(z)}},
              {"yaw", to_degrees(camera.yaw)},
              {"pitch", to_degrees(camera.pitch)},
              {"chunks", shot.status.chunks},
              {"hits", shot.status.last_frame.hits}};
  if (plan.model == "rtl") {
    result["cycles"] = shot.status.last_frame.cycles;
    result["clock_hz"] = regs::kRayHz;
  }
  return result;
}

}  // namespace

int render(const Options& given) {
  const GameWorld world(given, GameWorld::Use::kLook);
  const Options options = world.with_its_seed(given);
  const sim::Program game = load_firmware(options);
  const ShotPlan plan{.firmware = options.firmware,
                      .model = options.model,
                      .settings = options.settings(true, engine::Overlay::kNone),
                      .camera = options.camera,
                      .script = read_script(options.script)};
  ScreenFiles screen(options);
  Instruments instruments(options, game);

  const Shot shot = take_shot(game, world, plan, instruments);
  screen.save(shot.frame.value());
  instruments.report();
  if (options.json) print_json(describe(plan, shot));
  return kExitSuccess;
}

}  // namespace host
