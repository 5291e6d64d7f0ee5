// The loading manager: one world, from its store and its generator to the window, and its changes
// back again. Only open(), start_anew(), arrive(), recall() and a replica's add() wait.
// docs/design/streaming.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "engine/storage/file_flash.hpp"
#include "engine/world/loader.hpp"
#include "engine/world/saver.hpp"
#include "engine/world/surface_search.hpp"

namespace engine {

// What may be added to a world's catalogue.
using Addition = std::variant<BlockType, Design, Coat, Breed>;

// Adds to the catalogue of a world that is another machine's.
class Maker {
 public:
  // Waits until that has been done, or is not going to be.
  virtual void make(const Addition& addition) = 0;

 protected:
  ~Maker() = default;
};

// It is too large for the firmware's stack.
class World {
 public:
  // How long a step may take on the soft CPU.
  enum class Allowance : std::uint8_t { kNone, kShort, kLong };
  static constexpr unsigned kShortStepMicroseconds = 1000;
  static constexpr unsigned kLongStepMicroseconds = 6000;
  // With a large SDRAM. What a save has beyond this is encoded twice.
  static constexpr std::uint32_t kMostBytesCopied = 192 * 1024;

  // How many rings an arena of this size has room for. A world needs at least one.
  static int rings_that_fit(std::size_t bytes);
  // Takes all that is left of the arena.
  World(storage::Flash& flash, Arena& arena, const Fitted& fitted = {});

  // Before anything else, and again, with the saver not busy, if the flash has become another.
  // Without a sound world there, this is the default one.
  void open();
  // The same where the flash stands for that file. False if it cannot be played.
  bool open(storage::FileFlash& file);
  // Until the flash has a world or something is edited, the seed is free to choose. Returns whether
  // this is now another world.
  bool choose_seed(std::uint32_t seed);
  // Replaces the world with an untouched one, here and in the flash. The saver must not be busy.
  // False if the flash keeps the old one.
  bool start_anew(const WorldSettings& settings);
  bool has_anything_to_lose() const;
  // How many times it has become another world.
  std::uint32_t openings() const { return openings_; }
  // Whether it is a Replica. It then takes no edits, and saves nothing.
  bool is_elsewhere() const { return store_.is_elsewhere(); }
  // Changes the dimension. Until every change is saved it returns false, and does nothing else.
  bool enter(int w);

  const Catalogue& catalogue() const { return catalogue_; }
  // For the history of undo and the clipboard. The world itself does not use it.
  std::span<std::uint8_t> room_for_tools() const { return room_for_tools_; }
  const storage::Store& store() const { return store_; }
  Terrain terrain() const { return {catalogue_.settings, static_cast<std::uint32_t>(dimension())}; }
  int dimension() const { return chunks_.dimension(); }
  // Where a new player begins.
  Teleport beginning() const;
  // Where the world says that the player is, or else that.
  Teleport start() const;
  // The camera that a teleport asks for. What has been built counts as surface.
  Camera arrive(const Teleport& teleport);
  // The same without waiting. While there is no answer, keep asking and calling step().
  std::optional<Camera> try_to_arrive(const Teleport& teleport);

  // Streaming.

  // Only between frames: see Loader::follow().
  void follow(Focus focus);
  // Does a piece of the most urgent work. False if there is none that it may or can do now.
  bool step(Allowance allowance = Allowance::kLong);
  // Fills the window from another terrain, until it is called with none. The world is not changed.
  void preview(const std::optional<Terrain>& terrain);
  bool settled() const { return loader_.settled() && !coarsener_.busy(); }
  const Loader& loader() const { return loader_; }

  // Cells. While one is not at hand, keep asking and calling step().

  std::optional<Contents> get(Int3 block);
  // As the window has it now. A cell that is opaque has none, unless it glows.
  CellLight light_in(Int3 block, const Contents& contents) const;
  // follow() shows them. kNoRoom means that no save can make room for them.
  EditResult apply(const Changes& changes, Author author) {
    return with_room([&] { return editor_.apply(changes, author); });
  }
  EditResult apply(const BlockChange& change, Author author, Contents& before) {
    return with_room([&] { return editor_.apply(change, author, before); });
  }
  EditResult set(Int3 block, const Contents& contents) {
    if (is_elsewhere()) return EditResult::kInvalid;
    Contents before;
    return apply({block, contents}, Author::kPlayer, before);
  }
  bool can_hold(Int3 block, const Contents& contents) const {
    return editor_.can_hold(block, contents);
  }
  const OpenChunk* ask_for(const ChunkAddress& address) { return chunks_.ask_for(address); }
  const OpenChunk* ask_if_at_hand(const Int3& chunk) { return chunks_.ask_if_at_hand({0, chunk}); }
  const OpenChunk* find_open(const ChunkAddress& address) { return chunks_.find(address); }
  void watch(ChangeWatcher* watcher) { chunks_.watch(watcher); }
  bool is_opening_a_chunk() const { return chunks_.is_opening(); }
  // Before anything is loaded or changed. Its pages come out of the window's room for materials.
  Plane define(const PlaneSpec& spec);
  const Planes& planes() const { return chunks_.planes(); }
  // A bit for each of the 64 chunks from `lowest` up that has been stored or edited.
  std::optional<std::uint64_t> touched_above(const ChunkAddress& lowest);
  std::span<const OpenChunk> open_chunks() const { return chunks_.all(); }
  std::uint32_t edits() const { return editor_.edits(); }
  std::uint32_t own_changes() const { return editor_.own_changes(); }

  // Types, designs, coats and breeds. Adding one is an edit, and gives its number unless there is
  // no room. In a replica it waits for the world's owner.

  std::optional<Block> add(const BlockType& type);
  std::optional<std::uint8_t> add(const Design& design);
  std::optional<std::uint16_t> add(const Coat& coat);
  std::optional<std::uint8_t> add(const Breed& breed);
  auto find_or_add(const auto& thing) {
    const auto known = catalogue_.find(thing);
    return known ? known : add(thing);
  }
  // For a record that the catalogue does not hold, such as a type's name. As Store::read().
  storage::Progress read(storage::Reading& reading) { return store_.read(reading); }
  std::optional<storage::Heights> heights(const storage::Key& chunk) {
    return store_.heights(chunk);
  }
  // As Loader's.
  bool show_stand_ins(const StandIns::Wanted& wanted) { return loader_.show_stand_ins(wanted); }
  // Between frames, for a spare type.
  void recolour(Block number, const BlockType& type) { loader_.recolour(number, type); }

  // Saving.

  void keep(GameState& state) { saver_.keep(state); }
  storage::Bytes recall(const storage::Key& key) { return saver_.recall(key); }
  void set_player(const Camera& camera);
  void set_preferences(const Preferences& preferences) { catalogue_.preferences = preferences; }
  void set_creature_density(std::uint16_t density);
  // Has step() save the changes so far, and those two.
  void save(Saver::Scope scope = Saver::Scope::kEverything) { saver_.request(scope); }
  const Saver& saver() const { return saver_; }
  // What the player should be told about the flash, if anything.
  std::string_view notice() const;

 private:
  friend class Replica;
  struct Sizes;

  World(storage::Flash& flash, Arena& arena, const Fitted& fitted, const Sizes& sizes);
  void read_store();
  auto add_to_catalogue(const auto& thing);
  void restart(int w);
  EditResult with_room(auto attempt) {
    if (const EditResult result = attempt(); result != EditResult::kNoRoom) return result;
    chunks_.unpin_finished();
    const EditResult result = attempt();
    return result == EditResult::kNoRoom ? save_for_room() : result;
  }
  EditResult save_for_room();
  void coarsen_what_is_left_behind();

  storage::Store store_;
  Catalogue catalogue_;
  std::span<std::uint8_t> room_for_tools_;
  OpenChunks chunks_;
  Moment moment_;
  Coarsener coarsener_;
  Editor editor_;
  Saver saver_;
  Loader loader_;
  int pages_per_plane_;
  Maker* maker_ = nullptr;  // while it is elsewhere
  std::uint32_t openings_ = 0;
  std::optional<SurfaceSearch> surface_search_;
  unsigned next_to_check_ = 0;  // of the open chunks, for whether it is left behind
};

}  // namespace engine
