// The fast machine's TLM-2.0 interconnect and targets, in the loosely timed style.
//
// A transaction is an aligned access of 1, 2 or 4 bytes. Targets see local addresses, add their
// latency to the caller's delay, and answer a bad access with an error status.
#pragma once

#include <tlm_utils/multi_passthrough_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstdint>
#include <span>
#include <systemc>
#include <tlm>
#include <vector>

#include "sim/fast/device.hpp"

namespace sim::fast {

// The kernel counts whole nanoseconds, which gives a simulation centuries before time wraps.
void set_time_resolution();
sc_core::sc_time to_time(Cycle cycles);
Cycle to_cycles(const sc_core::sc_time& time);

// Something that answers in one range of addresses.
class Target : public sc_core::sc_module {
 public:
  struct Range {
    std::uint32_t base;
    std::uint32_t size;
  };

  Target(const sc_core::sc_module_name& name, Range range);
  Range range() const { return range_; }

  tlm_utils::simple_target_socket<Target> socket{"socket"};

 private:
  virtual void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) = 0;
  virtual bool grant_direct_access(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& /*dmi*/) {
    return false;
  }

  Range range_;
};

// RAM or ROM. It grants direct access to all of itself.
class Memory final : public Target {
 public:
  enum class Kind : std::uint8_t { kRam, kRom };

  Memory(const sc_core::sc_module_name& name, Range range, Kind kind)
      : Target(name, range), bytes_(range.size), kind_(kind) {}
  std::span<std::uint8_t> bytes() { return bytes_; }

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
  bool grant_direct_access(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) override;

  std::vector<std::uint8_t> bytes_;
  Kind kind_;
};

// Puts a Device on the bus. The memory map says how wide its registers are, and which bits exist.
class RegisterBlock final : public Target {
 public:
  RegisterBlock(const sc_core::sc_module_name& name, Range range, Device& device);

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
  void access_bytes(bool write, std::uint32_t address, std::span<std::uint8_t> data);
  void access_word(bool write, std::uint32_t address, std::span<std::uint8_t> data);
  void write_register(std::uint32_t address, std::uint32_t value);

  Device& device_;
  unsigned register_bytes_ = 4;
  std::vector<std::uint32_t> writable_bits_;  // of each register, up to the last that has any
};

class Router final : public sc_core::sc_module {
 public:
  explicit Router(const sc_core::sc_module_name& name);
  void attach(Target& target);

  tlm_utils::simple_target_socket<Router> socket{"socket"};

 private:
  // Makes the payload's address local, and returns its target's port, or -1.
  int route(tlm::tlm_generic_payload& payload) const;
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  bool grant_direct_access(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi);

  tlm_utils::multi_passthrough_initiator_socket<Router> ports_{"ports"};
  std::vector<Target::Range> ranges_;
};

}  // namespace sim::fast
