// A set of small numbers, which is as quick to empty as it was to fill.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace engine {

// It holds numbers below `Limit`.
template <unsigned Limit>
class NumberSet {
 public:
  bool empty() const { return size_ == 0; }
  unsigned size() const { return size_; }
  bool has(unsigned number) const { return (words_[number / 32] >> number % 32 & 1) != 0; }

  void add(unsigned number) {
    std::uint32_t& word = words_[number / 32];
    const std::uint32_t bit = 1U << number % 32;
    if ((word & bit) != 0) return;
    if (word == 0) words_in_use_[number / 1024] |= 1U << number / 32 % 32;
    word |= bit;
    ++size_;
  }
  void fill() {
    static_assert(Limit % 1024 == 0);
    size_ = Limit;
    words_in_use_.fill(~0U);
    words_.fill(~0U);
  }
  // Returns whether it had the number.
  bool remove(unsigned number) {
    std::uint32_t& word = words_[number / 32];
    const std::uint32_t bit = 1U << number % 32;
    if ((word & bit) == 0) return false;
    word &= ~bit;
    if (word == 0) words_in_use_[number / 1024] &= ~(1U << number / 32 % 32);
    --size_;
    return true;
  }
  void for_each(auto visit) const {
    for (unsigned place = 0; place < words_.size(); ++place) {
      for (std::uint32_t word = words_[place]; word != 0; word &= word - 1) {
        visit(32 * place + std::countr_zero(word));
      }
    }
  }
  // Removes the least. There must be one.
  unsigned take() {
    unsigned group = 0;
    while (words_in_use_[group] == 0) ++group;
    const unsigned place = 32 * group + std::countr_zero(words_in_use_[group]);
    const std::uint32_t word = words_[place], rest = word & (word - 1);
    words_[place] = rest;
    if (rest == 0) words_in_use_[group] &= words_in_use_[group] - 1;
    --size_;
    return 32 * place + std::countr_zero(word);
  }

 private:
  unsigned size_ = 0;
  std::array<std::uint32_t, (Limit + 1023) / 1024> words_in_use_{};  // a bit for each
  std::array<std::uint32_t, (Limit + 31) / 32> words_{};
};

}  // namespace engine
