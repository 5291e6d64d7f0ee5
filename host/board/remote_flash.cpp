#include "host/board/remote_flash.hpp"

#include <algorithm>
#include <utility>

#include "engine/storage/layout.hpp"

namespace host::board {

using engine::storage::kWorldOffset;

RemoteFlash::RemoteFlash(Rom& rom)
    : rom_(rom), copy_(rom.flash_bytes() - kWorldOffset, kErased), known_(size() / kLineBytes) {}

void RemoteFlash::fetch(std::uint32_t address, std::uint32_t bytes) {
  const auto end = known_.begin() + (address + bytes + kLineBytes - 1) / kLineBytes;
  for (auto line = known_.begin() + address / kLineBytes;
       (line = std::find(line, end, false)) != end;) {
    const auto lines = static_cast<std::uint32_t>(std::find(line, end, true) - line);
    const auto start = static_cast<std::uint32_t>(line - known_.begin()) * kLineBytes;
    std::ranges::copy(rom_.read(kWorldOffset + start, lines * kLineBytes), &copy_[start]);
    line = std::fill_n(line, lines, true);
  }
}

void RemoteFlash::read(std::uint32_t address, engine::storage::Buffer bytes) {
  fetch(address, bytes.size());
  std::ranges::copy(copy().subspan(address, bytes.size()), bytes.begin());
}

void RemoteFlash::program(std::uint32_t address, Bytes bytes) {
  if (address != unsent_to_ || unsent_to_ - unsent_from_ >= kSectorBytes) {
    flush();
    unsent_from_ = unsent_to_ = address;
  }
  fetch(address, bytes.size());
  for (const std::uint8_t byte : bytes) copy_[unsent_to_++] &= byte;
}

void RemoteFlash::erase(std::uint32_t address, std::uint32_t bytes) {
  flush();
  rom_.erase(kWorldOffset + address, bytes);
  std::fill_n(&copy_[address], bytes, kErased);
  std::fill_n(known_.begin() + address / kLineBytes, bytes / kLineBytes, true);
}

void RemoteFlash::flush() {
  if (unsent_from_ == unsent_to_) return;
  const std::uint32_t from = std::exchange(unsent_from_, unsent_to_);
  rom_.program(kWorldOffset + from, copy().subspan(from, unsent_to_ - from));
  const std::uint32_t first_word = from / 4 * 4, end = (unsent_to_ + 3) / 4 * 4;
  rom_.verify(kWorldOffset + first_word, copy().subspan(first_word, end - first_word));
}

}  // namespace host::board
