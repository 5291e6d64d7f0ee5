// The `system` block.
#pragma once

#include "sim/fast/device.hpp"
#include "sim/fast/raycaster.hpp"
#include "sim/fast/screen.hpp"
#include "sim/fast/sound.hpp"
#include "sim/fast/uart.hpp"

namespace sim::fast {

class System final : public Device {
 public:
  System(const Uart& uart, const Raycaster& raycaster, const Screen& screen,
         const Debugger& debugger, const Sound& sound, const Sockets& sockets)
      : uart_(uart),
        raycaster_(raycaster),
        screen_(screen),
        debugger_(debugger),
        sound_(sound),
        sockets_(sockets) {}

  bool interrupt() const { return (pending() & irq_enable_) != 0; }
  void set_buttons(std::uint32_t pressed) { buttons_ = pressed; }

  void reset() override { leds_ = irq_enable_ = sdram_capture_ = pad_ = 0; }
  std::uint32_t read(std::uint32_t address) override;
  void write(std::uint32_t address, std::uint32_t value) override;

 private:
  std::uint32_t pending() const;
  bool drive_pad();

  const Uart& uart_;
  const Raycaster& raycaster_;
  const Screen& screen_;
  const Debugger& debugger_;
  const Sound& sound_;
  const Sockets& sockets_;
  std::uint32_t buttons_ = 0;
  std::uint32_t pad_ = 0;
  std::uint32_t leds_ = 0;
  std::uint32_t irq_enable_ = 0;
  std::uint32_t sdram_capture_ = 0;  // this machine's RAM works at any setting
};

}  // namespace sim::fast
