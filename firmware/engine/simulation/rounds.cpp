#include "engine/simulation/rounds.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace engine {
namespace {

// In the queue's budget. It uses only what a tick has left over, so that where chunks begin makes
// no difference to anything else.
constexpr int kBudgetForRounds = 64, kRoundsEffort = 24, kEffortOfLayer = 6, kCustomsPerEffort = 3;

constexpr auto kColumnsByDistance = [] {
  constexpr int kSide = 2 * Rounds::kReach + 1;
  std::array<Int3, kSide * kSide> columns;
  for (int n = 0; n < kSide * kSide; ++n) {
    columns[n] = {n % kSide - Rounds::kReach, -Rounds::kVerticalReach, n / kSide - Rounds::kReach};
  }
  std::ranges::sort(columns, {}, [](const Int3& at) {
    return ((at.x * at.x + at.z * at.z) * kSide + at.z) * kSide + at.x;
  });
  return columns;
}();

}  // namespace

void Rounds::set_out(const Int3& player) {
  const bool has_finished = centre_ && column_ == kColumnsByDistance.size() && chunks_left_ == 0;
  visited_ = has_finished ? std::optional(*centre_ >> kChunkBits) : std::nullopt;
  centre_ = player;
  column_ = chunks_left_ = layer_ = 0;
}

std::uint32_t Rounds::chunks_to_visit(const Int3& lowest) {
  std::uint32_t chunks = 0;
  for (int n = 0; n <= 2 * kVerticalReach; ++n) {
    const Int3 chunk = lowest + kUp * n;
    const bool is_known = visited_ && are_within(chunk, *visited_, kReach) &&
                          std::abs(chunk.y - visited_->y) <= kVerticalReach;
    if (!is_known) chunks |= 1U << n;
  }
  return chunks == 0 ? 0 : chunks & grid_.touched_above(lowest);
}

void Rounds::tick(const Int3& player, std::span<System* const> systems) {
  if (updates_.budget() < kBudgetForRounds) return;
  if (!centre_ || !are_within(player, *centre_, kChunkSide - 1)) set_out(player);
  const bool begins_column = chunks_left_ == 0;
  if (begins_column && column_ == kColumnsByDistance.size()) return;
  const Int3 lowest =
      begins_column ? (*centre_ >> kChunkBits) + kColumnsByDistance[column_] : lowest_;
  const std::uint32_t chunks = begins_column ? chunks_to_visit(lowest) : chunks_left_;
  const Int3 corner = (lowest + kUp * std::countr_zero(chunks)) * kChunkSide;
  const ChunkData* const chunk = chunks != 0 ? &grid_.chunk_of(corner) : nullptr;
  if (grid_.stalled()) return;

  if (begins_column) ++column_;
  lowest_ = lowest;
  chunks_left_ = chunks;
  int effort = 0;
  for (; chunk != nullptr && layer_ < kChunkSide && effort < kRoundsEffort; ++layer_) {
    effort += show_layer(*chunk, corner, systems);
  }
  if (layer_ == kChunkSide) {
    layer_ = 0;
    chunks_left_ &= chunks_left_ - 1;
  }
}

// Returns the effort that it took.
int Rounds::show_layer(const ChunkData& chunk, const Int3& corner,
                       std::span<System* const> systems) const {
  const int first = layer_ * kChunkArea;
  const auto layer = std::span(chunk.cells).subspan(first).first<kChunkArea>();
  for (System* const system : systems) system->find_cubes(corner + kUp * layer_, layer);

  const auto from = [&chunk](int index) {
    return std::ranges::lower_bound(chunk.customs(), index, {}, &Custom::cell);
  };
  const std::span customs(from(first), from(first + kChunkArea));
  for (const Custom& custom : customs) {
    Contents contents{chunk.cells[custom.cell], custom};
    contents.custom->cell = 0;
    for (System* const system : systems)
      system->find(corner + cell_at_index(custom.cell), contents);
  }
  return kEffortOfLayer + static_cast<int>(customs.size()) / kCustomsPerEffort;
}

}  // namespace engine
