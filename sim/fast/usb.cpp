#include "sim/fast/usb.hpp"

#include <algorithm>

#include "gen/regs.hpp"
#include "sim/pins/violation.hpp"

namespace sim::fast {

namespace usb_reg = regs::usb;

void Usb::reset() { ports_register_ = status_ = busy_until_ = 0; }

pins::UsbDevice* Usb::device(unsigned port) const {
  pins::UsbDevice* const plugged = port < ports_ ? sockets_.usb.at(port).get() : nullptr;
  if (plugged != nullptr) plugged->power(pins::time_of(now()));
  return plugged;
}

std::uint32_t Usb::lines() const {
  std::uint32_t levels = 0;
  for (unsigned port = 0; port < ports_; ++port) {
    const pins::UsbDevice* const plugged = device(port);
    if (plugged == nullptr || (usb_reg::kPortsReset.get(ports_register_) >> port & 1) != 0)
      continue;
    levels |=
        (plugged->kind().low_speed ? usb_reg::kLinesMinus : usb_reg::kLinesPlus).put(1 << port);
  }
  return levels;
}

std::uint32_t Usb::read(std::uint32_t address) {
  if (ports_ == 0) return 0;
  if (const std::uint32_t at = (address - usb_reg::kByte) / 4; at < bytes_.size())
    return bytes_[at];
  switch (address) {
    case usb_reg::kLines: return lines();
    case usb_reg::kPorts: return ports_register_;
    case usb_reg::kStatus: return busy() ? usb_reg::kStatusBusy.mask : status_;
    default: return 0;
  }
}

void Usb::write(std::uint32_t address, std::uint32_t value) {
  if (ports_ == 0) return;
  if (address == usb_reg::kPorts) set_ports(value);
  if (busy()) return;
  if (const std::uint32_t at = (address - usb_reg::kByte) / 4; at < bytes_.size())
    bytes_[at] = value;
  if (address == usb_reg::kCommand) {
    transact(usb_reg::kCommandPort.get(value) % ports_, usb_reg::kCommandLength.get(value));
  }
}

void Usb::set_ports(std::uint32_t value) {
  const std::uint32_t fitted = (1 << ports_) - 1,
                      before = usb_reg::kPortsReset.get(ports_register_);
  ports_register_ = value & (usb_reg::kPortsReset.put(fitted) | usb_reg::kPortsAwake.put(fitted));
  for (unsigned port = 0; port < ports_; ++port) {
    if ((before >> port & 1) == 0) {
      reset_at_.at(port) = now();
    } else if ((usb_reg::kPortsReset.get(value) >> port & 1) == 0 && device(port) != nullptr) {
      device(port)->reset(pins::time_of(now() - reset_at_.at(port)), pins::time_of(now()));
    }
  }
}

void Usb::transact(unsigned port, unsigned length) {
  constexpr unsigned kTokenBytes = 3, kBitsRoundAPacket = 15, kBitHz = 1'500'000;
  pins::UsbDevice* const plugged = device(port);
  if (plugged != nullptr && (usb_reg::kPortsAwake.get(ports_register_) >> port & 1) == 0) {
    throw pins::Violation("USB: the device was suspended, for want of a keep-alive");
  }
  std::uint64_t bits = kBitsRoundAPacket;
  const auto send = [&](const pins::UsbPacket& packet) {
    const pins::UsbPacket answer =
        plugged != nullptr ? plugged->take(packet, pins::time_of(now())) : pins::UsbPacket{};
    bits += kBitsRoundAPacket + 8 * (packet.size() + answer.size());
    return answer;
  };
  const auto* const first = bytes_.data();
  pins::UsbPacket answer = send({first, first + kTokenBytes});
  if (length > kTokenBytes) answer = send({first + kTokenBytes, first + length});
  const bool acknowledged = pins::is_intact_data(answer);
  if (acknowledged) send({static_cast<std::uint8_t>(pins::Pid::kAck)});
  std::ranges::copy(answer, bytes_.begin());
  status_ =
      usb_reg::kStatusLength.put(answer.size()) | usb_reg::kStatusAcknowledged.put(acknowledged);
  busy_until_ = now() + bits * regs::kCpuHz / kBitHz;
}

}  // namespace sim::fast
