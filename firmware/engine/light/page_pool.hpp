// Room for pages of one size. A freed page waits on a list, which runs through the pages
// themselves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace engine::light {

class PagePool {
 public:
  PagePool(std::span<std::uint32_t> words, std::size_t page_words)
      : words_(words), page_words_(page_words), left_(words.size() / page_words) {}

  std::size_t pages_left() const { return left_; }
  std::size_t pages() const { return words_.size() / page_words_; }
  // While none is in use, they can be of any size.
  std::size_t pages_left_of(std::size_t page_words) const {
    return page_words == page_words_ ? left_ : left_ == pages() ? words_.size() / page_words : 0;
  }
  // These begin where its own do.
  void grow_to(std::span<std::uint32_t> words) {
    left_ -= pages();
    words_ = words;
    left_ += pages();
  }
  bool holds(const std::uint32_t* page) const {
    return page >= words_.data() && page < words_.data() + words_.size();
  }

  // Null if there is none.
  std::uint32_t* take() {
    if (left_ == 0) return nullptr;
    --left_;
    if (first_free_ == kNone) return &words_[std::exchange(cut_, cut_ + page_words_)];
    return &words_[std::exchange(first_free_, words_[first_free_])];
  }
  std::uint32_t* take(std::size_t page_words) {
    if (pages_left_of(page_words) == 0) return nullptr;
    if (page_words != page_words_) *this = {words_, page_words};
    return take();
  }
  void give_back(std::uint32_t* page) {
    *page = std::exchange(first_free_, static_cast<std::uint32_t>(page - words_.data()));
    ++left_;
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::span<std::uint32_t> words_;
  std::size_t page_words_, left_, cut_ = 0;
  std::uint32_t first_free_ = kNone;
};

}  // namespace engine::light
