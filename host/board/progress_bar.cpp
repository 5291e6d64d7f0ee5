#include "host/board/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace host::board {

ProgressBar::ProgressBar(bool shown, std::string label, std::uint64_t total_bytes)
    : shown_(shown), label_(std::move(label)), total_(std::max<std::uint64_t>(total_bytes, 1)) {
  draw();
}

ProgressBar::~ProgressBar() {
  if (shown_) std::fputc('\n', stderr);
}

void ProgressBar::advance(std::uint64_t bytes) {
  constexpr double kRedrawSeconds = 0.1;
  done_ = std::min(total_, done_ + bytes);
  if (done_ == total_ || stopwatch_.seconds() - drawn_at_ >= kRedrawSeconds) draw();
}

void ProgressBar::draw() {
  constexpr std::size_t kWidth = 30;
  if (!shown_) return;
  drawn_at_ = stopwatch_.seconds();
  const double rate = done_ == 0 ? 0 : static_cast<double>(done_) / drawn_at_;
  fmt::print(stderr, "\r{:<12}[{:<{}}] {:3}% of {} KiB, {:3.0f} KiB/s ", label_,
             std::string(kWidth * done_ / total_, '#'), kWidth, 100 * done_ / total_,
             (total_ + 1023) / 1024, rate / 1024);
}

}  // namespace host::board
