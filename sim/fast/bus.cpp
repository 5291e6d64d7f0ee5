#include "sim/fast/bus.hpp"

#include <algorithm>

#include "gen/regs.hpp"

namespace sim::fast {
namespace {

constexpr std::uint64_t kClockNanoseconds = 1'000'000'000 / regs::kCpuHz;
constexpr Cycle kRegisterLatency = 3;

std::span<std::uint8_t> data_of(const tlm::tlm_generic_payload& payload) {
  return {payload.get_data_ptr(), payload.get_data_length()};
}

}  // namespace

void set_time_resolution() { sc_core::sc_set_time_resolution(1, sc_core::SC_NS); }

sc_core::sc_time to_time(Cycle cycles) {
  return sc_core::sc_time::from_value(cycles * kClockNanoseconds);
}

Cycle to_cycles(const sc_core::sc_time& time) { return time.value() / kClockNanoseconds; }

Target::Target(const sc_core::sc_module_name& name, Range range) : sc_module(name), range_(range) {
  socket.register_b_transport(this, &Target::transport);
  socket.register_get_direct_mem_ptr(this, &Target::grant_direct_access);
}

void Memory::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
  if (payload.is_write() && kind_ == Kind::kRom) {
    payload.set_response_status(tlm::TLM_COMMAND_ERROR_RESPONSE);
    return;
  }
  const auto data = data_of(payload);
  const auto cells = bytes().subspan(payload.get_address(), data.size());
  if (payload.is_write()) {
    std::ranges::copy(data, cells.begin());
  } else {
    std::ranges::copy(cells, data.begin());
  }
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

bool Memory::grant_direct_access(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& dmi) {
  dmi.set_dmi_ptr(bytes_.data());
  dmi.set_start_address(0);
  dmi.set_end_address(bytes_.size() - 1);
  dmi.set_granted_access(kind_ == Kind::kRom ? tlm::tlm_dmi::DMI_ACCESS_READ
                                             : tlm::tlm_dmi::DMI_ACCESS_READ_WRITE);
  return true;
}

RegisterBlock::RegisterBlock(const sc_core::sc_module_name& name, Range range, Device& device)
    : Target(name, range), device_(device) {
  for (const regs::Register& entry : regs::kRegisters) {
    const std::uint32_t offset = entry.address - range.base;
    if (offset >= range.size) continue;
    register_bytes_ = entry.bytes;
    if (!entry.writable) continue;
    writable_bits_.resize(offset / entry.bytes);  // the registers are listed by address
    writable_bits_.insert(writable_bits_.end(), entry.count, entry.mask);
  }
}

void RegisterBlock::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const std::uint32_t address = range().base + payload.get_address();
  device_.advance(to_cycles(sc_core::sc_time_stamp() + delay));
  if (register_bytes_ == 1) {
    access_bytes(payload.is_write(), address, data_of(payload));
  } else {
    access_word(payload.is_write(), address, data_of(payload));
  }
  delay += to_time(kRegisterLatency);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

void RegisterBlock::access_bytes(bool write, std::uint32_t address, std::span<std::uint8_t> data) {
  for (std::uint8_t& byte : data) {
    if (write) {
      write_register(address++, byte);
    } else {
      byte = device_.read(address++);
    }
  }
}

// A narrow store reaches the whole register, with its bytes repeated as the CPU drives them.
void RegisterBlock::access_word(bool write, std::uint32_t address, std::span<std::uint8_t> data) {
  if (write) {
    std::uint32_t word = 0;
    for (unsigned lane = 0; lane < 4; ++lane) {
      word |= std::uint32_t{data[lane % data.size()]} << (8 * lane);
    }
    write_register(address & ~3U, word);
  } else {
    const std::uint32_t word = device_.read(address & ~3U);
    for (std::uint8_t& byte : data) byte = word >> (8 * (address++ % 4));
  }
}

void RegisterBlock::write_register(std::uint32_t address, std::uint32_t value) {
  const std::size_t index = (address - range().base) / register_bytes_;
  if (index < writable_bits_.size() && writable_bits_[index] != 0) {
    device_.write(address, value & writable_bits_[index]);
  }
}

Router::Router(const sc_core::sc_module_name& name) : sc_module(name) {
  socket.register_b_transport(this, &Router::transport);
  socket.register_get_direct_mem_ptr(this, &Router::grant_direct_access);
}

void Router::attach(Target& target) {
  ports_.bind(target.socket);
  ranges_.push_back(target.range());
}

int Router::route(tlm::tlm_generic_payload& payload) const {
  const auto range = std::ranges::find_if(ranges_, [&](const Target::Range& candidate) {
    return payload.get_address() - candidate.base < candidate.size;
  });
  if (range == ranges_.end()) return -1;
  payload.set_address(payload.get_address() - range->base);
  return static_cast<int>(range - ranges_.begin());
}

void Router::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (const int port = route(payload); port >= 0) {
    ports_[port]->b_transport(payload, delay);
  } else {
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  }
}

bool Router::grant_direct_access(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
  const int port = route(payload);
  if (port < 0 || !ports_[port]->get_direct_mem_ptr(payload, dmi)) return false;
  dmi.set_start_address(dmi.get_start_address() + ranges_[port].base);
  dmi.set_end_address(dmi.get_end_address() + ranges_[port].base);
  return true;
}

}  // namespace sim::fast
