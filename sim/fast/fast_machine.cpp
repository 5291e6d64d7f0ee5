// The fast machine: the platform's wiring, and the Machine interface over it.
#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <stdexcept>
#include <utility>

#include "gen/regs.hpp"
#include "sim/fast/boot_rom.hpp"
#include "sim/fast/bus.hpp"
#include "sim/fast/cpu.hpp"
#include "sim/fast/peripherals.hpp"
#include "sim/machine.hpp"
#include "sim/systemc_context.hpp"

namespace sim::fast {
namespace {

struct Platform : sc_core::sc_module {
  Platform(const sc_core::sc_module_name& name, const BoardModel& board, SerialLine& line,
           const Sockets& sockets)
      : sc_module(name),
        ram("ram", {regs::ram::kBase, board.ram_bytes()}, Memory::Kind::kRam),
        devices(board, ram.bytes(), line, sockets),
        cpu("cpu", devices, {.cache_bytes = board.cache_bytes, .quick = !board.compact}) {
    std::ranges::copy(boot_rom_image(), rom.bytes().begin());
    cpu.socket.bind(router.socket);
    for_each_register_block(
        devices, [this](const char* block, std::uint32_t base, std::uint32_t size, Device& device) {
          router.attach(blocks.emplace_back(block, Target::Range{base, size}, device));
        });
    router.attach(rom);
    router.attach(ram);
  }

  Memory ram;
  Memory rom{"rom", {regs::boot_rom::kBase, regs::boot_rom::kSize}, Memory::Kind::kRom};
  Peripherals devices;
  std::deque<RegisterBlock> blocks;
  Router router{"router"};
  Cpu cpu;
};

class FastMachine final : public Machine {
 public:
  explicit FastMachine(const BoardModel& board) {
    const auto scope = context_.enter();
    set_time_resolution();
    platform_ = std::make_unique<Platform>("fast", board, serial(), sockets());
    platform_->devices.reset();
    platform_->cpu.run(0, std::nullopt);  // ends elaboration
  }

  ~FastMachine() override {
    const auto scope = context_.enter();
    platform_.reset();
  }

  std::string_view model() const override { return "fast"; }

  void reset() override {
    halt();
    devices().reset();
    hart().reset();
  }

  std::uint64_t cycles() const override { return platform_->cpu.hart().clock(); }

  std::optional<std::uint32_t> run(std::uint64_t cycles,
                                   std::optional<std::uint32_t> watch) override {
    const auto scope = context_.enter();
    return platform_->cpu.run(cycles, watch);
  }

  std::optional<iss::Crash> crash() const override {
    const iss::Hart& hart = platform_->cpu.hart();
    return platform_->devices.debugger.fatal() ? hart.first_trap_in_a_row() : hart.crash();
  }

  bool stopped_on_screen() const override { return platform_->devices.debugger.stopped(); }

  void listen(Listener listener) override {
    hart().listen([this, listener = std::move(listener)](const Retired& record) {
      if (listener(record)) platform_->cpu.end_run();
    });
  }

  void set_buttons(std::uint32_t pressed) override {
    devices().system.set_buttons(pressed);
    devices().debugger.set_buttons(pressed);
  }

  Frame next_frame() override {
    const Cycle blank = devices().screen.next_event();
    while (cycles() < blank) run(blank - cycles(), std::nullopt);
    return last_frame();
  }
  std::uint64_t frames_shown() const override { return platform_->devices.screen.frames(); }
  Frame last_frame() override { return devices().screen.draw(); }
  void drop_frames(bool on) override { devices().raycaster.drop_frames(on); }
  std::uint64_t frames_dropped() const override {
    return platform_->devices.raycaster.frames_dropped();
  }
  pins::FlashChip& flash_chip() override { return devices().spi.chip(); }

  void halt() override { platform_->cpu.set_halted(true); }
  void resume() override { platform_->cpu.set_halted(false); }
  bool halted() const override { return platform_->cpu.halted(); }

  void step() override {
    const auto scope = context_.enter();
    hart().step();
    hart().wake();
  }
  std::uint32_t read_pc() override { return hart().pc(); }
  void write_pc(std::uint32_t value) override { hart().set_pc(value); }
  std::uint32_t read_x(unsigned index) override { return hart().x(index); }
  void write_x(unsigned index, std::uint32_t value) override { hart().set_x(index, value); }

  std::uint32_t read_csr(unsigned number) override {
    if (const auto value = hart().csr(number)) return *value;
    throw AccessError(fmt::format("there is no CSR {:#05x}", number));
  }

  void write_csr(unsigned number, std::uint32_t value) override {
    if (hart().set_csr(number, value)) return;
    throw AccessError(fmt::format("there is no writable CSR {:#05x}", number));
  }

  std::uint32_t read_bus(std::uint32_t address, unsigned bytes) override {
    const auto scope = begin_access(address, bytes);
    if (const auto value = platform_->cpu.read(address, bytes)) return *value;
    throw AccessError(fmt::format("nothing can be read at {:#010x}", address));
  }

  void write_bus(std::uint32_t address, unsigned bytes, std::uint32_t value) override {
    const auto scope = begin_access(address, bytes);
    if (platform_->cpu.write(address, bytes, value)) return;
    throw AccessError(fmt::format("nothing can be written at {:#010x}", address));
  }

  void read_ram(std::uint32_t offset, std::span<std::uint8_t> bytes) override {
    std::ranges::copy(ram(offset, bytes.size()), bytes.begin());
  }

  void write_ram(std::uint32_t offset, std::span<const std::uint8_t> bytes) override {
    std::ranges::copy(bytes, ram(offset, bytes.size()).begin());
  }

 private:
  Peripherals& devices() { return platform_->devices; }
  iss::Hart& hart() { return platform_->cpu.hart(); }

  SystemcContext::Scope begin_access(std::uint32_t address, unsigned bytes) {
    if ((bytes != 1 && bytes != 2 && bytes != 4) || address % bytes != 0) {
      throw AccessError(fmt::format("cannot access {} bytes at {:#010x}", bytes, address));
    }
    return context_.enter();
  }

  std::span<std::uint8_t> ram(std::uint32_t offset, std::size_t size) {
    if (offset + size > platform_->ram.bytes().size()) {
      throw std::out_of_range(fmt::format("{} bytes at offset {:#x} pass RAM's end", size, offset));
    }
    return platform_->ram.bytes().subspan(offset, size);
  }

  SystemcContext context_;
  std::unique_ptr<Platform> platform_;
};

}  // namespace
}  // namespace sim::fast

std::unique_ptr<sim::Machine> sim::make_fast_machine(const BoardModel& board) {
  return std::make_unique<fast::FastMachine>(board);
}
