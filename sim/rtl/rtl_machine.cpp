// The cycle-accurate machine. It reaches the SoC only through its pins and its debug port.
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

#include "sim/lockstep/shadow.hpp"
#include "sim/model/display/display_model.hpp"
#include "sim/rtl/board.hpp"
#include "sim/rtl/probes.hpp"
#include "sim/rtl_options.hpp"
#include "sim/systemc_context.hpp"

// After Verilator's headers, which would otherwise take this for a model with SystemC ports.
#include "sim/rtl/clock_process.hpp"

namespace sim::rtl {
namespace {

// cpu_pkg::debug_command_e.
enum class Debug : std::uint8_t { kRegister, kPc, kCsr, kByte, kHalf, kWord, kStep };

constexpr std::uint64_t kResetCycles = 16;
// Ample for a store that the mem bus has taken to reach the chip, behind a refresh and a full
// queue.
constexpr std::uint64_t kStoreCycles = 100;
// Whatever the machine waits for comes within two refreshes, unless the RTL is broken.
constexpr std::uint64_t kTimeoutCycles = 3 * display::kRefreshCpuCycles;

Debug bus_command(unsigned bytes) {
  switch (bytes) {
    case 1: return Debug::kByte;
    case 2: return Debug::kHalf;
    case 4: return Debug::kWord;
    default: throw std::invalid_argument(fmt::format("the bus has no {}-byte access", bytes));
  }
}

template <typename Soc>
class RtlMachine final : public Machine {
 public:
  explicit RtlMachine(const RtlOptions& options)
      : board_(serial(), options.seed, options.board),
        counts_(options.counts),
        mixed_(options.mixed) {
    if constexpr (Board<Soc>::kTraced) board_.waves().emplace(soc(), *options.waves);
    if (options.lockstep != nullptr)
      shadow_.emplace(options.board, board_.panel(), *options.lockstep);
    if (options.clock_idle_raycaster) board_.never_rest();
    board_.connect(sockets());
    soc().counting_i = counts_ != nullptr;
    const auto scope = context_.enter();
    clock_ = std::make_unique<ClockProcess>("clock");
    RtlMachine::reset();
  }

  ~RtlMachine() override {
    const auto scope = context_.enter();
    clock_.reset();
  }

  std::string_view model() const override { return mixed_ ? "mixed" : "rtl"; }

  void reset() override {
    started_ = false;
    soc().debug_halt_i = 1;
    soc().debug_valid_i = 0;
    board_.begin_reset();
    idle(kResetCycles);
    board_.end_reset();
    crash_watch_ = {};
    await("the SDRAM was not set up", [this] { return board_.sdram().initialised(); });
    halt();
    if (shadow_) reset_shadow(*shadow_);
    started_ = true;
  }

  std::uint64_t cycles() const override { return clock_->cycles(); }

  std::optional<std::uint32_t> run(std::uint64_t cycles,
                                   std::optional<std::uint32_t> watch) override {
    const auto stores = [&] { return soc().store_strobe_o != 0 && soc().store_address_o == watch; };
    interrupted_ = false;
    if (!run_until(cycles, [&] { return stores() || interrupted_; }) || !stores()) return {};
    return stored_value(retirement(soc()).value());
  }

  std::optional<iss::Crash> crash() const override {
    return board_.soc().fatal_o != 0 ? crash_watch_.first() : crash_watch_.crash();
  }
  bool stopped_on_screen() const override { return board_.soc().stopped_o != 0; }
  void listen(Listener listener) override { listener_ = std::move(listener); }

  void set_buttons(std::uint32_t pressed) override { soc().buttons_i = pressed & 0x7F; }

  // A frame's settings are chosen after its vertical sync, so that is where it begins.
  Frame next_frame() override {
    const pins::LcdPanel& panel = board_.panel();
    await("the LCD got no vertical sync",
          [&, old = panel.vsyncs()] { return panel.vsyncs() > old; });
    await("the LCD got no frame", [&, old = panel.frames()] { return panel.frames() > old; });
    return panel.frame();
  }
  std::uint64_t frames_shown() const override { return board_.panel().frames(); }
  Frame last_frame() override { return board_.panel().frame(); }
  unsigned paint_scan(Frame& frame) const override {
    const auto pixels = board_.panel().scanned();
    std::ranges::copy(pixels, frame.pixels.begin());
    return pixels.size() / Frame::kWidth;
  }

  pins::FlashChip& flash_chip() override { return board_.flash(); }

  void halt() override { set_halt(true); }
  void resume() override { set_halt(false); }
  bool halted() const override { return board_.soc().debug_halted_o != 0; }

  void step() override { debug(Debug::kStep, 0); }
  std::uint32_t read_pc() override { return debug(Debug::kPc, 0); }
  void write_pc(std::uint32_t value) override {
    debug(Debug::kPc, 0, value);
    if (shadow_) shadow_->hart().set_pc(value);
  }
  std::uint32_t read_x(unsigned index) override { return debug(Debug::kRegister, index); }
  void write_x(unsigned index, std::uint32_t value) override {
    debug(Debug::kRegister, index, value);
    if (shadow_) shadow_->hart().set_x(index, value);
  }
  std::uint32_t read_csr(unsigned number) override { return debug(Debug::kCsr, number); }
  void write_csr(unsigned number, std::uint32_t value) override {
    debug(Debug::kCsr, number, value);
    if (shadow_) shadow_->hart().set_csr(number, value);
  }
  std::uint32_t read_bus(std::uint32_t address, unsigned bytes) override {
    return debug(bus_command(bytes), address);
  }
  void write_bus(std::uint32_t address, unsigned bytes, std::uint32_t value) override {
    debug(bus_command(bytes), address, value);
    if (shadow_) shadow_->write_bus(address, bytes, value);
  }

  void read_ram(std::uint32_t offset, std::span<std::uint8_t> bytes) override {
    std::ranges::copy(settled_ram(offset, bytes.size()), bytes.begin());
  }
  void write_ram(std::uint32_t offset, std::span<const std::uint8_t> bytes) override {
    std::ranges::copy(bytes, settled_ram(offset, bytes.size()).begin());
    if (shadow_) shadow_->write_ram(offset, bytes);
  }

 private:
  Soc& soc() { return board_.soc(); }

  template <typename Done>
  bool run_until(std::uint64_t limit, const Done& done) {
    const auto scope = context_.enter();
    const bool was_done = clock_->run(limit, [&] {
      board_.cycle();
      watch_for_crash();
      if (Board<Soc>::kTraced || listener_ || shadow_ || counts_ != nullptr) observe();
      return done();
    });
    board_.collect_serial();
    return was_done;
  }

  void watch_for_crash() {
    retired_ += soc().retired_o;
    if (soc().cpu_reset_o != 0) crash_watch_ = {};
    if (soc().trapped_o == 0) return;
    crash_watch_.note({soc().store_value_o, soc().store_address_o}, soc().pc_o, retired_);
  }

  // The listener goes first, so that a trace ends with the instruction that lockstep objects to.
  void observe() {
    const std::optional<Retired> record = started_ ? retirement(soc()) : std::nullopt;
    if (auto& waves = board_.waves()) {
      waves->end_cycle(cycles(), frames_shown(), record ? std::optional(record->pc) : std::nullopt);
    }
    if (counts_ != nullptr) counters_.read(soc(), started_ && !halted(), *counts_);
    if (record && listener_ && listener_(*record)) interrupted_ = true;
    if (started_ && shadow_) {
      shadow_->follow({cycles(), record, soc().raycaster_idle_o != 0, soc().page_shown_o != 0,
                       board_.sdram().bytes()});
      if (soc().cpu_reset_o != 0) shadow_->hart().restart();
    }
  }

  // The SDRAM and the registers come up holding anything, and keep it through a reset.
  void reset_shadow(lockstep::Shadow& shadow) {
    shadow.reset(board_.sdram().bytes());
    for (unsigned index = 1; index < 32; ++index) shadow.hart().set_x(index, read_x(index));
  }

  void idle(std::uint64_t cycles) {
    run_until(cycles, [] { return false; });
  }

  template <typename Done>
  void await(std::string_view failure, const Done& done) {
    if (run_until(kTimeoutCycles, done)) return;
    throw std::runtime_error(fmt::format("RTL: {} in {} CPU clocks", failure, kTimeoutCycles));
  }

  void set_halt(bool wanted) {
    soc().debug_halt_i = wanted;
    if (halted() == wanted) return;
    await("the CPU did not obey its halt signal", [=, this] { return halted() == wanted; });
  }

  // A write if there is a value, otherwise a read.
  std::uint32_t debug(Debug command, std::uint32_t address,
                      std::optional<std::uint32_t> value = std::nullopt) {
    if (!halted()) throw std::logic_error("the debugger needs a halted CPU");
    soc().debug_command_i = static_cast<std::uint8_t>(command);
    soc().debug_address_i = address;
    soc().debug_write_i = value.has_value();
    soc().debug_wdata_i = value.value_or(0);
    soc().debug_valid_i = 1;
    await("the debug port did not answer", [this] { return soc().debug_done_o != 0; });
    soc().debug_valid_i = 0;
    if (soc().debug_error_o != 0) {
      throw AccessError(fmt::format("cannot {} {} {:#x}", value ? "write" : "read",
                                    command == Debug::kCsr ? "CSR" : "address", address));
    }
    return soc().debug_rdata_o;
  }

  std::span<std::uint8_t> settled_ram(std::uint32_t offset, std::size_t size) {
    idle(kStoreCycles);
    const std::span<std::uint8_t> ram = board_.sdram().bytes();
    if (offset > ram.size() || size > ram.size() - offset) {
      throw std::out_of_range(fmt::format("RAM has no {} bytes at offset {:#x}", size, offset));
    }
    return ram.subspan(offset, size);
  }

  SystemcContext context_;
  Board<Soc> board_;
  std::unique_ptr<ClockProcess> clock_;
  iss::CrashWatch crash_watch_;
  std::uint64_t retired_ = 0;

  bool started_ = false;  // the SoC is out of reset, so its trace means something
  Listener listener_;
  bool interrupted_ = false;  // by the listener
  std::optional<lockstep::Shadow> shadow_;
  HardwareCounts* counts_;
  Counters counters_;
  bool mixed_;
};

template <typename Whole, typename Mixed>
std::unique_ptr<Machine> make_either(const RtlOptions& options) {
  if (options.mixed) return std::make_unique<RtlMachine<Mixed>>(options);
  return std::make_unique<RtlMachine<Whole>>(options);
}

}  // namespace
}  // namespace sim::rtl

bool sim::has_rtl_machine() { return true; }

std::unique_ptr<sim::Machine> sim::make_rtl_machine(std::uint32_t seed) {
  return make_rtl_machine(RtlOptions{.seed = seed});
}

std::unique_ptr<sim::Machine> sim::make_rtl_machine(const RtlOptions& options) {
  if (options.waves != nullptr) return rtl::make_either<Vsoc_traced, Vsoc_traced_mixed>(options);
  // NOLINTBEGIN(bugprone-macro-parentheses): `Soc` is a type
#define MAKE_IF_CHOSEN(board_name, Soc, ...) \
  if (options.board.name == (board_name)) return rtl::make_either<Soc, Soc##_mixed>(options);
  // NOLINTEND(bugprone-macro-parentheses)
  FOR_EACH_BOARD(MAKE_IF_CHOSEN)
#undef MAKE_IF_CHOSEN
  throw std::invalid_argument(fmt::format("no board is called '{}'", options.board.name));
}
