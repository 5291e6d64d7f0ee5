#include "engine/light/light_job.hpp"

#include <algorithm>
#include <utility>

namespace engine::light {
namespace {

constexpr unsigned kOddCellsInAStep = 48;
constexpr unsigned kTopWord = kBorders[kTop].first;

constexpr unsigned fall_in(const Entry& entry) { return 1U << entry.place.ring; }

constexpr std::uint32_t cells_at_full(const Levels& levels) {
  return levels[0] & levels[1] & levels[2] & levels[3];
}

// Eight coarse cells of a row, as the two rows of finer ones in them.
constexpr std::uint32_t doubled(std::uint32_t cells) {
  cells = (cells & 0x0F) | (cells & 0xF0) << 4;
  cells = (cells | cells << 2) & 0x3333;
  return ((cells | cells << 1) & 0x5555) * 0x3'0003;
}

}  // namespace

void LightJob::start(const Entry& entry, bool with_sky_page, bool with_lamps) {
  with_sky_page_ = with_sky_page;
  with_lamps_ = with_lamps;
  entry_ = entry;
  result_ = {};
  sky_lit_ = lamp_lit_ = sky_changes_ = sky_darker_ = lamp_changes_ = {};
  enter(Stage::kGlance);
}

void LightJob::cancel() {
  if (std::exchange(stage_, Stage::kNone) != Stage::kNone) map_.release(result_.descriptor);
}

void LightJob::enter(Stage stage) {
  stage_ = stage;
  done_ = 0;
}

LightJob::Progress LightJob::step(int& effort, bool may_wait) {
  for (effort_ = effort; effort_ > 0 && active(); effort = --effort_) {
    switch (stage_) {
      case Stage::kNone: break;
      case Stage::kGlance: glance(); break;
      case Stage::kCubes: read_cubes(); break;
      case Stage::kOddCells: read_odd_cells(); break;
      case Stage::kTop: light_from_top(); break;
      case Stage::kSides: pour_from_side(); break;
      case Stage::kFlood:
        effort_ -= static_cast<int>(flood_.step()) / 6;
        if (flood_.is_done()) finish_channel();
        break;
      case Stage::kChoose:
        if (!choose_page(may_wait)) return Progress::kWaiting;
        break;
      case Stage::kWrite: write_page(); break;
      case Stage::kJudge: judge_a_side(); break;
    }
  }
  return active() ? Progress::kWorking : Progress::kDone;
}

// The neighbours.

const Entry* LightJob::source_at(unsigned face, bool of_lamps) const {
  const Entry* const other = map_.find_lit(entry_.place.beside(face));
  if (other == nullptr) return nullptr;
  return ((of_lamps ? other->lamp_faces : other->sky_faces) >> opposite(face) & 1) != 0 ? other
                                                                                        : nullptr;
}

// Of some cells of another chunk, those whose light can leave by a face.
std::uint32_t LightJob::ways_out(const Optics::Reader& cells, unsigned face, unsigned word,
                                 std::uint32_t wanted) const {
  const unsigned layer = word / kWordsInALayer % 2;
  const Optics::Slab slab = cells.slab(word & ~kWordsInALayer, wanted);
  std::uint32_t ways = wanted & ~slab.opaque[layer];
  for (std::uint32_t odd = ways & slab.odd[layer]; odd != 0; odd &= odd - 1) {
    const Optics::OddCell cell = cells.odd_cell(32 * word + std::countr_zero(odd));
    if ((cell.sealed >> face & 1) != 0) ways &= ~(odd & -odd);
  }
  return ways;
}

// Where the chunk above is absent, the next ring has its light; and past that, the terrain says.
void LightJob::find_sky_above() {
  const Place above = entry_.place.beside(kTop);
  const bool is_present = map_.find_lit(above) != nullptr;
  const Entry* const source = is_present ? source_at(kTop, false) : map_.find_lit(above.parent());
  const auto fill = [this](bool open) { above_.fill(at_level(~0U, open ? CellLight::kFull : 0)); };
  if (source == nullptr) return fill(!is_present && !entry_.is_buried);
  const unsigned slot = source->place.slot();
  if (source->descriptor == kDark) return fill(false);
  if (source->descriptor == kOpenSky && optics_.is_all_air(slot)) return fill(true);

  effort_ -= 4;
  const Page page = map_.page_of(source->descriptor);
  const Optics::Reader cells(optics_, slot, source->typed_layers);
  const unsigned first =
      is_present ? 0 : above.y % 2 * kWords / 2 + above.z % 2 * kWordsInALayer / 2;
  for (unsigned n = 0; n < (is_present ? kWordsInALayer : kWordsInALayer / 2); ++n) {
    const Levels levels = page.read(first + n, kSky);
    const bool is_exact = !page.is_even() && !source->has_seals;
    const std::uint32_t ways = is_exact ? ~0U : ways_out(cells, kBottom, first + n, any_of(levels));
    for (unsigned bit = 0; bit < levels.size(); ++bit) {
      if (is_present) {
        above_[n][bit] = levels[bit] & ways;
      } else {
        const std::uint32_t rows = (levels[bit] & ways) >> above.x % 2 * 8;
        above_[2 * n][bit] = doubled(rows);
        above_[2 * n + 1][bit] = doubled(rows >> 16);
      }
    }
  }
}

[[gnu::section(".text.light")]] void LightJob::pour_from_side() {
  const auto is_wanted = [this](unsigned face) {
    return (face != kTop || channel_ != kSky) && source_at(face, channel_ != kSky) != nullptr;
  };
  while (done_ < kFaceCount && !is_wanted(done_)) ++done_;
  if (done_ == kFaceCount) return enter(Stage::kFlood);

  const unsigned face = done_++, fall = fall_in(entry_);
  const Entry& source = *source_at(face, channel_ != kSky);
  const Page page = map_.page_of(source.descriptor);
  const bool is_exact = !page.is_even() && !source.has_seals;
  const Optics::Reader cells(optics_, source.place.slot(), is_exact ? 0 : source.typed_layers);
  const Border& border = kBorders[face];
  int words_read = 0;
  for (unsigned n = 0, word = border.first; n < border.words; ++n, word += border.stride) {
    if ((flood_.unlit(word) & border.cells) == 0) continue;
    ++words_read;
    std::uint32_t wanted = passages_.ways_in(face, word, flood_.unlit(word) & border.cells);
    const unsigned other = word + border.to_other;
    Levels levels = page.read(other, channel_);
    for (std::uint32_t& bit : levels) bit = border.from_other(bit);
    wanted &= any_of(levels);
    if (wanted == 0) continue;
    if (!is_exact) {
      wanted =
          border.from_other(ways_out(cells, opposite(face), other, std::rotl(wanted, border.turn)));
    }
    flood_.pour(word, wanted, levels, fall);
  }
  effort_ -= words_read / 5;
}

// The chunk itself.

// Generated chunks fit together, so all the air in this one is then under the open sky.
bool LightJob::is_under_open_land() const {
  const Entry* const above = map_.find_lit(entry_.place.beside(kTop));
  return above != nullptr && above->descriptor == kOpenSky && above->is_sunlit &&
         (above->is_open_land || optics_.is_all_air(above->place.slot()));
}

// Most chunks are all dark, or have the open sky in all of their air.
void LightJob::glance() {
  has_lamps_ = false;
  for (unsigned face = 0; face < kFaceCount && with_lamps_ && map_.has_any_lamps() && !has_lamps_;
       ++face) {
    has_lamps_ = source_at(face, true) != nullptr;
  }
  if (!has_lamps_ && entry_.is_open_land && is_under_open_land()) {
    result_.is_sunlit = true;
    result_.typed_layers = entry_.typed_layers;
    return finish_evenly(kOpenSky, kAllFaces);
  }
  find_sky_above();
  std::uint32_t any_sky = 0, full_sky = ~0U;
  for (const Levels& levels : above_) {
    any_sky |= any_of(levels);
    full_sky &= cells_at_full(levels);
  }
  if (!has_lamps_ && !entry_.may_glow) {
    result_.is_sunlit = full_sky == ~0U && optics_.is_all_air(entry_.place.slot());
    if (result_.is_sunlit) return finish_evenly(kOpenSky, kAllFaces);
    for (unsigned face = 0; face < kFaceCount && any_sky == 0; ++face) {
      any_sky = face != kTop && source_at(face, false) != nullptr ? 1 : 0;
    }
    if (any_sky == 0) {
      result_.typed_layers = entry_.typed_layers;
      result_.needy_faces = kAllFaces;
      return finish_evenly(kDark, 0);
    }
  }
  passages_.has_seals = false;
  enter(Stage::kCubes);
}

// A step for each layer of bricks.
[[gnu::section(".text.light")]] void LightJob::read_cubes() {
  const Optics::Reader cells(optics_, entry_.place.slot(), entry_.typed_layers & 1U << done_);
  for (unsigned pair = 2 * done_; pair < 2 * done_ + 2; ++pair) {
    for (unsigned first = 2 * pair * kWordsInALayer, n = 0; n < kWordsInALayer; ++n) {
      const Optics::Slab slab = cells.slab(first + n);
      if (slab.needed_types) result_.typed_layers |= 1U << done_;
#pragma GCC unroll 2
      for (unsigned layer = 0; layer < 2; ++layer) {
        const unsigned word = first + n + layer * kWordsInALayer;
        passages_.passable[word] = ~slab.opaque[layer];
        passages_.dims[word] = slab.dims[layer];
        odd_[word] = slab.odd[layer];
      }
    }
  }
  effort_ -= (entry_.typed_layers >> done_ & 1) != 0 ? 8 : 2;
  if (++done_ == kChunkSide / 4) enter(Stage::kOddCells);
}

void LightJob::read_odd_cells() {
  const Optics::Reader cells(optics_, entry_.place.slot(), 0);
  unsigned effort = 0;
  for (unsigned word = done_; word < kWords; ++word) {
    for (std::uint32_t& left = odd_[word]; left != 0; left &= left - 1) {
      done_ = word;
      if (effort >= kOddCellsInAStep) {
        effort_ = 0;
        return;
      }
      const Optics::OddCell odd = cells.odd_cell(32 * word + std::countr_zero(left));
      note_odd_cell(word, left & -left, odd);
      effort += odd.was_slow ? kOddCellsInAStep : 1;
    }
  }
  effort_ -= static_cast<int>(effort) / 3;
  enter(Stage::kTop);
}

void LightJob::note_odd_cell(unsigned word, std::uint32_t cell, const Optics::OddCell& odd) {
  if (odd.is_opaque) passages_.passable[word] &= ~cell;
  if (odd.dims) passages_.dims[word] |= cell;
  if (odd.sealed != 0 && !std::exchange(passages_.has_seals, true)) passages_.sealed = {};
  for (unsigned face = 0; odd.sealed >> face != 0; ++face) {
    if ((odd.sealed >> face & 1) != 0) passages_.sealed[face][word] |= cell;
  }
  if (!odd.glows()) return;
  const bool is_first = result_.glowing_cells++ == 0;
  if (!with_lamps_) return;
  has_lamps_ = true;
  for (unsigned channel = 1; channel < map_.channels(); ++channel) {
    if (is_first) levels_[channel] = {};
    const unsigned level =
        map_.channels() == kMostChannels ? odd.glow[channel - 1] : CellLight::kFull;
    Levels& levels = levels_[channel][word];
    const Levels own = at_level(cell, level);
    for (unsigned bit = 0; bit < levels.size(); ++bit) levels[bit] |= own[bit];
  }
}

[[gnu::section(".text.light")]] bool LightJob::is_sunlit() const {
  if (passages_.has_seals) return false;
  for (unsigned n = 0; n < kWordsInALayer; ++n) {
    std::uint32_t lit = cells_at_full(above_[n]);
    for (unsigned word = kTopWord + n; word < kWords; word -= kWordsInALayer) {
      if ((passages_.passable[word] & ~lit) != 0 || passages_.dims[word] != 0) return false;
      lit = passages_.passable[word];
    }
  }
  return true;
}

// The full sky goes first. It leaves few cells that the sides need be asked about.
void LightJob::light_from_top() {
  result_.has_seals = passages_.has_seals;
  result_.is_sunlit = is_sunlit();
  if (result_.is_sunlit && !has_lamps_) {
    for (unsigned word = 0; word < kWords; ++word) sky_lit_.add(word, passages_.passable[word]);
    return finish_evenly(sky_lit_.any() ? kOpenSky : kDark, sky_lit_.faces());
  }
  effort_ -= 8;
  if (passages_.has_seals) {
    start_channel(kSky);
  } else {
    std::array<std::uint32_t, kWordsInALayer> full;
    std::ranges::transform(above_, full.begin(), cells_at_full);
    channel_ = kSky;
    flood_.start_under(full, passages_, levels_[kSky], fall_in(entry_));
    enter(Stage::kSides);
  }
  for (unsigned n = 0, word = kTopWord; word < kWords; ++n, ++word) {
    const std::uint32_t cells = passages_.ways_in(kTop, word, ~0U), dims = passages_.dims[word];
    flood_.pour(word, cells & ~dims, above_[n], 0);
    flood_.pour(word, cells & dims, above_[n], fall_in(entry_));
  }
}

void LightJob::start_channel(unsigned channel) {
  channel_ = channel;
  effort_ -= result_.glowing_cells != 0 ? 10 : 3;
  const bool glows = channel != kSky && result_.glowing_cells != 0;
  if (!glows) levels_[channel] = {};
  flood_.start(passages_, levels_[channel], fall_in(entry_), channel == kSky);
  for (unsigned word = 0; glows && word < kWords; ++word) {
    if (any_of(levels_[channel][word]) != 0) flood_.kindle(word);
  }
  enter(Stage::kSides);
}

void LightJob::finish_channel() {
  effort_ -= 4;
  if (channel_ == kSky) {
    FaceTally lit, needy;
    for (unsigned word = 0; word < kWords; ++word) {
      const std::uint32_t passable = passages_.passable[word];
      if (passable == 0) continue;
      const Levels& levels = levels_[kSky][word];
      lit.add(word, passable & ~flood_.unlit(word));
      needy.add(word, passable & ~(levels[1] & levels[2] & levels[3]));
    }
    sky_lit_ = lit;
    result_.needy_faces = needy.faces();
  } else {
    for (unsigned word = 0; word < kWords; ++word)
      lamp_lit_.add(word, any_of(levels_[channel_][word]));
  }
  if (has_lamps_ && channel_ + 1 < map_.channels()) return start_channel(channel_ + 1);
  enter(Stage::kChoose);
}

// It may have no page. There is no answer while it is to wait for one.
std::optional<Descriptor> LightJob::take_page(bool with_lamps, bool may_wait) {
  const bool replaces = entry_.descriptor.has_page() && entry_.descriptor.has_lamps() == with_lamps;
  if (!replaces && map_.room_for_more(entry_.place, with_lamps) == 0) return kDark;
  const Descriptor descriptor =
      map_.allocate(entry_.place, with_lamps, sky_lit_.any() ? CellLight::kFull : 0);
  return descriptor.has_page() || !may_wait ? std::optional(descriptor) : std::nullopt;
}

// With no room for its lamps it does without them. With none at all it has the open sky if any
// comes from above, and else is dark.
bool LightJob::choose_page(bool may_wait) {
  std::optional<Descriptor> page = kDark;
  if (lamp_lit_.any()) page = take_page(true, may_wait);
  if (!page) return false;
  result_.was_refused_lamps = lamp_lit_.any() && !page->has_page();
  if (!page->has_page() && sky_lit_.any() && !result_.is_sunlit && with_sky_page_) {
    page = take_page(false, may_wait);
    if (!page) return false;
    result_.was_refused_sky = !page->has_page();
  }
  if (!page->has_page()) {
    const bool is_open = sky_lit_.any() && std::ranges::any_of(above_, any_of);
    finish_evenly(is_open ? kOpenSky : kDark, is_open ? sky_lit_.faces() : 0);
    return true;
  }
  result_.descriptor = *page;
  result_.sky_faces = sky_lit_.faces();
  result_.lamp_faces = result_.descriptor.has_lamps() ? lamp_lit_.faces() : 0;
  enter(Stage::kWrite);
  return true;
}

void LightJob::write_channels(const Page& page, const Page& old) {
  const unsigned channels = std::max(page.channels(), old.channels());
  const unsigned end = done_ + kWords / channels / 2;
  for (unsigned word = done_; word < end; ++word) {
    std::array<Levels, kMostChannels> levels;
    for (unsigned channel = 0; channel < channels; ++channel) {
      levels[channel] = channel < page.channels() ? levels_[channel][word] : Levels{};
      const Levels &now = levels[channel], before = old.read(word, channel);
      const std::uint32_t changes =
          any_of({now[0] ^ before[0], now[1] ^ before[1], now[2] ^ before[2], now[3] ^ before[3]});
      if (channel == kSky) {
        sky_changes_.add(word, changes & passages_.passable[word]);
        sky_darker_.add(word, brighter(before, now) & passages_.passable[word]);
      }
      if (channel != kSky) lamp_changes_.add(word, changes);
    }
    page.write(word, levels);
  }
  done_ = end;
}

void LightJob::write_page() {
  const Page page = map_.page_of(result_.descriptor);
  const bool is_first = entry_.state != Entry::State::kLit;
  const Page old = map_.page_of(is_first ? kDark : entry_.descriptor);
  effort_ -= 10;
  if (page.channels() == 1 && old.channels() == 1 && (is_first || !old.is_even())) {
    page.write_sky(levels_[kSky], is_first ? nullptr : &old, sky_changes_, sky_darker_);
  } else {
    write_channels(page, old);
    if (done_ < kWords) return;
  }
  result_.sky_changes = is_first ? result_.sky_faces : sky_changes_.faces();
  result_.lamp_changes = is_first ? result_.lamp_faces : lamp_changes_.faces();
  result_.sky_has_changed = is_first || sky_changes_.any();
  enter(Stage::kJudge);
}

[[gnu::section(".text.light")]] bool LightJob::would_brighten(unsigned face, const Entry& other) {
  const Page page = map_.page_of(other.descriptor);
  const Border& border = kBorders[face];
  std::optional<Optics::Reader> cells;
  for (unsigned n = 0, word = border.first; n < border.words; ++n, word += border.stride) {
    if ((passages_.passable[word] & border.cells) == 0) continue;
    const unsigned other_word = word + border.to_other;
    Levels there = page.read(other_word, kSky);
    for (std::uint32_t& bit : there) bit = border.from_other(bit);
    const std::uint32_t gains =
        brighter(dimmed(levels_[kSky][word], entry_.place.ring), there) & border.cells;
    if (gains == 0) continue;
    if ((gains & any_of(there)) != 0) return true;
    if (!cells) cells.emplace(optics_, other.place.slot(), other.typed_layers);
    const std::uint32_t wanted = std::rotl(gains, border.turn);
    const Optics::Slab slab = cells->slab(other_word & ~kWordsInALayer, wanted);
    if ((wanted & ~slab.opaque[other_word / kWordsInALayer % 2]) != 0) return true;
  }
  return false;
}

// More sky at a face mostly adds nothing to what the neighbour has. To look is far quicker than to
// light that afresh.
void LightJob::judge_a_side() {
  const unsigned brighter_faces = result_.sky_changes & ~sky_darker_.faces() & ~(1U << kBottom);
  while (done_ < kFaceCount && (brighter_faces >> done_ & 1) == 0) ++done_;
  if (done_ == kFaceCount) return enter(Stage::kNone);
  const unsigned face = done_++;
  const Entry* const other = map_.find_lit(entry_.place.beside(face));
  if (other == nullptr || other->queues != 0) return;
  if ((other->needy_faces >> opposite(face) & 1) != 0) {
    effort_ -= face <= kEast ? 10 : 2;
    if (would_brighten(face, *other)) return;
  }
  result_.sky_changes &= ~(1U << face);
}

void LightJob::finish_evenly(Descriptor descriptor, unsigned faces) {
  result_.descriptor = descriptor;
  result_.sky_faces = faces;
  result_.sky_has_changed = entry_.state != Entry::State::kLit || descriptor != entry_.descriptor;
  result_.sky_changes = (result_.sky_has_changed ? faces : 0) | (faces ^ entry_.sky_faces);
  result_.lamp_changes = entry_.lamp_faces;
  enter(Stage::kNone);
}

}  // namespace engine::light
