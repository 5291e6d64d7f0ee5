#include "engine/content/clip.hpp"

#include <algorithm>
#include <cstring>

namespace engine {
namespace {

constexpr int sheets_along(int side) { return (side + kChunkSide - 1) / kChunkSide; }

}  // namespace

std::optional<Clip> Clip::in(std::span<const std::uint8_t> bytes) {
  if (bytes.size() < kSizeBytes) return std::nullopt;
  const Int3 size{bytes[0] + 1, bytes[1] + 1, bytes[2] + 1};
  if (bytes[3] != 0 || bytes.size() < place_of_offset(sheets_in(size) + 1)) return std::nullopt;
  return Clip(bytes, size);
}

unsigned Clip::sheets_in(const Int3& size) {
  return sheets_along(size.x) * size.y * sheets_along(size.z);
}

unsigned Clip::sheet_holding(const Int3& cell) const {
  return (cell.z / kChunkSide * sheets_along(size_.x) + cell.x / kChunkSide) * size_.y + cell.y;
}

Int3 Clip::corner_of(unsigned sheet, const Int3& size) {
  const int number = static_cast<int>(sheet), pile = number / size.y, across = sheets_along(size.x);
  return {pile % across * kChunkSide, number % size.y, pile / across * kChunkSide};
}

std::size_t Clip::start_of(unsigned sheet) const {
  std::uint32_t offset = 0;
  std::memcpy(&offset, &bytes_[place_of_offset(sheet)], sizeof offset);
  return std::min<std::size_t>(offset, bytes_.size());
}

ClipWriter::ClipWriter(std::span<std::uint8_t> room, const Int3& size)
    : room_(room), size_(size), code_(room, Clip::place_of_offset(Clip::sheets_in(size) + 1)) {
  CodeWriter heading(room);
  for (const int side : {size.x, size.y, size.z, 1}) heading.put_byte(side - 1);
  begin_sheet();
}

void ClipWriter::begin_sheet() {
  const auto offset = static_cast<std::uint32_t>(code_.size());
  if (!overflowed()) std::memcpy(&room_[Clip::place_of_offset(sheet_)], &offset, sizeof offset);
  corner_ = Clip::corner_of(sheet_, size_);
  z_ = 0;
  run_length_ = 0;
}

// The cells beyond the box are air, and a sheet ends before its last run of that.
void ClipWriter::add(const Contents& contents) {
  extend_run(contents, 1);
  if (++x_ < kChunkSide && corner_.x + x_ < size_.x) return;
  if (x_ < kChunkSide) extend_run({}, kChunkSide - x_);
  x_ = 0;
  if (++z_ < kChunkSide && corner_.z + z_ < size_.z) return;
  if (run_ != Contents{}) end_run();
  ++sheet_;
  begin_sheet();
}

void ClipWriter::extend_run(const Contents& contents, unsigned count) {
  if (contents != run_) {
    end_run();
    run_ = contents;
  }
  run_length_ += count;
}

void ClipWriter::end_run() {
  if (run_length_ == 0) return;
  code_.put_byte(run_length_ - 1);
  code_.put(run_);
  run_length_ = 0;
}

void ClipWriter::add_legend(std::span<const BlockType> types, std::span<const Design> designs,
                            std::span<const Coat> coats) {
  code_.put(types.size());
  code_.put(designs.size());
  code_.put(coats.size());
  for (const BlockType& type : types) {
    code_.put(static_cast<unsigned>(type.substance) << 1 | type.emissive);
    code_.put(type.top);
    code_.put(type.side);
    for (const auto [material, weight] : type.mix) {
      code_.put(weight * kMaterials + static_cast<unsigned>(material));
    }
  }
  for (const Design& design : designs) {
    code_.put(static_cast<unsigned>(design.smart.trigger) << 1 | design.smart.gives_signal);
    code_.put(design.smart.when_on);
    for (const auto* run = design.cells.begin(); run != design.cells.end();) {
      const auto* const end =
          std::find_if(run, design.cells.end(), [&](Block b) { return b != *run; });
      code_.put(end - run - 1);
      code_.put(*run);
      run = end;
    }
  }
  for (const auto [under, form, turn, what, block] : coats) {
    for (const unsigned number : {+under, static_cast<int>(form), +turn, +what, +block})
      code_.put(number);
  }
}

[[gnu::cold]] BlockType read_legend_type(CodeReader& code) {
  constexpr std::uint32_t kColourMask = 0xFF'FFFF;
  const std::uint32_t nature = code.number();
  BlockType type{std::min(static_cast<Substance>(nature >> 1), Substance::kGlass), nature % 2 != 0,
                 code.number() & kColourMask, code.number() & kColourMask};
  for (Share& share : type.mix) {
    const std::uint32_t both = code.number();
    share = {static_cast<Material>(both % kMaterials),
             static_cast<std::uint8_t>(both / kMaterials)};
  }
  return type;
}

[[gnu::cold]] Design read_legend_design(CodeReader& code) {
  Design design;
  const std::uint32_t workings = code.number();
  design.smart = {std::min(static_cast<Smart::Trigger>(workings >> 1), Smart::Trigger::kSignal),
                  workings % 2 != 0, static_cast<std::uint8_t>(code.number())};
  for (std::span<Block> rest = design.cells; !rest.empty();) {
    const std::size_t length = std::min<std::size_t>(code.number(), rest.size() - 1) + 1;
    std::ranges::fill(rest.first(length), type_of(code.number()));
    rest = rest.subspan(length);
  }
  return design;
}

Coat read_legend_coat(CodeReader& code) {
  const auto next = [&code] { return static_cast<std::uint16_t>(code.number()); };
  return {next(), static_cast<Coat::Form>(code.byte()), code.byte(), next(), next()};
}

}  // namespace engine
