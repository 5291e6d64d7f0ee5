// The boards that are plugged in, as Linux describes them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace host::board {

struct UsbBoard {
  enum class Kind : std::uint8_t { kUlx3s, kTang };

  Kind kind;
  std::string product;
  std::filesystem::path device;               // what openFPGALoader opens
  std::optional<std::filesystem::path> port;  // none if no serial driver has it
};

// Every FT231X that calls itself a ULX3S, and every FT2232 from Sipeed, whose boards all look
// alike. `root` holds sys/ and dev/. A port has the name that lasts through a replug, if there is
// one.
std::vector<UsbBoard> usb_boards(const std::filesystem::path& root = "/");

// Throws unless exactly one board has a port.
std::filesystem::path only_port(const std::vector<UsbBoard>& boards);

}  // namespace host::board
