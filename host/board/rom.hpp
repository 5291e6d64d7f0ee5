// A board held in its boot ROM, which lends the host its flash and its RAM.
#pragma once

#include <algorithm>
#include <cstdint>

#include "host/board/link.hpp"
#include "host/board/progress_bar.hpp"

namespace host::board {

// Throws if the board speaks another version of the protocol.
engine::service::Identity identify(Link& link);

// Every method throws as Link::demand() does.
class Rom {
 public:
  // A running game saves its world first.
  explicit Rom(Link& link);
  Rom(const Rom&) = delete;
  Rom& operator=(const Rom&) = delete;
  // Lets the board boot. It does so by itself if the host falls silent.
  ~Rom();

  std::string name() const { return link_.name(); }
  // Throws if the chip does not answer, or is larger than the ROM can reach.
  std::uint32_t flash_bytes() const;

  // Addresses and lengths are whole words for these three.
  Buffer read(std::uint32_t address, std::uint32_t length);
  // Whether the flash holds `bytes` there. Only checksums travel.
  bool holds(std::uint32_t address, Bytes bytes);
  // Throws if it does not.
  void verify(std::uint32_t address, Bytes bytes);
  // Each sector that the stretch touches, from the start of one.
  void erase(std::uint32_t address, std::uint32_t length);
  void program(std::uint32_t address, Bytes bytes);
  // Erases, programs and verifies, from the start of a sector.
  void write(std::uint32_t address, Bytes bytes, ProgressBar& progress);

  // Copies a program to the start of RAM and enters it, leaving the flash as it is.
  void run(Bytes program, std::uint32_t entry, ProgressBar& progress);

 private:
  Link& link_;
  engine::service::Identity identity_;
  bool left_ = false;
};

// Calls `visit(offset, piece)` for each piece of `bytes`, in order.
void in_pieces(Bytes bytes, std::uint32_t longest, const auto& visit) {
  for (std::uint32_t offset = 0; offset < bytes.size(); offset += longest) {
    visit(offset, bytes.subspan(offset, std::min<std::size_t>(longest, bytes.size() - offset)));
  }
}

}  // namespace host::board
