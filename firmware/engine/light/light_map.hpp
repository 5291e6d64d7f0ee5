// What is known of the light in each chunk of the window, and the room for its pages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/base/arena.hpp"
#include "engine/light/page.hpp"
#include "engine/light/page_pool.hpp"
#include "engine/render/window.hpp"

namespace engine::light {

// Where a chunk is: its ring, and enough low bits of its place to tell it from any other there.
struct Place {
  static constexpr int kMask = 63;

  std::uint8_t ring, x, y, z;

  static constexpr Place of(int ring, const Int3& at) {
    const auto low = [](int along) { return static_cast<std::uint8_t>(along & kMask); };
    return {static_cast<std::uint8_t>(ring), low(at.x), low(at.y), low(at.z)};
  }
  constexpr Place beside(unsigned face) const {
    const Int3& step = kBorders[face].outwards;
    return of(ring, {x + step.x, y + step.y, z + step.z});
  }
  constexpr Place parent() const { return of(ring + 1, {x >> 1, y >> 1, z >> 1}); }
  constexpr unsigned slot() const { return Window::slot_of({ring, {x, y, z}}); }
  // A parent's place has one good bit less.
  constexpr bool is(const Place& other) const {
    return ((x ^ other.x) | (y ^ other.y) | (z ^ other.z)) % ((kMask + 1) / 2) == 0;
  }
};

struct Entry {
  enum class State : std::uint8_t { kAbsent, kUnlit, kLit };

  // The raycaster is shown it later. Until the chunk is lit it is a guess, and lights no other.
  Descriptor descriptor = kOpenSky;
  Place place{};
  State state = State::kAbsent;
  // Sets of faces: those by which the sky's light and the lamps' leave, and those at which cells
  // have changed since it was lit.
  std::uint8_t sky_faces = 0, lamp_faces = 0, changed_faces = 0;
  std::uint8_t needy_faces = 0;       // those with a cell that a neighbour's sky could brighten
  std::uint8_t typed_layers : 4 = 0;  // as an Optics::Reader takes them
  bool may_glow : 1 = false;
  bool has_seals : 1 = false;
  bool is_buried : 1 = false;  // the terrain covers all of it
  bool is_sunlit : 1 = false;  // the full sky reaches every cell, straight from above
  std::uint8_t queues = 0;     // a bit for each that it waits in
  bool is_edited : 1 = false;  // since it was lit
  // As it was generated: nothing in it dims the sky, and no air is under anything opaque.
  bool is_open_land : 1 = false;
  bool is_built : 1 = false;      // it may have blocks that are not nature's
  bool glows_widely : 1 = false;  // it may have a great lamp
};

class LightMap {
 public:
  // What it takes from the arena.
  static constexpr std::size_t arena_bytes(int rings) {
    return slots_in(rings) * sizeof(Entry) + sky_bytes(rings) + reserve_bytes(rings);
  }
  // The far rings have the open sky everywhere.
  static constexpr int slots_in(int rings) {
    return std::min(rings, kStoredRings) * Window::kSlotsPerRing;
  }

  // The window need not have been made yet.
  LightMap(Arena& arena, Window& window, int rings, bool is_coloured);
  // Once it has. With only two rings, the finest alone gets pages.
  void find_room();
  bool may_have_a_page(const Place& place) const { return rings_ > 2 || place.ring == 0; }

  unsigned channels() const { return channels_; }
  std::span<Entry> entries() { return entries_; }
  Entry& operator[](unsigned slot) const { return entries_[slot]; }
  // Null unless that chunk is present.
  Entry* find(const Place& place) const {
    if (place.ring >= rings_) return nullptr;
    Entry& entry = entries_[place.slot()];
    return entry.state != Entry::State::kAbsent && entry.place.is(place) ? &entry : nullptr;
  }
  const Entry* find_lit(const Place& place) const {
    const Entry* const entry = find(place);
    return entry != nullptr && entry->state == Entry::State::kLit ? entry : nullptr;
  }

  Page page_of(Descriptor descriptor) const {
    return {descriptor.has_page() ? words_of(descriptor) : nullptr,
            descriptor.has_lamps() ? channels_ : 1, descriptor.sky()};
  }
  // The last few pages are kept for chunks that are about to give their old ones back.
  unsigned room_for_more(const Place& place, bool with_lamps) const;
  // Its page holds anything. If there is no room for one, it has none.
  Descriptor allocate(const Place& place, bool with_lamps, unsigned sky);
  void release(Descriptor descriptor);
  bool has_any_lamps() const { return with_lamps_ != 0; }
  std::size_t bytes_in_use() const { return bytes_in_use_; }

 private:
  static constexpr std::size_t kSparePages = 6;
  // Pages with lamps are borrowed from the custom blocks, if the window has those.
  static constexpr std::size_t kMostBorrowed = 256, kLampBytesOtherwise = 128 << 10;
  static constexpr std::size_t sky_bytes(int rings) {
    return rings > 2 ? slots_in(rings) * 184 : 0;
  }
  static constexpr std::size_t reserve_bytes(int rings) {
    return rings > 2 ? slots_in(rings) * 48 : 0;
  }
  std::size_t bytes_of(bool with_lamps) const {
    return sizeof(Levels) * kWords * (with_lamps ? channels_ : 1);
  }

  // The window's, if their pages are large enough.
  bool has_spare_rows(bool with_lamps) const {
    return rings_ == 2 && (!with_lamps || channels_ == 2);
  }
  std::size_t pages_to_borrow() const;
  std::uint32_t* words_of(Descriptor descriptor) const {
    return arena_.words_at(regs::ram::kBase | (descriptor.word & Descriptor::kPageMask));
  }

  Arena arena_;
  Window& window_;
  unsigned rings_, channels_;
  std::span<Entry> entries_;
  PagePool sky_pages_, lamp_pages_;
  PagePool reserve_;  // for whichever kind runs out first
  std::size_t borrowed_ = 0, with_lamps_ = 0;
  std::size_t bytes_in_use_ = 0;
};

}  // namespace engine::light
