// The `usb` block. A transaction is done as it is asked for, and then takes the time of its bits.
#pragma once

#include <array>

#include "sim/fast/device.hpp"
#include "sim/sockets.hpp"

namespace sim::fast {

class Usb final : public Device {
 public:
  Usb(unsigned ports, const Sockets& sockets) : ports_(ports), sockets_(sockets) {}

  void reset() override;
  std::uint32_t read(std::uint32_t address) override;
  void write(std::uint32_t address, std::uint32_t value) override;

 private:
  bool busy() const { return now() < busy_until_; }
  pins::UsbDevice* device(unsigned port) const;
  std::uint32_t lines() const;
  void set_ports(std::uint32_t value);
  void transact(unsigned port, unsigned length);

  unsigned ports_;
  const Sockets& sockets_;
  std::uint32_t ports_register_ = 0, status_ = 0;
  std::array<Cycle, 2> reset_at_{};
  Cycle busy_until_ = 0;
  std::array<std::uint8_t, 16> bytes_{};
};

}  // namespace sim::fast
