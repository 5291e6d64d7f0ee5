// Compares each frame on the LCD's pins with the one that the display's model draws.
//
// The model draws a frame at one instant, so a frame whose picture or text changes while it is
// scanned is skipped. So is one under the on-screen debugger, which shows what only the RTL has.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>

#include "sim/lockstep/picture_check.hpp"
#include "sim/model/display/display_model.hpp"
#include "sim/pins/lcd_panel.hpp"

namespace sim::lockstep {

class FrameCheck {
 public:
  // `ram` is the model's.
  FrameCheck(std::span<const std::uint8_t> ram, const pins::LcdPanel& panel,
             LockstepTally::Images& tally)
      : ram_(ram), panel_(panel), tally_(tally) {}

  void reset();
  // A register of the display, or a text cell.
  void write(std::uint32_t address, std::uint32_t value);
  // The CPU has stored to RAM.
  void note_store(const Region& bytes) { disturbed_ |= shown_.overlaps(bytes); }
  // Call after each CPU clock. Throws Mismatch for the first wrong pixel.
  void clock(bool page_shown, const PictureCheck& pictures);

 private:
  void begin_frame();
  void end_frame();

  std::span<const std::uint8_t> ram_;
  const pins::LcdPanel& panel_;
  LockstepTally::Images& tally_;
  display::Display display_;
  // The others hold whatever they came up with.
  std::bitset<std::size_t{regs::kTextColumns} * regs::kTextRows> cells_written_;
  std::uint64_t vsyncs_ = 0;
  std::uint64_t frames_ = 0;

  // Of the frame that follows the last vertical sync.
  Region shown_;
  bool shows_text_ = false;
  bool disturbed_ = true;
};

}  // namespace sim::lockstep
