#include "game/aim.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "engine/base/sight.hpp"

namespace game {

std::optional<engine::Int3> block_aimed_at(const engine::Camera& camera, int reach,
                                           const engine::Window& window) {
  for (engine::Sight sight(camera, reach); sight.advance();) {
    if (window.is_tangible(sight.cell())) return sight.cell();
  }
  return std::nullopt;
}

const Line& CellCaption::of(const std::optional<engine::Int3>& cell) {
  is_stale_ = cell.has_value();
  if (!cell) return caption_ = Line() << "nothing in reach";
  const std::optional<engine::Contents> contents = world_.get(*cell);
  if (!contents) return caption_;
  const auto report = engine::CellReport::of(*cell, *contents, world_.catalogue().types);
  if (const std::optional<Line> name = name_of(report.block)) {
    caption_ = Line() << cell->x << "," << cell->y << "," << cell->z << " " << name->text()
                      << ", water " << report.water / engine::CellReport::kFull
                      << (report.powered ? ", powered" : "");
    is_stale_ = false;
  }
  return caption_;
}

// A type's record is short enough to be read in one step, unless the flash is busy.
std::optional<Line> CellCaption::name_of(engine::Block type) {
  using namespace engine::storage;
  constexpr std::size_t kLongestName = 20;
  if (type < engine::kFirstOwnType) return Line() << engine::built_in_name(type);
  std::array<std::uint8_t, sizeof(NamedBlockType)> bytes{};
  Reading reading(Key::block_type(type), bytes);
  const Progress progress = world_.read(reading);
  if (progress == Progress::kWorking) return std::nullopt;

  NamedBlockType named;
  if (progress != Progress::kDone || !unpack(reading.payload(), named) ||
      named.name.text().empty()) {
    return Line() << "type " << type;
  }
  const std::string_view text = named.name.text();
  Line name;
  for (const char letter : std::span(text).first(std::min(text.size(), kLongestName))) {
    name << (letter >= ' ' && letter <= '~' ? std::string_view(&letter, 1) : "?");
  }
  return name;
}

}  // namespace game
