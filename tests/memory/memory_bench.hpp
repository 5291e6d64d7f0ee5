// The Verilated memory system between the pin-level SDRAM and four clients that check every read.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <deque>
#include <functional>
#include <optional>
#include <random>
#include <stdexcept>
#include <vector>

#include "sim/pins/sdram_pads.hpp"
#include "tests/support/power_up.hpp"
#include "tests/support/waves.hpp"

namespace test {

struct Access {
  bool write = false;
  std::uint32_t line = 0;
};

// One port of the mem bus. `expected` is the memory as the order of taken requests defines it.
class MemClient {
 public:
  // Asked in each cycle in which the client has no request waiting.
  std::function<std::optional<Access>()> next_access = [] { return std::nullopt; };

  std::uint64_t taken = 0;
  std::uint64_t lines_read = 0;
  std::uint64_t longest_wait = 0;  // cycles from asking to being taken
  std::uint64_t longest_read = 0;  // cycles from asking to the last beat

  bool idle() const { return !asking_ && owed_.empty() && awaited_.empty(); }

  // Takes this cycle's mem_response_t and returns its mem_request_t.
  std::uint64_t cycle(std::uint64_t response, std::vector<std::uint8_t>& expected,
                      std::mt19937& random) {
    ++now_;
    if (!asking_) begin(random);
    std::uint64_t request = owed_.empty() ? random() : owed_.front();
    if (asking_) {
      request |= kValid | (asking_->write ? kWrite : 0) | std::uint64_t{asking_->line} << 36;
    }
    if ((response & kRvalid) != 0) check_beat(static_cast<std::uint32_t>(response));
    if ((response & kWnext) != 0) {
      if (owed_.empty()) throw std::logic_error("wnext with no beat owed");
      owed_.pop_front();
    }
    if ((response & kReady) != 0) take(expected);
    return request;
  }

 private:
  static constexpr std::uint64_t kValid = 1ULL << 59, kWrite = 1ULL << 58;
  static constexpr std::uint64_t kReady = 1ULL << 34, kWnext = 1ULL << 33, kRvalid = 1ULL << 32;

  struct Beat {
    std::uint32_t word;
    std::uint64_t asked;
  };

  void begin(std::mt19937& random) {
    asking_ = next_access();
    asked_ = now_;
    if (!asking_ || !asking_->write) return;
    for (std::uint64_t& beat : beats_) {
      beat = random() << 4;
      beat |= random() % 16;
      owed_.push_back(beat);
    }
  }

  void take(std::vector<std::uint8_t>& expected) {
    if (!asking_) throw std::logic_error("ready with no request");
    std::uint8_t* bytes = &expected[asking_->line * 16 % expected.size()];
    for (const std::uint64_t beat : beats_) {
      if (asking_->write) {
        for (unsigned lane = 0; lane < 4; ++lane) {
          if ((beat >> lane & 1) != 0) bytes[lane] = beat >> (4 + 8 * lane);
        }
      } else {
        std::memcpy(&awaited_.emplace_back(Beat{0, asked_}).word, bytes, 4);
      }
      bytes += 4;
    }
    ++taken;
    longest_wait = std::max(longest_wait, now_ - asked_);
    asking_.reset();
  }

  void check_beat(std::uint32_t word) {
    if (awaited_.empty()) throw std::logic_error("a beat that was not asked for");
    if (word != awaited_.front().word) throw std::logic_error("a read gave the wrong word");
    longest_read = std::max(longest_read, now_ - awaited_.front().asked);
    awaited_.pop_front();
    if (awaited_.size() % 4 == 0) ++lines_read;
  }

  std::optional<Access> asking_;
  std::array<std::uint64_t, 4> beats_{};  // {wdata, wstrobe} of the write being asked for
  std::deque<std::uint64_t> owed_;
  std::deque<Beat> awaited_;
  std::uint64_t now_ = 0, asked_ = 0;
};

template <typename Design>
class MemoryBench {
 public:
  // Resets the design. The chip holds random bytes and is not yet initialised.
  MemoryBench(sim::pins::SdramGeometry geometry, unsigned seed)
      : random(seed), chip(geometry), context_(seed), design_(&context_) {
    std::uint64_t noise = seed;
    for (std::uint8_t& byte : chip.bytes()) byte = (noise = noise * kNoiseMultiplier + 1) >> 56;
    expected_.assign(chip.bytes().begin(), chip.bytes().end());
    design_.capture_i = 0;
    design_.rst_i = 1;
    edge();
    design_.rst_i = 0;
    context_.assertOn(true);
  }

  void run(std::uint64_t cycles) {
    for (std::uint64_t i = 0; i < cycles; ++i) {
      design_.scan_request_i = scan.cycle(design_.scan_response_o, expected_, random);
      design_.cpu_request_i = cpu.cycle(design_.cpu_response_o, expected_, random);
      design_.fetch_request_i = fetch.cycle(design_.fetch_response_o, expected_, random);
      design_.store_request_i = store.cycle(design_.store_response_o, expected_, random);
      edge();
      pads_.clock(design_);
      ++now;
    }
  }

  void await_initialisation() {
    while (!chip.initialised() && now < kPowerUpCycles) run(1);
    if (!chip.initialised()) throw std::logic_error("the chip was never initialised");
    run(10);
  }

  // The share of the next `cycles` in which the data bus carries a word.
  double utilisation(std::uint64_t cycles) {
    const std::uint64_t before = chip.data_cycles();
    run(cycles);
    return static_cast<double>(chip.data_cycles() - before) / static_cast<double>(cycles);
  }

  // Stops the traffic. True if every request finishes and the chip then holds what it should.
  bool drains_to_expected() {
    for (MemClient* client : clients()) client->next_access = [] { return std::nullopt; };
    run(300);
    return std::ranges::all_of(clients(), &MemClient::idle) &&
           std::ranges::equal(chip.bytes(), expected_);
  }

  std::array<MemClient*, 4> clients() { return {&scan, &cpu, &fetch, &store}; }

  std::mt19937 random;
  sim::pins::SdramChip chip;
  MemClient scan, cpu, fetch, store;
  std::uint64_t now = 0;

 private:
  static constexpr std::uint64_t kPowerUpCycles = 27'000;
  static constexpr std::uint64_t kNoiseMultiplier = 6'364'136'223'846'793'005;

  void edge() {
    design_.clk_i = 0;
    design_.eval();
    design_.clk_i = 1;
    design_.eval();
  }

  RandomPowerUp context_;
  Traceable<Design> design_;
  sim::pins::SdramPads pads_{chip};
  std::vector<std::uint8_t> expected_;
};

}  // namespace test
