#include "sim/pins/dvi_monitor.hpp"

#include <fmt/core.h>

#include <utility>

#include "sim/pins/violation.hpp"

namespace sim::pins {
namespace {

constexpr unsigned kClockSymbol = 0b00000'11111;
constexpr unsigned kControl = TmdsReceiver::kControl;

}  // namespace

void DviMonitor::take_bits(unsigned lanes) {
  for (unsigned lane = 0; lane < 4; ++lane) {
    shifted_[lane] = shifted_[lane] >> 1 | (lanes >> lane & 1) << 9;
  }
  const bool whole = shifted_[3] == kClockSymbol;
  if (whole != (++bits_ == 10) && locked_) throw Violation("DVI: the clock lane slips");
  if (!whole) return;
  bits_ = 0;
  take_symbols();
}

void DviMonitor::take_symbols() {
  const unsigned blue = receivers_[0].decode(shifted_[0]);
  const unsigned green = receivers_[1].decode(shifted_[1]);
  const unsigned red = receivers_[2].decode(shifted_[2]);
  const bool data = blue < kControl;
  const unsigned syncs = data ? 0 : mode_.positive_syncs ? blue : ~blue;
  const bool hsync = (syncs & 1) != 0, vsync = (syncs & 2) != 0;
  // A monitor takes far longer than this to wake.
  if (symbols_ < mode_.across.total()) return void(++symbols_);
  if (!std::exchange(vsync_, vsync) && vsync) locked_ = true;
  if (!locked_) return;

  check_place(data, hsync, vsync);
  if (data ? green >= kControl || red >= kControl : green != kControl || red != kControl) {
    throw Violation("DVI: the lanes disagree about the blanking");
  }
  const unsigned row = y_ - mode_.down.first() - (mode_.down.active - Frame::kHeight) / 2;
  if (data && row < Frame::kHeight) {
    partial_.at(x_ - mode_.across.first(), row) = red << 16 | green << 8 | blue;
  } else if (data && (red | green | blue) != 0) {
    throw Violation("DVI: the border is not black");
  }

  x_ = (x_ + 1) % mode_.across.total();
  if (x_ == 0) y_ = (y_ + 1) % mode_.down.total();
  if (x_ != 0 || y_ != 0) return;
  whole_ = partial_;
  ++frames_;
}

// Both pulses begin together.
void DviMonitor::check_place(bool data, bool hsync, bool vsync) const {
  if (data == (mode_.across.shows(x_) && mode_.down.shows(y_)) &&
      hsync == (x_ < mode_.across.sync) && vsync == (y_ < mode_.down.sync)) {
    return;
  }
  throw Violation(fmt::format("DVI: data {}, hsync {} and vsync {} at clock {} of line {}", data,
                              hsync, vsync, x_, y_));
}

}  // namespace sim::pins
