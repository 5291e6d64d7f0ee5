#include "sim/pins/flash_chip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace sim::pins {
namespace {

using namespace std::chrono_literals;

constexpr std::uint8_t kErased = 0xFF;
constexpr std::uint8_t kSilent = 0xFF;
constexpr std::size_t kHeaderBytes = 4;  // the opcode and a 24-bit address
constexpr std::size_t kKiB = 1024;

// The datasheet's typical times.
constexpr auto kWakeTime = 3us;
constexpr auto kProgramTime = 700us;
constexpr auto kErase4KTime = 45ms;
constexpr auto kErase32KTime = 120ms;
constexpr auto kErase64KTime = 150ms;

}  // namespace

FlashChip::FlashChip(std::size_t size) {
  if (!std::has_single_bit(size) || size < 64 * kKiB || size > 16 * kKiB * kKiB) {
    throw std::invalid_argument(fmt::format("there is no flash chip of {} bytes", size));
  }
  bytes_.assign(size, kErased);
}

void FlashChip::load(std::size_t offset, std::span<const std::uint8_t> data) {
  if (offset > bytes_.size() || data.size() > bytes_.size() - offset) {
    throw std::out_of_range(fmt::format("{} bytes at {:#x} do not fit a flash of {} bytes",
                                        data.size(), offset, bytes_.size()));
  }
  std::ranges::copy(data, bytes().subspan(offset).begin());
}

void FlashChip::select(bool selected, Time now) {
  if (selected == selected_) return;
  if (!ignoring_) finish(now);
  selected_ = selected;
  ignoring_ = true;
  count_ = 0;
  address_ = 0;
}

std::uint8_t FlashChip::exchange(std::uint8_t byte, Time now) {
  if (!selected_) return kSilent;
  const std::uint8_t output = next_output(now);
  if (count_ == 0) {
    begin(byte, now);
  } else if (count_ < kHeaderBytes) {
    address_ = (address_ << 8 | byte) % bytes_.size();
  } else if (opcode_ == kProgram) {
    page_[(address_ + count_ - kHeaderBytes) % kPageBytes] = byte;
  }
  ++count_;
  return output;
}

std::uint8_t FlashChip::next_output(Time now) const {
  if (ignoring_) return kSilent;
  switch (opcode_) {
    case kRead: return read(kHeaderBytes);
    case kFastRead: return read(kHeaderBytes + 1);
    case kReadStatus: return status(now);
    case kReadId: {
      const auto capacity = static_cast<std::uint8_t>(std::countr_zero(bytes_.size()));
      const std::array<std::uint8_t, 3> id{0xEF, 0x40, capacity};
      return count_ <= id.size() ? id[count_ - 1] : kSilent;
    }
    default: return kSilent;
  }
}

void FlashChip::begin(std::uint8_t opcode, Time now) {
  opcode_ = opcode;
  ignoring_ =
      (now < awake_from_ && opcode != kWake) || (now < busy_until_ && opcode != kReadStatus);
  if (opcode == kProgram) page_.fill(kErased);
}

void FlashChip::finish(Time now) {
  switch (opcode_) {
    case kWriteEnable: write_enabled_ = true; break;
    case kWriteDisable: write_enabled_ = false; break;
    case kSleep: awake_from_ = Time::max(); break;
    case kWake: awake_from_ = std::min(awake_from_, now + kWakeTime); break;
    case kProgram: program(now); break;
    case kErase4K: erase(4 * kKiB, kErase4KTime, now); break;
    case kErase32K: erase(32 * kKiB, kErase32KTime, now); break;
    case kErase64K: erase(64 * kKiB, kErase64KTime, now); break;
    default: break;
  }
}

void FlashChip::program(Time now) {
  if (!write_enabled_ || count_ <= kHeaderBytes) return;
  const std::size_t start = address_ - address_ % kPageBytes;
  for (std::size_t i = 0; i < kPageBytes; ++i) bytes_[start + i] &= page_[i];
  write_enabled_ = false;
  busy_until_ = now + kProgramTime;
}

void FlashChip::erase(std::size_t block_bytes, Time duration, Time now) {
  if (!write_enabled_ || count_ != kHeaderBytes) return;
  std::ranges::fill(bytes().subspan(address_ - address_ % block_bytes, block_bytes), kErased);
  write_enabled_ = false;
  busy_until_ = now + duration;
}

std::uint8_t FlashChip::status(Time now) const {
  if (now < busy_until_) return kStatusBusy | kStatusWriteEnabled;
  return write_enabled_ ? kStatusWriteEnabled : 0;
}

std::uint8_t FlashChip::read(std::size_t header_bytes) const {
  if (count_ < header_bytes) return kSilent;
  return bytes_[(address_ + count_ - header_bytes) % bytes_.size()];
}

}  // namespace sim::pins
