#include "sim/pins/sd_card.hpp"

#include <algorithm>
#include <utility>

#include "sim/pins/violation.hpp"

namespace sim::pins {
namespace {

constexpr std::uint8_t kRest = 0xFF, kBlockToken = 0xFE;
// The bits of R1.
constexpr std::uint8_t kStarting = 0x01, kIllegal = 0x04, kBadCrc = 0x08, kBadAddress = 0x20,
                       kBadParameter = 0x40;

unsigned card_crc(std::span<const std::uint8_t> bytes, unsigned width, unsigned polynomial) {
  unsigned crc = 0;
  for (const std::uint8_t byte : bytes) {
    for (int bit = 7; bit >= 0; --bit) {
      crc = crc << 1 ^ (((crc >> (width - 1) ^ byte >> bit) & 1) != 0 ? polynomial : 0);
    }
  }
  return crc & ((1U << width) - 1);
}

unsigned block_crc(std::span<const std::uint8_t> bytes) { return card_crc(bytes, 16, 0x1021); }

}  // namespace

SdCard::SdCard(std::shared_ptr<CardMedium> medium, const Kind& kind)
    : medium_(std::move(medium)), kind_(kind) {}

void SdCard::select(bool selected) {
  if (std::exchange(selected_, selected) == selected) return;
  incoming_.clear();
  outgoing_.clear();
  if (doing_ != Doing::kProgramming) doing_ = Doing::kNothing;
}

void SdCard::catch_up(Time now) {
  if (now < done_at_ || !outgoing_.empty()) return;
  if (doing_ == Doing::kProgramming) {
    medium_->write(block_, data_);
    doing_ = Doing::kNothing;
  } else if (doing_ == Doing::kFetching) {
    medium_->read(block_, data_);
    const unsigned crc = block_crc(data_);
    if (std::exchange(garbles_, false)) data_[100] ^= 4;
    outgoing_ = {kRest, kBlockToken};
    outgoing_.insert(outgoing_.end(), data_.begin(), data_.end());
    outgoing_.push_back(crc >> 8);
    outgoing_.push_back(crc & 0xFF);
    doing_ = Doing::kNothing;
  }
}

std::uint8_t SdCard::next_output(Time now) {
  catch_up(clock_.read(now));
  if (!selected_) return kRest;
  if (!outgoing_.empty()) return outgoing_.front();
  return doing_ == Doing::kProgramming ? 0 : kRest;
}

void SdCard::take(std::uint8_t byte, Time bit_time, Time machines_now) {
  const Time now = clock_.read(machines_now);
  if (bit_time < Time(40)) throw Violation("SD: the clock is faster than 25 MHz");
  if (!selected_) {
    if (byte == kRest) wake_clocks_ += 8;
  } else if (!outgoing_.empty() || doing_ == Doing::kFetching || doing_ == Doing::kProgramming) {
    if (byte != kRest) throw Violation("SD: the host sends while the card answers or is busy");
    if (!outgoing_.empty()) outgoing_.pop_front();
  } else if (doing_ == Doing::kAwaitingBlock) {
    if (byte == kBlockToken) doing_ = Doing::kTakingBlock;
  } else if (doing_ == Doing::kTakingBlock) {
    incoming_.push_back(byte);
    if (incoming_.size() == data_.size() + 2) take_block(now);
  } else if (!incoming_.empty() || byte >> 6 == 1) {
    incoming_.push_back(byte);
    if (incoming_.size() == 6) take_command(bit_time, now);
  }
}

void SdCard::take_command(Time bit_time, Time now) {
  constexpr unsigned kLeastWakeClocks = 74;
  const std::vector<std::uint8_t> bytes = std::exchange(incoming_, {});
  const unsigned command = bytes[0] & 0x3F;
  const bool intact = bytes[5] == (card_crc(std::span(bytes).first(5), 7, 0x09) << 1 | 1);
  if (mode_ == Mode::kNative && (command != 0 || !intact || wake_clocks_ < kLeastWakeClocks))
    return;
  if (mode_ != Mode::kReady && bit_time < Time(2500)) {
    throw Violation("SD: the clock is faster than 400 kHz before the card is ready");
  }
  const std::uint32_t argument = bytes[1] << 24 | bytes[2] << 16 | bytes[3] << 8 | bytes[4];
  const bool refused = !intact && (checks_crcs_ || command == 8);
  const std::uint8_t errors = refused ? kBadCrc : obey(command, argument, now);
  outgoing_.push_front(errors | (mode_ == Mode::kReady ? 0 : kStarting));
  // The answer comes after one to eight bytes. A write's block may not follow it at once.
  outgoing_.insert(outgoing_.begin(), 1 + (command + argument) % 8, kRest);
  if (doing_ == Doing::kAwaitingBlock) outgoing_.push_back(kRest);
}

std::uint8_t SdCard::obey(unsigned command, std::uint32_t argument, Time now) {
  constexpr std::uint32_t kHighCapacity = 1 << 30;
  const bool high_capacity = kind_.generation == Generation::kHighCapacity;
  if (std::exchange(application_command_, false) && command == 41) {
    if (mode_ == Mode::kIdle && done_at_ == Time::max()) done_at_ = now + kind_.start;
    const bool understood = !high_capacity || (voltage_agreed_ && (argument & kHighCapacity) != 0);
    if (now >= done_at_ && understood) mode_ = Mode::kReady;
    return 0;
  }
  switch (command) {
    case 0:
      mode_ = Mode::kIdle;
      checks_crcs_ = voltage_agreed_ = false;
      done_at_ = Time::max();
      return 0;
    case 8:
      if (kind_.generation == Generation::kFirst || mode_ != Mode::kIdle) return kIllegal;
      voltage_agreed_ = (argument >> 8 & 0xF) == 1;
      outgoing_ = {0, 0, static_cast<std::uint8_t>(voltage_agreed_),
                   static_cast<std::uint8_t>(argument)};
      return 0;
    case 55: application_command_ = true; return 0;
    case 58:
      outgoing_ = {0, 0xFF, 0x80, 0};
      if (mode_ == Mode::kReady) outgoing_[0] = high_capacity ? 0xC0 : 0x80;
      return 0;
    case 59: checks_crcs_ = (argument & 1) != 0; return 0;
    default: break;
  }
  if (mode_ != Mode::kReady) return kIllegal;
  switch (command) {
    case 13: outgoing_ = {0}; return 0;
    case 16: return argument == data_.size() ? 0 : kBadParameter;
    case 17: return begin_transfer(Doing::kFetching, argument, now);
    case 24: return begin_transfer(Doing::kAwaitingBlock, argument, now);
    default: return kIllegal;
  }
}

std::uint8_t SdCard::begin_transfer(Doing doing, std::uint32_t argument, Time now) {
  const bool counts_blocks = kind_.generation == Generation::kHighCapacity;
  if (!counts_blocks && argument % data_.size() != 0) return kBadAddress;
  block_ = counts_blocks ? argument : argument / data_.size();
  if (block_ >= medium_->blocks()) return kBadParameter;
  doing_ = doing;
  if (doing == Doing::kFetching) {
    done_at_ = now + (++reads_ % kind_.slow_one_in == 0 ? kind_.slow_read : kind_.read);
  }
  return 0;
}

void SdCard::take_block(Time now) {
  constexpr std::uint8_t kAccepted = 0xE5, kRejectedForCrc = 0xEB;
  std::vector<std::uint8_t> bytes = std::exchange(incoming_, {});
  if (std::exchange(garbles_, false)) bytes[100] ^= 4;
  const bool accepted = !checks_crcs_ || block_crc(bytes) == 0;
  outgoing_ = {accepted ? kAccepted : kRejectedForCrc};
  doing_ = accepted ? Doing::kProgramming : Doing::kNothing;
  if (!accepted) return;
  std::copy_n(bytes.begin(), data_.size(), data_.begin());
  done_at_ = now + (++writes_ % kind_.slow_one_in == 0 ? kind_.slow_write : kind_.write);
}

}  // namespace sim::pins
