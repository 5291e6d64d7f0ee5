#include "host/volume/origins.hpp"

#include "host/volume/file.hpp"
#include "host/volume/formats/minecraft/state_text.hpp"
#include "host/volume/volume.hpp"

namespace volume {
namespace {

constexpr std::size_t kMostOrigins = UINT16_MAX, kLongestState = 1000;
constexpr std::uint8_t kTurnBits = 3, kIsCustom = 4, kIsUsual = 8;

}  // namespace

Origins::Mark Origins::append(Origin origin) {
  const auto mark = static_cast<Mark>(all_.size() + 1);
  marks_.try_emplace({origin.state, origin.cell}, mark);
  origin.usual = origin.usual && usual_.try_emplace(origin.cell, mark).second;
  all_.push_back(std::move(origin));
  return mark;
}

Origins::Mark Origins::add(Origin origin) {
  origin.cell.custom.loose = false;
  const auto known = marks_.find({origin.state, origin.cell});
  if (known == marks_.end() &&
      (all_.size() == kMostOrigins || origin.state.size() > kLongestState)) {
    return 0;
  }
  const Mark mark = known != marks_.end() ? known->second : append(std::move(origin));
  return all_[mark - 1].usual ? 0 : mark;
}

const Origin* Origins::find(Mark mark, const Cell& cell) const {
  if (mark != 0) return mark <= all_.size() ? &all_[mark - 1] : nullptr;
  const auto usual = usual_.find(cell);
  return usual != usual_.end() ? &all_[usual->second - 1] : nullptr;
}

void Origins::change_cells(const std::function<Cell(const Cell&)>& change) {
  Origins old = std::exchange(*this, {});
  for (Origin& origin : old.all_) {
    origin.cell = change(origin.cell);
    append(std::move(origin));
  }
}

std::string Origins::bytes() const {
  std::string bytes;
  for (const auto& [state, version, cell, usual] : all_) {
    const CustomCell& custom = cell.custom;
    const std::uint8_t flags =
        custom.turn | (custom.present ? kIsCustom : 0) | (usual ? kIsUsual : 0);
    put_little(bytes, version, cell.cube, custom.block, custom.design, flags,
               static_cast<std::uint16_t>(state.size()));
    bytes += state;
  }
  return bytes;
}

Origins Origins::read(Bytes bytes) {
  Origins origins;
  for (Cursor in(bytes); !in.done();) {
    if (origins.all_.size() == kMostOrigins) refuse("it lists over {} block states", kMostOrigins);
    Origin origin;
    CustomCell& custom = origin.cell.custom;
    origin.version = in.little<std::uint32_t>();
    origin.cell.cube = in.little<Block>();
    custom.block = in.little<Block>();
    custom.design = in.byte();
    const std::uint8_t flags = in.byte();
    custom.turn = flags & kTurnBits;
    custom.present = (flags & kIsCustom) != 0;
    origin.usual = (flags & kIsUsual) != 0;
    const auto length = in.little<std::uint16_t>();
    if (length > kLongestState) refuse("it lists a block state of {} bytes", length);
    origin.state = as_text(in.take(length));
    origins.append(std::move(origin));
  }
  return origins;
}

std::span<Origins::Mark> marks_in(const Volume& volume, const Region& region) {
  const Legend& legend = volume.job().legend;
  const std::optional<int> attribute = legend.attribute_named(kOriginMark.name);
  if (!attribute || legend.attributes[*attribute].type != kOriginMark.type) return {};
  return region.layer<Origins::Mark>(*attribute);
}

std::span<Origins::Mark> made_marks(Volume& volume, const Key& key) {
  Legend& legend = volume.job().legend;
  const int attribute = legend.add_attribute(kOriginMark);
  if (legend.attributes[attribute].type != kOriginMark.type) {
    refuse("the attribute '{}' has another type in the world", kOriginMark.name);
  }
  return volume.layer<Origins::Mark>(key, attribute);
}

void mark_again(Volume& volume, const Origins& old, const std::function<Origin(Origin)>& change) {
  if (old.empty()) return;
  Origins& fresh = volume.job().legend.origins;
  std::map<const Origin*, Origins::Mark> new_marks{{nullptr, 0}};
  for (const auto& [key, region] : volume.regions()) {
    std::span<Origins::Mark> marks = marks_in(volume, region);
    for (int index = 0; index < kCells; ++index) {
      const Cell cell = region.cell(index);
      const Origin* origin =
          cell.solid() ? old.find(marks.empty() ? 0 : marks[index], cell) : nullptr;
      const auto [mark, is_new] = new_marks.try_emplace(origin);
      if (is_new) mark->second = fresh.add(change(*origin));
      if (marks.empty() && mark->second != 0) marks = made_marks(volume, key);
      if (!marks.empty()) marks[index] = mark->second;
    }
  }
}

void turn_origins(Volume& volume, int quarters) {
  if (quarters == 0) return;
  const Origins old = volume.job().legend.origins;
  mark_again(volume, old, [quarters](Origin origin) {
    minecraft::StateText state(origin.state);
    state.turn(quarters);
    origin.state = state.text();
    if (origin.cell.custom.present) origin.cell.custom.turn += quarters;
    return origin;
  });
}

}  // namespace volume
