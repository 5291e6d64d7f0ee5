// voxbeam bench --flight: times a cold start and a flight, in the board's time.
#include <fmt/core.h>

#include "host/bench/flight.hpp"
#include "host/cli/benchmarks/benchmarks.hpp"
#include "host/config/look_text.hpp"
#include "host/run/firmware.hpp"
#include "host/run/game_world.hpp"
#include "host/run/instruments.hpp"
#include "host/support/json.hpp"

namespace host {
namespace {

std::string rates(const Leg& leg) {
  return fmt::format(
      "  {:.0f} chunks generated a second, at most {} resident\n"
      "  {:.1f} frames a second, {} late because of streaming\n",
      leg.per_second(leg.chunks_generated), leg.most_chunks, leg.per_second(leg.frames),
      leg.late_frames);
}

Json describe(const Leg& leg, Json more) {
  more.update({{"seconds", leg.seconds},
               {"frames", leg.frames},
               {"late_frames", leg.late_frames},
               {"chunks_generated_per_second", leg.per_second(leg.chunks_generated)},
               {"chunks_resident", leg.most_chunks}});
  return more;
}

}  // namespace

int bench_flight(const BenchOptions& options) {
  const GameWorld world(options.world);
  const sim::Program game = load_firmware(options.firmware);
  const engine::Settings settings = options.view.for_play(world.seed());
  Instruments instruments(options.machine, options.instruments, game);
  Session session = instruments.start_game(game, settings, options.view.camera);
  world.load_into(session.machine().flash_chip());

  const ColdStart start = start_cold(session);
  const std::uint16_t view = session.status().view;
  say(options,
      fmt::format(
          "Streaming: seed {}, {} rays, a view of {} blocks; board time on the fast model\n\n"
          "Start: a first picture after {:.2f} s, the whole view after {:.1f} s\n{}",
          world.seed(), format_rays(settings.resolution), view, start.first_picture, start.seconds,
          rates(start)));
  const Flight flight = fly(session, options.flight.value_or(0));
  say(options,
      fmt::format(
          "Flight: {:.0f} blocks in {:.1f} s, with no chunk missing within {} blocks across\n{}",
          flight.blocks, flight.seconds, flight.whole_reach, rates(flight)));

  instruments.finish(session.machine(), 0, session.conversation());
  instruments.report();
  if (options.json) {
    print_json({{"model", options.machine.model},
                {"seed", world.seed()},
                {"view_blocks", view},
                {"start", describe(start, {{"first_picture_seconds", start.first_picture}})},
                {"flight", describe(flight, {{"blocks", flight.blocks},
                                             {"whole_blocks", flight.whole_reach}})}});
  }
  return kExitSuccess;
}

}  // namespace host
