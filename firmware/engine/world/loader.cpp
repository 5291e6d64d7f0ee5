#include "engine/world/loader.hpp"

#include <algorithm>
#include <utility>

namespace engine {
namespace {

constexpr int kReach = Extent::kReach, kNarrowReach = kReach / 2;
// The sky begins here until something is found to stand higher.
constexpr int kLowestSky = 512;
// Of only two rings, the finest has its spare rows too.
constexpr std::size_t least_material_bytes(int rings) {
  return rings * (rings == 2 ? 200 : 480) * 1024;
}

// Most take a tenth of their time, which is little beside the way from the main loop to them.
constexpr int kShortStepsInALong = 5;

// While chunks are arriving, one of the finest ring that was lit before its neighbours is lit again
// once so many more are waiting. It has mostly got them all by then. The coarser rings wait until
// the end.
constexpr unsigned kMostNearRipples = 40;

// In chunks. Of only two rings the finest is half as wide, to save on columns and materials.
constexpr int side_of(int ring, int rings) {
  return ring == 0 && rings == 2 ? Window::kSide / 2 : Window::kSide;
}

// A coarse ring keeps just the column that it is working on. It surveys the others again when it
// moves up or down, which is seldom.
constexpr int columns_across(int ring, int rings) {
  return ring >= 2 || (ring == 1 && rings == 2) ? 1 : side_of(ring, rings);
}

constexpr int columns_before(int ring, int rings) {
  int count = 0;
  for (int finer = 0; finer < ring; ++finer) {
    count += columns_across(finer, rings) * columns_across(finer, rings);
  }
  return count;
}

constexpr std::size_t columns_in(int rings) { return columns_before(rings, rings); }

// In blocks, as the last ring.
constexpr int reach_of(int ring) {
  return ring == kStoredRings - 1 ? kGreatestNearView : kReach * kChunkSide << ring;
}

// The coordinate within kReach + 1 of `centre` that wraps to `wrapped`.
constexpr int unwrap(int wrapped, int centre) {
  return centre + ((wrapped - centre + kReach) & (Window::kSide - 1)) - kReach;
}

}  // namespace

[[gnu::cold]] int Loader::rings_that_fit(std::size_t bytes) {
  const auto needed_by = [](int rings) {
    return Window::fixed_bytes(rings) + columns_in(rings) * sizeof(Column) +
           (rings > kStoredRings ? LoadJob::kFarBytes : 0) +
           (rings > 2 ? NormalLoader::kBytes : 0) + light::Illumination::arena_bytes(rings) +
           least_material_bytes(rings);
  };
  int rings = kMostRings;
  while (rings > 0 && needed_by(rings) > bytes) --rings;
  return rings;
}

[[gnu::cold]] Loader::Loader(Arena& arena, storage::Store& store, OpenChunks& edited,
                             const BlockTable& types, const Fitted& fitted)
    : edited_(edited),
      types_(types),
      ring_count_(std::min(rings_that_fit(arena.bytes_left()), fitted.rings)),
      columns_(arena.take<Column>(columns_in(ring_count_))),
      far_room_(arena.take<std::uint8_t>(ring_count_ > kStoredRings ? LoadJob::kFarBytes : 0)),
      notes_(arena.take<StandIns::Note>(StandIns::are_needed(fitted) ? StandIns::kNotes : 0)),
      light_(arena, window_, stand_ins_, ring_count_, fitted),
      normals_(arena, store, window_, fitted),
      window_(arena, ring_count_, fitted),
      job_(store, edited, types, {far_room_, arena.address_of(far_room_.data())}),
      edit_packer_(types) {
  light_.find_room();
  light_.set_types(types);
}

Loader::Stack& Loader::stack_of(const ChunkAddress& address) {
  return rings_[address.ring].stacks[place_in_ring(address.at.x, address.at.z)];
}

Column& Loader::column_of(const ChunkAddress& address) {
  const int side = columns_across(address.ring, ring_count_);
  const int first = columns_before(address.ring, ring_count_);
  return columns_[first + (address.at.z & (side - 1)) * side + (address.at.x & (side - 1))];
}

int Loader::top() const {
  return std::max(std::ranges::max_element(rings_, {}, &Ring::top)->top, built_top_);
}

CellLight Loader::light_at(const Int3& block) const {
  for (int ring = 0; ring < kStoredRings; ++ring) {
    const ChunkAddress address = ChunkAddress::holding(block, ring);
    if (!wants(address)) continue;
    const Int3 cell{block.x >> ring, block.y >> ring, block.z >> ring};
    if (const auto light = light_.at(address, index_in_chunk(cell))) return *light;
  }
  return {};
}

int Loader::whole_reach() const {
  constexpr int kChunks = kFarthestChecked / kChunkSide;
  const auto gap = [](int eye, int chunk) {
    return std::max({chunk * kChunkSide - eye - 1, eye - (chunk + 1) * kChunkSide, 0});
  };
  const Ring& ring = rings_[0];
  const Int3& centre = ring.extent.centre;
  int reach = kFarthestChecked;
  for (int z = centre.z - kChunks; z <= centre.z + kChunks; ++z) {
    for (int x = centre.x - kChunks; x <= centre.x + kChunks; ++x) {
      const Stack& stack = ring.stacks[place_in_ring(x, z)];
      if ((stack.handled ^ stack.refused) == ring.layers || !ring.extent.holds_column(x, z))
        continue;
      reach = std::min(reach, std::max(gap(eye_.x, x), gap(eye_.z, z)));
    }
  }
  return reach;
}

// Between frames.

void Loader::restart(const Terrain& terrain, bool pristine) {
  pristine_ = pristine;
  next_terrain_ = terrain;
  job_.cancel();
  idle_ = false;
}

void Loader::follow(const Focus& focus) {
  stand_ins_.remove();
  if (next_terrain_) empty_window(*next_terrain_);
  if (edited_.any_unshown()) show_changes();
  refocus(focus);
  if (std::exchange(stale_shows_, false) && any_stale_) evict_stale();
  window_.publish();
  light::Bounce::Viewing viewing{focus.eye, focus.first_ring, focus.ambient};
  for (int ring = 0; ring < kStoredRings; ++ring) {
    viewing.spare_layers |= ((rings_[ring].extent.lowest - 1) & (Window::kLayers - 1)) << 8 * ring;
  }
  light_.publish(viewing);
  normals_.publish();
  unpublished_ = false;
}

[[gnu::cold]] void Loader::empty_window(const Terrain& terrain) {
  for (int ring = 0; ring < ring_count_; ++ring) move_ring(ring, {});
  job_.set_terrain(terrain);
  has_terrain_ = terrain.mode != TerrainMode::kNone;
  window_.set_types(types_);
  light_.set_types(types_);
  normals_.restart(pristine_ ? std::nullopt : normal_attribute_, edited_.dimension());
  sky_ = kLowestSky;
  built_top_ = INT_MIN;
  view_ = 0;
  next_terrain_.reset();
}

void Loader::refocus(const Focus& focus) {
  if (std::exchange(heading_, heading_of(focus.yaw)) != heading_of(focus.yaw) && !idle_) {
    for (Ring& ring : rings_) ring.cursor = 0;
  }
  const int view = std::min(focus.view, reach_of(ring_count_ - 1));
  const int sky = std::max(sky_, top());
  if (focus.eye == eye_ && view == view_ && sky == sky_ && !lagging_) return;
  eye_ = focus.eye;
  view_ = view;
  sky_ = sky;
  last_ring_ = rings_for(view) - 1;
  lagging_ = false;
  for (int ring = 0, moves = 0; ring < ring_count_; ++ring) {
    const Extent extent = extent_of(ring);
    if (extent == rings_[ring].extent) continue;
    if (moves++ >= focus.most_moves && ring > 0 && extent.is_beside(rings_[ring].extent)) {
      lagging_ = true;
    } else {
      move_ring(ring, extent);
    }
  }
}

// A ring is flatter than it is wide, so its height decides whether it covers the view. The far
// rings are only for what is beyond the reach of the others.
int Loader::rings_for(int view) const {
  const auto covers = [view](int ring) {
    return view <=
           (ring < kStoredRings - 1 ? Extent::kVerticalReach * kChunkSide << ring : reach_of(ring));
  };
  int rings = 1;
  while (rings < ring_count_ && !covers(rings - 1)) ++rings;
  return rings;
}

Extent Loader::extent_of(int ring) const {
  if (ring > last_ring_) return {};
  const bool narrow = side_of(ring, ring_count_) < Window::kSide;
  const int reach = narrow ? std::min(view_, kNarrowReach * kChunkSide) : view_;
  const Extent extent = Extent::round(eye_, reach, sky_, ring);
  if (!model_ || pristine_ || ring == last_ring_ || ring >= kStoredRings) return extent;
  const auto [x, y, z] = model_->high;
  return extent.leaning_to(ChunkAddress::holding(model_->low, ring).at,
                           ChunkAddress::holding({x - 1, y - 1, z - 1}, ring).at);
}

void Loader::move_ring(int ring_number, const Extent& extent) {
  Ring& ring = rings_[ring_number];
  if (extent == ring.extent) return;
  if (job_.address().ring == ring_number && !extent.holds(job_.address().at)) job_.cancel();

  const unsigned kept_layers = extent.layers_shared_with(ring.extent);
  int top = INT_MIN;
  for (int place = 0; place < kColumnsPerRing; ++place) {
    Stack& stack = ring.stacks[place];
    if (!stack.surveyed) continue;
    const int x = unwrap(place % Window::kSide, ring.extent.centre.x);
    const int z = unwrap(place / Window::kSide, ring.extent.centre.z);
    const bool stays = extent.holds_column(x, z);
    const unsigned leaving = stack.handled & ~(stays ? kept_layers : 0);
    if (stays) top = std::max(top, stack.top);
    if (stays && (leaving | stack.refused) == 0) continue;  // as most do; a store is slow
    stack.surveyed = stays;
    if (!stays) stack.top = INT_MIN;
    evict_layers(ring_number, place, leaving);
    // What was refused gets another chance, now that there may be room.
    stack.handled &= ~(leaving | stack.refused);
    stack.refused = 0;
  }
  ring.top = top;
  ring.extent = extent;
  ring.layers = extent.layers_shared_with(extent);
  ring.cursor = 0;
  idle_ = false;
  stale_shows_ = stale_shows_ || ring_number == kStoredRings - 1;
}

// A chunk's slot depends only on the low bits of its place.
void Loader::evict_layers(int ring, int place, unsigned layers) {
  for (int y = 0; layers >> y != 0; ++y) {
    if ((layers & layer_bit(y)) == 0) continue;
    const ChunkAddress address{ring, {place % Window::kSide, y, place / Window::kSide}};
    window_.evict(address);
    light_.evict(address);
    normals_.evict(address);
  }
}

// At any time.

// Light goes first, so that no chunk shows for long without it. But a world that keeps changing
// must not keep the rest from loading, so while there are edits to light, the two take turns.
bool Loader::step(bool may_take_long) {
  if (next_terrain_) return false;
  const int most_steps = may_take_long ? kShortStepsInALong : 1;
  if (job_.active() && !light_.is_busy_with_edits()) {
    for (int n = 0; n < most_steps && job_.active(); ++n) step_loading();
    return true;
  }
  const bool gives_way = light_.is_busy_with_edits() && std::exchange(light_went_last_, false);
  if (!gives_way && step_light()) return light_went_last_ = true;
  if (!normals_.settled() && normals_.step(rings_[0].extent, may_take_long)) return true;
  if (step_loading() || step_light()) return true;
  int steps = 0;
  while (idle_ && steps < most_steps && light_.step_bounce()) ++steps;
  return steps > 0;
}

inline bool Loader::step_light() {
  using enum light::Illumination::Queue;
  const bool is_between_columns = idle_ || !is_amid_column_;
  if (is_between_columns && light_.has_waiting(kArrivals)) return light_.step(kArrivals);
  if (light_.is_working() || light_.has_waiting(kEdits) || light_.has_evictions())
    return light_.step(kEdits);
  if (idle_) return light_.step(light_.has_waiting(kNearRipples) ? kNearRipples : kRipples);
  return is_between_columns && light_.waiting(kNearRipples) > kMostNearRipples &&
         light_.step(kNearRipples);
}

bool Loader::step_loading() {
  if (idle_) return false;
  if (!job_.active()) {
    idle_ = !start_job();
    return !idle_;
  }
  const ChunkAddress& address = job_.address();
  switch (job_.step()) {
    case LoadJob::Result::kWorking: break;
    case LoadJob::Result::kSurveyed:
      stack_of(address).surveyed = true;
      rings_[address.ring].surveyed_last = &stack_of(address);
      if (const int top = column_of(address).top; top != Column::kNothing) raise_top(address, top);
      break;
    case LoadJob::Result::kGenerated: ++chunks_generated_; [[fallthrough]];
    case LoadJob::Result::kLoaded:
      if (job_.stored_top() != INT_MIN) raise_top(address, job_.stored_top() >> address.ring);
      admit(address, job_.filling(), job_.chunk(), job_.is_generated());
      break;
  }
  return true;
}

std::optional<ChunkAddress> Loader::most_urgent_column(int ring_number) {
  Ring& ring = rings_[ring_number];
  if (ring.layers == 0) return std::nullopt;
  const Int3& centre = ring.extent.centre;
  for (; ring.cursor < kColumnsInOrder; ++ring.cursor) {
    const Priority column = load_order(heading_, ring.cursor);
    const int x = centre.x + column.x, z = centre.z + column.z;
    if (ring.stacks[place_in_ring(x, z)].handled != ring.layers && ring.extent.holds_column(x, z)) {
      return ChunkAddress{ring_number, {x, centre.y, z}};
    }
  }
  return std::nullopt;
}

// The rings grow together, each measured in its own chunks, so that wherever a ray leaves one it
// finds the next. The coarsest runs ahead, since nothing stands in for what it lacks.
bool Loader::start_job() {
  std::optional<ChunkAddress> best;
  int best_rank = INT_MAX;
  for (int ring = 0; ring <= last_ring_; ++ring) {
    const std::optional<ChunkAddress> address = most_urgent_column(ring);
    if (!address) continue;
    const int rank = load_order(heading_, rings_[ring].cursor).rank * (ring == last_ring_ ? 1 : 3);
    if (rank >= best_rank) continue;
    best = address;
    best_rank = rank;
  }
  if (best) start_on_column(*best);
  return best.has_value();
}

// Works up and down from the eye's layer, as far as the first chunk that takes real work. An edit
// in RAM comes before the store, and the store before the generator.
void Loader::start_on_column(ChunkAddress address) {
  const Stack& stack = stack_of(address);
  Column& column = column_of(address);
  const Stack*& surveyed_last = rings_[address.ring].surveyed_last;
  const bool is_kept = columns_across(address.ring, ring_count_) > 1 || surveyed_last == &stack;
  if (!stack.surveyed || !is_kept) {
    surveyed_last = nullptr;
    return job_.survey(address, column);
  }

  const Extent& extent = rings_[address.ring].extent;
  address.at.y = extent.lowest;
  const bool may_be_stored = !pristine_ && !address.is_far();
  const std::optional<storage::Heights> stored =
      !may_be_stored ? storage::Heights{} : edited_.stored_above(address);
  if (!stored) return;
  if (!stored->empty()) {
    const int ceiling = kWorldReach >> (kChunkBits + address.ring);
    raise_top(address, (std::clamp(stored->highest, -ceiling, ceiling) + 1) * kChunkSide);
  }
  const std::uint32_t unsaved = !may_be_stored ? 0 : edited_.unsaved_above(address);

  for (int turn = 0; turn < 2 * Window::kLayers; ++turn) {
    const int y = extent.centre.y + (turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2);
    if (y < extent.lowest || y > extent.highest || (stack.handled & layer_bit(y)) != 0) continue;
    address.at.y = y;
    const std::uint32_t bit = 1U << (y - extent.lowest);
    if ((unsaved & bit) != 0) return job_.copy(address, *edited_.ask_for(address)->data);
    if ((stored->mask & bit) != 0) return job_.read(address, edited_.dimension(), column);
    if (address.is_far() && !pristine_) return job_.compose(address, column);
    const std::optional<Block> filling = job_.generator().obvious_filling(address, column);
    if (!filling) return job_.generate(address, column);
    ++chunks_generated_;
    admit(address, filling, job_.chunk());
  }
}

void Loader::raise_top(const ChunkAddress& address, int cells) {
  int& top = stack_of(address).top;
  top = std::max(top, cells << address.ring);
  rings_[address.ring].top = std::max(rings_[address.ring].top, top);
}

void Loader::admit(const ChunkAddress& address, std::optional<Block> filling, const Chunk& chunk,
                   bool is_generated) {
  Stack& stack = stack_of(address);
  stack.handled |= layer_bit(address.at.y);
  unpublished_ = true;
  is_amid_column_ = stack.handled != rings_[address.ring].layers;
  if (filling) {
    window_.store(address, *filling);
  } else if (window_.store(address, chunk)) {
    if (!is_generated) normals_.admit(address);
  } else if (address.ring == last_ring_) {
    window_.store_plain(address, chunk);
  } else {
    stack.refused |= layer_bit(address.at.y);
    return;
  }
  const int ground = column_of(address).lowest_ground - address.at.y * kChunkSide;
  light_.admit(address, filling, chunk,
               {.is_buried = has_terrain_ && ground >= kChunkSide,
                .is_open_land = is_generated && job_.generator().is_open_land(),
                .lowest_leaves = is_generated ? ground : 0});
}

}  // namespace engine
