#include "host/volume/volume.hpp"

#include <algorithm>
#include <utility>

#include "host/volume/refusal.hpp"

namespace volume {

Box box_in_world(Long3 low, Long3 size) {
  const Long3 high = low + size;
  const Long3 first = cast<std::int64_t>(kEverywhere.low),
              end = cast<std::int64_t>(kEverywhere.high);
  if (greatest(low, first) != low || least(low, end) != low || least(high, end) != high) {
    refuse("it reaches more than {} blocks from the origin", engine::kWorldReach);
  }
  return {cast<int>(low), cast<int>(high)};
}

void Region::put_layer(std::size_t attribute, Buffer values) {
  if (layers.size() <= attribute) layers.resize(attribute + 1);
  layers[attribute] = std::move(values);
}

Cell Region::cell(int index) const {
  const auto cubes = layer<Block>(kMaterial);
  const auto customs = layer<CustomCell>(kCustom);
  return {cubes.empty() ? kAir : cubes[index], customs.empty() ? CustomCell{} : customs[index]};
}

void Region::copy_to(engine::ChunkData& chunk) const {
  chunk.fill(kAir);
  std::ranges::copy(layer<Block>(kMaterial), chunk.cells.begin());
  std::uint16_t index = 0;
  for (const CustomCell& custom : layer<CustomCell>(kCustom)) {
    if (custom.present) chunk.add(custom.in_chunk(index));
    ++index;
  }
}

Volume::Volume(Volume&& other) noexcept : job_(other.job_) { *this = std::move(other); }

Volume& Volume::operator=(Volume&& other) noexcept {
  file = std::move(other.file);
  whole = std::move(other.whole);
  box = other.box;
  job_ = other.job_;
  regions_ = std::move(other.regions_);
  recent_ = other.recent_ = nullptr;
  return *this;
}

Volume::~Volume() = default;

Volume Volume::clone() const {
  const auto twin = [&](const Buffer& buffer) {
    return buffer ? job_->allocator().copy(view(buffer)) : Buffer();
  };
  Volume copy(*job_);
  copy.file = file;
  copy.whole = twin(whole);
  copy.box = box;
  for (const auto& [key, original] : regions_) {
    Region& made = copy.region(key);
    for (const Buffer& values : original.layers) made.layers.push_back(twin(values));
  }
  return copy;
}

const Region* Volume::find(const Key& key) const {
  if (recent_ == nullptr || recent_->first != key) {
    const auto found = regions_.find(key);
    if (found == regions_.end()) return nullptr;
    recent_ = &*found;
  }
  return &recent_->second;
}

Region& Volume::region(const Key& key) {
  if (const Region* known = find(key)) return const_cast<Region&>(*known);
  if (regions_.size() == limit::kRegions) {
    refuse("it fills more than {} chunks at once; choose a part with --area", limit::kRegions);
  }
  return regions_[key];
}

const Buffer& Volume::made_layer(const Key& key, int attribute) {
  Region& holder = region(key);
  if (holder.layer(attribute).empty()) {
    const AttributeType& type = job_->legend.attributes[attribute].type;
    holder.put_layer(attribute, job_->allocator().take(type.region_bytes()));
  }
  return holder.layers[attribute];
}

void Volume::absorb(Volume other) {
  if (regions_.empty() && !whole && !file) {
    *this = std::move(other);
    return;
  }
  for (auto& [key, moved] : other.regions_) region(key) = std::move(moved);
}

void Volume::remove_regions(const std::function<bool(const Key&, const Region&)>& unwanted) {
  std::erase_if(regions_, [&](const auto& entry) { return unwanted(entry.first, entry.second); });
  recent_ = nullptr;
}

Cell Volume::get(Int3 at) const {
  const Region* const holder = find(region_of(at));
  return holder != nullptr ? holder->cell(index_of(at)) : Cell{};
}

void Volume::set(Int3 at, const Cell& cell) {
  const Key key = region_of(at);
  if (!cell.solid() && find(key) == nullptr) return;
  layer<Block>(key, kMaterial)[index_of(at)] = cell.cube;
  if (cell.custom.present || !region(key).layer(kCustom).empty()) {
    layer<CustomCell>(key, kCustom)[index_of(at)] = cell.custom;
  }
}

void Volume::set(const Key& key, const engine::ChunkData& chunk) {
  std::ranges::copy(chunk.cells, layer<Block>(key, kMaterial).begin());
  region(key).put_layer(kCustom, {});
  for (const engine::Custom& custom : chunk.customs()) {
    layer<CustomCell>(key, kCustom)[custom.cell] = {
        .block = custom.block,
        .design = custom.design,
        .turn = static_cast<std::uint8_t>(custom.turn & 3),
        .present = true,
        .coat = custom.coat};
  }
}

void Volume::for_each_solid(const std::function<void(Int3, const Cell&)>& visit) const {
  for (const auto& [key, holder] : regions_) {
    if (key.level != 0 || key.w != 0) continue;
    for (int index = 0; index < kCells; ++index) {
      if (const Cell cell = holder.cell(index); cell.solid()) visit(cell_of(key, index), cell);
    }
  }
}

Box Volume::bounds() const {
  Box tight;
  for_each_solid([&](Int3 at, const Cell&) { tight = tight | Box::of_cell(at); });
  return tight;
}

Value Volume::value(int attribute, Int3 at) const {
  const Region* const holder = find(region_of(at));
  if (holder == nullptr || holder->layer(attribute).empty()) return {};
  return job_->legend.attributes[attribute].type.get(holder->layer(attribute), index_of(at));
}

void Volume::set_value(int attribute, Int3 at, const Value& value) {
  job_->legend.attributes[attribute].type.put(layer(region_of(at), attribute), index_of(at), value);
}

void Volume::convert_attribute(int from, int to) {
  const std::vector<Attribute>& known = job_->legend.attributes;
  for (const auto& [key, holder] : regions_) {
    const Bytes source = holder.layer(from);
    if (source.empty()) continue;
    const std::span<std::uint8_t> target = layer(key, to);
    for (int index = 0; index < kCells; ++index) {
      known[to].type.put(target, index, known[from].type.get(source, index));
    }
  }
}

void Volume::remove_attribute(int attribute) {
  for (auto& [key, holder] : regions_) holder.put_layer(attribute, {});
}

}  // namespace volume
