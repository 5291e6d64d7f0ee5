#include "engine/light/rations.hpp"

#include <utility>

namespace engine::light {

void Rations::follow(const Int3& eye) {
  const Int3 chunk = ChunkAddress::holding(eye, 0).at;
  if (std::exchange(eye_, chunk) == chunk) return;
  ceiling_ = INT_MAX;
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

[[gnu::cold]] std::optional<unsigned> Rations::nearest_barred() {
  std::pair<int, unsigned> nearest{ceiling_, 0};  // its rank and its slot
  barred_.for_each([&](unsigned slot) { nearest = std::min(nearest, {rank_of(slot), slot}); });
  is_due_ = nearest.first < ceiling_;
  return is_due_ ? std::optional(nearest.second) : std::nullopt;
}

std::optional<unsigned> Rations::lift(unsigned slot) {
  barred_.remove(slot);
  return slot;
}

[[gnu::cold]] std::optional<unsigned> Rations::bar_one_beyond(unsigned slot) {
  std::pair<int, unsigned> farthest{0, 0};
  served_.for_each([&](unsigned other) { farthest = std::max(farthest, {rank_of(other), other}); });
  is_due_ = farthest.first > rank_of(slot);
  if (!is_due_) return std::nullopt;
  ceiling_ = std::min(ceiling_, farthest.first);
  barred_.add(farthest.second);
  return farthest.second;
}

}  // namespace engine::light
