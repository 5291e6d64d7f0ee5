#include "host/world/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "host/world/assemble.hpp"
#include "host/world/disk.hpp"
#include "host/world/flash_image.hpp"

namespace host::world {
namespace {

using engine::storage::Condition;
using engine::storage::FileHeader;
using engine::storage::RecordHeader;

constexpr std::string_view kAdvice = "; 'voxbeam recover' copies what is intact to a new file";

}  // namespace

// The second half of the magic is there to be spoilt by a transfer as text.
bool looks_like_world(Bytes start) {
  constexpr std::size_t kLetters = 4;
  return start.size() >= kLetters &&
         std::ranges::equal(start.first(kLetters), std::span(FileHeader::kMagic).first(kLetters));
}

Reader::Reader(const std::filesystem::path& path) : name_(path.string()) {
  // A game may add a save between the mapping and the look at the header.
  for (std::size_t seen = SIZE_MAX; seen != bytes_.size();) {
    seen = bytes_.size();
    Mapping mapping = map_file(path);
    owner_ = std::move(mapping.owner);
    bytes_ = mapping.bytes;
    header_ = structure_at<FileHeader>(bytes_);
    if (header_.length <= bytes_.size()) break;
  }
  parse();
}

Reader::Reader(Image image, std::string name) : name_(std::move(name)) {
  const auto owner = std::make_shared<const Image>(std::move(image));
  owner_ = owner;
  bytes_ = *owner;
  header_ = structure_at<FileHeader>(bytes_);
  parse();
}

void Reader::parse() {
  check_header();
  records_ = parse_records(sizeof header_, header_.index_start);
  std::ranges::sort(records_, {}, &Record::key);
  check_index();
  if (world::has_tail(bytes_, header_.length))
    tails_payloads_ = std::make_shared<std::deque<Image>>();
  if (!compact()) apply_saves();
}

void Reader::check_header() const {
  const auto refuse = [this](const std::string& cause) {
    throw std::runtime_error(name_ + ": " + cause);
  };
  if (bytes_.empty()) refuse("the file is empty");
  if (bytes_.size() < sizeof header_) {
    const std::size_t shared = std::min(bytes_.size(), FileHeader::kMagic.size());
    if (std::ranges::equal(bytes_.first(shared), std::span(FileHeader::kMagic).first(shared))) {
      refuse("the world is truncated: not even its header is whole");
    }
    refuse("not a voxbeam world");
  }
  switch (header_.condition()) {
    case Condition::kSound: break;
    case Condition::kNoWorld: {
      FileHeader mended = header_;
      mended.magic = FileHeader::kMagic;
      if (!looks_like_world(bytes_) && !is_sealed(mended)) refuse("not a voxbeam world");
      [[fallthrough]];
    }
    case Condition::kDamaged: throw_damaged("its header fails its checksum");
    case Condition::kNewer:
      refuse(fmt::format("the world is from a newer voxbeam: its format is {}, and this reads {}",
                         header_.version, engine::storage::kFormatVersion));
  }
  if (header_.length > bytes_.size()) {
    refuse(fmt::format("the world is truncated: it has {} of its {} bytes{}", bytes_.size(),
                       header_.length, kAdvice));
  }
}

// Only one index is right for a set of records, so the firmware can trust what passes here.
void Reader::check_index() const {
  std::vector<engine::storage::IndexEntry> entries;
  for (const auto& [key, payload] : records_) {
    if (payload.empty() || (!entries.empty() && entries.back().key == key)) {
      throw_damaged("a record is empty or is there twice");
    }
    const std::size_t offset = payload.data() - bytes_.data() - sizeof(RecordHeader);
    entries.push_back({key, static_cast<std::uint32_t>(offset)});
  }
  const Bytes index = bytes_.subspan(header_.index_start, header_.index_end - header_.index_start);
  if (records_.size() != header_.records ||
      !std::ranges::equal(index, build_index(std::move(entries), header_.index_start))) {
    throw_damaged("its index does not match its records");
  }
}

void Reader::apply_saves() {
  const std::vector<Record> saves = parse_records(header_.index_end, header_.length);
  records_.insert(records_.end(), saves.begin(), saves.end());
  if (has_tail()) {
    std::ranges::copy(saves_in_tail(bytes_, header_.length, *tails_payloads_, name_),
                      std::back_inserter(records_));
  }
  keep_latest(records_);
}

std::vector<Record> Reader::parse_records(std::uint32_t from, std::uint32_t to) const {
  std::vector<Record> records;
  for (Bytes rest = bytes_.subspan(from, to - from); !rest.empty();) {
    const auto header = structure_at<RecordHeader>(rest);
    const bool whole = is_sealed(header) && rest.size() >= sizeof header + header.size;
    const Bytes payload = whole ? rest.subspan(sizeof header, header.size) : Bytes{};
    if (!whole || engine::crc32(payload) != header.payload_crc) {
      throw_damaged(fmt::format("the record at byte {} fails its checksum", to - rest.size()));
    }
    records.push_back({header.key, payload});
    rest = rest.subspan(header.total_bytes());
  }
  return records;
}

Image Reader::image() const {
  if (!compact()) return assemble(records_, name_);
  return {bytes_.begin(), bytes_.begin() + header_.length};
}

std::span<const Record> Reader::records(Kind kind) const {
  return std::ranges::equal_range(records_, kind, {},
                                  [](const Record& record) { return record.key.kind; });
}

Bytes Reader::find(const Key& key) const {
  const auto record = std::ranges::lower_bound(records_, key, {}, &Record::key);
  return record != records_.end() && record->key == key ? record->payload : Bytes{};
}

bool Reader::read(const Key& key, engine::ChunkData& chunk) const {
  const Bytes payload = find(key);
  if (!payload.empty() && !engine::storage::decode(payload, chunk)) throw_undecodable(key);
  return !payload.empty();
}

bool Reader::read(const Key& key, engine::Design& design) const {
  const Bytes payload = find(key);
  if (!payload.empty() && !engine::storage::decode(payload, design)) throw_undecodable(key);
  return !payload.empty();
}

engine::WorldSettings Reader::settings() const {
  const auto found = get<engine::WorldSettings>(Key::settings()).value_or(engine::WorldSettings{});
  if (found.generator > engine::kGeneratorVersion) {
    throw std::runtime_error(fmt::format(
        "{}: the world is from a newer voxbeam: its terrain needs generator {}, and this has {}",
        name_, found.generator, engine::kGeneratorVersion));
  }
  if (!engine::can_generate(found)) throw_damaged("its terrain's settings are out of range");
  return found;
}

void Reader::throw_damaged(const std::string& how) const {
  throw std::runtime_error(fmt::format("{}: the world is damaged: {}{}", name_, how, kAdvice));
}

void Reader::throw_undecodable(const Key& key) const {
  throw_damaged(fmt::format("the record of kind {} at ({}, {}, {}) makes no sense",
                            static_cast<int>(key.kind), key.x, key.y, key.z));
}

}  // namespace host::world
