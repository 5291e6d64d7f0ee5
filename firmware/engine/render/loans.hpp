// Room for the materials that their own ring has none for, in pages lent by the custom blocks.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/base/number_set.hpp"
#include "engine/render/custom_pages.hpp"

namespace engine {

// A page is shared among as many chunks of one form as fit, and goes back once all have left it.
class Loans {
 public:
  explicit Loans(CustomPages& lender) : lender_(lender) {}

  // Null if there is no room.
  std::uint32_t* allocate(Form form) {
    Pages& with_room = with_room_[static_cast<unsigned>(form)];
    const bool is_new = with_room.empty();
    const std::uint32_t* const lent = is_new ? lender_.lend_page() : nullptr;
    if (is_new && lent == nullptr) return nullptr;
    const unsigned page = is_new ? lender_.number_of(lent) : with_room.take();
    const unsigned place = std::countr_one(taken_[page]);
    taken_[page] |= 1U << place;
    if (std::popcount(taken_[page]) < places_for(form)) with_room.add(page);
    words_in_use_ += words_in(form);
    return lender_.page(page) + place * words_in(form);
  }

  void release(std::uint32_t* words, Form form) {
    Pages& with_room = with_room_[static_cast<unsigned>(form)];
    const unsigned page = lender_.number_of(words);
    taken_[page] &= ~(1U << (words - lender_.page(page)) / words_in(form));
    words_in_use_ -= words_in(form);
    if (taken_[page] != 0) return with_room.add(page);
    with_room.remove(page);
    lender_.take_back(lender_.page(page));
  }

  std::size_t bytes_in_use() const { return 4 * words_in_use_; }

 private:
  using Pages = NumberSet<CustomPages::kPages>;

  static constexpr int places_for(Form form) {
    return static_cast<int>(words_in(Form::kDirect) / words_in(form));
  }

  CustomPages& lender_;
  std::array<std::uint8_t, CustomPages::kPages> taken_{};  // a bit for each place
  std::array<Pages, 4> with_room_;                         // by form
  std::size_t words_in_use_ = 0;
};

}  // namespace engine
