// Gets what the game saves in its simulated flash onto the disk: into WORLD, or else into the
// library.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/storage/store.hpp"
#include "host/run/game_world.hpp"
#include "host/world/library.hpp"
#include "host/world/save_file.hpp"

namespace host {

// A whole world's file is saved in place, and so is the library's world for a seed. Anything else
// gets a new file in the library with its first edit. So does a world whose file is taken away,
// and one that is made in the menu.
class WorldKeeper {
 public:
  // Locks the file until this ends. For `recorded`, see GameWorld. A firmware that is not a game
  // gets no world unless it is given one.
  WorldKeeper(const WorldOptions& options, bool saves, bool for_a_game,
              const std::optional<world::Reader>& recorded = {});

  const GameWorld& world() const { return *world_; }
  bool saves() const { return saves_; }
  // Of its file, or else of what it came from.
  std::string name() const { return file_ ? file_->path().string() : source_; }

  // Before the game starts, though after a snapshot is restored.
  void load_into(sim::pins::FlashChip& chip);
  // Copies what the game has saved in the flash since the last call to the disk, durably. So call
  // it before showing anything that could tell the player of a save. If it throws, stop the game.
  void keep_saves(const sim::pins::FlashChip& chip);
  // When the game is over. It tells the user of any file that they did not name.
  void close(const sim::pins::FlashChip& chip);

  // What the player is to be shown, since the last call.
  std::vector<std::string> take_news() { return std::exchange(news_, {}); }

 private:
  WorldOptions open_file(WorldOptions options, bool for_a_game);
  void prepare_new_file(const WorldOptions& options);
  void follow(world::Bytes bytes, bool file_is_lost);
  bool is_an_edit(const world::Record& record) const;
  void start_file(world::Bytes flash, const std::string& why);
  void add(std::vector<world::Record> saves);
  void note_progress(engine::storage::Store& store);
  void announce(const std::string& text);

  bool saves_;
  std::optional<world::SaveFile> file_;
  std::optional<GameWorld> world_;
  std::vector<std::string> news_;
  std::vector<std::string> files_chosen_;  // by this, and not by the user

  // For a new file.
  std::string source_;
  std::string stem_ = "world";
  std::optional<world::Origin> origin_;

  // How far the disk has followed the flash.
  const sim::pins::FlashChip* chip_ = nullptr;
  std::uint64_t chip_writes_ = 0;
  std::optional<std::uint32_t> stamp_;  // none while the flash is blank
  engine::storage::Position next_;
  std::map<world::Key, world::Image> kept_;  // to tell a new record from one that has only moved
};

}  // namespace host
