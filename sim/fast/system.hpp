// The `system` block.
#pragma once

#include "sim/fast/device.hpp"
#include "sim/fast/raycaster.hpp"
#include "sim/fast/screen.hpp"
#include "sim/fast/uart.hpp"

namespace sim::fast {

class System final : public Device {
 public:
  System(const Uart& uart, const Raycaster& raycaster, const Screen& screen,
         const Debugger& debugger)
      : uart_(uart), raycaster_(raycaster), screen_(screen), debugger_(debugger) {}

  bool interrupt() const { return (pending() & irq_enable_) != 0; }
  void set_buttons(std::uint32_t pressed) { buttons_ = pressed; }

  void reset() override { leds_ = irq_enable_ = sdram_capture_ = 0; }
  std::uint32_t read(std::uint32_t address) override;
  void write(std::uint32_t address, std::uint32_t value) override;

 private:
  std::uint32_t pending() const;

  const Uart& uart_;
  const Raycaster& raycaster_;
  const Screen& screen_;
  const Debugger& debugger_;
  std::uint32_t buttons_ = 0;
  std::uint32_t leds_ = 0;
  std::uint32_t irq_enable_ = 0;
  std::uint32_t sdram_capture_ = 0;  // this machine's RAM works at any setting
};

}  // namespace sim::fast
