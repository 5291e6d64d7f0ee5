// A list with no heap.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace engine {

template <typename T, std::uint16_t Capacity>
class List {
 public:
  static constexpr std::uint16_t kCapacity = Capacity;

  std::uint16_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == Capacity; }
  std::span<T> items() { return {items_.data(), size_}; }
  std::span<const T> items() const { return {items_.data(), size_}; }
  T& operator[](unsigned index) { return items_[index]; }
  const T& operator[](unsigned index) const { return items_[index]; }

  // A full list stays as it is.
  void add(const T& item) {
    if (!full()) items_[size_++] = item;
  }
  // For a large item, in a list that is not full. It holds whatever was last in its place.
  T& grow() { return items_[size_++]; }
  // The last item takes its place.
  void remove(unsigned index) { items_[index] = items_[--size_]; }
  // With these two the rest keep their order.
  T take_first() {
    const T first = items_[0];
    std::copy_n(&items_[1], --size_, items_.begin());
    return first;
  }
  void remove_if(auto unwanted) { size_ -= std::ranges::remove_if(items(), unwanted).size(); }
  void clear() { size_ = 0; }

  // As a record's, given the same for one item: engine/storage/records.hpp.
  void fields(auto&& visit, auto fields_of) {
    visit(size_);
    size_ = std::min(size_, Capacity);
    for (T& item : items()) fields_of(item);
  }

 private:
  std::uint16_t size_ = 0;
  std::array<T, Capacity> items_{};
};

}  // namespace engine
