#include "sim/gdb/inspection.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gen/regs.hpp"
#include "sim/gdb/packets.hpp"
#include "sim/iss/disassemble.hpp"

namespace sim::gdb {
namespace {

// GDB's numbers for the registers after x0-x31.
constexpr unsigned kPc = 32;
constexpr unsigned kFirstCsr = 65;
constexpr unsigned kCsrNumbers = 4096;

struct Malformed {};

// Takes a packet's fields off its front. Throws Malformed.
class Fields {
 public:
  explicit Fields(std::string_view text) : rest_(text) {}

  // Up to the next of ",:;=".
  std::uint32_t number() {
    const std::size_t size = std::min(rest_.find_first_of(",:;="), rest_.size());
    const std::uint32_t value = hex(size);
    rest_.remove_prefix(rest_.empty() ? 0 : 1);
    return value;
  }

  // Little-endian, with two digits for each byte.
  std::uint32_t value(unsigned bytes) {
    std::uint32_t value = 0;
    for (unsigned index = 0; index < bytes; ++index) value |= hex(2) << 8 * index;
    return value;
  }

  // So that a bad packet changes nothing.
  void require_values(std::uint64_t bytes) const {
    const bool digits = rest_.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
    if (!digits || rest_.size() != 2 * bytes) throw Malformed{};
  }

 private:
  std::uint32_t hex(std::size_t digits) {
    const auto value = parse_hex(rest_.substr(0, digits));
    if (!value || digits > rest_.size()) throw Malformed{};
    rest_.remove_prefix(digits);
    return *value;
  }

  std::string_view rest_;
};

std::string hex_value(std::uint32_t value, unsigned bytes) {
  return fmt::format("{:08x}", __builtin_bswap32(value)).substr(0, 2 * bytes);
}

unsigned csr_of(unsigned number) {
  if (number - kFirstCsr >= kCsrNumbers) throw AccessError("there is no such register");
  return number - kFirstCsr;
}

std::string read_register(DebugPort& cpu, unsigned number) {
  if (number < kPc) return hex_value(cpu.read_x(number), 4);
  return hex_value(number == kPc ? cpu.read_pc() : cpu.read_csr(csr_of(number)), 4);
}

void write_register(DebugPort& cpu, unsigned number, std::uint32_t value) {
  if (number < kPc) {
    cpu.write_x(number, value);
  } else if (number == kPc) {
    cpu.write_pc(value);
  } else {
    cpu.write_csr(csr_of(number), value);
  }
}

// As wide as it can be, so that a device's register is accessed whole and once.
unsigned access_size(std::uint32_t address, std::uint32_t left) {
  if (address % 4 == 0 && left >= 4) return 4;
  return address % 2 == 0 && left >= 2 ? 2 : 1;
}

// It may give less than was asked for, but not nothing.
std::string read_memory(DebugPort& cpu, Fields fields) {
  std::uint32_t address = fields.number();
  std::uint32_t left = std::min<std::uint32_t>(fields.number(), kLongestBody / 2);
  cpu.expect_reads(address, left);
  std::string digits;
  try {
    for (unsigned size = 0; left > 0; address += size, left -= size) {
      size = access_size(address, left);
      digits += hex_value(cpu.read_bus(address, size), size);
    }
  } catch (const AccessError&) {
    if (digits.empty()) throw;
  }
  return digits;
}

void write_memory(DebugPort& cpu, Fields fields) {
  std::uint32_t address = fields.number();
  std::uint32_t left = fields.number();
  fields.require_values(left);
  for (unsigned size = 0; left > 0; address += size, left -= size) {
    size = access_size(address, left);
    cpu.write_bus(address, size, fields.value(size));
  }
}

// With no operating system named, GDB would assume Linux, and step by planting breakpoints.
std::string target_description() {
  const auto entry = [](std::string_view name, unsigned number, std::string_view type) {
    return fmt::format(R"(<reg name="{}" bitsize="32" regnum="{}" type="{}"/>)", name, number,
                       type);
  };
  std::string xml =
      R"(<?xml version="1.0"?><target version="1.0"><architecture>riscv:rv32</architecture>)"
      R"(<osabi>none</osabi><feature name="org.gnu.gdb.riscv.cpu">)";
  for (unsigned number = 0; number < kPc; ++number) {
    xml += entry(iss::kRegisterNames[number], number, "int");
  }
  xml += entry("pc", kPc, "code_ptr") + R"(</feature><feature name="org.gnu.gdb.riscv.csr">)";
  for (const auto& [number, name] : iss::named_csrs()) {
    xml += entry(name, kFirstCsr + number, "uint32");  // signed, it would equal no address in RAM
  }
  return xml + "</feature></target>";
}

std::string query(std::string_view packet) {
  constexpr std::string_view kReadDescription = "qXfer:features:read:target.xml:";
  if (packet.starts_with("qSupported")) {
    return fmt::format("PacketSize={:x};qXfer:features:read+", kLongestBody);
  }
  if (packet.starts_with("qAttached")) return "1";  // so quitting GDB lets the program go on
  if (!packet.starts_with(kReadDescription)) return {};

  Fields fields(packet.substr(kReadDescription.size()));
  const std::string xml = target_description();
  const std::size_t offset = std::min<std::size_t>(fields.number(), xml.size());
  const std::string part =
      xml.substr(offset, std::min<std::size_t>(fields.number(), kLongestBody - 1));
  return (offset + part.size() < xml.size() ? "m" : "l") + part;
}

// Software and hardware breakpoints are the same thing here.
std::string change_point(DebugPort& cpu, Breakpoints& breakpoints, Watchpoints& watchpoints,
                         bool add, Fields fields) {
  const std::uint32_t kind = fields.number();
  if (kind > static_cast<std::uint32_t>(Watchpoint::Kind::kAccess)) return {};
  const std::uint32_t address = fields.number();
  if (kind >= static_cast<std::uint32_t>(Watchpoint::Kind::kWrite)) {
    const Watchpoint watchpoint{static_cast<Watchpoint::Kind>(kind), address, fields.number()};
    if (!add) watchpoints.remove(watchpoint);
    if (add && !watchpoints.add(watchpoint)) throw AccessError("there is no comparator for it");
  } else if (!add) {
    breakpoints.remove(address);
  } else if (!breakpoints.add(address, cpu.read_bus(regs::system::kRamBytes, 4))) {
    throw AccessError("a breakpoint must be in RAM");
  }
  return "OK";
}

std::string answer(DebugPort& cpu, Breakpoints& breakpoints, Watchpoints& watchpoints,
                   std::string_view packet) {
  Fields fields(packet.substr(1));
  switch (packet.front()) {
    case 'g': {
      std::string digits;
      for (unsigned number = 0; number <= kPc; ++number) digits += read_register(cpu, number);
      return digits;
    }
    case 'G':
      fields.require_values(4 * (kPc + 1));
      for (unsigned number = 0; number <= kPc; ++number) {
        write_register(cpu, number, fields.value(4));
      }
      return "OK";
    case 'p': return read_register(cpu, fields.number());
    case 'P': {
      const unsigned number = fields.number();
      fields.require_values(4);
      write_register(cpu, number, fields.value(4));
      return "OK";
    }
    case 'm': return read_memory(cpu, fields);
    case 'M': write_memory(cpu, fields); return "OK";
    case 'Z':
    case 'z': return change_point(cpu, breakpoints, watchpoints, packet.front() == 'Z', fields);
    case 'H':
    case 'T': return "OK";  // there is one thread
    case 'q': return query(packet);
    default: return {};
  }
}

}  // namespace

std::string inspect(DebugPort& cpu, Breakpoints& breakpoints, Watchpoints& watchpoints,
                    std::string_view packet) {
  try {
    return packet.empty() ? "" : answer(cpu, breakpoints, watchpoints, packet);
  } catch (const Malformed&) {
    return "E01";
  } catch (const AccessError&) {
    return "E0e";
  }
}

void end_halt_on_screen(DebugPort& cpu) {
  namespace reg = regs::debugger;
  const std::uint32_t state = cpu.read_bus(reg::kState, 4);
  if (reg::kStateMode.get(state) == 0) return;
  cpu.write_bus(reg::kState, 4, state & ~(reg::kStateOpen.mask | reg::kStateMode.mask));
}

}  // namespace sim::gdb
