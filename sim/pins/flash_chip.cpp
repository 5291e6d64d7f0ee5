#include "sim/pins/flash_chip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <random>
#include <stdexcept>

namespace sim::pins {
namespace {

using namespace std::chrono_literals;

constexpr std::uint8_t kErased = 0xFF;
constexpr std::uint8_t kSilent = 0xFF;
constexpr std::size_t kKiB = 1024;
constexpr std::uint8_t kWinbondQuadEnabled = 2;  // in the second status register, as it is shipped

// The datasheet's typical times.
constexpr auto kWakeTime = 3us;
constexpr auto kProgramTime = 700us;
constexpr auto kWriteStatusTime = 10ms;
constexpr auto kErase4KTime = 45ms;
constexpr auto kErase32KTime = 120ms;
constexpr auto kErase64KTime = 150ms;

// The opcode that does the same with three bytes of address.
std::uint8_t narrow(std::uint8_t opcode) {
  switch (opcode) {
    case FlashChip::kWideProgram: return FlashChip::kProgram;
    case FlashChip::kWideRead: return FlashChip::kRead;
    case FlashChip::kWideErase4K: return FlashChip::kErase4K;
    case FlashChip::kWideErase64K: return FlashChip::kErase64K;
    default: return opcode;
  }
}

// The ID's last byte: the size's logarithm, except that 0x19 is followed by 0x20.
std::uint8_t capacity_code(std::size_t size) {
  const int bits = std::countr_zero(size);
  return bits <= 0x19 ? bits : bits + 6;
}

}  // namespace

void FlashChip::resize(std::size_t size) {
  if (!std::has_single_bit(size) || size < 64 * kKiB || size > kLargestSize) {
    throw std::invalid_argument(fmt::format("there is no flash chip of {} bytes", size));
  }
  bytes_.assign(size, kErased);
  write_ = {};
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
  } else if (count_ < header_bytes_) {
    address_ = (address_ << 8 | byte) % bytes_.size();
  } else if (opcode_ == kProgram) {
    page_[(address_ + count_ - header_bytes_) % kPageBytes] = byte;
  }
  ++count_;
  return output;
}

std::uint8_t FlashChip::next_output(Time now) const {
  if (ignoring_) return kSilent;
  switch (opcode_) {
    case kRead: return read(header_bytes_);
    case kFastRead: return read(header_bytes_ + 1);
    case kReadStatus: return status(now);
    case kReadStatus2: return vendor_ == Vendor::kWinbond ? kWinbondQuadEnabled : kSilent;
    case kReadId: {
      using Id = std::array<std::uint8_t, 3>;
      const std::uint8_t capacity = capacity_code(bytes_.size());
      const Id id =
          vendor_ == Vendor::kWinbond ? Id{0xEF, 0x40, capacity} : Id{0x9D, 0x60, capacity};
      return count_ <= id.size() ? id[count_ - 1] : kSilent;
    }
    default: return kSilent;
  }
}

void FlashChip::begin(std::uint8_t opcode, Time now) {
  opcode_ = bytes_.size() > kUsualSize ? narrow(opcode) : opcode;
  header_bytes_ = opcode_ == opcode ? 4 : 5;
  ignoring_ = in_qpi_mode_ || (now < awake_from_ && opcode != kWake) ||
              (now < busy_until_ && opcode != kReadStatus);
  if (opcode_ == kProgram) page_.fill(kErased);
}

void FlashChip::finish(Time now) {
  switch (opcode_) {
    case kWriteEnable: write_enabled_ = true; break;
    case kWriteDisable: write_enabled_ = false; break;
    case kSleep: awake_from_ = Time::max(); break;
    case kWake: awake_from_ = std::min(awake_from_, now + kWakeTime); break;
    case kReadStatus2: in_qpi_mode_ = vendor_ == Vendor::kIssi; break;
    case kWriteStatus: write_status(now); break;
    case kProgram: program(now); break;
    case kErase4K: erase(4 * kKiB, kErase4KTime, now); break;
    case kErase32K: erase(32 * kKiB, kErase32KTime, now); break;
    case kErase64K: erase(64 * kKiB, kErase64KTime, now); break;
    default: break;
  }
}

// The one byte has arrived as if it began an address.
void FlashChip::write_status(Time now) {
  if (!write_enabled_ || count_ != 2) return;
  kept_status_ = address_ & ~(kStatusBusy | kStatusWriteEnabled);
  write_ = {};
  write_enabled_ = false;
  busy_until_ = now + kWriteStatusTime;
}

// Each level of protection doubles a stretch at one end of the chip. ISSI has four bits of level,
// and then its quad enable. Winbond has three, one for the lower end, and one for small stretches.
bool FlashChip::is_protected(std::size_t aligned_bytes) const {
  const bool winbond = vendor_ == Vendor::kWinbond;
  const unsigned level = kept_status_ >> 2 & (winbond ? 7 : 15);
  if (level == 0) return false;
  std::size_t stretch = (winbond ? bytes_.size() / 64 : 64 * kKiB) << (level - 1);
  if (winbond && level != 7 && (kept_status_ & 0x40) != 0)
    stretch = 2 * kKiB << std::min(level, 4U);
  const std::size_t start = address_ - address_ % aligned_bytes;
  if (winbond && (kept_status_ & 0x20) != 0) return start < stretch;
  return start + aligned_bytes + stretch > bytes_.size();
}

void FlashChip::program(Time now) {
  if (!write_enabled_ || count_ <= header_bytes_ || is_protected(kPageBytes)) return;
  const std::span<std::uint8_t> page = begin_write(kPageBytes, kProgramTime, now);
  for (std::size_t i = 0; i < kPageBytes; ++i) page[i] &= page_[i];
}

void FlashChip::erase(std::size_t block_bytes, Time duration, Time now) {
  if (!write_enabled_ || count_ != header_bytes_ || is_protected(block_bytes)) return;
  std::ranges::fill(begin_write(block_bytes, duration, now), kErased);
}

std::span<std::uint8_t> FlashChip::begin_write(std::size_t aligned_bytes, Time duration, Time now) {
  const std::size_t start = address_ - address_ % aligned_bytes;
  const std::span<std::uint8_t> part = bytes().subspan(start, aligned_bytes);
  write_ = {opcode_ != kProgram, start, {part.begin(), part.end()}, now};
  ++writes_;
  write_enabled_ = false;
  busy_until_ = now + duration;
  return part;
}

// Each bit changes at a moment of its own. An erase first clears every byte in turn, as real chips
// do so that all their cells start alike.
void FlashChip::cut_power(Time now, std::uint32_t seed) {
  constexpr double kClearingShare = 0.25;
  if (now < busy_until_) {
    const double done = 1.0 * (now - write_.begun) / (busy_until_ - write_.begun);
    const double changed = write_.erase ? (done - kClearingShare) / (1 - kClearingShare) : done;
    std::mt19937 random(seed);
    for (std::size_t i = 0; i < write_.before.size(); ++i) {
      const bool cleared = write_.erase && i < done / kClearingShare * write_.before.size();
      const std::uint8_t from = cleared ? 0 : write_.before[i];
      std::uint8_t mask = 0;
      for (int bit = 0; bit < 8; ++bit) mask |= (random() < changed * std::mt19937::max()) << bit;
      std::uint8_t& byte = bytes_[write_.start + i];
      byte = (byte & mask) | (from & ~mask);
    }
  }
  abandon();
  select(false, now);
  busy_until_ = awake_from_ = {};
  write_enabled_ = in_qpi_mode_ = false;
}

std::uint8_t FlashChip::status(Time now) const {
  if (now < busy_until_) return kept_status_ | kStatusBusy | kStatusWriteEnabled;
  return kept_status_ | (write_enabled_ ? kStatusWriteEnabled : 0);
}

std::uint8_t FlashChip::read(std::size_t header_bytes) const {
  if (count_ < header_bytes) return kSilent;
  return bytes_[(address_ + count_ - header_bytes) % bytes_.size()];
}

}  // namespace sim::pins
