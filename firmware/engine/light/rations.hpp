// While there are not pages enough for every chunk, the chunks nearest to the eye have them. The
// rest are *barred*, and do without.
#pragma once

#include <climits>
#include <optional>
#include <utility>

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

  bool is_due() const { return is_due_ || is_amid_round(); }
  // A round changes many chunks before any is lit again, so that their neighbours are lit just
  // once.
  bool is_amid_round() const { return left_in_round_ > 0; }
  // Between rounds, only once all else has settled. Bars one chunk or lifts one's bar, and returns
  // its slot: it must be lit again. `room_for` gives the pages that a slot could have.
  std::optional<unsigned> review(auto room_for) {
    if (!is_amid_round()) served_next_ = {-1, 0};
    const std::optional<Ranked> nearest = nearest_barred();
    if (!is_amid_round()) begin_round(nearest ? room_for(nearest->second) : 0);
    if (!nearest) return end_round();
    return is_lifting_ ? lift(nearest->second) : bar_one_beyond(*nearest);
  }

 private:
  using Ranked = std::pair<int, unsigned>;  // a rank and a slot

  int rank_of(unsigned slot) const;
  std::optional<Ranked> nearest_barred() const;
  void begin_round(unsigned room);
  std::optional<unsigned> end_round();
  std::optional<unsigned> lift(unsigned slot);
  std::optional<unsigned> bar_one_beyond(const Ranked& nearest);

  Int3 eye_;  // its chunk in the finest ring
  Slots served_, barred_;
  // Until the eye moves on, no bar is lifted from so far off. Chunks could else take turns for
  // ever.
  int ceiling_ = INT_MAX;
  bool is_due_ = false;
  bool is_lifting_ = false;
  unsigned left_in_round_ = 0;
  Ranked served_next_;  // the last for which this round has made room
};

}  // namespace engine::light
