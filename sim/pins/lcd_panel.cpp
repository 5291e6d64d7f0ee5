#include "sim/pins/lcd_panel.hpp"

#include <fmt/core.h>

#include <string_view>
#include <utility>

#include "sim/pins/violation.hpp"

namespace sim::pins {
namespace {

void check(std::string_view what, std::uint64_t value, const LcdLimits::Range& legal) {
  if (value >= legal.least && value <= legal.most) return;
  const std::string wanted = legal.least == legal.most
                                 ? fmt::format("{}", legal.least)
                                 : fmt::format("{} to {}", legal.least, legal.most);
  throw Violation(fmt::format("LCD: {} {}, where the panel needs {}", value, what, wanted));
}

void check(std::string_view what, std::uint64_t value, std::uint64_t legal) {
  check(what, value, {legal, legal});
}

}  // namespace

LcdPanel::LcdPanel(const LcdLimits& limits, std::uint64_t pixel_hz) : limits_(limits) {
  check("Hz pixel clock", pixel_hz, limits.pixel_hz);
}

void LcdPanel::on_edge(const LcdPins& pins) {
  const LcdPins last = std::exchange(last_, pins);
  if (scan_.vsync_at && pins.enable && !(pins.hsync_n && pins.vsync_n)) {
    throw Violation("LCD: data is enabled during a sync pulse");
  }
  if (last.hsync_n && !pins.hsync_n) on_hsync();
  if (last.vsync_n && !pins.vsync_n) on_vsync();
  if (!scan_.vsync_at) return;
  if (!last.enable && pins.enable) on_line_start();
  if (last.enable && !pins.enable) check("pixels in a line", now_ - scan_.enable_at, Frame::kWidth);
}

void LcdPanel::on_hsync() {
  if (scan_.hsync_at && scan_.vsync_at) {
    const std::uint64_t clocks = now_ - *scan_.hsync_at;
    check("clocks in a line", clocks, limits_.line_clocks);
    check("clocks in a line of this frame", clocks, scan_.line_clocks.value_or(clocks));
    scan_.line_clocks = clocks;
  }
  scan_.hsync_at = now_;
  if (++scan_.hsyncs > limits_.frame_lines.most) {
    check("lines with no vertical sync", scan_.hsyncs, limits_.frame_lines);
  }
}

void LcdPanel::on_vsync() {
  if (scan_.vsync_at) {
    check("lines of pixels in a frame", scan_.lines, Frame::kHeight);
    check("lines in a frame", scan_.hsyncs, limits_.frame_lines);
  }
  scan_ = {.hsync_at = scan_.hsync_at, .vsync_at = now_, .line_clocks = {}};
  ++vsyncs_;
}

void LcdPanel::on_line_start() {
  if (!scan_.hsync_at || !scan_.line_clocks) throw Violation("LCD: there is no horizontal sync");
  if (limits_.h_lead_clocks) {
    check("clocks from sync to pixels", now_ - *scan_.hsync_at, *limits_.h_lead_clocks);
  }
  if (scan_.lines != 0) {
    check("clocks from one line of pixels to the next", now_ - scan_.enable_at, *scan_.line_clocks);
  } else if (limits_.v_lead_lines) {
    check("lines from sync to pixels", scan_.hsyncs, *limits_.v_lead_lines);
  }
  scan_.enable_at = now_;
  check("lines of pixels in a frame", ++scan_.lines, {1, Frame::kHeight});
}

void LcdPanel::take_pixel(std::uint32_t rgb) {
  if (scan_.pixels >= scan_.lines * Frame::kWidth) {
    throw Violation(fmt::format("LCD: a line has more than {} pixels", Frame::kWidth));
  }
  partial_.pixels[scan_.pixels++] = rgb;
  if (scan_.pixels == partial_.pixels.size()) {
    std::swap(partial_, whole_);
    ++frames_;
  }
}

}  // namespace sim::pins
