#include "engine/light/rations.hpp"

#include <algorithm>
#include <utility>

namespace engine::light {

void Rations::follow(const Int3& eye) {
  const Int3 chunk = ChunkAddress::holding(eye, 0).at;
  if (std::exchange(eye_, chunk) == chunk) return;
  ceiling_ = INT_MAX;
  left_in_round_ = 0;
  is_due_ = !barred_.empty();
}

void Rations::note(unsigned slot, bool is_served, bool was_refused) {
  if (is_served) served_.add(slot);
  if (was_refused) barred_.add(slot);
  const bool has_made_room = !is_served && served_.remove(slot);
  is_due_ = is_due_ || was_refused || (has_made_room && !barred_.empty());
}

void Rations::forget(unsigned slot) {
  served_.remove(slot);
  barred_.remove(slot);
}

// All of a finer ring comes before a coarser one.
int Rations::rank_of(unsigned slot) const {
  const int ring = static_cast<int>(slot) / Window::kSlotsPerRing;
  const auto squared = [ring](unsigned wrapped, int eye, int side) {
    const int gap =
        ((static_cast<int>(wrapped) - (eye >> ring) + side / 2) & (side - 1)) - side / 2;
    return gap * gap;
  };
  return 256 * ring + squared(slot, eye_.x, Window::kSide) +
         squared(slot >> 4, eye_.z, Window::kSide) + squared(slot >> 8, eye_.y, Window::kLayers);
}

[[gnu::cold]] std::optional<Rations::Ranked> Rations::nearest_barred() const {
  Ranked nearest{ceiling_, 0};
  barred_.for_each([&](unsigned slot) {
    if (const Ranked each{rank_of(slot), slot}; each > served_next_)
      nearest = std::min(nearest, each);
  });
  return nearest.first < ceiling_ ? std::optional(nearest) : std::nullopt;
}

void Rations::begin_round(unsigned room) {
  constexpr unsigned kLongestRound = 2048;
  is_lifting_ = room > 0;
  left_in_round_ = is_lifting_ ? std::min(room, kLongestRound) : kLongestRound;
  is_due_ = false;
}

std::optional<unsigned> Rations::end_round() {
  left_in_round_ = 0;
  return std::nullopt;
}

std::optional<unsigned> Rations::lift(unsigned slot) {
  barred_.remove(slot);
  --left_in_round_;
  is_due_ = true;
  return slot;
}

[[gnu::cold]] std::optional<unsigned> Rations::bar_one_beyond(const Ranked& nearest) {
  Ranked farthest{0, 0};
  served_.for_each([&](unsigned slot) {
    if (!barred_.has(slot)) farthest = std::max(farthest, {rank_of(slot), slot});
  });
  if (farthest.first <= nearest.first) return end_round();
  ceiling_ = std::min(ceiling_, farthest.first);
  barred_.add(farthest.second);
  served_next_ = nearest;
  --left_in_round_;
  is_due_ = true;
  return farthest.second;
}

}  // namespace engine::light
