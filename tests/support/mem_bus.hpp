// A behavioural memory behind one client port of the mem bus (rtl/memory/mem_pkg.sv).
#pragma once

#include <cstdint>
#include <cstring>
#include <deque>
#include <random>
#include <span>
#include <stdexcept>

namespace test {

struct MemBusTiming {
  unsigned latency = 12;       // least cycles from a request to its first beat
  unsigned beat_cycles = 2;    // 2 for a 16-bit SDRAM, 1 for a 32-bit one
  unsigned stall_percent = 0;  // chance, in each cycle, of refusing a request or delaying a beat
  unsigned seed = 1;
};

class MemBusPort {
 public:
  // The size of `ram` is a power of two; addresses wrap at it.
  explicit MemBusPort(std::span<std::uint8_t> ram, MemBusTiming timing = {})
      : ram_(ram), timing_(timing), random_(timing.seed) {}

  // Call once before each rising edge with the client's packed mem_request_t, and drive the
  // client's mem_response_t with the result. Throws if the client drops or changes a request.
  std::uint64_t respond(std::uint64_t request) {
    ++now_;
    const std::uint64_t header = request >> kHeaderShift;
    if (refused_ != 0 && header != refused_) throw std::logic_error("mem request was not held");
    std::uint64_t response = move_beat(request);
    refused_ = 0;
    if ((header & kValid) == 0) return response;
    if (stalls() || queue_.size() >= kQueueDepth) {
      refused_ = header;
      return response;
    }
    queue_.push_back({(header & kWrite) != 0, static_cast<std::uint32_t>(header & kLineMask) * 16,
                      now_ + timing_.latency});
    return response | kReady;
  }

  bool idle() const { return queue_.empty(); }

 private:
  static constexpr unsigned kHeaderShift = 36;
  static constexpr std::uint64_t kValid = 1U << 23, kWrite = 1U << 22, kLineMask = kWrite - 1;
  static constexpr std::uint64_t kReady = 1ULL << 34, kWnext = 1ULL << 33, kRvalid = 1ULL << 32;
  static constexpr std::size_t kQueueDepth = 3;

  struct Transfer {
    bool write;
    std::uint32_t address;  // of the next beat
    std::uint64_t due;
  };

  bool stalls() { return timing_.stall_percent != 0 && random_() % 100 < timing_.stall_percent; }

  std::uint64_t move_beat(std::uint64_t request) {
    if (queue_.empty() || now_ < queue_.front().due || now_ < next_beat_ || stalls()) return 0;
    next_beat_ = now_ + timing_.beat_cycles;
    Transfer& transfer = queue_.front();
    std::uint8_t* bytes = &ram_[transfer.address & (ram_.size() - 1)];
    std::uint64_t response = kWnext;
    if (transfer.write) {
      for (unsigned lane = 0; lane < 4; ++lane) {
        if ((request >> lane & 1) != 0) bytes[lane] = request >> (4 + 8 * lane);
      }
    } else {
      std::uint32_t word = 0;
      std::memcpy(&word, bytes, sizeof word);
      response = kRvalid | word;
    }
    transfer.address += 4;
    if (transfer.address % 16 == 0) queue_.pop_front();
    return response;
  }

  std::span<std::uint8_t> ram_;
  MemBusTiming timing_;
  std::minstd_rand random_;
  std::deque<Transfer> queue_;
  std::uint64_t now_ = 0, next_beat_ = 0, refused_ = 0;
};

}  // namespace test
