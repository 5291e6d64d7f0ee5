// How far a transfer has come, on one line of standard error.
#pragma once

#include <cstdint>
#include <string>

#include "host/support/stopwatch.hpp"

namespace host::board {

class ProgressBar {
 public:
  // Draws nothing unless it is `shown`.
  ProgressBar(bool shown, std::string label, std::uint64_t total_bytes);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void advance(std::uint64_t bytes);

 private:
  void draw();

  bool shown_;
  std::string label_;
  std::uint64_t total_;
  std::uint64_t done_ = 0;
  Stopwatch stopwatch_;
  double drawn_at_ = 0;
};

}  // namespace host::board
