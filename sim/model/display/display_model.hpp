// The display's registers and the frames that they give, bit for bit as rtl/display makes them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "gen/regs.hpp"
#include "sim/model/display/frame.hpp"
#include "sim/model/display/page_model.hpp"

namespace sim::display {

// Pressing these together opens or closes the debugger. The bits are those of `system.buttons`.
inline constexpr std::uint32_t kCpuPageChord = regs::system::kButtonsPower.mask |
                                               regs::system::kButtonsFire1.mask |
                                               regs::system::kButtonsFire2.mask;

// CPU clocks from one vertical blank to the next, with the default raster.
inline constexpr std::uint64_t kRefreshCpuCycles =
    std::uint64_t{1056} * 628 * regs::kCpuHz / regs::kPixelHz;

// What the debugger gives the display in a vertical blank.
struct PageFeed {
  std::optional<unsigned> page;  // to be shown
  Links links;
  Marking marking = Marking::kNone;
};

// Starts in its reset state. The owner calls vertical_blank() once for each refresh, and then
// draw() if anyone is looking.
class Display {
 public:
  // As in the RTL, the text cells keep their contents.
  void reset();

  // A word of the `display` or the `text` block, by its full address. As in the RTL, an address
  // that names no register reads as 0 and ignores writes.
  std::uint32_t read(std::uint32_t address) const;
  void write(std::uint32_t address, std::uint32_t value);

  // Flips the picture, applies the control bits, samples the links and counts the refresh.
  void vertical_blank(const PageFeed& feed);

  bool flip_pending() const { return flip_pending_; }
  bool page_asked() const { return regs::display::kControlCpuPage.get(asked_.control) != 0; }

  // The frame that follows the last vertical blank. The size of `ram` is a power of two, and
  // addresses wrap at it.
  void draw(std::span<const std::uint8_t> ram, Frame& frame) const;

 private:
  // What the CPU has written, and a second copy for what is on the screen.
  struct Settings {
    std::uint32_t control = 0;
    std::uint32_t picture = 0;
  };

  Settings asked_;
  Settings shown_;
  PageModel pages_;
  std::optional<unsigned> page_;
  std::uint32_t refreshes_ = 0;
  bool flip_pending_ = false;
  std::array<std::uint16_t, std::size_t{regs::kTextColumns} * regs::kTextRows> cells_{};
};

}  // namespace sim::display
