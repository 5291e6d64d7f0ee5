// The WORLD of `play`, `render` and `bench`: a file that the game finds in its flash, as on a
// board.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "engine/storage/log.hpp"
#include "host/options.hpp"
#include "host/world/reader.hpp"
#include "host/world/save_file.hpp"
#include "sim/pins/flash_chip.hpp"

namespace host {

// With no WORLD it leaves the flash blank. It keeps nothing then, nor for a WORLD that is a model.
class GameWorld {
 public:
  enum class Use : std::uint8_t { kLook, kPlay };

  // Checks the whole file. For kPlay it is locked until this ends.
  GameWorld(const Options& options, Use use);

  // The file's, or else the default terrain for the options' seed.
  const engine::WorldSettings& settings() const { return settings_; }
  // Where the player will find themselves, if the file says.
  const std::optional<engine::storage::Place>& place() const { return place_; }
  Options with_its_seed(Options options) const;
  const std::string& name() const { return name_; }
  bool is_kept() const { return file_.has_value(); }

  // Before the game starts. The chip is swapped for a larger one if the world needs that.
  void load_into(sim::pins::FlashChip& chip) const;
  // Copies what the game has saved in the flash since the last call to the file, durably. So call
  // it before showing anything that could tell the player of a save. If it throws, stop the game.
  void keep_saves(const sim::pins::FlashChip& chip);
  // When the game is over.
  void close();

 private:
  static constexpr std::uint32_t kStamp = 1;  // any will do on a new chip

  std::string name_;
  engine::WorldSettings settings_;
  std::optional<engine::storage::Place> place_;
  std::optional<world::SaveFile> file_;
  world::Image image_;  // empty with no WORLD

  // How far the file has followed the flash.
  const sim::pins::FlashChip* chip_ = nullptr;
  std::uint64_t chip_writes_ = 0;
  std::uint32_t stamp_ = kStamp;
  engine::storage::Position next_;
  std::map<world::Key, world::Image> kept_;  // to tell a new record from one that has only moved
};

}  // namespace host
