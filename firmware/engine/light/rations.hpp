// While there are not pages enough for every chunk, the chunks nearest to the eye have them. The
// rest are *barred*, and do without.
#pragma once

#include <climits>
#include <optional>

#include "engine/base/number_set.hpp"
#include "engine/render/window.hpp"

namespace engine::light {

using Slots = NumberSet<kStoredRings * Window::kSlotsPerRing>;

class Rations {
 public:
  void follow(const Int3& eye);

  bool is_barred(unsigned slot) const { return barred_.has(slot); }
  // What a chunk has now.
  void note(unsigned slot, bool is_served, bool was_refused);
  void forget(unsigned slot);

  bool is_due() const { return is_due_; }
  // Only once all else has settled. Bars one chunk or lifts one's bar, and returns its slot: it
  // must be lit again.
  std::optional<unsigned> review(auto has_room_for) {
    const std::optional<unsigned> nearest = nearest_barred();
    return !nearest ? nearest : has_room_for(*nearest) ? lift(*nearest) : bar_one_beyond(*nearest);
  }

 private:
  int rank_of(unsigned slot) const;
  std::optional<unsigned> nearest_barred();
  std::optional<unsigned> lift(unsigned slot);
  std::optional<unsigned> bar_one_beyond(unsigned slot);

  Int3 eye_;  // its chunk in the finest ring
  Slots served_, barred_;
  // Until the eye moves on, no bar is lifted from so far off. Chunks could else take turns for
  // ever.
  int ceiling_ = INT_MAX;
  bool is_due_ = false;
};

}  // namespace engine::light
