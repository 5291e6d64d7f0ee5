#include "host/world/salvage.hpp"

#include <algorithm>
#include <memory>

#include "engine/play/saved_blocks.hpp"
#include "engine/storage/memory_flash.hpp"
#include "host/world/assemble.hpp"
#include "host/world/flash_image.hpp"
#include "host/world/open_store.hpp"

namespace host::world {
namespace {

using namespace engine::storage;

bool makes_sense(const Record& record, engine::ChunkData& scratch) {
  const auto& [key, payload] = record;
  const auto numbered = [&record](int first, int end) {
    const Key plain{.kind = record.key.kind, .x = record.key.x};
    return record.key == plain && plain.x >= first && plain.x < end;
  };
  engine::WorldSettings settings;
  NamedBlockType type;
  engine::Design design;
  Place place;
  switch (key.kind) {
    case Kind::kSettings: return unpack(payload, settings) && engine::can_generate(settings);
    case Kind::kBlockType:
      return numbered(engine::kFirstOwnType, engine::kMostBlockTypes) && unpack(payload, type);
    case Kind::kDesign:
      return numbered(engine::kFirstOwnDesign, engine::kMostDesigns) && decode(payload, design);
    case Kind::kChunk: return decode(payload, scratch);
    case Kind::kStart:
    case Kind::kPlayer: return unpack(payload, place);
    default: return true;
  }
}

// Looks for a header at every byte, but trusts a sound one to say where the next is. Returns how
// many bytes the intact records take up.
std::uint64_t scan(Bytes bytes, std::vector<Record>& records) {
  const auto scratch = std::make_unique<engine::ChunkData>();
  std::uint64_t intact = 0;
  while (bytes.size() >= sizeof(RecordHeader)) {
    const auto header = structure_at<RecordHeader>(bytes);
    if (header.key.kind == Kind{} || header.size > bytes.size() - sizeof header ||
        !is_sealed(header)) {
      bytes = bytes.subspan(1);
      continue;
    }
    const Record record{header.key, bytes.subspan(sizeof header, header.size)};
    if (engine::crc32(record.payload) == header.payload_crc &&
        (record.payload.empty() || makes_sense(record, *scratch))) {
      records.push_back(record);
      intact += sizeof header + header.size;
    }
    bytes = bytes.subspan(sizeof header + header.size);
  }
  return intact;
}

struct StandIns {
  static constexpr std::uint32_t kGrey = 0x808080;

  StandIns() {
    engine::Design cube;
    cube.cells.fill(engine::Design::kInherit);
    design = encode(cube, design_bytes);
  }

  PayloadBuffer design_bytes{};
  std::array<std::uint8_t, sizeof(NamedBlockType)> type_bytes{};
  Bytes design;
  Bytes type = pack(NamedBlockType{{.top = kGrey, .side = kGrey}, Name("lost")}, type_bytes);
};

// One more than the last block type, and the last design, that the records define or mention.
struct NumbersTaken {
  explicit NumbersTaken(const std::vector<Record>& records) {
    const auto chunk = std::make_unique<engine::ChunkData>();
    for (const auto& [key, payload] : records) {
      if (key.kind == Kind::kBlockType) note(key.x);
      if (engine::Design design; key.kind == Kind::kDesign && decode(payload, design)) {
        note(engine::kAir, key.x);
        for (const engine::Block cell : design.cells) note(cell);
      }
      if (key.kind == Kind::kChunk && decode(payload, *chunk)) {
        for (const engine::Block cell : chunk->cells) note(cell);
        for (const engine::Custom& custom : chunk->customs()) note(custom.block, custom.design);
      }
      if (key == Key::game(0)) note_game(payload);
    }
  }

  void note(engine::Block block, int design = 0) {
    const int type = engine::type_of(block);
    if (type != engine::Design::kInherit) types = std::max(types, type + 1);
    designs = std::max(designs, design + 1);
  }
  void note_game(Bytes payload) {
    const auto game = std::make_unique<engine::SavedBlocks>();
    if (!unpack(payload, *game)) return;
    for (const engine::Item& item : game->bar.items) note(item.block, item.design);
    for (const engine::Body& body : game->bodies.items()) {
      note(body.block(), body.contents.custom.value_or(engine::Custom{}).design);
    }
  }

  int types = 0;
  int designs = 0;
};

// Puts the stand-ins first, so that real records replace them.
void fill_gaps(std::vector<Record>& records, Kind kind, int first, int end, Bytes stand_in) {
  std::vector<Record> stand_ins;
  for (int number = first; number < end; ++number) {
    stand_ins.push_back({{.kind = kind, .x = number}, stand_in});
  }
  records.insert(records.begin(), stand_ins.begin(), stand_ins.end());
  keep_latest(records);
}

// It ends the file, which the header need not say.
std::optional<std::size_t> find_tail(Bytes file) {
  const std::size_t start = file.size() - engine::storage::kTailBytes;
  const bool fits = start <= UINT32_MAX && engine::storage::start_of_tail(start) == start;
  return fits && has_tail(file, start) ? std::optional(start) : std::nullopt;
}

}  // namespace

Salvage salvage(Bytes file) {
  static const StandIns stand_ins;
  const auto header = structure_at<FileHeader>(file);
  const bool trusted = header.condition() == Condition::kSound;
  Salvage result;
  std::vector<Record> from_tail;
  if (const std::optional<std::size_t> tail = find_tail(file)) {
    auto flash =
        engine::storage::MemoryFlash::read_only(file.subspan(*tail, engine::storage::kTailBytes));
    from_tail = read_journal(*OpenStore(flash), {}, result.payloads);
    file = file.first(*tail);
  }
  if (trusted) file = file.first(std::min<std::size_t>(file.size(), header.length));

  const std::uint64_t intact = scan(file, result.records);
  if (trusted) {
    const std::uint64_t all =
        header.length - sizeof header - (header.index_end - header.index_start);
    result.lost_bytes = all - std::min(all, intact);
  }
  result.records.insert(result.records.end(), from_tail.begin(), from_tail.end());
  keep_latest(result.records);
  const auto [types, designs] = NumbersTaken(result.records);
  fill_gaps(result.records, Kind::kBlockType, engine::kFirstOwnType, types, stand_ins.type);
  fill_gaps(result.records, Kind::kDesign, engine::kFirstOwnDesign, designs, stand_ins.design);
  return result;
}

}  // namespace host::world
