#include "host/volume/circuits.hpp"

#include <algorithm>

#include "engine/content/machines.hpp"
#include "engine/systems/machines/steps.hpp"
#include "host/volume/refusal.hpp"

namespace volume {
namespace {

// These leave room in the queue, and in its record.
constexpr std::size_t kMostCellsSurveyed = 256, kMostChunksSurveyed = 400;

// A block update, and the header of a section of them: docs/reference/world-format.md.
struct StoredSurvey {
  Key place;
  std::uint16_t detail = 0;
  std::uint8_t kind = 8 * engine::kMachinesNumber + static_cast<int>(engine::BeatStep::kSurvey);
  std::uint16_t delay = 0;

  void fields(auto&& visit) {
    std::uint8_t w = place.w;
    visit(place.x, place.y, place.z, detail, kind, w, delay);
  }
};
struct StoredSection {
  std::uint8_t owner = 255;
  std::uint16_t size = 0;

  void fields(auto&& visit) { visit(owner, size); }
};

void append_record(std::vector<std::uint8_t>& bytes, const auto& record) {
  std::array<std::uint8_t, sizeof record> room;
  const Bytes packed = engine::storage::pack(record, room);
  bytes.insert(bytes.end(), packed.begin(), packed.end());
}

std::vector<StoredSurvey> surveys_of(const std::set<Key>& cells) {
  std::vector<StoredSurvey> surveys;
  if (cells.size() <= kMostCellsSurveyed) {
    for (const Key& cell : cells) surveys.push_back({cell, engine::kDrainItself});
    return surveys;
  }
  constexpr Int3 kReach = Int3{1, 1, 1} * engine::kSignalReach;
  std::set<Key> corners;
  for (const Key& cell : cells) {
    Box{cell.at() - kReach, cell.at() + kReach + Int3{1, 1, 1}}.regions().for_each(
        [&](Int3 chunk) { corners.insert(Key::chunk(chunk * kSide, 0, cell.w)); });
  }
  for (const Key& corner : corners) surveys.push_back({corner, engine::kWholeChunk});
  return surveys;
}

}  // namespace

void note_machines(const Volume& levels) {
  Job& job = levels.job();
  const engine::BlockTable types = job.legend.table();
  for (const auto& [key, region] : levels.regions()) {
    const auto customs = region.layer<CustomCell>(kCustom);
    for (int index = 0; index < std::ssize(customs); ++index) {
      const std::uint8_t design = customs[index].design;
      if (design == engine::design::kInverter || design == engine::design::kPistonHead ||
          engine::is_powered({0, design, 0, customs[index].block}, types)) {
        job.restless_machines.insert(Key::chunk(cell_of(key, index), 0, key.w));
      }
    }
  }
}

void start_machines(Job& job) {
  if (job.restless_machines.empty()) return;
  std::vector<StoredSurvey> surveys = surveys_of(job.restless_machines);
  std::vector<std::uint8_t> updates, section;
  for (std::size_t n = 0; n < std::min(surveys.size(), kMostChunksSurveyed); ++n) {
    append_record(updates, surveys[n]);
  }
  append_record(section, StoredSection{.size = static_cast<std::uint16_t>(updates.size())});
  section.insert(section.end(), updates.begin(), updates.end());

  std::vector<std::uint8_t>& record = job.legend.other_records[Key::simulation()];
  if (!std::ranges::search(record, section).empty()) return;
  const bool fits = record.size() + section.size() <= engine::storage::kLargestPayload;
  if (fits) record.insert(record.end(), section.begin(), section.end());
  if (!fits || surveys.size() > kMostChunksSurveyed) {
    job.warnings.insert(
        "it has too many machines to start them all; the rest wait for a change beside them");
  }
}

}  // namespace volume
