// The steps of a beat of the machines: docs/design/machines.md. Each has a kind of block update,
// whose numbers world files store.
#pragma once

#include <cstdint>

namespace engine {

inline constexpr std::uint8_t kMachinesNumber = 5;  // as a System

enum class BeatStep : std::uint8_t {
  kSwitch,  // parts whose time has come turn on or off
  kSurvey,  // round each cell that has changed, the work of the next three is found
  kDrain,   // wires that have lost a source go dark, and doors shut
  kFill,    // those that have one light up, and open
  kSense,   // parts read their inputs, and book their next change
  kRest,    // the beat is over. This one's updates are parts that no player is near
};

// The detail of a survey. Below these it has a bit for each of kFaces that has lost a signal.
inline constexpr std::uint16_t kDrainItself = 1 << 6;
inline constexpr std::uint16_t kShutTheRest = 1 << 7;  // of its door
inline constexpr std::uint16_t kBehindSwitch = 1 << 8;
// In any step but the first: it is for every machine in the chunk that begins at its cell.
inline constexpr std::uint16_t kWholeChunk = 1 << 15;

// What a change in one cell can matter to, along each axis: a switch works through its block.
inline constexpr int kSignalReach = 2;

}  // namespace engine
