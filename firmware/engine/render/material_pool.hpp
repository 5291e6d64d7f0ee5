// Room for chunks' materials, in the three sizes that they come in.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "engine/render/encoder.hpp"

namespace engine {

// Blocks are cut from the top down as they are first needed. A freed block waits on its size's
// list, which runs through the blocks' first words.
class MaterialPool {
 public:
  MaterialPool() = default;
  explicit MaterialPool(std::span<std::uint32_t> words) : words_(words) {}

  // Room for any form but the uniform one, or null if there is none.
  std::uint32_t* allocate(Form form) {
    std::uint32_t& first_free = first_free_of(form);
    std::uint32_t* block = nullptr;
    if (first_free != kNone) {
      block = top() - first_free;
      first_free = *block;
    } else if (words_.size() - cut_ >= words_in(form)) {
      block = top() - (cut_ += words_in(form));
    } else {
      return nullptr;
    }
    in_use_ += words_in(form);
    return block;
  }

  void release(std::uint32_t* block, Form form) {
    *block = first_free_of(form);
    first_free_of(form) = static_cast<std::uint32_t>(top() - block);
    in_use_ -= words_in(form);
    if (in_use_ == 0) *this = MaterialPool(words_);  // the sizes may be shared out afresh
  }

  std::span<std::uint32_t> unused() const { return words_.first(words_.size() - cut_); }
  // From the bottom of that, for good.
  std::uint32_t* give_up(std::size_t words) {
    return std::exchange(words_, words_.subspan(words)).data();
  }

  bool holds(const std::uint32_t* block) const { return block >= top() - cut_ && block < top(); }
  // Whether more of a form would have to come from its last eighth.
  bool is_nearly_full(Form form) const {
    return first_free_[list_of(form)] == kNone && cut_ > words_.size() / 8 * 7;
  }
  bool is_half_empty() const { return cut_ < words_.size() / 2; }
  std::size_t bytes_in_use() const { return 4 * in_use_; }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  std::uint32_t* top() const { return words_.data() + words_.size(); }
  static constexpr unsigned list_of(Form form) { return static_cast<unsigned>(form) - 1; }
  std::uint32_t& first_free_of(Form form) { return first_free_[list_of(form)]; }

  std::span<std::uint32_t> words_;
  std::size_t cut_ = 0;
  std::size_t in_use_ = 0;
  std::array<std::uint32_t, 3> first_free_{kNone, kNone, kNone};
};

}  // namespace engine
