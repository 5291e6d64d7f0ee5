#include "boot/flash.hpp"

#include <algorithm>

#include "boot/stopwatch.hpp"
#include "engine/wire/crc32.hpp"
#include "engine/wire/service.hpp"

namespace boot {
namespace {

constexpr std::uint32_t kWakeClocks = regs::kCpuHz / 1'000'000 * 30;
constexpr std::uint32_t kLongestEraseClocks = 3 * regs::kCpuHz;
constexpr std::uint32_t kLeastBytes = 4 << 20;

}  // namespace

// The FPGA may have put the chip to sleep after configuring, and a reset may fall in an erase.
Flash::Flash() {
  chip_.wake();
  Stopwatch().await(kWakeClocks);
  const bool ready = await_ready();
  chip_.identify(flash::kNarrowReach);
  usable_ = ready && chip_.size() >= kLeastBytes;
}

std::uint32_t Flash::read(std::uint32_t address, std::uint32_t length, void* to,
                          std::uint32_t so_far) const {
  engine::Crc32 crc(so_far);
  auto* next = static_cast<std::uint8_t*>(to);
  chip_.read(address, length, [&](std::uint8_t byte) {
    crc.add(byte);
    if (to != nullptr) *next++ = byte;
  });
  return crc.value();
}

bool Flash::erase(std::uint32_t address, std::uint32_t length) const {
  chip_.erase(address, length);
  return await_ready();
}

bool Flash::program(std::uint32_t address, std::span<const std::uint8_t> bytes) const {
  using engine::service::kFlashPage;
  while (!bytes.empty()) {
    const auto count = std::min<std::uint32_t>(bytes.size(), kFlashPage - address % kFlashPage);
    chip_.program(address, bytes.first(count));
    if (!await_ready()) return false;
    address += count;
    bytes = bytes.subspan(count);
  }
  return true;
}

bool Flash::await_ready() const {
  const Stopwatch waiting;
  flash::State state = flash::State::kBusy;
  while (state == flash::State::kBusy && waiting.clocks() < kLongestEraseClocks) {
    state = chip_.state();
  }
  return state == flash::State::kIdle;
}

}  // namespace boot
