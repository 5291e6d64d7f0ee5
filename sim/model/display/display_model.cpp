#include "sim/model/display/display_model.hpp"

#include <algorithm>
#include <cstring>
#include <optional>

#include "gen/font.hpp"
#include "gen/palette.hpp"

namespace sim::display {
namespace {

namespace reg = regs::display;

std::optional<std::size_t> cell_index(std::uint32_t address) {
  const std::uint32_t index = (address - regs::text::kCell) / 4;
  if (index >= regs::kTextColumns * regs::kTextRows) return std::nullopt;
  return index;
}

// One row of the picture. Rows are whole 16-byte lines, so none of those straddles the wrap.
template <unsigned kScale>
void draw_picture_row(std::span<const std::uint8_t> ram, std::size_t address, Frame::Pixel* out) {
  using Line = std::array<std::uint16_t, 8>;
  for (unsigned x = 0; x < Frame::kWidth / kScale; x += Line{}.size(), address += sizeof(Line)) {
    Line line;
    std::memcpy(line.data(), &ram[address & (ram.size() - 1)], sizeof line);
    for (const std::uint16_t pixel : line) out = std::fill_n(out, kScale, from_rgb565(pixel));
  }
}

template <unsigned kScale>
void draw_picture(std::span<const std::uint8_t> ram, std::size_t address, Frame& frame) {
  for (unsigned y = 0; y < Frame::kHeight; y += kScale) {
    draw_picture_row<kScale>(ram, address, &frame.at(0, y));
    if (kScale == 2) std::copy_n(&frame.at(0, y), Frame::kWidth, &frame.at(0, y + 1));
    address += sizeof(std::uint16_t) * Frame::kWidth / kScale;
  }
}

void draw_cell(const Cell& cell, unsigned column, unsigned row, Frame& frame) {
  std::uint64_t glyph = font::kGlyphs[cell.character];
  const bool opaque = cell.background != palette::kTransparent;
  if (glyph == 0 && !opaque) return;
  for (unsigned y = 0; y < font::kSize; ++y) {
    Frame::Pixel* out = &frame.at(column * font::kSize, row * font::kSize + y);
    for (unsigned x = 0; x < font::kSize; ++x, glyph >>= 1) {
      if ((glyph & 1) != 0) {
        out[x] = palette::kRgb[cell.foreground];
      } else if (opaque) {
        out[x] = palette::kRgb[cell.background];
      }
    }
  }
}

}  // namespace

void Display::reset() {
  asked_ = shown_ = {};
  page_.reset();
  refreshes_ = 0;
  flip_pending_ = false;
}

std::uint32_t Display::read(std::uint32_t address) const {
  if (const auto index = cell_index(address)) return cells_[*index];
  switch (address & ~3U) {
    case reg::kControl: return asked_.control;
    case reg::kPicture: return asked_.picture;
    case reg::kStatus: return reg::kStatusFlipPending.put(flip_pending_ ? 1 : 0);
    case reg::kRefreshes: return refreshes_;
    default: return 0;
  }
}

void Display::write(std::uint32_t address, std::uint32_t value) {
  if (const auto index = cell_index(address)) cells_[*index] = static_cast<std::uint16_t>(value);
  switch (address & ~3U) {
    case reg::kControl:
      asked_.control = value & (reg::kControlText.mask | reg::kControlCpuPage.mask);
      break;
    case reg::kPicture:
      asked_.picture =
          value & (reg::kPictureEnable.mask | reg::kPictureNative.mask | reg::kPictureLine.mask);
      flip_pending_ = true;
      break;
    case reg::kRefreshes: refreshes_ = value; break;
    default: break;
  }
}

void Display::vertical_blank(const PageFeed& feed) {
  shown_ = asked_;
  page_ = feed.page;
  if (page_) pages_.sample(feed.links, feed.marking);
  flip_pending_ = false;
  ++refreshes_;
}

void Display::draw(std::span<const std::uint8_t> ram, Frame& frame) const {
  const std::size_t address = shown_.picture & reg::kPictureLine.mask;
  if (reg::kPictureEnable.get(shown_.picture) == 0) {
    std::ranges::fill(frame.pixels, 0);
  } else if (reg::kPictureNative.get(shown_.picture) != 0) {
    draw_picture<1>(ram, address, frame);
  } else {
    draw_picture<2>(ram, address, frame);
  }

  const bool text = reg::kControlText.get(shown_.control) != 0;
  for (unsigned row = 0; row < regs::kTextRows; ++row) {
    for (unsigned column = 0; column < regs::kTextColumns; ++column) {
      if (const auto cell = page_ ? pages_.cell(*page_, column, row) : std::nullopt) {
        draw_cell(*cell, column, row, frame);
      } else if (text) {
        const std::uint32_t word = cells_[row * regs::kTextColumns + column];
        draw_cell({regs::text::kCellCharacter.get(word), regs::text::kCellForeground.get(word),
                   regs::text::kCellBackground.get(word)},
                  column, row, frame);
      }
    }
  }
}

}  // namespace sim::display
