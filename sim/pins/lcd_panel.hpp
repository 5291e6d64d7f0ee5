// An 800x480 RGB panel. It sees only its pins, refuses timing outside its data sheet, and keeps
// the last whole frame.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "sim/model/display/frame.hpp"

namespace sim::pins {

struct LcdPins {
  std::uint32_t rgb = 0;  // 0xRRGGBB
  bool enable = false;
  bool hsync_n = true;
  bool vsync_n = true;
};

struct LcdLimits {
  struct Range {
    std::uint64_t least, most;
  };
  Range pixel_hz;
  Range line_clocks;
  Range frame_lines;
  // From the start of a sync pulse to the first pixel. A panel in DE mode does not care.
  std::optional<Range> h_lead_clocks;
  std::optional<Range> v_lead_lines;
};

// The common 5 and 7 inch panels in DE mode; a stricter one of that family that uses its syncs;
// and panels with an ST7262 driver.
inline constexpr LcdLimits kDeModePanel{{26'400'000, 46'800'000}, {862, 1200}, {510, 650}, {}, {}};
inline constexpr LcdLimits kSyncModePanel{
    {29'000'000, 38'000'000}, {1026, 1086}, {515, 535}, {{46, 46}}, {{23, 23}}};
inline constexpr LcdLimits kSt7262Panel{
    {23'000'000, 27'000'000}, {808, 896}, {488, 504}, {{4, 48}}, {{4, 12}}};

// Everything here throws Violation for illegal timing.
class LcdPanel {
 public:
  LcdPanel(const LcdLimits& limits, std::uint64_t pixel_hz);

  // Call on each sampling edge of the pixel clock.
  void clock(const LcdPins& pins) {
    if (pins.enable != last_.enable || pins.hsync_n != last_.hsync_n ||
        pins.vsync_n != last_.vsync_n) {
      on_edge(pins);
    }
    if (pins.enable && scan_.vsync_at) take_pixel(pins.rgb);
    ++now_;
  }

  // Drops the frame in progress and waits for a vertical sync, as when the source is reset.
  void lose_signal() { scan_ = {}; }

  std::uint64_t vsyncs() const { return vsyncs_; }
  std::uint64_t frames() const { return frames_; }
  // Whether some, but not all, of a frame's pixels have arrived.
  bool in_frame() const { return scan_.lines != 0 && scan_.pixels != partial_.pixels.size(); }
  // Those that have, in reading order. There are none between frames.
  std::span<const Frame::Pixel> scanned() const {
    return std::span(partial_.pixels).first(in_frame() ? scan_.pixels : 0);
  }
  // The last whole frame; black before the first.
  const Frame& frame() const { return whole_; }

 private:
  // What is known of the signal. Times are in pixel clocks.
  struct Scan {
    std::optional<std::uint64_t> hsync_at, vsync_at, line_clocks;
    std::uint64_t enable_at = 0;
    std::uint64_t hsyncs = 0;  // these three count from the vertical sync
    std::size_t lines = 0;
    std::size_t pixels = 0;
  };

  void on_edge(const LcdPins& pins);
  void on_hsync();
  void on_vsync();
  void on_line_start();
  void take_pixel(std::uint32_t rgb);

  LcdLimits limits_;
  LcdPins last_;
  Scan scan_;
  std::uint64_t now_ = 0;
  std::uint64_t vsyncs_ = 0;
  std::uint64_t frames_ = 0;
  Frame partial_;
  Frame whole_;
};

}  // namespace sim::pins
