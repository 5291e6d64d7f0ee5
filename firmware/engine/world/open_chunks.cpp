#include "engine/world/open_chunks.hpp"

#include <algorithm>
#include <memory>

namespace engine {

OpenChunks::OpenChunks(storage::Store& store, Arena& arena, int capacity)
    : store_(store),
      chunks_(arena.take<OpenChunk>(capacity)),
      latest_(chunks_.data()),
      reader_(store) {
  for (OpenChunk& chunk : chunks_)
    std::construct_at(&chunk)->data = arena.take<ChunkData>(1).data();
}

void OpenChunks::restart(const Terrain& terrain, int w) {
  for (OpenChunk& chunk : chunks_) chunk = {.data = chunk.data, .address = {}};
  terrain_ = terrain;
  w_ = w;
  opening_ = nullptr;
  probe_.reset();
}

Probe& OpenChunks::probe() { return probe_ ? *probe_ : probe_.emplace(terrain_); }

OpenChunk* OpenChunks::ask_for(const ChunkAddress& address) {
  const auto is_it = [&](const OpenChunk& chunk) { return chunk.address == address && chunk.open; };
  if (!is_it(*latest_)) {
    const auto found = std::ranges::find_if(chunks_, is_it);
    if (found == chunks_.end()) {
      if (opening_ == nullptr) start_opening(address);
      return nullptr;
    }
    latest_ = &*found;
  }
  latest_->last_used = ++uses_;
  return latest_;
}

void OpenChunks::start_opening(const ChunkAddress& address) {
  const auto age = [this](const OpenChunk& chunk) { return uses_ - chunk.last_used; };
  for (OpenChunk& chunk : chunks_) {
    if (!chunk.pinned() && (opening_ == nullptr || age(chunk) > age(*opening_))) opening_ = &chunk;
  }
  if (opening_ == nullptr) return;
  *opening_ = {.data = opening_->data, .address = address, .last_used = ++uses_};
  generating_ = false;
  reader_.start(key_of(address, w_), *opening_->data);
}

// A damaged chunk gives way to the terrain, as it does in the window.
bool OpenChunks::step() {
  if (opening_ == nullptr) return false;
  if (generating_) {
    opening_->open = probe().step_reading(opening_->address, *opening_->data);
  } else {
    const storage::Progress progress = reader_.step();
    opening_->open = progress == storage::Progress::kDone;
    generating_ = !opening_->open && progress != storage::Progress::kWorking;
    if (opening_->open) opening_->data->sort_customs();
  }
  if (!opening_->open) return true;
  opening_->has_shapes =
      !std::ranges::all_of(opening_->data->customs(), is_passable, &Custom::design);
  opening_ = nullptr;
  return true;
}

std::uint32_t OpenChunks::unsaved_above(const ChunkAddress& lowest) const {
  std::uint32_t layers = 0;
  for (const OpenChunk& chunk : chunks_) {
    if (!chunk.unsaved) continue;
    const auto& [ring, at] = chunk.address;
    const auto above = static_cast<unsigned>(at.y - lowest.at.y);
    if (ring == lowest.ring && at.x == lowest.at.x && at.z == lowest.at.z && above < 32) {
      layers |= 1U << above;
    }
  }
  return layers;
}

}  // namespace engine
