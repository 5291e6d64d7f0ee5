#include "host/volume/formats/minecraft/region.hpp"

#include <charconv>

#include "host/volume/edits.hpp"
#include "host/volume/formats/minecraft/anvil_chunk.hpp"

namespace volume::minecraft {
namespace {

constexpr std::size_t kSectorBytes = 4096, kHeaderSectors = 2;
constexpr int kSlots = kRegionSide * kRegionSide;
constexpr std::uint8_t kExternal = 128;

struct Location {
  std::size_t sector;
  std::size_t sectors;

  Location(const File& file, int slot) {
    const auto entry = Cursor(file.bytes.subspan(4 * slot)).big<std::uint32_t>();
    sector = entry >> 8;
    sectors = entry & 255;
  }
  bool used() const { return sector != 0 || sectors != 0; }
};

// It has no magic number. But its table points past itself, at lengths that fit.
bool looks_like_region(const File& file) {
  if (file.bytes.size() <= kHeaderSectors * kSectorBytes) return false;
  bool any = false;
  for (int slot = 0; slot < kSlots; ++slot) {
    const Location location(file, slot);
    if (!location.used()) continue;
    if (location.sector < kHeaderSectors) return false;
    if (location.sector * kSectorBytes + 5 > file.bytes.size()) continue;
    Cursor chunk(file.bytes.subspan(location.sector * kSectorBytes));
    if (chunk.big<std::uint32_t>() > location.sectors * kSectorBytes) return false;
    const int compression = chunk.byte() & ~kExternal;
    if (compression < 1 || compression > static_cast<int>(Compression::kLz4)) return false;
    any = true;
  }
  return any;
}

void read_one_region(Job& job, const File& file, const Sink& sink) {
  RegionReader reader(job);
  reader.read(file, 0, 1, sink);
  reader.finish();
}

const Registration kRegion[] = {
    Format{"mca", "Minecraft region", {".mca", ".mcr"}, looks_like_region},
    Operator{"read-mca", "mca", kChunks, reading(read_one_region)},
};

}  // namespace

std::optional<Int3> corner_named(std::string_view name) {
  constexpr int kFarthest = engine::kWorldReach / kSide / kRegionSide;
  if (!name.starts_with("r.")) return std::nullopt;
  name.remove_prefix(1);
  Int3 corner;
  for (int* number : {&corner.x, &corner.z}) {
    if (!name.starts_with('.')) return std::nullopt;
    const auto [stop, error] = std::from_chars(name.data() + 1, name.data() + name.size(), *number);
    if (error != std::errc{} || *number < -kFarthest || *number >= kFarthest) return std::nullopt;
    name.remove_prefix(stop - name.data());
  }
  return name == ".mca" || name == ".mcr" ? std::optional(corner * kRegionSide) : std::nullopt;
}

RegionReader::RegionReader(Job& job) : job_(job), states_(job) {
  job.counts["minecraft_chunks"] = job.counts["unfinished_chunks"] = 0;
}

bool RegionReader::wants(Int3 corner, int side) const {
  const Box area = job_.options.area.value_or(kEverywhere).regions();
  return !(area &
           Box{{corner.x, area.low.y, corner.z}, {corner.x + side, area.high.y, corner.z + side}})
              .empty();
}

// The stream ends itself, because some programs write its length wrongly.
Tag RegionReader::open_chunk(const File& file, int slot, std::optional<Int3> at) {
  const auto [sector, sectors] = Location(file, slot);
  if (sector < kHeaderSectors) refuse("it overlaps the file's header");
  if (sector * kSectorBytes >= file.bytes.size()) refuse("it is past the end of a truncated file");
  const Bytes rest = file.bytes.subspan(sector * kSectorBytes);
  // Spigot lets a chunk run on past the most sectors that the table can count.
  Cursor in(sectors == UINT8_MAX ? rest
                                 : rest.first(std::min(rest.size(), sectors * kSectorBytes)));
  if (in.big<std::uint32_t>() == 0 && (in.done() || in.rest()[0] == 0)) {
    job_.warnings.insert(
        "it has room set aside for chunks that were never written, which leaves holes");
    return {};
  }
  const std::uint8_t type = in.byte();
  Bytes packed = in.rest();
  if ((type & kExternal) != 0) {
    if (!at) return {};
    const std::string name = fmt::format("c.{}.{}.mcc", at->x, at->z);
    if (!is_file(file.beside(name))) {
      job_.warnings.insert(fmt::format("{} is missing, which leaves a hole", name));
      return {};
    }
    external_ = File::open(file.beside(name));
    packed = external_->bytes;
  }
  constexpr std::uint64_t kMostBytes = 4 * limit::kUnpackedFile;
  if (unpacked_bytes_ > kMostBytes) {
    refuse("the region unpacks to more than the limit of {} MiB", kMostBytes >> 20);
  }
  const Bytes plain = unpacker_.unpack(static_cast<Compression>(type & ~kExternal), packed);
  unpacked_bytes_ += plain.size();
  Tag root = Tag::root(plain);
  tags_ += root.count();
  if (tags_ > limit::kTags) refuse("the region has over {} tags", limit::kTags);
  return root;
}

// A file that has been renamed is placed by its first chunk.
Int3 RegionReader::find_corner(const File& file) {
  if (const std::optional<Int3> named = corner_named(last_name_of(file.path))) return *named;
  for (int slot = 0; slot < kSlots; ++slot) {
    const Tag level = Location(file, slot).used() ? level_of(open_chunk(file, slot, {})) : Tag();
    if (!level["xPos"]) continue;
    const Long3 chunk{level["xPos"].integer() & -kRegionSide, 0,
                      level["zPos"].integer() & -kRegionSide};
    return region_of(box_in_world(chunk * std::int64_t{kSide}, {1, 1, 1}).low).at();
  }
  return {};
}

void RegionReader::read_slot(const File& file, int slot, Int3 at, Volume& part) {
  ++job_.counts["minecraft_chunks"];
  try {
    const Tag root = open_chunk(file, slot, at);
    const bool finished = is_finished(root);
    job_.counts["unfinished_chunks"] += finished ? 0 : 1;
    if (finished || !job_.options.finished_only) read_chunk(root, at.x, at.z, states_, part);
  } catch (const Refusal& refusal) {
    if (!job_.options.skip_damaged) refuse("chunk {},{}: {}", at.x, at.z, refusal.what());
    ++job_.counts["damaged_chunks"];
    part.remove_regions(
        [&](const Key& key, const Region&) { return key.x == at.x && key.z == at.z; });
  }
}

void RegionReader::read(const File& file, double done, double share, const Sink& sink) {
  if (file.bytes.empty()) return;
  if (file.bytes.size() < kHeaderSectors * kSectorBytes) {
    if (!job_.options.skip_damaged) refuse("it is truncated, or is not a Minecraft region");
    job_.warnings.insert(fmt::format("{} is truncated, and was left out", last_name_of(file.path)));
    return;
  }
  constexpr int kPart = 1 << kPartBits, kParts = kRegionSide / kPart;
  unpacked_bytes_ = tags_ = 0;
  const Int3 corner = find_corner(file);
  Box{{}, {kParts, 1, kParts}}.for_each([&](Int3 number) {
    Volume part(job_);
    Box{number * kPart, number * kPart + Int3{kPart, 1, kPart}}.for_each([&](Int3 offset) {
      const int slot = offset.z * kRegionSide + offset.x;
      if (Location(file, slot).used() && wants(corner + offset, 1))
        read_slot(file, slot, corner + offset, part);
    });
    join_loose_blocks(part);
    sink(std::move(part));
    done += share / (kParts * kParts);
    job_.progress(done);
  });
}

void RegionReader::finish() {
  const std::uint64_t chunks = job_.counts["minecraft_chunks"],
                      unfinished = job_.counts["unfinished_chunks"];
  if (unfinished > 0) {
    job_.warnings.insert(fmt::format(
        "{} of its {} chunks are unfinished{}", unfinished, chunks,
        job_.options.finished_only ? ", and were left out" : "; --finished-only leaves them out"));
  }
  if (const auto damaged = job_.counts.find("damaged_chunks"); damaged != job_.counts.end()) {
    job_.warnings.insert(
        fmt::format("{} of its {} chunks are damaged, and were left out", damaged->second, chunks));
  }
}

}  // namespace volume::minecraft
