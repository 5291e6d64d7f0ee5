// What the host and the game say to each other. engine/protocol/link.hpp carries it.
// Settings, Teleport, Tile and CellReport are messages too.
//
// Each message's `fields` hands its members to a visitor in the order that they travel in.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>

#include "engine/base/camera.hpp"
#include "engine/content/breeds.hpp"
#include "engine/content/content.hpp"
#include "engine/render/settings.hpp"
#include "engine/render/viewport.hpp"
#include "engine/storage/store.hpp"
#include "engine/world/cell_report.hpp"

namespace engine {

// Console text: the game's first line, once it is listening, and how its last one would begin.
inline constexpr std::string_view kGreeting = "voxbeam game\r\n";
inline constexpr std::string_view kFaultPrefix = "Stopped: ";

// The upper half of the controls comes last in a message, which may end before it if it is 0.
void visit_controls_round(auto&& visit, Controls& controls, auto&... between) {
  auto lower = static_cast<std::uint32_t>(controls);
  auto upper = static_cast<std::uint32_t>(controls >> 32);
  visit(lower, between..., upper);
  controls = Controls{upper} << 32 | lower;
}

// Live input: the controls stay held until the next Input, and for a tick at least. The turn
// happens once.
struct Input {
  Controls controls = 0;
  Angle turn_right = 0;
  Angle turn_up = 0;

  friend bool operator==(const Input&, const Input&) = default;
  void fields(auto&& visit) { visit_controls_round(visit, controls, turn_right, turn_up); }
};

// Recorded input: a turn, and then this many ticks without waiting for the clock. From then until
// the next live input the game takes no other ticks, so a script always does the same. One
// that is all zeros ends a script, and finishes the job of the builder's tools.
struct Step {
  Controls controls = 0;
  std::uint16_t ticks = 0;
  std::uint8_t buttons = 0;  // in place of the board's own
  Angle turn_right = 0;
  Angle turn_up = 0;

  friend bool operator==(const Step&, const Step&) = default;
  void fields(auto&& visit) {
    visit_controls_round(visit, controls, ticks, buttons, turn_right, turn_up);
  }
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

// The game answers with a CellReport, before it acknowledges this.
struct AskCell {
  Int3 at;

  friend bool operator==(const AskCell&, const AskCell&) = default;
  void fields(auto&& visit) { visit(at.x, at.y, at.z); }
};

// Why the game is being run, which decides what becomes of its saves.
enum class Occasion : std::uint8_t {
  kBoard,        // they stay in the flash
  kSavedPlay,    // a simulator copies them to a file
  kUnsavedPlay,  // they end with the simulator
  kPicture,      // the same, but nobody is playing
};

// From a simulator, before its Settings. Those then outrank the preferences in the world, since it
// has read them itself.
struct Announce {
  Occasion occasion = Occasion::kBoard;

  friend bool operator==(const Announce&, const Announce&) = default;
  void fields(auto&& visit) { visit(occasion); }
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

// From the game: at least four times a second, after every message but live input, when streaming
// settles, when a save begins or ends, and when the last frame of a Draw is done.
struct Status {
  std::uint8_t acknowledged = 0;  // the sequence number of the last packet carried out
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
  std::uint16_t edits = 0;        // cells changed; an EditCount has the rest of the number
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

// From the game, before each Status, while it is taking Steps.
struct PlayStatus {
  std::uint32_t ticks = 0;  // as in Play
  std::uint32_t hash = 0;
  std::uint16_t dimension = 0;
  std::uint8_t bodies = 0;  // free blocks
  bool native = false;      // the last frame was
  // The last tick's CPU clocks: its own, and those that went to the world and the frames while it
  // was stopped for want of a chunk.
  std::uint32_t tick_cycles = 0;
  std::uint32_t waiting_cycles = 0;

  friend bool operator==(const PlayStatus&, const PlayStatus&) = default;
  void fields(auto&& visit) {
    visit(ticks, hash, dimension, bodies, native, tick_cycles, waiting_cycles);
  }
};

// From the game, before each Status whose count of edits has wrapped.
struct EditCount {
  std::uint32_t edits = 0;

  friend bool operator==(const EditCount&, const EditCount&) = default;
  void fields(auto&& visit) { visit(edits); }
};

// For a benchmark: starts engine::Churn where the player is. A game whose saves are kept ignores
// it.
struct StartChurn {
  std::uint16_t changes_per_tick = 0;

  friend bool operator==(const StartChurn&, const StartChurn&) = default;
  void fields(auto&& visit) { visit(changes_per_tick); }
};

// From the game, before each Status, once that has started.
struct Activity {
  std::uint32_t ticks = 0;    // as in Play
  std::uint32_t changes = 0;  // that the world has made by itself
  std::uint32_t saves = 0;
  // The most CPU clocks since the last Activity: of a tick's own, from a tick's beginning to its
  // end, and of preparing the window between two frames.
  std::uint32_t tick_cycles = 0;
  std::uint32_t tick_span = 0;
  std::uint32_t window_cycles = 0;

  friend bool operator==(const Activity&, const Activity&) = default;
  void fields(auto&& visit) { visit(ticks, changes, saves, tick_cycles, tick_span, window_cycles); }
};

// Marks a corner of the builder's box, as the control does the cell that is aimed at.
struct Mark {
  Int3 at;

  friend bool operator==(const Mark&, const Mark&) = default;
  void fields(auto&& visit) { visit(at.x, at.y, at.z); }
};

// Some bytes of a model for the clipboard: engine/content/clip.hpp. The parts come in order, and
// after the last the game offers it as a paste.
struct ModelPart {
  std::uint32_t total = 0;  // bytes in the model
  std::uint32_t offset = 0;
  std::array<std::uint8_t, 96> bytes{};

  friend bool operator==(const ModelPart&, const ModelPart&) = default;
  void fields(auto&& visit) { visit(total, offset, bytes); }
};

// For a benchmark: so many boxes keep ahead of the eye, in place of the world's own. So many tame
// animals are let loose before it, and follow the player.
struct StartEscort {
  std::uint8_t boxes = 0;
  std::uint8_t animals = 0;

  friend bool operator==(const StartEscort&, const StartEscort&) = default;
  void fields(auto&& visit) { visit(boxes, animals); }
};

// From the game, before each Status, once that has started: the frames since the last one. Times
// are in the raycaster's clocks.
struct FrameTimes {
  std::uint16_t frames = 0;
  std::uint32_t drawing = 0;    // of them all
  std::uint32_t preparing = 0;  // likewise, in which the raycaster waited for the CPU
  std::uint32_t longest = 0;    // both, of one frame

  friend bool operator==(const FrameTimes&, const FrameTimes&) = default;
  void fields(auto&& visit) { visit(frames, drawing, preparing, longest); }
};

// From now on every tick has its samples: silent ones too, and a script's, which wait their turn.
struct SoundEveryTick {
  friend bool operator==(const SoundEveryTick&, const SoundEveryTick&) = default;
  void fields(auto&& /*visit*/) {}
};

// The game saves its world, and then plays the host's: engine/protocol/loan.hpp. The number 0 takes
// that back. It is acknowledged once the world is open, or has been refused.
struct LendWorld {
  std::uint32_t loan = 0;

  friend bool operator==(const LendWorld&, const LendWorld&) = default;
  void fields(auto&& visit) { visit(loan); }
};

// The game answers with a CreatureReport for each animal of its dimension, before it acknowledges
// this.
struct AskCreatures {
  friend bool operator==(const AskCreatures&, const AskCreatures&) = default;
  void fields(auto&& /*visit*/) {}
};

struct CreatureReport {
  std::uint16_t number = 0;
  Breed::Name kind{};
  Vector<std::int64_t> feet;  // in 1 / kOneBlock
  std::uint8_t yaw = 0;       // in 256ths of a turn
  bool swims = false, flees = false, follows = false, is_tame = false;

  friend bool operator==(const CreatureReport&, const CreatureReport&) = default;
  void fields(auto&& visit) {
    visit(number, kind, feet.x, feet.y, feet.z, yaw, swims, flees, follows, is_tame);
  }
};

// The game takes that part in shared play, and the host carries its datagrams:
// engine/share/datagram.hpp. An owner saves before it stops.
struct TakePart {
  enum class Role : std::uint8_t { kAlone, kOwner, kGuest };
  Role role = Role::kAlone;

  friend bool operator==(const TakePart&, const TakePart&) = default;
  void fields(auto&& visit) { visit(role); }
};

// From the game, before each Status, once it has been asked to take part.
struct CompanyStatus {
  enum class State : std::uint8_t {
    kAlone,
    kSharing,
    kKnocking,
    kJoined,
    // These say why it is alone again.
    kDismissed,
    kAbandoned,
    kOtherVersion,
    kNoRoom,  // to be an owner
  };

  State state = State::kAlone;
  std::uint8_t others = 0;    // an owner's guests, or the players that a guest can see
  std::uint32_t unsaved = 0;  // of a guest's edits
  bool is_saving = true;      // or else those never will be saved

  friend bool operator==(const CompanyStatus&, const CompanyStatus&) = default;
  void fields(auto&& visit) { visit(state, others, unsaved, is_saving); }
};

// A message's place in this list gives its type on the wire, so new ones go last.
using Message = std::variant<Status, Settings, Teleport, Draw, Edit, Save, Input, Step, PlayStatus,
                             Announce, EditCount, AskCell, CellReport, StartChurn, Activity, Mark,
                             ModelPart, Tile, StartEscort, FrameTimes, SoundEveryTick, LendWorld,
                             AskCreatures, CreatureReport, TakePart, CompanyStatus>;

}  // namespace engine
