#include "sim/lockstep/frame_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/lockstep/compare.hpp"

namespace sim::lockstep {

namespace display_reg = regs::display;

void FrameCheck::reset() {
  display_.reset();
  disturbed_ = true;
}

void FrameCheck::write(std::uint32_t address, std::uint32_t value) {
  const std::uint32_t cell = (address - regs::text::kCell) / 4;
  const bool is_cell = cell < cells_written_.size();
  if (!is_cell && address != display_reg::kControl && address != display_reg::kPicture) return;

  const std::uint32_t before = display_.read(address);
  display_.write(address,
                 address == display_reg::kControl ? value & display_reg::kControlText.mask : value);
  if (is_cell) cells_written_.set(cell);
  // A cell shows at once. The registers are taken at some moment before the first pixel.
  const bool may_show = is_cell ? shows_text_ : !panel_.in_frame();
  disturbed_ |= may_show && display_.read(address) != before;
}

void FrameCheck::clock(bool page_shown, const PictureCheck& pictures) {
  if (panel_.vsyncs() != vsyncs_) begin_frame();
  disturbed_ |= (page_shown && panel_.in_frame()) || pictures.drawing_over(shown_);
  if (panel_.frames() != frames_) end_frame();
}

void FrameCheck::begin_frame() {
  vsyncs_ = panel_.vsyncs();
  display_.vertical_blank({});
  const std::uint32_t picture = display_.read(display_reg::kPicture);
  shown_ = display_reg::kPictureEnable.get(picture) == 0
               ? Region{}
               : picture_region(picture & display_reg::kPictureLine.mask,
                                display_reg::kPictureNative.get(picture));
  shows_text_ = display_.read(display_reg::kControl) != 0;
  disturbed_ = shows_text_ && !cells_written_.all();
}

void FrameCheck::end_frame() {
  frames_ = panel_.frames();
  if (disturbed_) {
    ++tally_.skipped;
    return;
  }
  Frame expected;
  display_.draw(ram_, expected);
  const auto [on_rtl, on_model] = std::ranges::mismatch(panel_.frame().pixels, expected.pixels);
  if (on_model != expected.pixels.end()) {
    const auto pixel = on_model - expected.pixels.begin();
    expect(fmt::format("the LCD's pixel ({}, {})", pixel % Frame::kWidth, pixel / Frame::kWidth),
           *on_rtl, *on_model);
  }
  ++tally_.compared;
}

}  // namespace sim::lockstep
