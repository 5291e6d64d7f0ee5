#include "host/board/usb.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <stdexcept>

namespace host::board {
namespace {

using std::filesystem::path;

// In order; none if the folder is not there.
std::vector<path> entries(const path& folder) {
  std::error_code ignored;
  std::vector<path> found(std::filesystem::directory_iterator(folder, ignored), {});
  std::ranges::sort(found);
  return found;
}

std::string first_line(const path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

struct UsbIdentity {
  UsbBoard::Kind kind;
  const char* product_id;
  const char* attribute;  // which contains the mark
  const char* mark;
  const char* serial_interface;
};

constexpr std::array kIdentities{
    UsbIdentity{UsbBoard::Kind::kUlx3s, "6015", "product", "ULX3S", ":1.0"},
    UsbIdentity{UsbBoard::Kind::kTang, "6010", "manufacturer", "SIPEED",
                ":1.1"},  // JTAG has the first
};

std::optional<path> port_of(const path& interface, const path& root) {
  for (const path& entry : entries(interface)) {
    if (!entry.filename().string().starts_with("ttyUSB")) continue;
    for (const path& alias : entries(root / "dev/serial/by-id")) {
      std::error_code ignored;
      if (read_symlink(alias, ignored).filename() == entry.filename()) return alias;
    }
    return root / "dev" / entry.filename();
  }
  return std::nullopt;
}

}  // namespace

std::vector<UsbBoard> usb_boards(const path& root) {
  std::vector<UsbBoard> boards;
  for (const path& device : entries(root / "sys/bus/usb/devices")) {
    const auto* const identity = std::ranges::find_if(kIdentities, [&](const UsbIdentity& known) {
      return first_line(device / "idVendor") == "0403" &&
             first_line(device / "idProduct") == known.product_id &&
             first_line(device / known.attribute).find(known.mark) != std::string::npos;
    });
    if (identity == kIdentities.end()) continue;
    const path interface = device / (device.filename().string() + identity->serial_interface);
    const path node = fmt::format("dev/bus/usb/{:0>3}/{:0>3}", first_line(device / "busnum"),
                                  first_line(device / "devnum"));
    boards.push_back(
        {identity->kind, first_line(device / "product"), root / node, port_of(interface, root)});
  }
  return boards;
}

path only_port(const std::vector<UsbBoard>& boards) {
  if (boards.size() > 1) {
    throw std::runtime_error(fmt::format(
        "{} boards are plugged in: choose one with --board PORT; 'voxbeam doctor' lists them",
        boards.size()));
  }
  if (boards.empty() || !boards.front().port) {
    throw std::runtime_error(
        "no board's serial port was found: give --board PORT, or run 'voxbeam doctor'");
  }
  return *boards.front().port;
}

}  // namespace host::board
