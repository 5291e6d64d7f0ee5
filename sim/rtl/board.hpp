// The Verilated SoC with its clocks, and a pin-level model of each part that it is wired to.
#pragma once

#include <verilated.h>

#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include "gen/socs.hpp"
#include "sim/machine.hpp"
#include "sim/pins/flash_pins.hpp"
#include "sim/pins/lcd_panel.hpp"
#include "sim/pins/sdram_pads.hpp"
#include "sim/pins/socket_pins.hpp"
#include "sim/pins/uart_line.hpp"
#include "sim/rtl/stand_in.hpp"
#include "sim/rtl/waves.hpp"

namespace sim::rtl {

// `Soc` is a board's model, such as the default board's Vsoc, or the slower Vsoc_traced. Each has
// a twin, such as Vsoc_mixed, whose raycaster is a StandIn.
template <typename Soc>
class Board {
 public:
  static constexpr bool kTraced =
      std::is_same_v<Soc, Vsoc_traced> || std::is_same_v<Soc, Vsoc_traced_mixed>;

  // Flip-flops, block RAMs with no initial contents and the SDRAM come up as `seed` chooses. The
  // SoC is held in reset. `serial` must outlive the board, and `model` must describe `Soc`.
  Board(SerialLine& serial, std::uint32_t seed, const BoardModel& model = kDefaultBoard);
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;
  ~Board();

  // Resets the SoC, and has the other parts wait for it as at power-up, keeping their contents.
  // They see nothing of its pins until end_reset(), which must be some cycles later.
  void begin_reset();
  void end_reset();

  // One period of the CPU's clock, with the other clocks' edges that fall in it. Throws
  // pins::Violation if the SoC breaks the rules of a part, or one of its own assertions.
  void cycle();

  // The raycaster takes three quarters of the simulator's time, so its clock is stopped while it
  // has nothing to do. No pin or register shows the difference, but a waveform would.
  void never_rest() { may_rest_ = false; }

  // For showing what a broken board does. With no chip, the data pins read as ones; with its clock
  // stopped, the mem bus takes no request and gives no answer.
  enum class SdramFault : std::uint8_t { kNone, kAbsent, kStopped };
  void break_sdram(SdramFault fault) { sdram_fault_ = fault; }

  // Moves what the UART has sent to the serial line.
  void collect_serial() { serial_.from_machine += uart_.take_received(); }

  // `sockets` must outlive the board.
  void connect(const Sockets& sockets) { sockets_ = &sockets; }

  // Only a traced board can have any.
  std::optional<Waves>& waves() { return waves_; }

  Soc& soc() { return soc_; }
  const Soc& soc() const { return soc_; }
  pins::SdramChip& sdram() { return sdram_; }
  pins::SdramPads& sdram_pads() { return sdram_pads_; }
  pins::FlashChip& flash() { return flash_; }
  const pins::LcdPanel& panel() const { return panel_; }

 private:
  // Set up before the SoC is made, since that is when it takes its random state.
  struct Context : VerilatedContext {
    explicit Context(std::uint32_t seed);
    // Or the next model that is made with no context of its own would take this one.
    ~Context() { Verilated::threadContextp(Verilated::defaultContextp()); }
  };

  void catch_up();
  void tick(bool cpu_clock);
  void serve_uart();
  void serve_sockets(const Sockets& sockets);

  SerialLine& serial_;
  BoardModel model_;
  Context context_;
  Soc soc_{&context_};
  std::optional<Waves> waves_;
  std::uint64_t ticks_ = 0;  // counted only for the waves
  pins::SdramChip sdram_;
  pins::SdramPads sdram_pads_{sdram_, model_.ray_hz};
  StandIn stand_in_{model_, sdram_};
  pins::FlashChip flash_;
  pins::FlashPins flash_pins_{flash_, regs::kCpuHz};
  pins::UartLine uart_{regs::kCpuHz / regs::kUartBaud};
  pins::LcdPanel panel_{pins::kDeModePanel, regs::kPixelHz};
  const Sockets* sockets_ = nullptr;
  pins::SocketPins socket_pins_;
  SdramFault sdram_fault_ = SdramFault::kNone;
  bool may_rest_ = !kTraced;
  unsigned cycles_to_rest_ = 0;
  unsigned clocks_rested_ = 0;
  unsigned cycles_to_assertions_ = 0;
  unsigned pixel_phase_ = 0;  // ticks since the pixel clock rose
  std::uint32_t ray_phase_;   // it gains the raycaster's rate at each tick
  bool connected_ = false;    // the parts see the SoC's pins
};

}  // namespace sim::rtl
