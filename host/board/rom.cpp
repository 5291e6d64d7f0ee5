#include "host/board/rom.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "gen/regs.hpp"
#include "host/support/printable.hpp"

namespace host::board {
namespace {

using engine::service::Identity;
using engine::service::kFlashBlock;
using engine::service::kFlashSector;
using engine::service::kLongestData;

Request carrying(Operation operation, std::uint32_t address, Bytes data) {
  return {operation, address, static_cast<std::uint32_t>(data.size()), data};
}

}  // namespace

Identity identify(Link& link) {
  Buffer data = link.demand({Operation::kIdentify});
  Identity identity{};
  data.resize(sizeof identity);
  std::memcpy(&identity, data.data(), sizeof identity);
  if (identity.protocol != engine::service::kProtocol) {
    throw std::runtime_error(fmt::format(
        "{}: the board speaks version {} of the link and this program {}; flash it again",
        link.name(), identity.protocol, engine::service::kProtocol));
  }
  return identity;
}

Rom::Rom(Link& link) : link_(link), identity_(identify(link)) {
  if (identity_.in_rom != 0) return;
  if (link.ask({Operation::kEnterRom}).result == Result::kFailed) {
    tell(name() + ": the game could not save its latest edits");
  }
  identity_ = identify(link);
  if (identity_.in_rom == 0) throw Restarted(name() + ": the firmware will not leave for the ROM");
}

Rom::~Rom() {
  if (!left_) link_.mention({Operation::kProceed});
}

std::uint32_t Rom::flash_bytes() const {
  const std::uint32_t bytes = identity_.flash_bytes, log2_of_size = identity_.flash_id & 0xFF;
  if (bytes != 0 && std::cmp_equal(std::countr_zero(bytes), log2_of_size)) return bytes;
  throw std::runtime_error(fmt::format("{}: the flash chip {} (its ID reads {:06x})", name(),
                                       bytes == 0 ? "does not answer" : "has over 16 MiB",
                                       identity_.flash_id));
}

Buffer Rom::read(std::uint32_t address, std::uint32_t length) {
  return link_.read(Operation::kReadFlash, address, length);
}

bool Rom::holds(std::uint32_t address, Bytes bytes) {
  bool same = true;
  in_pieces(bytes, kFlashBlock, [&](std::uint32_t offset, Bytes piece) {
    const std::uint32_t crc = engine::crc32(piece);
    const auto length = static_cast<std::uint32_t>(piece.size());
    same =
        same && std::ranges::equal(link_.demand({Operation::kChecksum, address + offset, length}),
                                   Bytes(reinterpret_cast<const std::uint8_t*>(&crc), sizeof crc));
  });
  return same;
}

void Rom::verify(std::uint32_t address, Bytes bytes) {
  if (holds(address, bytes)) return;
  throw std::runtime_error(
      fmt::format("{}: the flash has not kept what was written at {:#x}; if it is write-protected, "
                  "run 'openFPGALoader -b ulx3s --unprotect-flash'",
                  name(), address));
}

void Rom::erase(std::uint32_t address, std::uint32_t length) {
  for (const std::uint32_t end = address + length; address < end;) {
    const bool block = address % kFlashBlock == 0 && end - address >= kFlashBlock;
    link_.demand({Operation::kErase, address, block ? kFlashBlock : kFlashSector});
    address += block ? kFlashBlock : kFlashSector;
  }
}

void Rom::program(std::uint32_t address, Bytes bytes) {
  in_pieces(bytes, kLongestData, [&](std::uint32_t offset, Bytes piece) {
    link_.demand(carrying(Operation::kProgram, address + offset, piece));
  });
}

void Rom::write(std::uint32_t address, Bytes bytes, ProgressBar& progress) {
  erase(address, bytes.size());
  in_pieces(bytes, kLongestData, [&](std::uint32_t offset, Bytes piece) {
    program(address + offset, piece);
    progress.advance(piece.size());
  });
  verify(address, bytes);
}

// A program that is not the game will never answer, so the first reply may be the only one.
void Rom::run(Bytes program, std::uint32_t entry, ProgressBar& progress) {
  in_pieces(program, kLongestData, [&](std::uint32_t offset, Bytes piece) {
    link_.demand(carrying(Operation::kWriteRam, regs::ram::kBase + offset, piece));
    progress.advance(piece.size());
  });
  link_.mention({Operation::kRun, entry});
  left_ = true;
}

}  // namespace host::board
