// Why a card, or a world on it, cannot be used.
#pragma once

#include <cstdint>
#include <string_view>

namespace engine::card {

enum class Trouble : std::uint8_t {
  kNone,
  kNoCard,
  kExFat,
  kNotFat32,
  kUnusual,
  kDamaged,
  kFull,
  kReadOnly,
  kScattered,
  kNotAWorld,
  kNewerWorld,
  kDamagedWorld,
  kTooLarge,
};

// For the player: the cause, and what to do about it.
constexpr std::string_view explain(Trouble trouble) {
  switch (trouble) {
    case Trouble::kNone: break;
    case Trouble::kNoCard: return "There is no card, or it does not answer.";
    case Trouble::kExFat: return "The card has exFAT. Format it as FAT32 on a PC.";
    case Trouble::kNotFat32: return "The card has no FAT32. Format it as FAT32 on a PC.";
    case Trouble::kUnusual:
      return "This FAT32 cannot be changed safely. Format at most 256 GB, with the defaults.";
    case Trouble::kDamaged: return "The card's file system is damaged. Have a PC check it.";
    case Trouble::kFull: return "The card needs 9 MB free for this world's edits.";
    case Trouble::kReadOnly: return "That file is marked read-only. Clear the mark on a PC.";
    case Trouble::kScattered: return "That file is in too many pieces. Copy it to an emptier card.";
    case Trouble::kNotAWorld:
      return "That file is no world. 'voxbeam convert' makes one of a model.";
    case Trouble::kNewerWorld: return "That world needs newer firmware.";
    case Trouble::kDamagedWorld:
      return "That world cannot be read. Open it on a PC, and copy it again.";
    case Trouble::kTooLarge: return "That world is too near the 4 GB that FAT32 allows a file.";
  }
  return "";
}

}  // namespace engine::card
