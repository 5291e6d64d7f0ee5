#include "engine/world/normal_loader.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/world/inflate.hpp"

namespace engine {
namespace {

// As the raycaster takes it. One along an axis is left out, since the cell's face has that already,
// and so keeps its shadows and its occlusion.
std::uint16_t normal_from(const std::uint8_t* components) {
  if ((components[0] | components[1] | components[2]) == 0) return 0;
  unsigned normal = 1U << 15, leaning = 0;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const auto along = static_cast<std::int8_t>(components[axis]);
    const unsigned size = std::min((std::abs(along) + 4) >> 3, 15);
    normal |= (size | (along < 0 ? 16 : 0)) << 5 * axis;
    leaning += along != 0 ? 1 : 0;
  }
  return leaning > 1 ? normal : 0;
}

ChunkAddress chunk_in(unsigned slot, const Extent& ring) {
  const auto from = [](int first, unsigned wrapped, int side) {
    return first + ((static_cast<int>(wrapped) - first) & (side - 1));
  };
  return {0,
          {from(ring.centre.x - Extent::kReach, slot, Window::kSide),
           from(ring.lowest, slot >> 8, Window::kLayers),
           from(ring.centre.z - Extent::kReach, slot >> 4, Window::kSide)}};
}

}  // namespace

NormalLoader::NormalLoader(Arena& arena, storage::Store& store, Window& window,
                           const Fitted& fitted)
    : store_(store),
      window_(window),
      packed_(arena.take<std::uint8_t>(fitted.has(regs::raycaster::kEffectsNormals) ? kPackedBytes
                                                                                    : 0)),
      plain_(arena.take<std::uint8_t>(packed_.empty() ? 0 : kPlainBytes)) {}

void NormalLoader::restart(std::optional<std::uint8_t> attribute, int w) {
  attribute_ = packed_.empty() ? std::nullopt : attribute;
  w_ = w;
}

void NormalLoader::admit(const ChunkAddress& address) {
  if (attribute_ && address.ring == 0) waiting_.add(Window::slot_of(address));
}

// The window has been given what was finished, and so can take it back.
void NormalLoader::take_away(const ChunkAddress& address) {
  publish();
  const unsigned slot = Window::slot_of(address);
  waiting_.remove(slot);
  if (address_ && Window::slot_of(*address_) == slot) drop_work();
  window_.show_normals(address, nullptr);
}

void NormalLoader::publish() {
  for (const auto& [address, page] : finished_.items()) window_.show_normals(address, page);
  finished_.clear();
}

void NormalLoader::drop_work() {
  if (page_ != nullptr) window_.give_back_normals(std::exchange(page_, nullptr));
  address_.reset();
}

// A chunk whose normals are absent or damaged, or find no room, is shaded by its faces.
[[gnu::cold]] bool NormalLoader::step(const Extent& ring, bool may_take_long) {
  if (!address_) {
    if (waiting_.empty() || finished_.full()) return false;
    address_ = chunk_in(waiting_.take(), ring);
    reading_.emplace(storage::Key::attribute(*attribute_, address_->at, w_), packed_);
    is_read_ = false;
  }
  if (!is_read_) {
    const storage::Progress progress = store_.read(*reading_);
    is_read_ = progress == storage::Progress::kDone;
    if (!is_read_ && progress != storage::Progress::kWorking) drop_work();
  } else if (page_ == nullptr) {
    if (!may_take_long) return false;
    if (inflate(reading_->payload(), plain_)) page_ = window_.take_normals();
    if (page_ == nullptr) drop_work();
    layers_done_ = 0;
  } else {
    convert_layer();
  }
  return true;
}

void NormalLoader::convert_layer() {
  const int y = layers_done_++;
  for (int z = 0; z < kChunkSide; ++z) {
    for (int x = 0; x < kChunkSide; x += 2) {
      const std::uint8_t* const pair = &plain_[3 * ChunkData::index(x, y, z)];
      page_[cell_number({x, y, z}) / 2] = normal_from(pair) | std::uint32_t{normal_from(pair + 3)}
                                                                  << 16;
    }
  }
  if (layers_done_ < kChunkSide) return;
  finished_.add({*address_, std::exchange(page_, nullptr)});
  address_.reset();
}

}  // namespace engine
