// The one interface of both machines: a board on the bench, with a debugger attached.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "sim/board_model.hpp"
#include "sim/debug_port.hpp"
#include "sim/iss/crash.hpp"
#include "sim/model/display/frame.hpp"
#include "sim/pins/flash_chip.hpp"
#include "sim/retired.hpp"
#include "sim/sockets.hpp"

namespace sim {

struct Program;

// A new machine is as after reset(), with blank flash. Any number of machines may exist at once,
// but only one thread at a time may use them. A fault that a model detects is thrown as a
// std::exception whose message is one line.
class Machine : public DebugPort {
 public:
  // "fast" or "rtl".
  virtual std::string_view model() const = 0;

  // Starting.

  // Resets the SoC and leaves the CPU halted at the boot ROM's entry, with empty caches. The
  // flash, the buttons, the sockets, the serial line's queues and the count of cycles are kept.
  virtual void reset() = 0;
  // Resets, copies the program to RAM and lets the CPU go from its entry, with x1-x31 at 0.
  void load(const Program& program);
  // Writes `image` at the firmware's offset in flash, resets, and lets the boot ROM go.
  void boot_from_flash(std::span<const std::uint8_t> image);

  // Running.

  // CPU clocks since the machine was made.
  virtual std::uint64_t cycles() const = 0;
  // Runs for `cycles` CPU clocks, or a few more. If the CPU stores to exactly the address `watch`
  // in RAM, stops soon afterwards and returns the value stored.
  virtual std::optional<std::uint32_t> run(std::uint64_t cycles,
                                           std::optional<std::uint32_t> watch) = 0;
  void run(std::uint64_t cycles) { run(cycles, std::nullopt); }
  // If the CPU is trapping for ever, or the on-screen debugger has stopped it from doing so, the
  // trap that began it. Asking disturbs nothing.
  virtual std::optional<iss::Crash> crash() const = 0;
  // Whether the on-screen debugger is holding the CPU. Asking disturbs nothing.
  virtual bool stopped_on_screen() const = 0;
  // Has `listener` called for each instruction and trap. If it returns true, run() returns early.
  using Listener = std::function<bool(const Retired&)>;
  virtual void listen(Listener listener) = 0;

  // The outside world.

  void send(std::string_view bytes) {
    serial_.to_machine.insert(serial_.to_machine.end(), bytes.begin(), bytes.end());
  }
  // What the UART has sent since the last call.
  std::string receive() { return std::exchange(serial_.from_machine, {}); }
  SerialLine& serial() { return serial_; }
  Sockets& sockets() { return sockets_; }
  // The buttons held from now on, as the fields of regs::system::kButtons.
  virtual void set_buttons(std::uint32_t pressed) = 0;
  // Runs until it has a whole frame that began after this call.
  virtual Frame next_frame() = 0;
  // How many whole frames the display has shown, and the last of them (black before the first).
  // Neither runs the machine.
  virtual std::uint64_t frames_shown() const = 0;
  virtual Frame last_frame() = 0;
  // Paints what has been scanned of the frame under way over `frame`, and returns how many whole
  // rows that is. The fast machine shows each frame at once, and so has none.
  virtual unsigned paint_scan(Frame& /*frame*/) const { return 0; }
  // For a host that cannot keep up. While this is on, the fast machine repeats its last picture in
  // place of most frames, which saves the time of drawing them. The RTL draws every one.
  virtual void drop_frames(bool /*on*/) {}
  virtual std::uint64_t frames_dropped() const { return 0; }
  // The flash chip, and its array.
  virtual pins::FlashChip& flash_chip() = 0;
  std::span<std::uint8_t> flash() { return flash_chip().bytes(); }

  // The debugger.

  virtual bool halted() const = 0;
  // Halts, then runs until the UART has sent all that was written to it.
  void halt_and_flush_uart();

  // The rest need a halted CPU.

  // RAM in bulk, by offset from its base. These pass by the CPU's caches, so write only between
  // reset() and resume().
  virtual void read_ram(std::uint32_t offset, std::span<std::uint8_t> bytes) = 0;
  virtual void write_ram(std::uint32_t offset, std::span<const std::uint8_t> bytes) = 0;

  // Runs until `(register & mask) == wanted`. Throws if that takes over a simulated second.
  void await_register(std::uint32_t address, unsigned bytes, std::uint32_t mask,
                      std::uint32_t wanted);

 private:
  SerialLine serial_;
  Sockets sockets_;
};

// Each model's own constructor. The second is in the RTL machine's library. `seed` chooses the
// state that flip-flops and memories come up in.
std::unique_ptr<Machine> make_fast_machine(const BoardModel& board = kDefaultBoard);
std::unique_ptr<Machine> make_rtl_machine(std::uint32_t seed = 1);

// The machine named "fast" or "rtl"; throws for another name.
std::unique_ptr<Machine> make_machine(std::string_view model,
                                      const BoardModel& board = kDefaultBoard);

}  // namespace sim
