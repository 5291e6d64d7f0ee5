// The two wires of a USB socket, with a low-speed device's side of USB 2.0 chapter 7.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "sim/pins/usb_device.hpp"

namespace sim::pins {

class UsbPins {
 public:
  // Bit 1 is D+, and bit 0 is D-.
  enum class Line : std::uint8_t { kSe0, kJ, kK, kSe1 };

  // Call at least every 20 ns, with what is plugged in and what the host drives. Returns the state
  // of the wires. Throws Violation for a clash, for a packet that is out of time or out of shape,
  // and for one to a device that the host has let fall asleep.
  Line clock(UsbDevice* device, std::optional<Line> host, Time now) {
    if (device != device_) plug(device, now);
    if (device == nullptr) return host.value_or(Line::kSe0);
    if (host != host_) change(host, now);
    return answer_.empty() ? host.value_or(rest_) : answer(now);
  }

 private:
  struct Edge {
    Time at;
    std::optional<Line> line;
  };

  void plug(UsbDevice* device, Time now);
  void change(std::optional<Line> host, Time now);
  void take_bits(Time length);
  void take_end(Time length, Time now);
  void begin_answer(const UsbPacket& packet, Time now);
  Line answer(Time now);

  UsbDevice* device_ = nullptr;
  Line rest_ = Line::kSe0;
  std::optional<Line> host_;
  Time changed_at_{}, ended_at_{},
      begun_at_{};  // the host's last change; any packet's end; its start
  bool in_packet_ = false;
  bool awake_ = false;
  std::vector<bool> bits_;
  std::deque<Edge> answer_;
  std::optional<Line> answering_;
};

}  // namespace sim::pins
