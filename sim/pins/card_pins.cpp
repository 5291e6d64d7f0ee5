#include "sim/pins/card_pins.hpp"

#include <utility>

#include "sim/pins/violation.hpp"

namespace sim::pins {

void CardPins::change(SdCard* card, SpiLevels levels, Time now) {
  const SpiLevels before = std::exchange(levels_, levels);
  const bool is_new = std::exchange(card_, card) != card;
  if (is_new || levels.cs_n != before.cs_n) {
    bits_ = 0;
    miso_ = true;
    if (card != nullptr) card->select(!levels.cs_n);
  }
  if (card == nullptr || is_new || !levels.sck) return;
  if (levels.cs_n != before.cs_n || levels.mosi != before.mosi) {
    throw Violation("SD: the select or the data changed while the clock was high");
  }
  // The host samples as the clock falls, so a bit may appear as it rises.
  if (bits_ == 0) outgoing_ = card->next_output(now);
  miso_ = (outgoing_ << bits_ & 0x80) != 0;
  incoming_ = static_cast<std::uint8_t>(incoming_ << 1 | (levels.mosi ? 1 : 0));
  bits_ = (bits_ + 1) % 8;
  if (bits_ == 0) card->take(incoming_, now - rose_at_, now);
  rose_at_ = now;
}

}  // namespace sim::pins
