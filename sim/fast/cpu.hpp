// The instruction-set simulator as a TLM initiator.
//
// It runs ahead of the kernel by up to a quantum, but never past a device's next event, so an
// interrupt arrives at the same instruction however the host divides up its calls of run().
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <optional>
#include <span>

#include "sim/fast/bus.hpp"
#include "sim/fast/peripherals.hpp"
#include "sim/iss/hart.hpp"

namespace sim::fast {

class Cpu final : public sc_core::sc_module, public iss::Bus {
 public:
  Cpu(const sc_core::sc_module_name& name, Peripherals& peripherals, const iss::Build& build);

  // It can be used once elaboration is over.
  iss::Hart& hart() { return hart_; }
  const iss::Hart& hart() const { return hart_; }
  bool halted() const { return halted_; }
  void set_halted(bool halted);

  // Runs the kernel, as Machine::run() describes.
  std::optional<std::uint32_t> run(Cycle cycles, std::optional<std::uint32_t> watch);
  // For the hart's listener: makes run() return once the current instruction is done.
  void end_run() {
    deadline_ = 0;
    hart_.yield();
  }

  std::optional<std::uint32_t> fetch(std::uint32_t address) override;
  std::optional<std::uint32_t> read(std::uint32_t address, unsigned bytes) override;
  bool write(std::uint32_t address, unsigned bytes, std::uint32_t value) override;

  tlm_utils::simple_initiator_socket<Cpu> socket{"socket"};

 private:
  void start_of_simulation() override;
  std::span<std::uint8_t> direct_memory(std::uint32_t base);
  bool transport(tlm::tlm_command command, std::uint32_t address, unsigned bytes,
                 std::uint32_t& value);
  void run_quantum();
  void update_interrupts();
  sc_core::sc_time lead() const { return to_time(hart_.clock()) - sc_core::sc_time_stamp(); }

  Peripherals& peripherals_;
  iss::Hart hart_;
  std::span<const std::uint8_t> rom_;
  tlm::tlm_generic_payload payload_;
  bool halted_ = true;

  // The call of run() that is under way.
  sc_core::sc_event started_;
  Cycle deadline_ = 0;
  std::optional<std::uint32_t> watch_;
  std::optional<std::uint32_t> stored_;
};

}  // namespace sim::fast
