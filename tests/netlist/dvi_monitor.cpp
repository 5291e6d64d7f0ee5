#include "tests/netlist/dvi_monitor.hpp"

#include <fmt/core.h>

#include <utility>

#include "sim/pins/violation.hpp"

namespace netlist_test {
namespace {

// From the start of the sync pulse, which is positive.
struct Axis {
  unsigned sync, back, active, front;

  unsigned first() const { return sync + back; }
  unsigned total() const { return first() + active + front; }
  bool shows(unsigned at) const { return at - first() < active; }
};
constexpr Axis kAcross{128, 88, 800, 40}, kDown{4, 23, 600, 1};
constexpr unsigned kBorder = (kDown.active - sim::Frame::kHeight) / 2;
constexpr unsigned kClockSymbol = 0b00000'11111;
constexpr unsigned kControl = test::TmdsReceiver::kControl;

}  // namespace

void DviMonitor::take_bits(unsigned lanes) {
  for (unsigned lane = 0; lane < 4; ++lane) {
    shifted_[lane] = shifted_[lane] >> 1 | (lanes >> lane & 1) << 9;
  }
  const bool whole = shifted_[3] == kClockSymbol;
  if (whole != (++bits_ == 10) && locked_) throw sim::pins::Violation("DVI: the clock lane slips");
  if (!whole) return;
  bits_ = 0;
  take_symbols();
}

void DviMonitor::take_symbols() {
  const unsigned blue = receivers_[0].decode(shifted_[0]);
  const unsigned green = receivers_[1].decode(shifted_[1]);
  const unsigned red = receivers_[2].decode(shifted_[2]);
  const bool data = blue < kControl;
  const bool hsync = !data && (blue & 1) != 0, vsync = !data && (blue & 2) != 0;
  if (!std::exchange(vsync_, vsync) && vsync) locked_ = true;
  if (!locked_) return;

  check_place(data, hsync, vsync);
  if (data ? green >= kControl || red >= kControl : green != kControl || red != kControl) {
    throw sim::pins::Violation("DVI: the lanes disagree about the blanking");
  }
  const unsigned row = y_ - kDown.first() - kBorder;
  if (data && row < sim::Frame::kHeight) {
    partial_.at(x_ - kAcross.first(), row) = red << 16 | green << 8 | blue;
  } else if (data && (red | green | blue) != 0) {
    throw sim::pins::Violation("DVI: the border is not black");
  }

  x_ = (x_ + 1) % kAcross.total();
  if (x_ == 0) y_ = (y_ + 1) % kDown.total();
  if (x_ != 0 || y_ != 0) return;
  whole_ = partial_;
  ++frames_;
}

// Both pulses begin together.
void DviMonitor::check_place(bool data, bool hsync, bool vsync) const {
  if (data == (kAcross.shows(x_) && kDown.shows(y_)) && hsync == (x_ < kAcross.sync) &&
      vsync == (y_ < kDown.sync)) {
    return;
  }
  throw sim::pins::Violation(fmt::format(
      "DVI: data {}, hsync {} and vsync {} at clock {} of line {}", data, hsync, vsync, x_, y_));
}

}  // namespace netlist_test
