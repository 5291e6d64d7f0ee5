// An SD card in SPI mode, a byte at a time: chapter 7 of the Physical Layer Simplified
// Specification.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "sim/pins/own_clock.hpp"

namespace sim::pins {

using CardBlock = std::array<std::uint8_t, 512>;

// What a card holds.
class CardMedium {
 public:
  CardMedium() = default;
  CardMedium(const CardMedium&) = delete;
  CardMedium& operator=(const CardMedium&) = delete;
  virtual ~CardMedium() = default;

  virtual std::uint64_t blocks() const = 0;
  virtual void read(std::uint64_t number, CardBlock& block) = 0;
  virtual void write(std::uint64_t number, const CardBlock& block) = 0;
};

// One object is one spell of power. A block reaches the medium only when the card stops being busy.
class SdCard {
 public:
  enum class Generation : std::uint8_t { kFirst, kStandardCapacity, kHighCapacity };
  // A card is mostly quick, and now and then takes nearly as long as it may.
  struct Kind {
    Generation generation = Generation::kHighCapacity;
    Time start = std::chrono::milliseconds(150);
    Time read = std::chrono::microseconds(400);
    Time write = std::chrono::microseconds(1500);
    Time slow_read = std::chrono::milliseconds(90);
    Time slow_write = std::chrono::milliseconds(240);
    unsigned slow_one_in = 500;
  };

  SdCard(std::shared_ptr<CardMedium> medium, const Kind& kind);
  explicit SdCard(std::shared_ptr<CardMedium> medium) : SdCard(std::move(medium), Kind{}) {}

  // A change in the middle of a command or a block gives it up.
  void select(bool selected);
  // What it will send during the next exchange.
  std::uint8_t next_output(Time now);
  // Throws Violation for a clock that is too fast for its state, and for a command out of turn.
  void take(std::uint8_t byte, Time bit_time, Time now);

  // Noise on the wires: a bit of the next block, either way, arrives wrong.
  void garble() { garbles_ = true; }
  std::uint64_t blocks_read() const { return reads_; }
  std::uint64_t blocks_written() const { return writes_; }

 private:
  enum class Mode : std::uint8_t { kNative, kIdle, kReady };
  enum class Doing : std::uint8_t {
    kNothing,
    kFetching,
    kAwaitingBlock,
    kTakingBlock,
    kProgramming
  };

  void take_command(Time bit_time, Time now);
  std::uint8_t obey(unsigned command, std::uint32_t argument, Time now);
  std::uint8_t begin_transfer(Doing doing, std::uint32_t argument, Time now);
  void take_block(Time now);
  void catch_up(Time now);

  std::shared_ptr<CardMedium> medium_;
  Kind kind_;
  OwnClock clock_;
  Mode mode_ = Mode::kNative;
  Doing doing_ = Doing::kNothing;
  bool selected_ = false, checks_crcs_ = false, application_command_ = false,
       voltage_agreed_ = false;
  bool garbles_ = false;
  unsigned wake_clocks_ = 0;
  Time done_at_ = Time::max();
  std::uint64_t block_ = 0, reads_ = 0, writes_ = 0;
  std::vector<std::uint8_t> incoming_;
  std::deque<std::uint8_t> outgoing_;
  CardBlock data_{};
};

}  // namespace sim::pins
