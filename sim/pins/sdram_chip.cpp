#include "sim/pins/sdram_chip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "sim/pins/violation.hpp"

namespace sim::pins {
namespace {

constexpr unsigned kA10 = 1U << 10;  // all banks in a precharge, auto-precharge in a read or write
constexpr unsigned kWarmUpRefreshes = 8;
constexpr std::uint64_t kPicosecondsPerSecond = 1'000'000'000'000;

constexpr std::uint64_t at_least(std::uint64_t picoseconds, std::uint32_t hz) {
  return (picoseconds * hz + kPicosecondsPerSecond - 1) / kPicosecondsPerSecond;
}

SdramGeometry checked(const SdramGeometry& geometry) {
  if ((geometry.data_bits != 16 && geometry.data_bits != 32) || geometry.row_bits < 11 ||
      geometry.row_bits > 13 || geometry.column_bits < 8 || geometry.column_bits > 10) {
    throw std::invalid_argument(
        "an SDRAM has 11-13 row bits, 8-10 column bits, 16 or 32 data bits");
  }
  return geometry;
}

}  // namespace

SdramChip::SdramChip(SdramGeometry geometry, std::uint32_t clock_hz)
    : geometry_(checked(geometry)),
      clock_hz_(clock_hz),
      timing_{.power_up = at_least(200'000'000, clock_hz),
              .rcd = at_least(21'000, clock_hz),
              .rp = at_least(21'000, clock_hz),
              .ras = at_least(45'000, clock_hz),
              .rc = at_least(67'500, clock_hz),
              .rrd = at_least(14'000, clock_hz),
              .wr = at_least(14'000, clock_hz),
              .mrd = std::max<Cycle>(2, at_least(15'000, clock_hz)),
              // Every row once in 64 ms.
              .refi = (Cycle{clock_hz} * 64 / 1000) >> std::max(geometry.row_bits, 12U)},
      word_bytes_(geometry.data_bits / 8),
      dq_mask_(~0U >> (32 - geometry.data_bits)),
      bytes_(geometry.bytes()) {}

void SdramChip::execute(const SdramPins& pins) {
  require(now_ > timing_.power_up, "a command within 200 us of power-up");
  require(now_ >= may_command_, "a command within tRFC of a refresh or tMRD of a mode load");
  Bank& bank = banks_.at(pins.bank);
  switch (pins.command) {
    case SdramCommand::kLoadMode:
      require(pins.bank == 0, "a mode load with a bank address");
      load_mode(pins.address);
      break;
    case SdramCommand::kRefresh: refresh(); break;
    case SdramCommand::kPrecharge:
      if ((pins.address & kA10) == 0) {
        precharge(bank);
      } else {
        for (Bank& each : banks_) precharge(each);
      }
      break;
    case SdramCommand::kActivate: activate(pins.bank, pins.address); break;
    case SdramCommand::kWrite: write(bank, pins.address); break;
    case SdramCommand::kRead: read(bank, pins.address); break;
    default: fail("a burst stop");
  }
}

void SdramChip::load_mode(unsigned mode) {
  require_all_idle();
  require(refreshes_ >= kWarmUpRefreshes, "a mode load before 8 refreshes");
  require((mode & ~0x33U) == 0 && (mode & 0x20U) != 0, "an unsupported mode");
  burst_ = 1U << (mode & 3);
  cas_latency_ = mode >> 4;
  require(clock_hz_ <= (cas_latency_ == 2 ? 100'000'000U : 143'000'000U),
          "the clock is too fast for this CAS latency");
  may_command_ = now_ + timing_.mrd;
}

void SdramChip::refresh() {
  require_all_idle();
  if (!initialised()) ++refreshes_;
  may_command_ = now_ + timing_.rc;
  // Every refresh needs closed rows, so this deadline enforces the longest tRAS as well.
  refresh_deadline_ = now_ + timing_.refi;
}

void SdramChip::precharge(Bank& bank) {
  if (!bank.open) return;
  require(now_ >= bank.may_close_row, "a precharge within tRAS of the activate");
  require(now_ >= bank.may_close_burst, "a precharge during a burst or within tWR of its end");
  bank.open = false;
  bank.may_activate = std::max(bank.may_activate, now_ + timing_.rp);
}

void SdramChip::activate(unsigned bank_number, unsigned row) {
  Bank& bank = banks_.at(bank_number);
  require(initialised(), "an activate before the mode load");
  require(!bank.open, "an activate in an open bank");
  require(now_ >= bank.may_activate, "an activate within tRP or tRC");
  require(now_ >= may_activate_, "an activate within tRRD of another");
  require(row >> geometry_.row_bits == 0, "a row beyond the chip");

  // The inverse of the address mapping in rtl/memory/sdram_controller.sv.
  const unsigned page = row << 2 | ((bank_number ^ row >> 2 ^ row >> 6) & 3);
  bank.open = true;
  bank.row_start = page * geometry_.row_bytes();
  bank.may_access = now_ + timing_.rcd;
  bank.may_activate = now_ + timing_.rc;
  bank.may_close_row = now_ + timing_.ras;
  may_activate_ = now_ + timing_.rrd;
  ++activations_;
}

void SdramChip::read(Bank& bank, unsigned address) {
  const std::size_t first = begin_burst(bank, address);
  for (Cycle index = 0; index < burst_; ++index) {
    const std::size_t at = word_in_burst(first, index);
    ReadSlot slot{.due = now_ + cas_latency_ + index};
    for (unsigned i = 0; i < word_bytes_; ++i) slot.word |= std::uint32_t{bytes_[at + i]} << 8 * i;
    read_slots_[slot.due % read_slots_.size()] = slot;
  }
  read_end_ = now_ + cas_latency_ + burst_;
  bank.may_close_burst = std::max(bank.may_close_burst, now_ + burst_);
}

void SdramChip::write(Bank& bank, unsigned address) {
  write_ = {.first = begin_burst(bank, address), .start = now_, .end = now_ + burst_};
  bank.may_close_burst = write_.end - 1 + timing_.wr;
}

// Checks a read or a write, and returns the byte address of its first word.
std::size_t SdramChip::begin_burst(const Bank& bank, unsigned address) {
  require(initialised(), "an access before the mode load");
  require(bank.open, "an access to a closed bank");
  require(now_ >= bank.may_access, "an access within tRCD of the activate");
  require(now_ >= may_burst_, "an access that cuts a burst short");
  require((address & kA10) == 0, "an access with auto-precharge");
  may_burst_ = now_ + burst_;
  data_cycles_ += burst_;
  return bank.row_start + (std::size_t{address} * word_bytes_ & (geometry_.row_bytes() - 1));
}

// A burst wraps within its own aligned block.
std::size_t SdramChip::word_in_burst(std::size_t first, Cycle index) const {
  const std::size_t within = std::size_t{burst_} * word_bytes_ - 1;
  return (first & ~within) | ((first + index * word_bytes_) & within);
}

void SdramChip::receive(const SdramPins& pins) {
  // The chip lets go of the bus only in the cycle after its last word.
  require(now_ > read_end_, "the data bus is driven before a read has left it");
  if (now_ >= write_.end) return;
  require(pins.dq_enable, "the data bus floats during a write");
  const std::size_t at = word_in_burst(write_.first, now_ - write_.start);
  for (unsigned i = 0; i < word_bytes_; ++i) {
    if ((pins.dqm >> i & 1) == 0) bytes_[at + i] = static_cast<std::uint8_t>(pins.dq >> 8 * i);
  }
}

std::uint32_t SdramChip::drive() const {
  const ReadSlot& slot = read_slots_[(now_ + 1) % read_slots_.size()];
  // DQM silences the word that is due two edges later.
  return slot.due == now_ + 1 && previous_dqm_ == 0 ? slot.word : noise();
}

void SdramChip::require_all_idle() const {
  for (const Bank& bank : banks_) {
    require(!bank.open, "a refresh or mode load with a bank open");
    require(now_ >= bank.may_activate, "a refresh or mode load within tRP or tRC");
  }
}

void SdramChip::require(bool condition, std::string_view broken_rule) const {
  if (!condition) fail(broken_rule);
}

void SdramChip::fail(std::string_view broken_rule) const {
  throw Violation(fmt::format("SDRAM, cycle {}: {}", now_, broken_rule));
}

}  // namespace sim::pins
