// A bucket of tokens that fills at a steady rate.
#pragma once

#include <algorithm>

namespace host::share {

class Allowance {
 public:
  // It starts full.
  constexpr Allowance(double per_second, double most)
      : rate_(per_second), most_(most), left_(most) {}

  // `now` is in seconds.
  bool has(double amount, double now) {
    left_ = std::min(left_ + (now - filled_at_) * rate_, most_);
    filled_at_ = now;
    return left_ >= amount;
  }
  bool take(double amount, double now) {
    if (!has(amount, now)) return false;
    left_ -= amount;
    return true;
  }

 private:
  double rate_, most_, left_;
  double filled_at_ = 0;
};

}  // namespace host::share
