#include "engine/light/illumination.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace engine::light {
namespace {

using State = Entry::State;
constexpr unsigned kAllLayers = 15;

constexpr int rings_lit(int rings, const Fitted& fitted) { return fitted.has_light() ? rings : 0; }

}  // namespace

[[gnu::cold]] Illumination::Illumination(Arena& arena, Window& window, const StandIns& stand_ins,
                                         int rings, const Fitted& fitted)
    : window_(window),
      map_(arena, window, rings_lit(rings, fitted), fitted.has(regs::raycaster::kEffectsLight)),
      optics_(window, stand_ins),
      room_for_bounce_(arena.take<Bounce>(Window::has_bounce(rings, fitted) ? 1 : 0)) {
  const std::size_t all = map_.entries().size(),
                    near = std::min<std::size_t>(all, Window::kSlotsPerRing);
  for (const Queue queue : {kEdits, kArrivals, kNearRipples, kRipples}) {
    queues_[queue].slots = arena.take<Slot>(queue == kEdits || queue == kNearRipples ? near : all);
  }
}

[[gnu::cold]] void Illumination::find_room() {
  map_.find_room();
  if (!room_for_bounce_.empty())
    bounce_ = std::construct_at(room_for_bounce_.data(), map_, window_);
}

Entry* Illumination::entry_of(const ChunkAddress& address) {
  const unsigned slot = Window::slot_of(address);
  return slot < map_.entries().size() ? &map_[slot] : nullptr;
}

void Illumination::enqueue(Entry& entry, Queue queue) {
  if (queue == kRipples && entry.place.ring == 0) queue = kNearRipples;
  if ((entry.queues >> queue & 1) != 0) return;
  entry.queues |= 1U << queue;
  Line& line = queues_[queue];
  const std::size_t place = line.first + line.size++;
  line.slots[place < line.slots.size() ? place : place - line.slots.size()] =
      static_cast<Slot>(entry.place.slot());
}

// What the window is told.

void Illumination::admit(const ChunkAddress& address, std::optional<Block> filling,
                         const Chunk& chunk, const Site& site) {
  Entry* const entry = entry_of(address);
  if (entry == nullptr) return;
  if (entry->state != State::kAbsent) return note_change(address, kAllFaces);  // stored afresh
  const unsigned slot = Window::slot_of(address);
  if (evicted_.remove(slot)) forget(slot);
  const Optics::Traits traits =
      filling ? optics_.traits_of(address.ring, *filling) : optics_.traits_of(address.ring, chunk);
  const unsigned typed_layers =
      kAllLayers << std::clamp(site.lowest_leaves >> 2, 0, 4) & kAllLayers;
  *entry = {.descriptor = site.is_buried ? kDark : kOpenSky,
            .place = Place::of(address.ring, address.at),
            .state = State::kUnlit,
            .typed_layers = static_cast<std::uint8_t>(traits.needs_types ? typed_layers : 0),
            .may_glow = traits.may_glow,
            .is_buried = site.is_buried,
            .queues = entry->queues,
            .is_open_land = site.is_open_land && !traits.dims,
            .is_built = traits.is_built};
  if (site.is_buried) unpublished_.add(slot);
  enqueue(*entry, kArrivals);
}

void Illumination::note_change(const ChunkAddress& address, unsigned faces) {
  Entry* const entry = entry_of(address);
  if (entry == nullptr) return;
  entry->changed_faces |= faces;
  entry->typed_layers = kAllLayers;
  entry->may_glow = entry->has_seals = entry->is_edited = entry->is_built = true;
  entry->is_open_land = false;
  enqueue(*entry, address.ring == 0 ? kEdits : kRipples);
}

void Illumination::guess_at(const ChunkAddress& address, unsigned index) {
  if (entry_of(address) == nullptr) return;
  const unsigned slot = Window::slot_of(address);
  const Descriptor shown = shown_in(slot);
  if (!shown.has_page()) return;
  const Page page = map_.page_of(shown);
  const Int3 cell = cell_at_index(index);
  CellLight guess = page.at(index);
  for (const Border& border : kBorders) {
    const Int3 next{cell.x + border.outwards.x, cell.y + border.outwards.y,
                    cell.z + border.outwards.z};
    const Int3 chunk{address.at.x + (next.x >> kChunkBits), address.at.y + (next.y >> kChunkBits),
                     address.at.z + (next.z >> kChunkBits)};
    guess = guess.brightened(at({address.ring, chunk}, index_in_chunk(next)).value_or(guess));
  }
  page.put(index, guess);
}

// A ring's move takes long enough as it is, so all else is left to forget().
void Illumination::evict(const ChunkAddress& address) {
  const unsigned slot = Window::slot_of(address);
  if (slot >= map_.entries().size()) return;
  if (slot == job_slot_) job_.cancel();
  map_[slot].state = State::kAbsent;
  evicted_.add(slot);
  if (bounce_ != nullptr) bounce_->evict(slot);
}

void Illumination::hurry() {
  if (bounce_ != nullptr) bounce_->start_again();
}

void Illumination::publish(const Bounce::Viewing& viewing) {
  sky_rations_.follow(viewing.eye);
  lamp_rations_.follow(viewing.eye);
  if (bounce_ != nullptr) bounce_->publish(viewing);
  while (!unpublished_.empty()) {
    const unsigned slot = unpublished_.take();
    const Descriptor descriptor = map_[slot].descriptor, shown = shown_in(slot);
    window_.light_table()[slot] ^= shown.word ^ descriptor.word;
    if (shown != descriptor) map_.release(shown);
  }
}

// A page that the raycaster has been shown is released only once it has been shown the next.
void Illumination::describe(unsigned slot, Descriptor descriptor) {
  const Descriptor old = std::exchange(map_[slot].descriptor, descriptor);
  if (old == descriptor) return;
  if (old.has_page() && old != shown_in(slot)) map_.release(old);
  unpublished_.add(slot);
}

// Who must be lit again.

bool Illumination::is_waiting_for_first_light(const Entry& entry) const {
  return entry.state == State::kUnlit && !(job_.active() && job_slot_ == entry.place.slot());
}

// A chunk that the full sky reaches from above has no use for that from elsewhere.
void Illumination::tell_neighbours(const Place& place, unsigned sky_faces, unsigned lamp_faces,
                                   Queue queue) {
  for (unsigned face = 0; (sky_faces | lamp_faces) >> face != 0; ++face) {
    const bool of_lamps = (lamp_faces >> face & 1) != 0;
    if (!of_lamps && (sky_faces >> face & 1) == 0) continue;
    Entry* const other = map_.find(place.beside(face));
    if (other == nullptr || is_waiting_for_first_light(*other)) continue;
    if (!of_lamps && face != kBottom && other->state == State::kLit && other->is_sunlit) continue;
    enqueue(*other, queue == kEdits || (of_lamps && queue == kArrivals && place.ring == 0)
                        ? kEdits
                        : kRipples);
  }
}

// Those of its chunks that have none above them take their sky from this one.
void Illumination::tell_finer_ring(const Place& place) {
  if (place.ring == 0) return;
  for (int n = 0; n < 8; ++n) {
    const Place child = Place::of(
        place.ring - 1, {2 * place.x + n % 2, 2 * place.y + n / 4, 2 * place.z + n / 2 % 2});
    Entry* const below = map_.find(child.beside(kBottom));
    if (below != nullptr && !is_waiting_for_first_light(*below) &&
        map_.find_lit(child) == nullptr) {
      enqueue(*below, kRipples);
    }
  }
}

void Illumination::forget(unsigned slot) {
  Entry& entry = map_[slot];
  describe(slot, kOpenSky);
  sky_rations_.forget(slot);
  lamp_rations_.forget(slot);
  tell_neighbours(entry.place, entry.sky_faces | 1U << kBottom, entry.lamp_faces, kRipples);
  tell_finer_ring(entry.place);
  entry.sky_faces = entry.lamp_faces = 0;
}

// The work.

bool Illumination::start(Queue queue) {
  constexpr int kForgottenInAStep = 8;
  if (!evicted_.empty()) {
    for (int n = 0; n < kForgottenInAStep && !evicted_.empty(); ++n) forget(evicted_.take());
    return true;
  }
  const bool is_amid_round = lamp_rations_.is_amid_round() || sky_rations_.is_amid_round();
  if (queue != kEdits && queue != kArrivals && is_amid_round) return review_rations();
  for (Line& line = queues_[queue]; line.size != 0;) {
    Entry* entry = &map_[line.slots[line.first]];
    const bool is_due = entry->state == (queue == kArrivals ? State::kUnlit : State::kLit);
    // The sky comes from above, so a new column is lit from its top down.
    Entry* const waiting = entry;
    while (is_due && queue == kArrivals) {
      Entry* const above = map_.find(entry->place.beside(kTop));
      if (above == nullptr || above->state != State::kUnlit) break;
      entry = above;
    }
    if (entry == waiting) {
      entry->queues &= ~(1U << queue);
      if (++line.first == line.slots.size()) line.first = 0;
      --line.size;
    }
    if (!is_due) continue;
    job_slot_ = entry->place.slot();
    const bool may_have_a_page = map_.may_have_a_page(entry->place);
    job_.start(*entry, may_have_a_page && !sky_rations_.is_barred(job_slot_),
               may_have_a_page && !lamp_rations_.is_barred(job_slot_));
    job_queue_ = queue;
    entry->changed_faces = 0;
    entry->is_edited = false;
    return true;
  }
  return queue == kRipples && review_rations();
}

// Pages come free only as others are published.
[[gnu::cold]] bool Illumination::review_rations() {
  const bool of_lamps = lamp_rations_.is_due() && !sky_rations_.is_amid_round();
  Rations& rations = of_lamps ? lamp_rations_ : sky_rations_;
  const bool has_settled = unpublished_.empty() && !has_waiting(kEdits) &&
                           !has_waiting(kArrivals) && !has_waiting(kNearRipples);
  if (!rations.is_amid_round() && !(rations.is_due() && has_settled)) return false;
  const auto room_for = [&](unsigned slot) {
    return map_.room_for_more(map_[slot].place, of_lamps);
  };
  if (const auto slot = rations.review(room_for)) enqueue(map_[*slot], kRipples);
  return true;
}

// Most chunks that arrive take next to no time, so several share a step.
bool Illumination::step(Queue queue) {
  constexpr int kEffortOfAStep = 14, kEffortOfAJob = 1;
  int effort = kEffortOfAStep;
  while (effort > 0) {
    if (!job_.active()) {
      if (!start(queue)) break;
      effort -= job_.active() ? kEffortOfAJob : kEffortOfAStep;
    }
    if (!job_.active() || !optics_.prepare_to_read()) break;
    if (job_.step(effort, !unpublished_.empty()) != LightJob::Progress::kDone) break;
    commit();
    if (queue != kArrivals) break;
  }
  return effort != kEffortOfAStep;
}

void Illumination::commit() {
  const Entry& before = job_.entry();
  const LightJob::Result& result = job_.result();
  const unsigned slot = before.place.slot();
  Entry& entry = map_[slot];
  describe(slot, result.descriptor);
  entry.state = State::kLit;
  entry.sky_faces = result.sky_faces;
  entry.lamp_faces = result.lamp_faces;
  entry.needy_faces = result.needy_faces;
  entry.is_sunlit = result.is_sunlit;
  sky_rations_.note(slot, result.descriptor.has_page() && !result.descriptor.has_lamps(),
                    result.was_refused_sky);
  lamp_rations_.note(slot, result.descriptor.has_lamps(), result.was_refused_lamps);
  if (!entry.is_edited) {
    entry.typed_layers = result.typed_layers;
    entry.may_glow = result.glowing_cells != 0;
    entry.has_seals = result.has_seals;
  }
  entry.glows_widely = GreatLamps::may_be_among(result.glowing_cells, entry.place.ring);
  if (bounce_ != nullptr) bounce_->note(entry);

  const unsigned new_roof = before.state == State::kUnlit ? 1U << kBottom : 0;
  const auto changed = [&](unsigned lit_before, unsigned lit_now) {
    return before.changed_faces & (lit_before | lit_now);
  };
  tell_neighbours(before.place,
                  result.sky_changes | changed(before.sky_faces, result.sky_faces) | new_roof,
                  result.lamp_changes | changed(before.lamp_faces, result.lamp_faces), job_queue_);
  if (result.sky_has_changed || before.is_edited) tell_finer_ring(before.place);
}

bool Illumination::has_flood_settled() const {
  return !job_.active() && evicted_.empty() && !sky_rations_.is_due() && !lamp_rations_.is_due() &&
         std::ranges::all_of(queues_, [](const Line& line) { return line.size == 0; });
}

std::optional<CellLight> Illumination::at(const ChunkAddress& address, unsigned index) const {
  const Entry* const entry = map_.find(Place::of(address.ring, address.at));
  if (entry == nullptr) return std::nullopt;
  return map_.page_of(entry->descriptor).at(index);
}

std::uint16_t Illumination::bounce_at(const ChunkAddress& address, const Int3& cell) const {
  return bounce_ == nullptr ? 0 : bounce_->sheets().at(Window::slot_of(address), cell_number(cell));
}

}  // namespace engine::light
