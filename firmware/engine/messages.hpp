// What the host and the game say to each other. engine/link.hpp carries it.
//
// Each message's `fields` hands its members to a visitor in the order that they travel in.
#pragma once

#include <cstdint>
#include <string_view>
#include <variant>

#include "engine/camera.hpp"
#include "engine/content.hpp"
#include "engine/storage/store.hpp"
#include "engine/world_settings.hpp"

namespace engine {

// Console text: the game's first line, once it is listening, and how its last one would begin.
inline constexpr std::string_view kGreeting = "voxbeam game\r\n";
inline constexpr std::string_view kFaultPrefix = "Stopped: ";

enum class Overlay : std::uint8_t { kNone, kHud, kCpu };

enum class Lamp : std::uint8_t { kNone, kCarried, kPlaced };

// How the world is drawn.
struct Look {
  std::uint16_t effects = 0xFFFF;  // bits of raycaster.effects; those of the lamp do not count
  bool dither = true;
  std::uint8_t detail = 0;             // the finest ring that is drawn
  std::uint16_t minute = 9 * 60 + 30;  // of the day
  bool day_runs = false;               // on from there
  Lamp lamp = Lamp::kNone;
  Int3 lamp_block{};             // if it is placed
  std::uint8_t lamp_reach = 32;  // in blocks

  friend bool operator==(const Look&, const Look&) = default;
};

// A new seed starts a new world, at its own starting view, unless the flash has a world.
struct Settings {
  std::uint32_t seed = kDefaultSeed;
  std::uint16_t view = kGreatestView;  // in blocks
  bool native = false;                 // 800x480 rays instead of 400x240
  Overlay overlay = Overlay::kHud;
  Look look{};

  friend bool operator==(const Settings&, const Settings&) = default;
  void fields(auto&& visit) {
    auto& [effects, dither, detail, minute, day_runs, lamp, lamp_block, lamp_reach] = look;
    visit(seed, view, native, overlay, effects, dither, detail, minute, day_runs, lamp,
          lamp_block.x, lamp_block.y, lamp_block.z, lamp_reach);
  }
};

// Puts the camera somewhere.
struct Teleport {
  Camera camera;
  bool above_surface = false;  // y counts from the top of the highest block at (x, z)

  friend bool operator==(const Teleport&, const Teleport&) = default;
  void fields(auto&& visit) {
    auto& [x, y, z] = camera.position;
    visit(x, y, z, camera.yaw, camera.pitch, above_surface);
  }
};

// Live input: the controls stay held until the next Input, and the turn happens once.
struct Input {
  Controls controls = 0;
  Angle turn_right = 0;
  Angle turn_up = 0;

  friend bool operator==(const Input&, const Input&) = default;
  void fields(auto&& visit) { visit(controls, turn_right, turn_up); }
};

// Recorded input: this many ticks, without waiting for the clock.
struct Replay {
  Controls controls = 0;
  std::uint16_t ticks = 0;

  friend bool operator==(const Replay&, const Replay&) = default;
  void fields(auto&& visit) { visit(controls, ticks); }
};

// Starts this many more frames, then stops drawing. Streaming goes on regardless.
struct Draw {
  static constexpr std::uint8_t kForever = 0xFF;  // as the game starts
  std::uint8_t frames = kForever;

  friend bool operator==(const Draw&, const Draw&) = default;
  void fields(auto&& visit) { visit(frames); }
};

// Puts a cube, or air, in a cell. It is acknowledged once it is made, or has been refused.
struct Edit {
  Int3 at;
  Block block = kAir;

  friend bool operator==(const Edit&, const Edit&) = default;
  void fields(auto&& visit) { visit(at.x, at.y, at.z, block); }
};

// Saves the edits and the player's place. It is acknowledged once they are in the flash, or
// Status::saving says why not.
struct Save {
  friend bool operator==(const Save&, const Save&) = default;
  void fields(auto&& /*visit*/) {}
};

// The raycaster's counters after a frame.
struct FrameCost {
  std::uint32_t cycles = 0;
  std::uint32_t passes = 0;
  std::uint32_t retries = 0;
  std::uint32_t fills = 0;
  std::uint32_t hits = 0;

  friend bool operator==(const FrameCost&, const FrameCost&) = default;
};

// From the game: four times a second, after every message but Input, when streaming settles, when a
// save begins or ends, and when the last frame of a Draw is done.
struct Status {
  std::uint8_t acknowledged = 0;  // the sequence number of the last packet obeyed
  Camera camera;
  std::uint16_t view = 0;  // less than was asked for if the SDRAM is too small
  bool settled = false;    // the window holds every chunk that it is going to
  std::uint16_t chunks = 0;
  bool drawing = true;  // if not, the display has the last frame from its next vertical blank
  std::uint8_t frames_per_second = 0;
  std::uint8_t lanes = 0;
  std::uint16_t frames = 0;  // drawn since the game started; it wraps
  FrameCost last_frame;

  // The counts here wrap too.
  storage::SaveState saving = storage::SaveState::kSaved;
  std::uint16_t edits = 0;        // cells changed
  std::uint16_t edits_saved = 0;  // the first so many of those are in the flash
  std::uint16_t late_frames = 0;  // shown a refresh later than the raycaster's own time allowed
  std::uint8_t whole_reach = 0;   // the least Loader::whole_reach() since the last status
  std::uint32_t chunks_generated = 0;

  friend bool operator==(const Status&, const Status&) = default;
  void fields(auto&& visit) {
    auto& [x, y, z] = camera.position;
    auto& [cycles, passes, retries, fills, hits] = last_frame;
    visit(acknowledged, x, y, z, camera.yaw, camera.pitch, view, settled, chunks, drawing,
          frames_per_second, lanes, frames, cycles, passes, retries, fills, hits, saving, edits,
          edits_saved, late_frames, whole_reach, chunks_generated);
  }
};

// A message's place in this list is its type on the wire, so new ones go last.
using Message = std::variant<Status, Settings, Teleport, Input, Replay, Draw, Edit, Save>;

}  // namespace engine
