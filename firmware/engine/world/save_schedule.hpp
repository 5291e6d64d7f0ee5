// When the game saves by itself. The player's work is saved at once. The world's own changes are
// saved no faster than the flash can bear for ten years: docs/design/world-updates.md has the sum.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/world/world.hpp"

namespace engine {

class SaveSchedule {
 public:
  // The least time between saves: with edits to save, while blocks are falling too, with only the
  // player's place, and with only the world's own changes.
  static constexpr unsigned kTicksPerSave = kTicksPerSecond / 2;
  static constexpr unsigned kTicksPerSaveInCollapse = 2 * kTicksPerSecond;
  static constexpr unsigned kTicksPerIdleSave = 10 * kTicksPerSecond;
  static constexpr unsigned kTicksPerLazySave = 30 * kTicksPerSecond;

  // The journal goes round its sectors, and so erases each once in a lap. Saves that the player did
  // not prompt may take half of the erases that the chips are rated for.
  static constexpr std::uint64_t kRatedErases = 100'000;
  static constexpr std::uint64_t kLifeSeconds = 10 * 36'525 * 864ULL;
  static constexpr std::uint64_t kTicksPerLap = kLifeSeconds * kTicksPerSecond / (kRatedErases / 2);

  explicit SaveSchedule(const World& world) : world_(world) {}

  // At each tick of the clock: what is now to be saved, if anything.
  std::optional<Saver::Scope> tick(bool in_collapse);
  // For any save that is asked for.
  void note_save();

 private:
  void pay_for_wear();

  const World& world_;
  unsigned ticks_since_save_ = 0;
  unsigned ticks_with_changes_ = 0;  // of the world's own, that no save has had
  std::uint32_t edits_at_save_ = 0;
  std::uint32_t bytes_charged_ = 0;
  std::uint64_t ticks_owed_ = 0;
};

}  // namespace engine
