// The `debugger` block: the on-screen debugger and the watchdog, as in rtl/debugger.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "sim/fast/debugger_buttons.hpp"
#include "sim/fast/device.hpp"
#include "sim/fast/raycaster.hpp"
#include "sim/iss/hart.hpp"
#include "sim/model/display/display_model.hpp"

namespace sim::fast {

struct StandaloneDevices;

class Debugger final : public Device {
 public:
  Debugger(std::span<const std::uint8_t> ram, const Raycaster& raycaster,
           StandaloneDevices& watched)
      : ram_(ram), raycaster_(raycaster), watched_(watched) {}

  // Before anything else. The hart must outlive the debugger's use.
  void attach(iss::Hart& hart);

  void set_buttons(std::uint32_t pressed) { execute(buttons_.change(pressed, open_)); }
  bool has_buttons() const { return open_ || buttons_.chorded(); }
  // The debug port overrules this debugger, and stops the watchdog.
  void set_port_halted(bool halted) { port_halted_ = halted; }
  bool stopped() const;
  bool fatal() const { return mode_ == Mode::kFatal; }

  // As Hart::run(), but for the halts, steps and breakpoint. It may return sooner.
  std::optional<std::uint32_t> run(Cycle until, std::optional<std::uint32_t> watch);

  // Counts the watchdog down, and samples what is to be shown. `asked` is control.cpu_page.
  display::PageFeed vertical_blank(bool asked);

  void reset() override;
  std::uint32_t read(std::uint32_t address) override;
  void write(std::uint32_t address, std::uint32_t value) override;

 private:
  // As debugger_pkg::mode_e.
  enum class Mode : std::uint8_t {
    kRunning,
    kHalted,
    kBreakpoint,
    kStepping,
    kFatal,
    kWatchdog,
    kReset,
    kDebugPort,
  };
  enum Page : std::uint8_t { kCpuPage, kMemoryPage, kCountersPage };

  void execute(Command command);
  void set_mode(Mode mode);
  void stop(Mode why);
  void move_address(std::uint32_t address);
  void note_trap(const iss::Trap& trap);

  // In debugger_links.cpp.
  display::Links links() const;
  void link_cpu(display::Links& links) const;
  void link_memory(display::Links& links) const;

  std::span<const std::uint8_t> ram_;
  const Raycaster& raycaster_;
  StandaloneDevices& watched_;
  iss::Hart* hart_ = nullptr;
  DebuggerButtons buttons_;
  bool port_halted_ = true;

  // The registers.
  bool open_ = false;
  unsigned page_ = kCpuPage;
  Mode mode_ = Mode::kRunning;
  unsigned digit_ = 0;
  bool armed_ = false;
  std::uint32_t address_ = 0;
  std::uint32_t breakpoint_ = 0;
  std::uint32_t watchdog_ = 0;
  bool faults_end_ = false;

  bool passing_ = false;                 // the CPU stopped here, so the breakpoint lets it leave
  std::optional<iss::Crash> last_trap_;  // of several in a row, the first
  std::optional<std::uint64_t> faulted_at_;  // instructions retired, if the last trap was a fault
  std::optional<iss::Trail> ended_trail_;

  // Since the last sample.
  bool moved_ = false;
  bool unmarked_ = true;
};

}  // namespace sim::fast
