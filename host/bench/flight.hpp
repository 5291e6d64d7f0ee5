// The streaming benchmark: a cold start, then a level flight. All times are the board's, in
// seconds.
#pragma once

#include <cstdint>

#include "host/run/session.hpp"

namespace host {

// What happened over a stretch of time.
struct Leg {
  double seconds = 0;
  std::uint64_t frames = 0;
  std::uint64_t late_frames = 0;  // later than the raycaster alone would have made them
  std::uint64_t chunks_generated = 0;
  int most_chunks = 0;  // resident at once
  // No frame lacked a fine chunk within this many blocks across, up to Loader::kFarthestChecked.
  int whole_reach = 0;

  double per_second(std::uint64_t count) const { return count / seconds; }
};

struct ColdStart : Leg {
  // Until the display showed a frame with terrain in at least half of the pixels that have it in
  // the whole view. The leg itself ends when the view is whole.
  double first_picture = 0;
};

struct Flight : Leg {
  double blocks = 0;
};

// The session must not have run yet.
ColdStart start_cold(Session& session);
// Straight ahead at 20 blocks a second, as a ghost, which the player must not be yet.
Flight fly(Session& session, unsigned blocks);

}  // namespace host
