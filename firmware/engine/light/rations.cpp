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
    const int gap = ((static_cast<int>(wrapped) - (eye >> ring) + side / 2) & (side - 1)) - side / 2;
    return gap * gap;
  };
  return 256 * ring + squared(slot, eye_.x, Window::kSide) + squared(slot >> 4, eye_.z, Window::kSide) +
         squared(slot >> 8, eye_.y, Window::kLayers);
}

[[gnu::cold]] std::optional<unsigned> Rations::review(bool has_room) {
  std::pair<int, unsigned> nearest{ceiling_, 0}, farthest{0, 0};  // ranks and slots
  barred_.for_each([&](unsigned slot) { nearest = std::min(nearest, {rank_of(slot), slot}); });
  is_due_ = nearest.first < ceiling_;
  if (!is_due_) return std::nullopt;
  if (has_room) {
    barred_.remove(nearest.second);
    return nearest.second;
  }
  served_.for_each([&](unsigned slot) { farthest = std::max(farthest, {rank_of(slot), slot}); });
  is_due_ = farthest.first > nearest.first;
  if (!is_due_) return std::nullopt;
  ceiling_ = std::min(ceiling_, farthest.first);
  barred_.add(farthest.second);
  return farthest.second;
}

}  // namespace engine::light
