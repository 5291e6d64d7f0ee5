// Works out the light in one chunk, from its own cells and from the light in its six neighbours. It
// writes only to itself and to a new page, so it can be dropped between any two steps.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/light/flood.hpp"
#include "engine/light/light_map.hpp"
#include "engine/light/optics.hpp"

namespace engine::light {

class LightJob {
 public:
  // Sets of faces are as in an Entry.
  struct Result {
    Descriptor descriptor = kDark;
    unsigned sky_faces = 0, lamp_faces = 0;
    unsigned sky_changes = 0, lamp_changes = 0;  // the faces at which a neighbour may notice
    unsigned needy_faces = 0;
    bool sky_has_changed = false;  // anywhere
    unsigned typed_layers = 0;
    unsigned glowing_cells = 0;
    bool has_seals = false, is_sunlit = false;
    bool was_refused_sky = false, was_refused_lamps = false;  // a page for them
  };
  enum class Progress : std::uint8_t { kWorking, kWaiting, kDone };

  LightJob(LightMap& map, const Optics& optics) : map_(map), optics_(optics) {}

  // For a chunk that is present. It takes a copy of the entry.
  void start(const Entry& entry, bool with_sky_page, bool with_lamps);
  void cancel();
  bool active() const { return stage_ != Stage::kNone; }
  const Entry& entry() const { return entry_; }
  // After Optics::prepare_to_read(). It goes on until `effort` is spent, in thousands of clocks,
  // and may overspend by 25. It may wait for pages that are to be given back. Once it is done, its
  // page is the caller's.
  Progress step(int& effort, bool may_wait);
  const Result& result() const { return result_; }

 private:
  enum class Stage : std::uint8_t {
    kNone,
    kGlance,
    kCubes,
    kOddCells,
    kTop,
    kSides,
    kFlood,
    kChoose,
    kWrite,
    kJudge
  };

  void enter(Stage stage);
  void glance();
  void read_cubes();
  void read_odd_cells();
  void note_odd_cell(unsigned word, std::uint32_t cell, const Optics::OddCell& odd);
  void light_from_top();
  void start_channel(unsigned channel);
  void pour_from_side();
  void finish_channel();
  bool choose_page(bool may_wait);
  std::optional<Descriptor> take_page(bool with_lamps, bool may_wait);
  void write_page();
  void write_channels(const Page& page, const Page& old);
  void judge_a_side();
  bool would_brighten(unsigned face, const Entry& other);
  void finish_evenly(Descriptor descriptor, unsigned faces);

  bool is_under_open_land() const;
  void find_sky_above();
  bool is_sunlit() const;
  const Entry* source_at(unsigned face, bool of_lamps) const;
  std::uint32_t ways_out(const Optics::Reader& cells, unsigned face, unsigned word,
                         std::uint32_t wanted) const;

  LightMap& map_;
  const Optics& optics_;
  Stage stage_ = Stage::kNone;
  unsigned done_ = 0;  // of the stage's words or faces
  unsigned channel_ = kSky;
  Entry entry_;
  Result result_;
  int effort_ = 0;
  bool with_sky_page_ = true, with_lamps_ = true, has_lamps_ = false;
  FaceTally sky_lit_, lamp_lit_, sky_changes_, sky_darker_, lamp_changes_;
  std::array<Levels, kWordsInALayer> above_;  // the sky's light in the layer above it
  CellBits odd_;
  Passages passages_;
  Flood flood_;
  std::array<ChunkLevels, kMostChannels> levels_;
};

}  // namespace engine::light
