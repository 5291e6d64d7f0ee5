#include "engine/world/world.hpp"

#include <algorithm>

#include "engine/content/physique.hpp"
#include "engine/terrain/starting_place.hpp"

namespace engine {
namespace {

// A small SDRAM spends less on edits, to keep more for the rings.
constexpr std::size_t kRoomyBytes = 16 << 20;
constexpr std::uint32_t journal_keys(bool roomy) {
  return storage::Store::kMostKeys / (roomy ? 1 : 4);
}
constexpr int chunks_to_open(bool roomy) { return roomy ? 64 : 16; }
static_assert(chunks_to_open(true) <= Saver::kMostChunks);

// surface() looks no further than this below the highest thing in a column.
constexpr int kDeepestSearch = 2048;

}  // namespace

int World::rings_that_fit(std::size_t bytes) {
  constexpr std::size_t kRounding = 1024;
  const bool roomy = bytes >= kRoomyBytes;
  const std::size_t own = storage::Store::arena_bytes(journal_keys(roomy)) +
                          Catalogue::kArenaBytes + OpenChunks::arena_bytes(chunks_to_open(roomy)) +
                          kRounding;
  return Loader::rings_that_fit(std::max(bytes, own) - own);
}

World::World(storage::Flash& flash, Arena& arena, bool effects)
    : World(flash, arena, effects, arena.bytes_left() >= kRoomyBytes) {}

World::World(storage::Flash& flash, Arena& arena, bool effects, bool roomy)
    : store_(flash, arena, journal_keys(roomy)),
      catalogue_(arena),
      chunks_(store_, arena, chunks_to_open(roomy)),
      editor_(chunks_, catalogue_.types),
      saver_(store_, catalogue_, chunks_, editor_),
      loader_(arena, store_, chunks_, catalogue_.types, effects) {}

void World::open() {
  store_.open();
  catalogue_.read(store_);
  saver_.restart(false);
  restart(catalogue_.player ? catalogue_.player->w : 0);
}

void World::restart(int w) {
  const Terrain terrain(catalogue_.settings, w);
  chunks_.restart(terrain, w);
  loader_.restart(terrain);
  loader_.favour(w == 0 && terrain.mode == TerrainMode::kNone ? catalogue_.model_bounds
                                                              : std::nullopt);
}

bool World::choose_seed(std::uint32_t seed) {
  const bool chosen = store_.condition() == storage::Condition::kSound || edits() != 0;
  if (chosen || seed == catalogue_.settings.seed) return false;
  catalogue_.settings.seed = seed;
  catalogue_.player.reset();
  restart(0);
  return true;
}

bool World::has_anything_to_lose() const {
  return store_.condition() != storage::Condition::kNoWorld || edits() != 0 ||
         catalogue_.preferences != Preferences{};
}

// With no flash that will take it, the new world can still be played.
bool World::start_anew(const WorldSettings& settings) {
  if (!store_.start_new_world() && store_.condition() == storage::Condition::kSound) return false;
  const Preferences preferences = catalogue_.preferences;
  catalogue_.read(store_);
  catalogue_.settings = settings;
  saver_.restart(true);
  catalogue_.preferences = preferences;
  editor_.count_edit();
  restart(0);
  save();
  return true;
}

void World::preview(const std::optional<Terrain>& terrain) {
  loader_.restart(terrain.value_or(this->terrain()), terrain.has_value());
}

std::optional<Block> World::add(const BlockType& type) {
  const std::optional<Block> number = catalogue_.add(type);
  if (!number) return std::nullopt;
  recolour(*number, type);
  editor_.count_edit();
  return number;
}

std::optional<std::uint8_t> World::add(const Design& design) {
  const std::optional<std::uint8_t> number = catalogue_.add(design);
  if (number) editor_.count_edit();
  return number;
}

bool World::enter(int w) {
  if (edits() != saver_.edits_saved() || saver_.holds_chunks()) {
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
  Camera camera = teleport.camera;
  camera.confine();
  if (teleport.above_surface) {
    camera.position.y += surface(camera.block().x, camera.block().z) * kOneBlock;
    camera.confine();
  }
  return camera;
}

int World::surface(int x, int z) {
  while (chunks_.step()) {  // it has the probe
  }
  const ChunkAddress column = ChunkAddress::holding({x, 0, z}, 0);
  std::optional<storage::Heights> stored;
  while (!stored) stored = chunks_.stored_above(column);
  int highest = stored->highest;
  for (const OpenChunk& chunk : chunks_.all()) {
    const auto& [ring, at] = chunk.address;
    if (chunk.unsaved && ring == 0 && at.x == column.at.x && at.z == column.at.z) {
      highest = std::max(highest, at.y);
    }
  }
  const int natural = chunks_.probe().surface(x, z);
  if (highest == INT_MIN) return natural;

  constexpr int kCeiling = kWorldReach / kChunkSide;
  const int built = (std::clamp(highest, -kCeiling, kCeiling) + 1) * kChunkSide;
  const int top = terrain().mode == TerrainMode::kNone ? built : std::max(natural, built);
  for (int y = top; y > top - kDeepestSearch; --y) {
    std::optional<Contents> below;
    while (!(below = get({x, y - 1, z}))) chunks_.step();
    if (below->cube != kAir || (below->custom && catalogue_.types.is_bulky(below->custom->design)))
      return y;
  }
  return natural;
}

std::optional<std::uint64_t> World::touched_above(const ChunkAddress& lowest) {
  const std::optional<storage::Heights> stored = chunks_.stored_above(lowest);
  if (!stored) return std::nullopt;
  const ChunkAddress halfway{lowest.ring, {lowest.at.x, lowest.at.y + 32, lowest.at.z}};
  return stored->mask | chunks_.unsaved_above(lowest) |
         std::uint64_t{chunks_.unsaved_above(halfway)} << 32;
}

void World::follow(Focus focus) {
  focus.view = std::min<int>(focus.view, catalogue_.settings.load_radius);
  loader_.follow(focus);
}

// The player is waiting for open chunks, and a save for the coarse cells. The loader has the first
// turn at the flash, or a long save would keep it busy.
bool World::step(Allowance allowance) {
  if (allowance == Allowance::kNone) return false;
  if (chunks_.step()) return true;
  if (editor_.step()) {
    loader_.note_edit();
    return true;
  }
  if (allowance == Allowance::kLong && saver_.step()) return true;
  const bool loaded = loader_.step();
  const bool stored = store_.step();
  saver_.watch_store();
  return loaded || stored;
}

EditResult World::set(Int3 block, const Contents& contents) {
  if (saver_.holds_chunks()) return EditResult::kNotYet;
  const EditResult result = editor_.set(block, contents);
  if (result == EditResult::kDone) loader_.note_edit();
  if (result != EditResult::kNoRoom || saver_.refused()) return result;
  save();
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
