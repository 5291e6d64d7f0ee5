// Writes a Sponge schematic of version 2, which more programs read than version 3.
#include "host/volume/deflate.hpp"
#include "host/volume/export/exporting.hpp"
#include "host/volume/export/state_finder.hpp"
#include "host/volume/export/versions.hpp"
#include "host/volume/formats/minecraft/nbt.hpp"
#include "host/volume/registry.hpp"

namespace volume::minecraft {
namespace {

class NbtWriter {
 public:
  void begin(std::string_view name) { member(Tag::kCompound, name); }
  void end() { bytes_ += static_cast<char>(Tag::kEnd); }
  void put_short(std::string_view name, std::int64_t value) {
    member(Tag::kShort, name).big(value, 2);
  }
  void put_int(std::string_view name, std::int64_t value) { member(Tag::kInt, name).big(value, 4); }
  void put_point(std::string_view name, Int3 point) {
    member(Tag::kIntArray, name).big(3, 4).big(point.x, 4).big(point.y, 4).big(point.z, 4);
  }
  void put_bytes(std::string_view name, std::string_view values) {
    member(Tag::kByteArray, name).big(std::ssize(values), 4).bytes_ += values;
  }
  void put_empty_list(std::string_view name) {
    member(Tag::kList, name).big(Tag::kCompound, 1).big(0, 4);
  }

  std::string gzipped() const { return as_gzip(as_bytes(bytes_)); }

 private:
  NbtWriter& big(std::int64_t value, int bytes) {
    while (bytes-- > 0) bytes_ += static_cast<char>(value >> 8 * bytes);
    return *this;
  }
  NbtWriter& member(Tag::Type type, std::string_view name) {
    big(type, 1).big(std::ssize(name), 2).bytes_ += name;
    return *this;
  }

  std::string bytes_;
};

// Cells that become the same state, for the same reasons.
struct Sort {
  FoundState found;
  bool coated = false;
  std::uint64_t count = 0;
};

// Sorts the cells of a box, from the bottom up. The first sort is air.
class Sorter {
 public:
  using Number = std::uint16_t;

  Sorter(const Volume& volume, const Box& box) : finder_(volume.job()), box_(box) {
    numbers_.resize(static_cast<std::size_t>(box.cells()));
    // The regions of a column come in order, the lowest first.
    for (const auto& [key, region] : volume.regions()) {
      if (key.w == 0 && key.level == 0) sort_region(key, region, marks_in(volume, region));
    }
  }

  std::span<const Sort> sorts() const { return sorts_; }
  // Along x, then z, then y.
  std::span<const Number> numbers() const { return numbers_; }

 private:
  void sort_region(const Key& key, const Region& region, std::span<const Origins::Mark> marks) {
    const Long3 size = box_.size();
    for (int index = 0; index < kCells; ++index) {
      const Cell cell = region.cell(index);
      if (!cell.solid()) continue;
      const auto [x, y, z] = cell_of(key, index) - box_.low;
      const std::size_t place = (y * size.z + z) * size.x + x;
      Number number = number_of(cell, marks.empty() ? 0 : marks[index]);
      if (sorts_[number].found.state["half"] == kEitherHalf) {
        number = half_over(y > 0 ? numbers_[place - size.z * size.x] : 0, number);
      }
      numbers_[place] = number;
      ++sorts_[number].count;
    }
  }

  Number add(Sort sort) {
    if (sorts_.size() == limit::kPalette) refuse("it has over {} kinds of block", limit::kPalette);
    sorts_.push_back(std::move(sort));
    return sorts_.size() - 1;
  }

  Number number_of(const Cell& cell, Origins::Mark mark) {
    const auto [known, is_new] = by_cell_.try_emplace({cell, mark});
    if (is_new) known->second = add({finder_.find(cell, mark), cell.custom.coat != 0});
    return known->second;
  }

  Number half_over(Number below, Number either) {
    const auto [known, is_new] = halves_.try_emplace({below, either});
    if (!is_new) return known->second;
    Sort half = sorts_[either];
    StateText& state = half.found.state;
    const StateText& lower = sorts_[below].found.state;
    const bool is_upper =
        lower["half"] == "lower" && lower.name.ends_with("_door") == state.name.ends_with("_door");
    if (is_upper) state = lower;
    state.set("half", is_upper ? "upper" : "lower");
    return known->second = add(std::move(half));
  }

  StateFinder finder_;
  Box box_;
  std::vector<Sort> sorts_{{{StateText("air"), 0}}};
  std::vector<Number> numbers_;
  std::map<std::pair<Cell, Origins::Mark>, Number> by_cell_;
  std::map<std::pair<Number, Number>, Number> halves_;
};

void report_block_losses(std::span<const Sort> sorts, Job& job) {
  std::uint64_t themselves = 0, stand_ins = 0, shapes = 0, coats = 0, entities = 0;
  for (const auto& [found, coated, count] : sorts) {
    (found.is_itself ? themselves : stand_ins) += count;
    shapes += found.lost_shape ? count : 0;
    coats += coated ? count : 0;
    entities += has_block_entity(found.state.name) ? count : 0;
  }
  job.counts["original_blocks"] = themselves;
  job.counts["stand_in_blocks"] = stand_ins;
  for (const auto& [count, loss] : {
           std::pair{stand_ins,
                     "are not known to come from Minecraft, and became the likest of its own"},
           {shapes, "have a shape that Minecraft lacks, and were given a near one"},
           {coats, "lost their paint or their decoration, which a .schem file cannot hold"},
           {entities, "are chests, signs or the like, and have no items or text"},
       }) {
    if (count != 0) job.warnings.insert(fmt::format("{} blocks {}", count, loss));
  }
}

// The indices, as varints.
std::string block_data(const Sorter& sorter, int version, std::map<std::string, int>& palette) {
  std::vector<std::string> varints;
  for (const Sort& sort : sorter.sorts()) {
    std::string& varint = varints.emplace_back();
    if (sort.count == 0 && !palette.empty()) continue;
    StateText state = sort.found.state;
    upgrade(state, sort.found.version, version);
    int index = palette.try_emplace(state.text(), palette.size()).first->second;
    for (; index > 127; index >>= 7) varint += static_cast<char>(index | 128);
    varint += static_cast<char>(index);
  }
  std::string data;
  data.reserve(sorter.numbers().size());
  for (const Sorter::Number number : sorter.numbers()) data += varints[number];
  return data;
}

std::string write_schem(const Volume& volume) {
  const Box box = bounds_to_export(volume);
  const auto [width, height, length] = box.size();
  if (box.cells() > limit::kSchematicCells) {
    refuse("it is {} x {} x {}, and a schematic has at most {} cells; choose a part with --area",
           width, height, length, limit::kSchematicCells);
  }
  const Sorter sorter(volume, box);
  report_world_losses(volume, ".schem");
  report_block_losses(sorter.sorts(), volume.job());
  int version = 0;
  for (const Sort& sort : sorter.sorts()) version = std::max(version, sort.found.version);
  std::map<std::string, int> palette;
  const std::string data = block_data(sorter, version, palette);

  NbtWriter file;
  file.begin("Schematic");
  file.put_int("Version", 2);
  file.put_int("DataVersion", version);
  // WorldEdit pastes it with its lowest corner at the player, or at Offset for `//paste -o`.
  file.begin("Metadata");
  for (const char* axis : {"WEOffsetX", "WEOffsetY", "WEOffsetZ"}) file.put_int(axis, 0);
  file.end();
  file.put_point("Offset", box.low);
  file.put_short("Width", width);
  file.put_short("Height", height);
  file.put_short("Length", length);
  file.put_int("PaletteMax", std::ssize(palette));
  file.begin("Palette");
  for (const auto& [state, index] : palette) file.put_int(state, index);
  file.end();
  file.put_bytes("BlockData", data);
  file.put_empty_list("BlockEntities");
  file.end();
  return file.gzipped();
}

const Registration kWriteSchem{Operator{"write-schem", kChunks, "schem", writing(write_schem)}};

}  // namespace
}  // namespace volume::minecraft
