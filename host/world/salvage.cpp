#include "host/world/salvage.hpp"

#include <algorithm>
#include <memory>

#include "host/world/assemble.hpp"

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
    if (checksum(record.payload) == header.payload_crc &&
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

// Puts the stand-ins first, so that real records replace them.
void fill_gaps(std::vector<Record>& records, Kind kind, int first, Bytes stand_in) {
  int last = first;
  for (const Record& record : records) {
    if (record.key.kind == kind) last = std::max(last, record.key.x);
  }
  std::vector<Record> stand_ins;
  for (int number = first; number < last; ++number) {
    stand_ins.push_back({{.kind = kind, .x = number}, stand_in});
  }
  records.insert(records.begin(), stand_ins.begin(), stand_ins.end());
  keep_latest(records);
}

}  // namespace

Salvage salvage(Bytes file) {
  static const StandIns stand_ins;
  const auto header = structure_at<FileHeader>(file);
  const bool trusted = header.condition() == Condition::kSound;
  if (trusted) file = file.first(std::min<std::size_t>(file.size(), header.length));

  Salvage result;
  const std::uint64_t intact = scan(file, result.records);
  if (trusted) {
    const std::uint64_t all =
        header.length - sizeof header - (header.index_end - header.index_start);
    result.lost_bytes = all - std::min(all, intact);
  }
  keep_latest(result.records);
  fill_gaps(result.records, Kind::kBlockType, engine::kFirstOwnType, stand_ins.type);
  fill_gaps(result.records, Kind::kDesign, engine::kFirstOwnDesign, stand_ins.design);
  return result;
}

}  // namespace host::world
