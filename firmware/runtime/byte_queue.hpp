// Bytes on their way between an interrupt handler and the rest of a program.
#pragma once

#include <array>
#include <cstdint>

namespace runtime {

// It needs no lock, since each end has a count of its own.
template <unsigned Size>
class ByteQueue {
 public:
  bool empty() const { return pushed_ == popped_; }
  unsigned size() const { return pushed_ - popped_; }
  bool full() const { return size() == Size; }
  void push(std::uint8_t byte) {
    bytes_[pushed_ % Size] = byte;
    pushed_ = pushed_ + 1;
  }
  std::uint8_t pop() {
    const std::uint8_t byte = bytes_[popped_ % Size];
    popped_ = popped_ + 1;
    return byte;
  }

 private:
  std::array<volatile std::uint8_t, Size> bytes_{};
  volatile unsigned pushed_ = 0;
  volatile unsigned popped_ = 0;
};

}  // namespace runtime
