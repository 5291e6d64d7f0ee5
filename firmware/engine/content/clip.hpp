// A box of cells that can be pasted, as a run of bytes: docs/reference/serial-protocol.md.
//
// It is cut into *sheets* of 16 x 1 x 16 cells, so that any part is quick to find. They go up
// through the box, then along x, and then along z.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/content/cell_code.hpp"
#include "engine/content/coats.hpp"

namespace engine {

// It does not own its bytes, and is safe with any.
class Clip {
 public:
  static constexpr int kLongestSide = 256;
  // What a board with 32 MiB has room for.
  static constexpr std::size_t kMostBytes = 512 * 1024;

  // Nothing if the bytes are too few for a clip of the size that they give.
  static std::optional<Clip> in(std::span<const std::uint8_t> bytes);
  static constexpr bool can_have(const Int3& size) {
    const auto fits = [](int side) { return side >= 1 && side <= kLongestSide; };
    return fits(size.x) && fits(size.y) && fits(size.z);
  }

  const Int3& size() const { return size_; }
  unsigned sheets() const { return sheets_in(size_); }
  unsigned sheet_holding(const Int3& cell) const;
  // Calls `visit(cell, contents)` for each cell of a sheet that is not empty.
  void for_each_in(unsigned sheet, auto visit) const;
  // What follows the sheets. A model's has its own types, designs and coats.
  std::span<const std::uint8_t> legend() const { return bytes_.subspan(start_of(sheets())); }

 private:
  friend class ClipWriter;

  static constexpr std::size_t kSizeBytes = 4, kOffsetBytes = 4;

  Clip(std::span<const std::uint8_t> bytes, const Int3& size) : bytes_(bytes), size_(size) {}
  static unsigned sheets_in(const Int3& size);
  static Int3 corner_of(unsigned sheet, const Int3& size);
  static std::size_t place_of_offset(unsigned sheet) { return kSizeBytes + sheet * kOffsetBytes; }
  std::size_t start_of(unsigned sheet) const;

  std::span<const std::uint8_t> bytes_;
  Int3 size_;
};

// Give it each cell that it asks for, and then any legend.
class ClipWriter {
 public:
  // A clip must be able to have that size.
  ClipWriter(std::span<std::uint8_t> room, const Int3& size);

  bool wants_cells() const { return sheet_ < Clip::sheets_in(size_); }
  Int3 next_cell() const { return {corner_.x + x_, corner_.y, corner_.z + z_}; }
  void add(const Contents& contents);

  void add_legend(std::span<const BlockType> types, std::span<const Design> designs,
                  std::span<const Coat> coats);
  bool overflowed() const { return code_.overflowed(); }
  std::size_t size() const { return code_.size(); }

 private:
  void extend_run(const Contents& contents, unsigned count);
  void end_run();
  void begin_sheet();

  std::span<std::uint8_t> room_;
  Int3 size_;
  CodeWriter code_;
  unsigned sheet_ = 0;
  Int3 corner_;
  int x_ = 0, z_ = 0;
  Contents run_;
  unsigned run_length_ = 0;
};

// A legend is a count each of types, designs and coats, and then those.
BlockType read_legend_type(CodeReader& code);
Design read_legend_design(CodeReader& code);
Coat read_legend_coat(CodeReader& code);

void Clip::for_each_in(unsigned sheet, auto visit) const {
  const std::size_t start = start_of(sheet), end = std::max(start, start_of(sheet + 1));
  const Int3 corner = corner_of(sheet, size_);
  CodeReader code(bytes_.subspan(start, end - start));
  for (unsigned at = 0; at < kChunkArea && !code.ended();) {
    const unsigned stop = std::min<unsigned>(at + code.byte() + 1, kChunkArea);
    const Contents contents = code.contents();
    if (contents == Contents{}) at = stop;
    for (; at < stop; ++at) {
      const Int3 cell{corner.x + static_cast<int>(at % kChunkSide), corner.y,
                      corner.z + static_cast<int>(at / kChunkSide)};
      if (cell.x < size_.x && cell.z < size_.z) visit(cell, contents);
    }
  }
}

}  // namespace engine
