// The host's end of rtl/debugger/debug_bridge.sv:
// docs/reference/serial-protocol.md#the-debug-bridge.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/board/serial_port.hpp"

namespace host::board {

struct BridgeCommand {
  enum class Operation : std::uint8_t {
    kRegister,
    kPc,
    kCsr,
    kByte,
    kHalf,
    kWord,
    kStep,
    kControl
  };

  Operation operation = Operation::kControl;
  bool write = false;
  std::uint32_t address = 0;
  std::uint32_t data = 0;

  auto operator<=>(const BridgeCommand&) const = default;
};

struct BridgeReply {
  bool refused = false;
  bool halted = false;
  bool crashed = false;   // the on-screen debugger has stopped a fatal trap
  bool greeting = false;  // it answers that, and no command
  std::uint32_t data = 0;
};

inline constexpr std::string_view kBridgeGreeting{"\xFA\xFC\xFCgdb\x01\xFB"};

// With the pause that the board needs after it.
std::string encode(const BridgeCommand& command);

// Parts the bridge's replies from what the program sends. Takes any bytes at all.
class ReplySifter {
 public:
  void take(std::string_view bytes);

  std::vector<BridgeReply> replies;
  std::string program_bytes;

 private:
  std::string undecided_;
};

class BridgeLine {
 public:
  // Throws if no bridge answers in `timeout` seconds. `console` gets what the program sends.
  BridgeLine(const std::filesystem::path& port, double timeout,
             std::function<void(std::string_view)> console);
  BridgeLine(const BridgeLine&) = delete;
  BridgeLine& operator=(const BridgeLine&) = delete;
  // Gives the line back to the program, and lets the CPU go.
  ~BridgeLine();

  std::string name() const { return port_.name(); }
  double timeout() const { return timeout_; }
  // A reply for each. Throws if the board falls silent: a command is never sent twice.
  std::vector<BridgeReply> exchange(std::span<const BridgeCommand> commands);

 private:
  void listen(double seconds);

  SerialPort port_;
  double timeout_;
  std::function<void(std::string_view)> console_;
  ReplySifter sifter_;
};

}  // namespace host::board
