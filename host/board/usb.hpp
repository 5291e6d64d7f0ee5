// The boards that are plugged in, as Linux describes them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace host::board {

struct UsbBoard {
  std::string product;
  std::filesystem::path device;               // what openFPGALoader opens
  std::optional<std::filesystem::path> port;  // none if no serial driver has it
};

// Every FT231X that calls itself a ULX3S. `root` holds sys/ and dev/. A port has the name that
// lasts through a replug, if there is one.
std::vector<UsbBoard> usb_boards(const std::filesystem::path& root = "/");

// Throws unless exactly one board has a port.
std::filesystem::path only_port(const std::vector<UsbBoard>& boards);

}  // namespace host::board
