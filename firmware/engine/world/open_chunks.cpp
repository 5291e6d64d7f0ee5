#include "engine/world/open_chunks.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/content/contents.hpp"

namespace engine {
namespace {

int pages_of(const OpenChunk& chunk) {
  return static_cast<int>(kMostPlanes - std::ranges::count(chunk.pages, nullptr));
}

void swap_room(OpenChunk& a, OpenChunk& b) {
  std::swap(a.data, b.data);
  std::swap(a.is_wide, b.is_wide);
}

// Into the room of a slot that is closed, which gets the chunk's in return.
void move_into(OpenChunk& chunk, OpenChunk& closed) {
  if (chunk.open) copy_chunk(*chunk.data, *closed.data);
  swap_room(chunk, closed);
}

}  // namespace

OpenChunks::OpenChunks(storage::Store& store, Arena& arena, const Room& room)
    : store_(store),
      chunks_(arena.take<OpenChunk>(room.wide + room.narrow)),
      wide_slots_(room.wide),
      reader_(store) {
  for (OpenChunk& chunk : chunks_) {
    std::construct_at(&chunk)->is_wide = &chunk - chunks_.data() < room.wide;
    const std::size_t bytes = chunk.is_wide ? sizeof(ChunkData) : kNarrowBytes;
    chunk.data = reinterpret_cast<ChunkData*>(arena.take<std::uint8_t>(bytes).data());
    chunk.data->custom_count = 0;
  }
  hints_.fill(chunks_.data());
}

void OpenChunks::restart(const Terrain& terrain, int w) {
  for (OpenChunk& chunk : chunks_) close(chunk);
  chunks_pinned_ = pages_pinned_ = 0;
  terrain_ = terrain;
  w_ = w;
  opening_ = desk_ = nullptr;
  probe_.reset();
}

// A chunk that is open already may have a page of it in the store.
Plane OpenChunks::define(const PlaneSpec& spec, std::span<PlanePage> pages) {
  restart(terrain_, w_);
  return planes_.define(spec, pages);
}

Probe& OpenChunks::probe() { return probe_ ? *probe_ : probe_.emplace(terrain_); }

storage::Key OpenChunks::key_of_part(const OpenChunk& chunk, unsigned part) const {
  if (part == kBlocksPart) return key_of(chunk.address, w_);
  return storage::Key::plane(planes_.specs()[part - 1].number, chunk.address.at, w_);
}

std::uint32_t OpenChunks::unsaved_above(const ChunkAddress& lowest) const {
  std::uint32_t layers = 0;
  if (chunks_pinned_ == 0 && !store_.is_elsewhere()) return layers;
  for (const OpenChunk& chunk : chunks_) {
    const auto& [ring, at] = chunk.address;
    const auto above = static_cast<unsigned>(at.y - lowest.at.y);
    if (ring == lowest.ring && at.x == lowest.at.x && at.z == lowest.at.z && above < 32 &&
        chunk.is_newer_than_store()) {
      layers |= 1U << above;
    }
  }
  return layers;
}

// Slots.

OpenChunk* OpenChunks::slot_of(const ChunkAddress& address) {
  const auto found = std::ranges::find_if(chunks_, [&](const OpenChunk& chunk) {
    return chunk.address == address && (chunk.open || chunk.pinned || &chunk == opening_);
  });
  return found != chunks_.end() ? &*found : nullptr;
}

OpenChunk* OpenChunks::find(const ChunkAddress& address) {
  OpenChunk* const hinted = hint_for(address);
  OpenChunk* const slot = hinted->open && hinted->address == address ? hinted : slot_of(address);
  return slot != nullptr && slot->open ? slot : nullptr;
}

// What is kept for looking makes sure that there is one.
OpenChunk& OpenChunks::least_used(auto eligible) {
  const auto age = [&](const OpenChunk& chunk) -> std::uint32_t {
    if (chunk.pinned || &chunk == opening_ || &chunk == desk_ || !eligible(chunk)) return 0;
    return chunk.open ? 1 + openings_ - chunk.last_used : UINT32_MAX;
  };
  return *std::ranges::max_element(chunks_, {}, age);
}

OpenChunk& OpenChunks::take_slot(const ChunkAddress& address) {
  OpenChunk& chunk = least_used([](const OpenChunk&) { return true; });
  close(chunk);
  chunk.address = address;
  return chunk;
}

void OpenChunks::close(OpenChunk& chunk) {
  for (PlanePage* const page : chunk.pages) {
    if (page != nullptr) planes_.give_back(page);
  }
  chunk = {.data = chunk.data, .address = {}, .is_wide = chunk.is_wide};
}

// Pinned chunks that have no need of their width give it up, so that looking has enough.
OpenChunk& OpenChunks::free_wide_slot() {
  const auto is_free_and_wide = [](const OpenChunk& chunk) {
    return chunk.is_wide && !chunk.pinned;
  };
  for (OpenChunk& chunk : chunks_) {
    if (!chunk.pinned || !chunk.is_wide || chunk.needs_width || &chunk == desk_) continue;
    if (std::ranges::count_if(chunks_, is_free_and_wide) >= kChunksForLooking) break;
    OpenChunk& narrow = least_used([](const OpenChunk& other) { return !other.is_wide; });
    if (narrow.pinned || narrow.is_wide || &narrow == opening_) break;
    close(narrow);
    move_into(chunk, narrow);
  }
  OpenChunk& wide = least_used(is_free_and_wide);
  close(wide);
  return wide;
}

PlanePage& OpenChunks::take_page(OpenChunk& chunk, unsigned plane) {
  if (planes_.pages_in_use() == planes_.capacity()) {
    close(least_used(
        [&](const OpenChunk& other) { return &other != &chunk && pages_of(other) > 0; }));
  }
  if (chunk.pinned) ++pages_pinned_;
  return *(chunk.pages[plane] = planes_.take_page());
}

// Pinning.

bool OpenChunks::can_pin_pages(int more) const {
  const int for_looking = kChunksForLooking * static_cast<int>(planes_.specs().size());
  return pages_pinned_ + more <= std::min(planes_.capacity() - for_looking, kMostPagesPinned);
}

bool OpenChunks::can_pin_width() const {
  const auto takes_width = [](const OpenChunk& chunk) { return chunk.pinned && chunk.needs_width; };
  return std::ranges::count_if(chunks_, takes_width) + kChunksForLooking < wide_slots_;
}

bool OpenChunks::widen(OpenChunk& chunk) {
  if (!can_pin_width()) return false;
  chunk.needs_width = true;
  if (!chunk.is_wide) move_into(chunk, free_wide_slot());
  return true;
}

bool OpenChunks::add_page(OpenChunk& chunk, Plane plane) {
  if (chunk.pinned && !can_pin_pages(1)) return false;
  take_page(chunk, static_cast<unsigned>(plane));
  return true;
}

void OpenChunks::count_pinned(OpenChunk& chunk) {
  chunk.pinned = true;
  ++chunks_pinned_;
  pages_pinned_ += pages_of(chunk);
}

// A change may come to reach every ring, and must find room there.
[[gnu::noinline]] bool OpenChunks::pin_with_ancestors(OpenChunk& chunk, int spare) {
  int more = 1;
  for (ChunkAddress above = chunk.address.parent(); above.ring < kStoredRings;
       above = above.parent(), ++more) {
    const OpenChunk* const slot = slot_of(above);
    if (slot != nullptr && slot->pinned) break;
  }
  if (chunks_pinned_ + more + spare + kChunksForLooking > std::ssize(chunks_) ||
      !can_pin_pages(pages_of(chunk)) || (chunk.needs_width && !can_pin_width())) {
    return false;
  }
  for (OpenChunk* next = &chunk; next != nullptr && !next->pinned; next = next->parent) {
    count_pinned(*next);
    if (next->address.ring == kStoredRings - 1) break;
    const ChunkAddress above = next->address.parent();
    next->parent = slot_of(above);
    if (next->parent == nullptr) next->parent = &take_slot(above);
  }
  return true;
}

void OpenChunks::unpin_finished() {
  chunks_pinned_ = pages_pinned_ = 0;
  for (OpenChunk& chunk : chunks_) chunk.pinned = false;
  for (OpenChunk& chunk : chunks_) {
    if ((chunk.unsaved | chunk.in_save) == 0 && chunk.unshown.empty()) continue;
    for (OpenChunk* next = &chunk; next != nullptr && !next->pinned; next = next->parent) {
      count_pinned(*next);
    }
  }
}

// Opening.

[[gnu::noinline]] OpenChunk* OpenChunks::look_for(const ChunkAddress& address) {
  OpenChunk* const slot = slot_of(address);
  if (slot != nullptr && slot->open) {
    slot->last_used = openings_;
    return hint_for(address) = slot;
  }
  if (opening_ != nullptr) return nullptr;
  opening_ = slot != nullptr ? slot : &take_slot(address);
  desk_ = opening_->is_wide ? opening_ : &free_wide_slot();
  opening_->last_used = ++openings_;
  generating_ = false;
  read_part_below(address.ring == 0 ? 1 + planes_.specs().size() : 1);
  return nullptr;
}

void OpenChunks::give_up_opening() {
  if (is_opening() && generating_) probe_.reset();
  opening_ = desk_ = nullptr;
}

// The blocks come last, since the planes pass through the room for them.
void OpenChunks::read_part_below(unsigned part) {
  part_ = part - 1;
  while (part_ != kBlocksPart && !planes_.is_saved(part_ - 1)) --part_;
  reader_.start(key_of_part(*opening_, part_), *desk_->data);
}

// A damaged chunk gives way to the terrain, as it does in the window, and a damaged page to none.
bool OpenChunks::step() {
  if (opening_ == nullptr) return false;
  ChunkData& data = *desk_->data;
  if (generating_) {
    if (probe().step_reading(opening_->address, data)) finish_opening();
    return true;
  }
  const storage::Progress progress = reader_.step();
  if (progress == storage::Progress::kWorking) return true;
  const bool found = progress == storage::Progress::kDone;
  if (part_ != kBlocksPart) {
    if (found) std::ranges::copy(data.cells, take_page(*opening_, part_ - 1).begin());
    read_part_below(part_);
  } else if (found) {
    data.sort_customs();
    finish_opening();
  } else {
    generating_ = true;
  }
  return true;
}

void OpenChunks::finish_opening() {
  OpenChunk& chunk = *std::exchange(opening_, nullptr);
  OpenChunk& desk = *std::exchange(desk_, nullptr);
  if (chunk.address.ring > 0) desk.data->custom_count = 0;
  chunk.needs_width = desk.data->custom_count > kNarrowCustoms;
  if (chunk.needs_width) {
    swap_room(chunk, desk);
  } else if (&desk != &chunk) {
    copy_chunk(*desk.data, *chunk.data);
  }
  chunk.open = true;
  chunk.has_shapes = !std::ranges::all_of(chunk.data->customs(), is_passable, &Custom::design);
}

}  // namespace engine
