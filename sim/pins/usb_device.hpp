// A USB device of the HID class, a packet at a time: USB 2.0 chapters 8 and 9, and HID 1.11.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/pins/own_clock.hpp"

namespace sim::pins {

// From the PID to the CRC. An empty one stands for silence.
using UsbPacket = std::vector<std::uint8_t>;

enum class Pid : std::uint8_t {
  kOut = 0xE1,
  kIn = 0x69,
  kSetup = 0x2D,
  kData0 = 0xC3,
  kData1 = 0x4B,
  kAck = 0xD2,
  kNak = 0x5A,
  kStall = 0x1E,
};

UsbPacket usb_token(Pid pid, unsigned address, unsigned endpoint);
UsbPacket usb_data(Pid pid, std::span<const std::uint8_t> bytes);
bool is_intact_data(const UsbPacket& packet);

class UsbDevice {
 public:
  // Interface n sends its reports from endpoint n + 1.
  struct Interface {
    std::uint8_t device_class = 3;  // HID
    std::vector<std::uint8_t> report_descriptor;
  };
  struct Kind {
    std::string product;
    std::vector<Interface> interfaces;
    bool low_speed = true;
    unsigned naks = 1;           // before each answer on endpoint 0
    double clock_error = 0;      // at most 1.5% either way
    double answer_delay = 3;     // in bit times, from 2 to 6.5
    bool takes_set_idle = true;  // it is optional but for keyboards, and many stall it
  };

  explicit UsbDevice(Kind kind);
  const Kind& kind() const { return kind_; }

  // What a player does.
  void report(std::span<const std::uint8_t> bytes, unsigned interface = 0);
  bool has_reports() const;
  bool is_configured() const { return configured_; }
  // Noise on the cable: a bit of the next packet of data arrives wrong.
  void garble() { garbles_ = true; }

  // What the host does. These throw Violation if it is too soon or too late by the specification,
  // and for a packet that is malformed or out of turn.
  void power(Time now) { clock_.read(now); }
  void reset(Time length, Time end);
  UsbPacket take(const UsbPacket& packet, Time now);

 private:
  struct Endpoint {
    std::deque<UsbPacket> pieces;  // of up to 8 bytes
    bool toggle = false;
  };
  enum class Stage : std::uint8_t { kIdle, kSending, kStatusIn, kStalled };

  UsbPacket take_token(const UsbPacket& packet);
  UsbPacket take_data(const UsbPacket& packet);
  void take_ack(Time now);
  UsbPacket send(unsigned number);
  void begin_request(std::span<const std::uint8_t> setup);
  std::optional<UsbPacket> descriptor(unsigned recipient, unsigned value, unsigned index) const;
  UsbPacket configuration() const;

  Kind kind_;
  OwnClock clock_;
  std::optional<Time> listens_from_;  // none before the first reset
  std::vector<Endpoint> endpoints_;
  std::optional<Pid> token_;                // that a packet of data must follow
  std::optional<unsigned> unacknowledged_;  // the endpoint that has just sent data
  Stage stage_ = Stage::kIdle;
  unsigned address_ = 0, next_address_ = 0;
  unsigned naks_left_ = 0;
  bool configured_ = false;
  bool garbles_ = false;
};

}  // namespace sim::pins
