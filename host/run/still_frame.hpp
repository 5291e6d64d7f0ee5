// One settled frame of the game, on either model: what `render` saves and `bench` times.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "engine/protocol/messages.hpp"
#include "host/config/script.hpp"
#include "host/run/game_world.hpp"
#include "host/run/instruments.hpp"
#include "host/run/probes.hpp"
#include "host/run/tiled_picture.hpp"
#include "sim/model/display/frame.hpp"

namespace host {

struct StillPlan {
  OptionalPath firmware;  // its name, for messages
  std::string model = "fast";
  engine::Settings settings;
  std::optional<engine::Teleport> camera;
  Script script;
  std::vector<engine::Int3> probes = {};
  bool lists_creatures = false;
  std::optional<PictureSize> size = {};  // of a picture in tiles, which the film then has too
  // If there is one, it gets a PNG from the fast model after every so many ticks of the script.
  std::function<void(const std::string&)> film = {};
  unsigned film_ticks = 1;
  bool capture = true;  // false saves the RTL a refresh or two, if only the counters are wanted
};

struct StillFrame {
  engine::Status status;
  engine::PlayStatus play;
  std::string model;  // that drew it
  std::uint32_t edits = 0;
  std::uint32_t seed = 0;
  unsigned width = 0;  // in primary rays
  unsigned height = 0;
  std::optional<sim::Frame> frame;
  std::optional<TiledPicture> picture;
  std::vector<Probed> probes;
  std::vector<engine::CreatureReport> creatures;
  // What the chosen model ran to draw and show the frame, in CPU clocks and in processor time.
  std::uint64_t cycles_simulated = 0;
  double seconds = 0;

  unsigned rays() const { return width * height; }
};

// The terrain always loads on the fast model. The RTL takes over with its frame buffers scrambled,
// and draws while the display scans one of them out and the CPU runs the game. Once
// stop_asked(), the fast model draws the game at once, as far as it has been played and loaded.
StillFrame take_still(const sim::Program& game, const GameWorld& world, const StillPlan& plan,
                      Instruments& instruments);

}  // namespace host
