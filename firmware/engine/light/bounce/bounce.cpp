#include "engine/light/bounce/bounce.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

namespace engine::light {
namespace {

constexpr int kEffortOfAStep = 130;
constexpr unsigned kSlotBits = 13;
constexpr unsigned kPhotons = 64;

}  // namespace

[[gnu::cold]] Bounce::Bounce(LightMap& map, Window& window)
    : map_(map), window_(window), surroundings_(map, window), sheets_(window.light_table()) {}

// What it is told.

[[gnu::cold]] void Bounce::note(const Entry& entry) {
  const unsigned slot = entry.place.slot();
  entry.descriptor.has_lamps() ? lamplit_.add(slot) : void(lamplit_.remove(slot));
  if (entry.is_built) built_.add(slot);
  is_due_ = true;
}

void Bounce::start_again() {
  is_due_ = true;
  if (std::exchange(stage_, Stage::kNone) == Stage::kPaint) sheets_.abandon_chunk();
}

[[gnu::cold]] void Bounce::evict(unsigned slot) {
  lamplit_.remove(slot);
  built_.remove(slot);
  sheets_.hide(slot);
  start_again();
}

// Small changes of the eye and of the daylight are not worth the work.
void Bounce::publish(const Viewing& viewing) {
  const auto rounded = [](int block) { return (block & -kChunkSide) + kChunkSide / 2; };
  const Viewing now{{rounded(viewing.eye.x), rounded(viewing.eye.y), rounded(viewing.eye.z)},
                    viewing.first_ring,
                    (viewing.ambient & 0xF0F0F0) | 0x080808,
                    viewing.spare_layers};
  if (now != viewing_) {
    if (now.spare_layers != viewing_.spare_layers) start_again();
    viewing_ = now;
    is_due_ = true;
  }
  if (sheets_.has_changes()) sheets_.publish();
}

// Of 256. At night the sky's light is too faint to follow.
unsigned Bounce::day() const {
  constexpr int kDusk = 0x58, kDay = 0x98;  // the green of the ambient light
  return 256 * std::clamp<int>((viewing_.ambient >> 8 & 255) - kDusk, 0, kDay - kDusk) /
         (kDay - kDusk);
}

// Which chunks take part.

[[gnu::cold]] void Bounce::begin() {
  is_due_ = false;
  if (lamplit_.empty() && (built_.empty() || day() == 0) && sheets_.chunks().empty()) return;
  surroundings_.look_from(viewing_.eye, viewing_.first_ring);
  static_assert(Exchange::kFieldBytes + Patches::kSlots * sizeof waiting_[0] <=
                Window::kLayerBytes);
  Arena shared = spare_layer(0);
  exchange_.work_in(spare_layer(1), shared);
  waiting_ = shared.take<std::uint32_t>(Patches::kSlots);
  lamps_.clear();
  sheltered_.clear();
  to_do_ = lamplit_;
  with_lamps_ = listed_ = {};
  waiting_count_ = range_ = 0;
  enter(Stage::kListLit);
}

void Bounce::enter(Stage stage) {
  stage_ = stage;
  done_ = brick_ = 0;
  finder_.stop();
}

[[gnu::cold]] void Bounce::enlist(const Spot& chunk, unsigned handicap) {
  const Entry* const entry = surroundings_.find(chunk);
  if (entry == nullptr || listed_.has(entry->place.slot())) return;
  listed_.add(entry->place.slot());
  if (!surroundings_.is_drawn(chunk)) return;
  const unsigned distance = handicap * surroundings_.distance_to(chunk.at, kChunkBits + chunk.ring);
  waiting_[waiting_count_++] = distance << kSlotBits | entry->place.slot();
  std::ranges::push_heap(waiting_.first(waiting_count_), std::greater());
}

// A lamp's faces count with the chunk that is in front of them.
[[gnu::cold]] int Bounce::list_lit() {
  if (to_do_.empty()) {
    enter(Stage::kExamineLamps);
    return 1;
  }
  const Entry& entry = map_[to_do_.take()];
  const Spot chunk = surroundings_.chunk_of(entry);
  enlist(chunk, 1);
  for (unsigned face = 0; face <= kFaceCount && entry.glows_widely; ++face) {
    const Entry* const other = surroundings_.find(face < kFaceCount ? chunk.beside(face) : chunk);
    if (other != nullptr) with_lamps_.add(other->place.slot());
  }
  return 8;
}

[[gnu::cold]] int Bounce::examine_lamps() {
  if (!finder_.is_done()) {
    FaceFinder::Faces faces;
    if (!finder_.find(faces)) return 3;
    const auto [x, y, z] = faces.brick.at;
    const Spot finer{faces.brick.ring - 1, {x >> 3, y >> 3, z >> 3}};
    return 5 + (finer.ring < 0 || surroundings_.find(finer) == nullptr ? lamps_.examine(faces) : 0);
  }
  lamps_.end_chunk();
  if (with_lamps_.empty()) {
    enter(Stage::kScout);
  } else {
    finder_.start(surroundings_.chunk_of(map_[with_lamps_.take()]));
  }
  return 30;
}

// It stands for all of a cube that is as large as a chunk of ring 1.
[[gnu::cold]] void Bounce::enlist_round(const Triple& point) {
  const auto in = [&](int ring) { return Spot::holding(point, ring).chunk(); };
  const auto [x, y, z] = in(1).at;
  const unsigned cube = Place::of(1, {x, y, z}).slot();
  if (to_do_.has(cube)) return;
  to_do_.add(cube);
  for (int n = 0; n < 8; ++n) enlist({0, {2 * x + n % 2, 2 * y + n / 4, 2 * z + n / 2 % 2}}, 1);
  bool is_sheltered = false;
  for (int ring = kStoredRings; ring-- > 0;) {
    enlist(in(ring), 1);
    if (const Entry* const entry = surroundings_.find(in(ring))) is_sheltered = !entry->is_sunlit;
  }
  if (is_sheltered) sheltered_.add(point);
}

// A great lamp's reach holds far too many chunks, so photons show which of them its light gets to.
[[gnu::cold]] int Bounce::scout() {
  const std::span lamps = lamps_.all();
  if (lamps.empty() || done_ == kPhotons) {
    enter(Stage::kExplore);
    return 1;
  }
  const unsigned photon = done_++;
  const GreatLamps::Lamp& lamp = lamps[photon % lamps.size()];
  const Triple from = lamp.points[photon / lamps.size() % GreatLamps::kPoints];
  const Heading heading = fan_.from(lamp.normal, photon * Fan::kRays / kPhotons);
  const int length = surroundings_.trace(from, heading, lamp.reach << kPointBits).length;
  for (int left = length - kShortOfAFace; left > 0; left -= kChunkSide << kPointBits) {
    enlist_round(heading.beyond(from, left));
  }
  return 60;
}

// Under a roof, what bounces gets round corners too.
[[gnu::cold]] int Bounce::explore() {
  if (done_ == kFaceCount * sheltered_.size()) {
    to_do_ = day() != 0 ? built_ : Slots{};
    enter(Stage::kListBuilt);
    return 10;
  }
  constexpr int kCube = 2 * kChunkSide << kPointBits;
  const unsigned face = done_ % kFaceCount;
  const Triple from = sheltered_[done_++ / kFaceCount];
  Triple to = from;
  int& along = to[axis_of(face)];
  along = (along & -kCube) + kCube / 2 + sign_of(face) * (kCube / 2 + kShortOfAFace);
  if (lamps_.nearness_of(to) != 0 && surroundings_.sees(from, to)) enlist_round(to);
  return 20;
}

[[gnu::cold]] int Bounce::list_built() {
  if (to_do_.empty()) {
    start_patches();
    enter(Stage::kSurvey);
    return 1;
  }
  const Spot built = surroundings_.chunk_of(map_[to_do_.take()]);
  for (unsigned face = 0; face <= kFaceCount; ++face) {
    const Spot chunk = face < kFaceCount ? built.beside(face) : built;
    const Entry* const entry = surroundings_.find(chunk);
    if (entry != nullptr && !entry->is_sunlit) enlist(chunk, Exchange::kSkysHandicap);
  }
  return 20;
}

// The work.

// Some sheets go to chunks, and a brick has 1.25 patches or so.
[[gnu::cold]] void Bounce::start_patches() {
  unsigned most = Patches::kMostForSmallLamps;
  if (!lamps_.all().empty()) {
    window_.widen_light_table();
    most = (sheets_.grow_into(window_.light_table()) - Patches::kMostChunks / 2) * 5 / 4;
  }
  patches_.start(most, day() != 0, spare_layer(2), spare_layer(3));
}

[[gnu::cold]] int Bounce::begin_survey() {
  if (waiting_count_ == 0) {
    enter(Stage::kLink);
    return 1;
  }
  std::ranges::pop_heap(waiting_.first(waiting_count_), std::greater());
  const std::uint32_t nearest = waiting_[--waiting_count_], slot = nearest % (1 << kSlotBits);
  distance_ = nearest >> kSlotBits;
  finder_.start(surroundings_.chunk_of(map_[slot]));
  if (!finder_.is_done() && !patches_.begin_chunk(slot)) cut_short();
  return 25;
}

void Bounce::cut_short() {
  range_ = std::max(distance_, 1U);
  enter(Stage::kLink);
}

[[gnu::section(".text.bounce")]] int Bounce::survey() {
  int effort = 0;
  for (FaceFinder::Faces faces; effort < kEffortOfAStep / 2 && !finder_.is_done(); effort += 5) {
    if (!finder_.find(faces)) continue;
    effort += 17;
    if (patches_.add_brick(faces)) continue;
    cut_short();
    return effort;
  }
  if (finder_.is_done()) patches_.end_chunk();
  return effort;
}

int Bounce::link() {
  constexpr unsigned kAtOnce = 8;
  if (done_ < patches_.all().size()) {
    for (unsigned n = 0; n < kAtOnce && done_ < patches_.all().size(); ++n) patches_.link(done_++);
    return 6 * kAtOnce;
  }
  exchange_.start(viewing_.ambient, day(), range_);
  enter(Stage::kExchange);
  return 10;
}

[[gnu::cold]] int Bounce::clear() {
  if (to_do_.empty()) {
    enter(Stage::kPaint);
    return 1;
  }
  if (!sheets_.may_clear()) return 0;
  if (const unsigned slot = to_do_.take(); !patches_.has_chunk(slot)) sheets_.clear(slot);
  return 1;
}

// Sheets come free as others are published. If none are to, the farthest chunk gives up its old
// ones early; and once no chunk has old ones, the rest do without.
[[gnu::cold]] int Bounce::make_room() {
  for (unsigned n = patches_.groups().size(); !sheets_.has_changes() && n-- > done_;) {
    sheets_.clear(patches_.groups()[n].slot);
  }
  if (sheets_.has_changes()) return 0;
  enter(Stage::kNone);
  return 1;
}

[[gnu::cold]] int Bounce::paint() {
  if (done_ == patches_.groups().size()) {
    enter(Stage::kNone);
    return kEffortOfAStep;
  }
  const Patches::Group& group = patches_.groups()[done_];
  if (brick_ == 0) {
    if (!sheets_.has_room()) return make_room();
    sheets_.begin_chunk();
  }
  int effort = 1;
  for (; brick_ < kChildren && effort < kEffortOfAStep / 2; ++brick_) {
    const unsigned first = group.firsts[brick_], end = group.firsts[brick_ + 1];
    if (first == end) continue;
    sheets_.paint_brick(brick_, patches_, first, end, exchange_);
    effort += 2 + 8 * static_cast<int>(end - first);
  }
  if (brick_ == kChildren) {
    sheets_.end_chunk(group.slot);
    brick_ = 0;
    ++done_;
  }
  return effort;
}

bool Bounce::step(bool has_flood_settled) {
  int effort = 0;
  while (effort < kEffortOfAStep) {
    int spent = 0;
    if (sheets_.tidy()) {
      effort += 15;
      continue;
    }
    switch (stage_) {
      case Stage::kNone:
        if (!is_due_ || !has_flood_settled) break;
        begin();
        spent = 30;
        break;
      case Stage::kListLit: spent = list_lit(); break;
      case Stage::kExamineLamps: spent = examine_lamps(); break;
      case Stage::kScout: spent = scout(); break;
      case Stage::kExplore: spent = explore(); break;
      case Stage::kListBuilt: spent = list_built(); break;
      case Stage::kSurvey: spent = finder_.is_done() ? begin_survey() : survey(); break;
      case Stage::kLink: spent = link(); break;
      case Stage::kExchange:
        spent = kEffortOfAStep;
        if (exchange_.step((kEffortOfAStep - effort) / 10)) break;
        to_do_ = sheets_.chunks();
        enter(Stage::kClear);
        break;
      case Stage::kClear: spent = clear(); break;
      case Stage::kPaint: spent = paint(); break;
    }
    if (spent == 0) break;
    effort += spent;
  }
  return effort != 0;
}

}  // namespace engine::light
