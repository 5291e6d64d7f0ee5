#include "engine/world/world.hpp"

#include <algorithm>

#include "engine/content/physique.hpp"
#include "engine/terrain/starting_place.hpp"

namespace engine {

struct World::Sizes {
  storage::StoreSizes store;
  OpenChunks::Room open_chunks;
  int pages_per_plane;
  std::uint16_t changes_in_a_save;
  int coats;
  std::size_t bytes_for_tools;

  // A small SDRAM spends less on changes, to keep more for the rings.
  static Sizes within(std::size_t bytes) {
    constexpr Sizes kRoomy{{.batch_bytes = kMostBytesCopied},
                           {16, 64},
                           Planes::kMostPagesEach,
                           49152,
                           kMostCoats - 1,
                           1280 << 10};
    constexpr Sizes kSmall{{4096, Saver::kLeastBatchBytes, 47}, {9, 18}, 12, 512, 1024, 128 << 10};
    static_assert(kRoomy.open_chunks.wide + kRoomy.open_chunks.narrow -
                      OpenChunks::kChunksForLooking + OpenChunks::kMostPagesPinned <=
                  Saver::kMostParts);
    return bytes >= 16 << 20 ? kRoomy : kSmall;
  }
};

int World::rings_that_fit(std::size_t bytes) {
  constexpr std::size_t kRounding = 1024;
  const Sizes sizes = Sizes::within(bytes);
  const std::size_t own = storage::Store::arena_bytes(sizes.store) +
                          Catalogue::arena_bytes(sizes.coats) + sizes.bytes_for_tools +
                          OpenChunks::arena_bytes(sizes.open_chunks) +
                          Moment::arena_bytes(sizes.changes_in_a_save) + kRounding;
  return Loader::rings_that_fit(std::max(bytes, own) - own);
}

World::World(storage::Flash& flash, Arena& arena, const Fitted& fitted)
    : World(flash, arena, fitted, Sizes::within(arena.bytes_left())) {}

[[gnu::cold]] World::World(storage::Flash& flash, Arena& arena, const Fitted& fitted,
                           const Sizes& sizes)
    : store_(flash, arena, sizes.store),
      catalogue_(arena, sizes.coats),
      room_for_tools_(arena.take<std::uint8_t>(sizes.bytes_for_tools)),
      chunks_(store_, arena, sizes.open_chunks),
      moment_(arena, sizes.changes_in_a_save),
      coarsener_(chunks_, catalogue_.types),
      editor_(chunks_, moment_, coarsener_, catalogue_.types),
      saver_(store_, catalogue_, chunks_, moment_, coarsener_, editor_),
      loader_(arena, store_, chunks_, catalogue_.types, fitted),
      pages_per_plane_(sizes.pages_per_plane) {}

[[gnu::cold]] void World::open() {
  store_.open();
  read_store();
}

[[gnu::cold]] bool World::open(storage::FileFlash& file) {
  if (store_.open() != storage::Condition::kSound || !file.claim(store_, saver_.scratch()))
    return false;
  read_store();
  return true;
}

[[gnu::cold]] void World::read_store() {
  catalogue_.read(store_);
  saver_.restart(false);
  ++openings_;
  restart(catalogue_.player ? catalogue_.player->w : 0);
}

[[gnu::cold]] void World::restart(int w) {
  const Terrain terrain(catalogue_.settings, w);
  chunks_.restart(terrain, w);
  surface_search_.reset();
  loader_.restart(terrain);
  loader_.take_normals_from(catalogue_.normals);
  loader_.favour(w == 0 && terrain.mode == TerrainMode::kNone ? catalogue_.model_bounds
                                                              : std::nullopt);
}

bool World::choose_seed(std::uint32_t seed) {
  const bool chosen = store_.condition() == storage::Condition::kSound || edits() != 0;
  if (chosen || seed == catalogue_.settings.seed) return false;
  catalogue_.settings.seed = seed;
  catalogue_.player.reset();
  ++openings_;
  restart(0);
  return true;
}

bool World::has_anything_to_lose() const {
  return store_.condition() != storage::Condition::kNoWorld || edits() != 0 ||
         catalogue_.preferences != Preferences{};
}

// With no flash that will take it, the new world can still be played.
[[gnu::cold]] bool World::start_anew(const WorldSettings& settings) {
  if (!store_.start_new_world() && store_.condition() == storage::Condition::kSound) return false;
  const Preferences preferences = catalogue_.preferences;
  catalogue_.read(store_);
  catalogue_.settings = settings;
  saver_.restart(true);
  catalogue_.preferences = preferences;
  editor_.count_edit();
  ++openings_;
  restart(0);
  save();
  return true;
}

void World::preview(const std::optional<Terrain>& terrain) {
  loader_.restart(terrain.value_or(this->terrain()), terrain.has_value());
}

auto World::add_to_catalogue(const auto& thing) {
  if (is_elsewhere()) {
    maker_->make(thing);
    return catalogue_.find(thing);
  }
  const auto number = catalogue_.add(thing);
  if (number) editor_.count_edit();
  return number;
}

std::optional<Block> World::add(const BlockType& type) {
  const std::optional<Block> number = add_to_catalogue(type);
  if (number && !is_elsewhere()) recolour(*number, type);
  return number;
}

std::optional<std::uint8_t> World::add(const Design& design) { return add_to_catalogue(design); }
std::optional<std::uint16_t> World::add(const Coat& coat) { return add_to_catalogue(coat); }
std::optional<std::uint8_t> World::add(const Breed& breed) { return add_to_catalogue(breed); }

void World::set_creature_density(std::uint16_t density) {
  catalogue_.settings.creature_density = density;
  editor_.count_edit();
}

bool World::enter(int w) {
  if (!saver_.has_saved_every_change() || saver_.needs_chunks()) {
    save();
    return false;
  }
  restart(w);
  return true;
}

Teleport World::beginning() const {
  const std::optional<storage::Place>& place = catalogue_.start;
  if (place && place->w == dimension()) return {place->camera, place->above_surface};
  return starting_place(terrain(), Physique::in(catalogue_.settings).eye());
}

Teleport World::start() const {
  const std::optional<storage::Place>& place = catalogue_.player;
  return place ? Teleport{place->camera, place->above_surface} : beginning();
}

Camera World::arrive(const Teleport& teleport) {
  std::optional<Camera> camera;
  while (!(camera = try_to_arrive(teleport))) {
    chunks_.step();
    store_.wait();
  }
  return *camera;
}

std::optional<Camera> World::try_to_arrive(const Teleport& teleport) {
  Camera camera = teleport.camera;
  camera.confine();
  if (!teleport.above_surface) return camera;
  const Int3 block = camera.block();
  if (!surface_search_ || !surface_search_->is_at(block.x, block.z)) {
    surface_search_.emplace(block.x, block.z, terrain().mode != TerrainMode::kNone);
  }
  const std::optional<int> height = surface_search_->go_on(chunks_, catalogue_.types);
  if (!height) return std::nullopt;
  surface_search_.reset();
  camera.position.y += *height * kOneBlock;
  camera.confine();
  return camera;
}

std::optional<std::uint64_t> World::touched_above(const ChunkAddress& lowest) {
  const std::optional<storage::Heights> stored = chunks_.stored_above(lowest);
  if (!stored) return std::nullopt;
  const ChunkAddress halfway{lowest.ring, {lowest.at.x, lowest.at.y + 32, lowest.at.z}};
  return stored->mask | chunks_.unsaved_above(lowest) |
         std::uint64_t{chunks_.unsaved_above(halfway)} << 32;
}

void World::follow(Focus focus) {
  focus.view = std::min(focus.view, catalogue_.settings.load_radius());
  loader_.follow(focus);
  coarsen_what_is_left_behind();
}

// The coarse cells over the world's own changes matter only once the finest ring has moved off
// them. It looks at a few chunks in each frame.
void World::coarsen_what_is_left_behind() {
  constexpr int kChunksPerFrame = 4;
  if (saver_.has_saved_every_change()) return;
  for (int n = 0; n < kChunksPerFrame; ++n) {
    OpenChunk& chunk = chunks_.all()[next_to_check_++ % chunks_.all().size()];
    if (!chunk.uncoarsened.empty() && !loader_.wants(chunk.address)) coarsener_.hurry(chunk);
  }
}

// The player is waiting for open chunks. The loader has the first turn at the flash, or a long save
// would keep it busy.
bool World::step(Allowance allowance) {
  if (allowance == Allowance::kNone) return false;
  if (chunks_.step() || saver_.step(allowance == Allowance::kLong)) return true;
  if (!saver_.needs_chunks() && coarsener_.step()) return true;
  const bool loaded = loader_.step(allowance == Allowance::kLong);
  const bool stored = store_.step();
  saver_.watch_store();
  return loaded || stored;
}

Plane World::define(const PlaneSpec& spec) {
  Arena room = loader_.give_up(pages_per_plane_ * sizeof(PlanePage));
  return chunks_.define(spec, room.take<PlanePage>(pages_per_plane_));
}

std::optional<Contents> World::get(Int3 block) {
  const OpenChunk* const chunk = chunks_.ask_for(ChunkAddress::holding(block, 0));
  if (chunk == nullptr) return std::nullopt;
  return contents_of(*chunk->data, index_in_chunk(block));
}

// A chunk that is evenly lit does not tell its opaque cells apart.
CellLight World::light_in(Int3 block, const Contents& contents) const {
  const BlockTable& types = catalogue_.types;
  CellLight light = loader_.light_at(block);
  if (types.optical_kind(contents.cube) == Kind::kSolid &&
      !types.is_mostly(contents.cube, Material::kLeaves)) {
    light.sky = 0;
  }
  return light;
}

EditResult World::save_for_room() {
  // With all else saved and shown, these changes alone are spread over too many chunks.
  const bool is_hopeless = saver_.refused() || saver_.has_saved_every_change();
  if (is_hopeless && !chunks_.any_unshown()) return EditResult::kNoRoom;
  if (!saver_.busy() && !saver_.refused()) save();
  return EditResult::kNotYet;
}

std::string_view World::notice() const {
  return catalogue_.too_new ? "The terrain needs newer firmware: not saving"
                            : storage::notice(store_);
}

void World::set_player(const Camera& camera) {
  catalogue_.player = {camera, false, static_cast<std::uint16_t>(dimension())};
}

}  // namespace engine
