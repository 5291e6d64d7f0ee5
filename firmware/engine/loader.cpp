#include "engine/loader.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace engine {
namespace {

// One layer of chunks stays absent on each axis, which leaves this many each side of the eye's.
constexpr int kReach = Window::kSide / 2 - 1;
constexpr int kVerticalReach = Window::kLayers / 2 - 1;

// Nothing stands this high, so a ring spends no layers above it unless the eye is there.
constexpr int kSky = 512;
constexpr std::size_t kLeastMaterialBytesPerRing = 512 * 1024;

struct Offset {
  std::int8_t x;
  std::int8_t z;
  constexpr int squared() const { return x * x + z * z; }
};

constexpr auto kNearestFirst = [] {
  std::array<Offset, (2 * kReach + 1) * (2 * kReach + 1)> offsets{};
  auto* next = offsets.data();
  for (std::int8_t z = -kReach; z <= kReach; ++z) {
    for (std::int8_t x = -kReach; x <= kReach; ++x) *next++ = {x, z};
  }
  std::ranges::sort(offsets, {}, [](Offset at) { return (at.squared() * 16 + at.z) * 16 + at.x; });
  return offsets;
}();

constexpr unsigned layer_bit(int y) { return 1U << (y & (Window::kLayers - 1)); }

constexpr int place_in_ring(const ChunkAddress& address) {
  return (address.at.z & (Window::kSide - 1)) * Window::kSide +
         (address.at.x & (Window::kSide - 1));
}

// The coordinate within kReach + 1 of `centre` that wraps to `wrapped`.
constexpr int unwrap(int wrapped, int centre) {
  return centre + ((wrapped - centre + kReach) & (Window::kSide - 1)) - kReach;
}

}  // namespace

bool Loader::Extent::holds_column(int x, int z) const {
  const int across = std::abs(x - centre.x), along = std::abs(z - centre.z);
  if (across > kReach || along > kReach) return false;
  // The eye may be anywhere in its chunk, so only the chunks in between count as distance.
  const int gap_x = std::max(across - 1, 0), gap_z = std::max(along - 1, 0);
  return gap_x * gap_x + gap_z * gap_z < radius_squared;
}

unsigned Loader::Extent::layers_shared_with(const Extent& other) const {
  unsigned layers = 0;
  for (int y = std::max(lowest, other.lowest); y <= std::min(highest, other.highest); ++y) {
    layers |= layer_bit(y);
  }
  return layers;
}

int Loader::rings_that_fit(std::size_t bytes) {
  constexpr std::size_t kPerRing = kColumnsPerRing * sizeof(Column) + kLeastMaterialBytesPerRing;
  int rings = kMostRings;
  while (rings > 0 && Window::fixed_bytes(rings) + rings * kPerRing > bytes) --rings;
  return rings;
}

Loader::Loader(Arena& arena, int rings)
    : ring_count_(rings),
      columns_(arena.take<Column>(rings * kColumnsPerRing)),
      window_(arena, rings) {}

Loader::Stack& Loader::stack_of(const ChunkAddress& address) {
  return rings_[address.ring].stacks[place_in_ring(address)];
}

Column& Loader::column_of(const ChunkAddress& address) {
  return columns_[address.ring * kColumnsPerRing + place_in_ring(address)];
}

int Loader::top() const { return std::ranges::max(rings_, {}, &Ring::top).top; }

void Loader::follow(const Focus& focus) {
  if (focus != focus_) refocus(focus);
  window_.publish();
}

void Loader::refocus(const Focus& focus) {
  if (focus.seed != focus_.seed) {
    for (int ring = 0; ring < ring_count_; ++ring) move_ring(ring, {});
    std::construct_at(&survey_, focus.seed);
    std::construct_at(&generator_, focus.seed);
  }
  focus_ = focus;
  view_ = std::min(focus.view, kReach * kChunkSide << (ring_count_ - 1));
  // A ring is flatter than it is wide, so its height decides whether it covers the view.
  last_ring_ = 0;
  while (last_ring_ < ring_count_ - 1 && view_ > kVerticalReach * kChunkSide << last_ring_) {
    ++last_ring_;
  }
  for (int ring = 0; ring < ring_count_; ++ring) move_ring(ring, extent_for(ring, focus.eye));
}

Loader::Extent Loader::extent_for(int ring, Int3 eye) const {
  if (ring > last_ring_) return {};
  const int shift = kChunkBits + ring;
  const Int3 centre = ChunkAddress::holding(eye, ring).at;
  const int layers = ((view_ - 1) >> shift) + 1;
  const int above =
      std::clamp(((kSky - 1) >> shift) - centre.y, 0, std::min(layers, kVerticalReach));
  const int below = std::min(layers, 2 * kVerticalReach - above);
  return {centre, ((view_ * view_ - 1) >> 2 * shift) + 1, centre.y - below, centre.y + above};
}

void Loader::move_ring(int ring_number, const Extent& extent) {
  Ring& ring = rings_[ring_number];
  if (extent == ring.extent) return;
  if (job_address_.ring == ring_number) job_ = Job::kNone;

  const unsigned kept_layers = extent.layers_shared_with(ring.extent);
  ring.top = INT_MIN;
  for (int place = 0; place < kColumnsPerRing; ++place) {
    Stack& stack = ring.stacks[place];
    if (!stack.surveyed) continue;
    const int x = unwrap(place % Window::kSide, ring.extent.centre.x);
    const int z = unwrap(place / Window::kSide, ring.extent.centre.z);
    stack.surveyed = extent.holds_column(x, z);
    if (stack.surveyed) ring.top = std::max(ring.top, stack.top << ring_number);
    const unsigned leaving = stack.handled & ~(stack.surveyed ? kept_layers : 0);
    for (int y = 0; leaving >> y != 0; ++y) {
      if ((leaving & layer_bit(y)) != 0) window_.evict({ring_number, {x, y, z}});
    }
    // What was refused gets another chance, now that there may be room.
    stack.handled &= ~(leaving | stack.refused);
    stack.refused = 0;
  }
  ring.extent = extent;
  ring.layers = extent.layers_shared_with(extent);
  ring.cursor = 0;
}

bool Loader::step() {
  switch (job_) {
    case Job::kNone: return start_job();
    case Job::kSurvey:
      if (survey_.step()) {
        Stack& stack = stack_of(job_address_);
        stack.surveyed = true;
        stack.top = static_cast<std::int16_t>(std::max(column_of(job_address_).top, -9999));
        int& top = rings_[job_address_.ring].top;
        top = std::max(top, stack.top << job_address_.ring);
        job_ = Job::kNone;
      }
      break;
    case Job::kGenerate:
      if (generator_.step()) job_ = Job::kStore;
      break;
    case Job::kStore:
      store_generated();
      job_ = Job::kNone;
      break;
  }
  return true;
}

std::optional<ChunkAddress> Loader::nearest_incomplete_column(int ring_number) {
  Ring& ring = rings_[ring_number];
  if (ring.layers == 0) return std::nullopt;
  for (; ring.cursor < kNearestFirst.size(); ++ring.cursor) {
    const Int3& centre = ring.extent.centre;
    const Offset offset = kNearestFirst[ring.cursor];
    const ChunkAddress address{ring_number, {centre.x + offset.x, centre.y, centre.z + offset.z}};
    if (stack_of(address).handled != ring.layers &&
        ring.extent.holds_column(address.at.x, address.at.z)) {
      return address;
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
    const std::optional<ChunkAddress> address = nearest_incomplete_column(ring);
    if (!address) continue;
    const int rank = kNearestFirst[rings_[ring].cursor].squared() * (ring == last_ring_ ? 1 : 3);
    if (rank >= best_rank) continue;
    best = address;
    best_rank = rank;
  }
  if (best) start_on_column(*best);
  return best.has_value();
}

// Works up and down from the eye's layer, as far as the first chunk that takes real work.
void Loader::start_on_column(ChunkAddress address) {
  Stack& stack = stack_of(address);
  Column& column = column_of(address);
  if (!stack.surveyed) {
    survey_.start(address, column);
    job_ = Job::kSurvey;
    job_address_ = address;
    return;
  }
  const Extent& extent = rings_[address.ring].extent;
  for (int turn = 0; turn < 2 * Window::kLayers; ++turn) {
    const int y = extent.centre.y + (turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2);
    if (y < extent.lowest || y > extent.highest || (stack.handled & layer_bit(y)) != 0) continue;
    address.at.y = y;
    const std::optional<Block> filling = generator_.obvious_filling(address, column);
    if (!filling) {
      generator_.start(address, column);
      job_ = Job::kGenerate;
      job_address_ = address;
      return;
    }
    window_.store(address, *filling);
    stack.handled |= layer_bit(y);
  }
}

void Loader::store_generated() {
  Stack& stack = stack_of(job_address_);
  stack.handled |= layer_bit(job_address_.at.y);
  if (const std::optional<Block> filling = generator_.filling()) {
    window_.store(job_address_, *filling);
  } else if (!window_.store(job_address_, generator_.chunk())) {
    if (job_address_.ring == last_ring_) {
      window_.store_plain(job_address_, generator_.chunk());
    } else {
      stack.refused |= layer_bit(job_address_.at.y);
    }
  }
}

}  // namespace engine
