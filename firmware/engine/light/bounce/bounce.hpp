// Light that surfaces give back, and that great lamps send far: docs/design/bounce.md.
//
// After any change it is all worked out afresh, from the window alone. So it does not depend on
// what came before, and takes a bounded time.
#pragma once

#include <cstdint>
#include <span>

#include "engine/light/bounce/sheets.hpp"

namespace engine::light {

class Bounce {
 public:
  // How the window is seen.
  struct Viewing {
    Int3 eye;
    int first_ring = 0;
    std::uint32_t ambient = 0;  // as in Daylight
    // A byte for each ring: a layer that has no chunk. The work is done in its nodes.
    std::uint32_t spare_layers = 0;

    friend bool operator==(const Viewing&, const Viewing&) = default;
  };

  Bounce(LightMap& map, Window& window);

  // At any time: a chunk has been lit.
  void note(const Entry& entry);
  // Work that an edit has outdated is not worth finishing.
  void start_again();
  // Between frames.
  void evict(unsigned slot);
  void publish(const Viewing& viewing);

  // At any time: a short step. It begins afresh only if the flood has settled. False if there is
  // nothing that it can do now.
  bool step(bool has_flood_settled);
  bool settled() const { return !is_due_ && stage_ == Stage::kNone && !sheets_.has_changes(); }

  const Sheets& sheets() const { return sheets_; }

 private:
  enum class Stage : std::uint8_t {
    kNone,
    kListLit,
    kExamineLamps,
    kScout,
    kExplore,
    kListBuilt,
    kSurvey,
    kLink,
    kExchange,
    kClear,
    kPaint
  };

  void begin();
  Arena spare_layer(int ring) const {
    return window_.spare_layer(ring, viewing_.spare_layers >> 8 * ring & 255);
  }
  void start_patches();
  void enter(Stage stage);
  unsigned day() const;
  void enlist(const Spot& chunk, unsigned handicap);
  void enlist_round(const Triple& point);
  // Each of these does a little, and returns about how many hundred clocks that took. With 0 it
  // must wait for a frame.
  int list_lit();
  int examine_lamps();
  int scout();
  int explore();
  int list_built();
  int begin_survey();
  int survey();
  int link();
  int clear();
  int paint();
  int make_room();
  void cut_short();

  LightMap& map_;
  Window& window_;
  Surroundings surroundings_;
  Fan fan_;
  FaceFinder finder_{surroundings_};
  GreatLamps lamps_{surroundings_};
  Patches patches_{surroundings_, lamps_};
  Exchange exchange_{surroundings_, lamps_, patches_, fan_};
  Sheets sheets_;

  Slots lamplit_, built_;
  Viewing viewing_;
  bool is_due_ = false;

  Stage stage_ = Stage::kNone;
  unsigned done_ = 0;         // of the stage's photons, bricks, patches or chunks
  Slots to_do_, with_lamps_;  // of this stage, and of the next
  unsigned brick_ = 0;        // the next to paint
  // A heap of the chunks to survey, the nearest first: each is its distance, and then its slot.
  std::span<std::uint32_t> waiting_;
  unsigned waiting_count_ = 0;
  Slots listed_;
  List<Triple, 128> sheltered_;  // a point in each such cube that a great lamp lights
  unsigned distance_ = 0;        // of the chunk in hand
  unsigned range_ = 0;           // of the first that found no room, or 0
};

}  // namespace engine::light
