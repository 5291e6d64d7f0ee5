// Keeps the light in the window true to its cells: docs/design/light.md.
//
// Whenever a chunk's cells change, or the light that comes into it, it waits in a queue to be lit
// afresh. The rules have one solution, so the order does not matter.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/light/bounce/bounce.hpp"
#include "engine/light/light_job.hpp"
#include "engine/light/rations.hpp"

namespace engine::light {

class Illumination {
 public:
  // Why a chunk waits: an edit near the player, its arrival, or any other change; those in the
  // finest ring have a queue of their own.
  enum Queue : std::uint8_t { kEdits, kArrivals, kNearRipples, kRipples };
  static constexpr unsigned kQueues = 4;

  // What the generator can tell of a chunk's place.
  struct Site {
    bool is_buried = false;
    bool is_open_land = false;  // as Generator::is_open_land()
    int lowest_leaves = 0;      // a layer of its cells
  };

  // What it takes from the arena.
  static constexpr std::size_t arena_bytes(int rings) {
    return LightMap::arena_bytes(rings) +
           2 * (LightMap::slots_in(rings) + Window::kSlotsPerRing) * sizeof(Slot) +
           (Window::has_bounce(rings) ? sizeof(Bounce) + Arena::kLineBytes : 0);
  }

  // Those two need not have been made yet. If the raycaster has no light, it takes nothing and does
  // nothing.
  Illumination(Arena& arena, Window& window, const StandIns& stand_ins, int rings,
               const Fitted& fitted);

  // Once they have.
  void find_room();
  // As the Window's. No chunk may be present.
  void set_types(const BlockTable& types) { optics_.set_types(types); }
  void learn(Block number, const BlockType& type) { optics_.learn(number, type); }

  // At any time, for a chunk that the window has been given.
  void admit(const ChunkAddress& address, std::optional<Block> filling, const Chunk& chunk,
             const Site& site);
  // Between frames, as is the rest. The chunk is present, and these faces of it have changed cells.
  void note_change(const ChunkAddress& address, unsigned faces);
  // Until then, a cell that has been opened has the light of its brightest neighbour, and not none.
  void guess_at(const ChunkAddress& address, unsigned index);
  // It empties the slot that this chunk would have.
  void evict(const ChunkAddress& address);
  // Shows the raycaster the chunks that have been lit.
  void publish(const Bounce::Viewing& viewing);
  // The player has made an edit, and is waiting for its light.
  void hurry();

  // At any time: a short step of the work under way, or else of that in this queue. False if there
  // is none that it can do now.
  bool step(Queue queue);
  // Likewise, once there is nothing else to do.
  bool step_bounce() { return bounce_ != nullptr && bounce_->step(has_flood_settled()); }
  bool has_evictions() const { return !evicted_.empty(); }
  bool is_working() const { return job_.active(); }
  bool is_busy_with_edits() const {
    return job_.active() ? job_queue_ == kEdits : has_waiting(kEdits);
  }
  unsigned waiting(Queue queue) const { return queues_[queue].size; }
  bool has_waiting(Queue queue) const { return waiting(queue) != 0; }
  bool settled() const {
    return has_flood_settled() && unpublished_.empty() &&
           (bounce_ == nullptr || bounce_->settled());
  }

  // As it has been worked out. The chunk must be one that its ring is to hold, but may be absent.
  std::optional<CellLight> at(const ChunkAddress& address, unsigned index) const;
  // In RGB565, as the raycaster is shown it.
  std::uint16_t bounce_at(const ChunkAddress& address, const Int3& cell) const;
  std::size_t bytes_in_use() const { return map_.bytes_in_use(); }

 private:
  using Slot = std::uint16_t;

  // It has room for every slot that may join it, and holds none twice.
  struct Line {
    std::span<Slot> slots;
    unsigned first = 0, size = 0;
  };

  Entry* entry_of(const ChunkAddress& address);
  Descriptor shown_in(unsigned slot) const {
    return {window_.light_table()[slot] & ~Descriptor::kHasBounce};
  }
  bool has_flood_settled() const;
  void enqueue(Entry& entry, Queue queue);
  void describe(unsigned slot, Descriptor descriptor);
  void forget(unsigned slot);
  bool start(Queue queue);
  void commit();
  bool review_rations();
  bool is_waiting_for_first_light(const Entry& entry) const;
  void tell_neighbours(const Place& place, unsigned sky_faces, unsigned lamp_faces, Queue queue);
  void tell_finer_ring(const Place& place);

  Window& window_;
  LightMap map_;
  Optics optics_;
  std::span<Bounce> room_for_bounce_;
  Bounce* bounce_ = nullptr;  // on the boards that have it
  LightJob job_{map_, optics_};
  Rations sky_rations_, lamp_rations_;
  unsigned job_slot_ = 0;
  Queue job_queue_ = kRipples;
  std::array<Line, kQueues> queues_;
  Slots evicted_;  // whose neighbours have not been told
  Slots unpublished_;
};

}  // namespace engine::light
