#include "engine/card/blocks.hpp"

#include <utility>

namespace engine::card {

storage::Bytes Blocks::load(std::uint32_t number) {
  if (number != number_) {
    flush();
    number_ = number;
    if (is_well() && !disk_.read(number, block_)) fail(Trouble::kNoCard);
  }
  if (!is_well()) block_ = {};
  return block_;
}

std::uint32_t Blocks::get(unsigned offset, unsigned bytes) const {
  std::uint32_t value = 0;
  while (bytes > 0) value = value << 8 | block_[offset + --bytes];
  return value;
}

void Blocks::set(unsigned offset, unsigned bytes, std::uint32_t value) {
  for (; bytes > 0; --bytes, value >>= 8) block_[offset++] = static_cast<std::uint8_t>(value);
  is_changed_ = true;
}

void Blocks::flush() {
  if (std::exchange(is_changed_, false)) store_at(number_);
}

void Blocks::store_at(std::uint32_t number) {
  if (is_well() && !disk_.write(number, block_)) fail(Trouble::kNoCard);
}

void Blocks::blank(std::uint32_t number) {
  flush();
  number_ = number;
  block_ = {};
  store_at(number);
}

}  // namespace engine::card
