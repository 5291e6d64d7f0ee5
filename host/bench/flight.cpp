#include "host/bench/flight.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "gen/regs.hpp"

namespace host {
namespace {

constexpr std::uint64_t kRefreshCycles = regs::kCpuHz / engine::kTicksPerSecond;
// For so long the game is asked for its status at every refresh, to time the first picture.
constexpr double kCloseWatchSeconds = 2;

// Adds up every status that arrives from now on.
class Log {
 public:
  explicit Log(Session& session)
      : session_(session), start_(session.machine().cycles()), last_(session.status()) {
    leg_.whole_reach = UINT8_MAX;
  }

  double seconds() const { return 1.0 * (session_.machine().cycles() - start_) / regs::kCpuHz; }

  // Often enough that no status is missed.
  void take_status() {
    const engine::Status& now = session_.status();
    if (now == last_) return;
    leg_.frames += static_cast<std::uint16_t>(now.frames - last_.frames);
    leg_.late_frames += static_cast<std::uint16_t>(now.late_frames - last_.late_frames);
    leg_.chunks_generated += now.chunks_generated - last_.chunks_generated;
    leg_.most_chunks = std::max<int>(leg_.most_chunks, now.chunks);
    leg_.whole_reach = std::min<int>(leg_.whole_reach, now.whole_reach);
    last_ = now;
  }
  Leg finish() {
    take_status();
    leg_.seconds = seconds();
    return leg_;
  }

 private:
  Session& session_;
  std::uint64_t start_;
  engine::Status last_;
  Leg leg_;
};

}  // namespace

ColdStart start_cold(Session& session) {
  struct Picture {
    double shown_by;
    std::uint32_t hits;
  };
  std::vector<Picture> pictures;
  Log log(session);
  const engine::Status& status = session.status();
  const auto watch = [&] {
    log.take_status();
    if (pictures.empty() || status.last_frame.hits != pictures.back().hits) {
      pictures.push_back({log.seconds() + 1.0 / engine::kTicksPerSecond, status.last_frame.hits});
    }
  };
  while (log.seconds() < kCloseWatchSeconds && !status.settled) {
    session.refresh_status([&] { log.take_status(); });
    watch();
    session.run(kRefreshCycles);
    watch();
  }
  session.await("load the terrain", [&] { return status.settled; }, watch);
  ColdStart start{log.finish()};

  const std::uint16_t frames = status.frames;
  session.await(
      "draw", [&] { return static_cast<std::uint16_t>(status.frames - frames) >= 2; }, watch);
  start.first_picture = std::ranges::find_if(pictures, [&](const Picture& picture) {
                          return 2 * picture.hits >= status.last_frame.hits;
                        })->shown_by;
  return start;
}

Flight fly(Session& session, unsigned blocks) {
  Log log(session);
  const auto from = session.status().camera.position;
  session.send(engine::Input{.controls = engine::control::kForward | engine::control::kGhost});
  // A tick more, since the controls are not taken up between two.
  const double seconds = 1.0 * blocks / engine::kBlocksPerSecond + 1.0 / engine::kTicksPerSecond;
  while (log.seconds() < seconds) {
    const double until = std::min(log.seconds() + 1, seconds);
    session.await("fly", [&] { return log.seconds() >= until; }, [&] { log.take_status(); });
  }
  session.send(engine::Input{});
  session.refresh_status([&] { log.take_status(); });
  const auto to = session.status().camera.position;
  return {log.finish(), std::hypot(to_blocks(to.x - from.x), to_blocks(to.z - from.z))};
}

}  // namespace host
