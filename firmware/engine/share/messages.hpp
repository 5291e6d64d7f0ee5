// What a world's owner and a guest say to each other: docs/design/sharing.md. In the channel, a
// message is its type, its fields, and for some a tail of bytes.
#pragma once

#include <cstdint>

#include "engine/play/deed.hpp"
#include "engine/share/connection.hpp"
#include "engine/world/replica.hpp"

namespace engine::share {

enum class Type : std::uint8_t {
  // From the owner.
  kWelcome,
  kProgress,
  kCells,
  kChanged,
  kColumn,
  kUnsaved,
  kListed,
  kRecordPart,
  // From a guest.
  kArrived,
  kLostTrack,
  kAskTile,
  kAskRecord,
  kAct,
  // From the owner, the next of its catalogue; from a guest, one that they would have it add.
  kBlockType,
  kDesign,
  kCoat,
  kBreed,
};

constexpr bool is_stored_address(const ChunkAddress& address) {
  return address.ring >= 0 && address.ring < kStoredRings &&
         is_within(address.at, kWorldReach / kChunkSide);
}

// The guest is to forget all that it has of the chunks, and anything that it has asked for.
struct Welcome {
  static constexpr Type kType = Type::kWelcome;
  enum class Occasion : std::uint8_t {
    kWorld,    // the catalogue follows, from its start
    kPortal,   // the guest goes to `place`
    kCatchUp,  // and here stays where it is
  };

  std::uint8_t epoch = 0;  // counts these messages
  Occasion occasion{};
  Foundations foundations;
  storage::Place place;

  void fields(auto&& visit) { visit(epoch, occasion, foundations, place); }
  bool valid() const { return occasion <= Occasion::kCatchUp && foundations.valid(); }
};

// What became of the guest's edits, counted from the start of the conversation. It comes before any
// change that they have made. The owner's farewell has one too.
struct Progress {
  static constexpr Type kType = Type::kProgress;

  std::uint32_t done = 0;   // or refused
  std::uint32_t saved = 0;  // in the owner's file
  bool is_saving = true;    // or else no more are going to be

  friend bool operator==(const Progress&, const Progress&) = default;
  void fields(auto&& visit) { visit(done, saved, is_saving); }
};

template <Type Kind>
struct OfChunk {
  static constexpr Type kType = Kind;

  ChunkAddress chunk;

  void fields(auto&& visit) { visit(chunk); }
  bool valid() const { return is_stored_address(chunk); }
};
// Its tail is some Cells of that chunk.
using Cells = OfChunk<Type::kCells>;
// Any of it may be different now.
using Changed = OfChunk<Type::kChanged>;

struct Cell {
  static constexpr std::uint16_t kHasCustom = 0x8000;
  static constexpr std::size_t kMostBytes = 10;

  std::uint16_t place = 0;  // its index, and that flag
  Block cube = kAir;
  Custom custom;

  static Cell of(const ChunkData& chunk, unsigned index) {
    const auto [cube, custom] = contents_of(chunk, index);
    return {static_cast<std::uint16_t>(index | (custom ? kHasCustom : 0)), cube,
            custom.value_or(Custom{})};
  }
  unsigned index() const { return place % ChunkData::kCells; }
  Contents contents() const {
    return (place & kHasCustom) != 0 ? Contents{cube, custom} : Contents{cube};
  }
  void fields(auto&& visit) {
    visit(place, cube);
    if ((place & kHasCustom) != 0) visit(custom.design, custom.turn, custom.block, custom.coat);
  }
  bool valid() const { return custom.turn < 4 && custom.coat < kMostCoats; }
};

// A *tile* is 8 x 64 x 8 chunks of one ring, and goes by the first of them.
struct Tile {
  static constexpr int kSide = 8, kHeight = 64;

  // The ground of most worlds is in the middle of one.
  static constexpr ChunkAddress holding(const ChunkAddress& chunk) {
    const auto [x, y, z] = chunk.at;
    return {chunk.ring, {x & -kSide, ((y + kHeight / 2) & -kHeight) - kHeight / 2, z & -kSide}};
  }
};
// A guest asks which chunks of a tile are not the generator's. The answer is any number of the next
// two, and then this one's counterpart.
using AskTile = OfChunk<Type::kAskTile>;
using Listed = OfChunk<Type::kListed>;
using Unsaved = OfChunk<Type::kUnsaved>;
struct StoredColumn {
  static constexpr Type kType = Type::kColumn;

  ChunkAddress lowest;  // of the tile's chunks in that column
  storage::Heights heights;

  void fields(auto&& visit) { visit(lowest, heights.mask, heights.lowest, heights.highest); }
  bool valid() const { return is_stored_address(lowest); }
};

// A guest is given only what the picture needs.
constexpr bool may_be_fetched(const storage::Key& key) {
  using enum storage::Kind;
  return key.kind == kBlockType || key.kind == kAttribute ||
         (key.kind == kChunk && is_stored_address({key.level, key.at()}));
}
struct AskRecord {
  static constexpr Type kType = Type::kAskRecord;

  storage::Key key;

  void fields(auto&& visit) { visit(key); }
  bool valid() const { return may_be_fetched(key); }
};
// The parts of a record come one straight after another, each with its bytes as its tail. It has
// every change that came before it.
struct RecordPart {
  static constexpr Type kType = Type::kRecordPart;
  static constexpr std::size_t kMostBytes = 1024, kOverhead = 24;

  storage::Key key;
  std::uint16_t total = 0;  // 0 if there is no such record
  std::uint16_t offset = 0;

  void fields(auto&& visit) { visit(key, total, offset); }
  bool valid() const { return total <= storage::kLargestPayload && offset <= total; }
};

// Until this answers a Welcome, the owner takes what the guest sends to be of an earlier world.
struct Arrived {
  static constexpr Type kType = Type::kArrived;

  std::uint8_t epoch = 0;

  void fields(auto&& visit) { visit(epoch); }
};
// Too much has changed at once, so the guest would be welcomed afresh.
struct LostTrack {
  static constexpr Type kType = Type::kLostTrack;

  void fields(auto&& /*visit*/) {}
};
struct Act {
  static constexpr Type kType = Type::kAct;

  Deed deed;
  Posture posture;

  // The others are no edits, and Progress leaves them out.
  bool is_counted() const { return deed.kind < Deed::Kind::kFeed; }
  void fields(auto&& visit) { visit(deed, posture); }
  bool valid() const { return posture.valid(); }
};

// The cargo of a guest's datagram, outside the channel.
struct Pose {
  std::uint8_t epoch = 0;
  std::uint8_t number = 0;  // so that an older one is told from a newer
  Posture posture;

  void fields(auto&& visit) { visit(epoch, number, posture); }
  bool valid() const { return posture.valid(); }
};

// The last four types.
void put_addition(Connection& connection, const Addition& addition);
// None unless the message is one of them, and is sound.
std::optional<Addition> addition_in(Bytes message);

// Calls `handle(message, tail)` with the one of `Messages` that this is, and returns what that
// does. None if it is none of them, or is not sound.
template <typename... Messages>
std::optional<bool> dispatch(Bytes bytes, auto handle) {
  std::optional<bool> result;
  const auto attempt = [&]<typename Message>(Message message) {
    Bytes tail = bytes.subspan(1);
    if (Type{bytes[0]} == Message::kType && take_from(tail, message))
      result = handle(message, tail);
  };
  (attempt(Messages{}), ...);
  return result;
}

}  // namespace engine::share
