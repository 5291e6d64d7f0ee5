// A board's serial port, or a pseudo-terminal. Why not libserialport: docs/design/firmware.md.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "host/support/descriptor.hpp"

namespace host::board {

// A port that goes away, as when the cable is pulled, is silent until it can be opened again.
class SerialPort {
 public:
  // Throws if it cannot be opened, or another voxbeam has it.
  explicit SerialPort(std::filesystem::path path);

  std::string name() const { return path_.string(); }
  bool connected() const { return port_.is_open(); }
  // How many times it has come back.
  unsigned reconnections() const { return reconnections_; }

  // Drops whatever the line will not take.
  void write(std::string_view bytes);
  // What has arrived, after waiting at most that long for the first byte.
  std::string read(double seconds);

 private:
  // Returns why it failed, or nothing.
  std::string connect();

  std::filesystem::path path_;
  Descriptor port_;
  unsigned reconnections_ = 0;
};

}  // namespace host::board
