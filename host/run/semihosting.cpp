#include "host/run/semihosting.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <ctime>
#include <system_error>

#include "gen/regs.hpp"
#include "sim/halted.hpp"

namespace host {
namespace {

// slli zero, zero, 31; ebreak; srai zero, zero, 7
constexpr std::array<std::uint32_t, 3> kCallSequence{0x01F0'1013, 0x0010'0073, 0x4070'5013};

// The numbers of Arm's specification, which RISC-V's adopts.
enum class Service : std::uint32_t {
  kOpen = 0x01,
  kClose,
  kWriteCharacter,
  kWriteString,
  kWrite,
  kRead,
  kReadCharacter,
  kIsError,
  kIsTerminal,
  kSeek,
  kLength = 0x0C,
  kRemove = 0x0E,
  kRename,
  kClock,
  kTime,
  kErrno = 0x13,
  kCommandLine = 0x15,
  kHeapInfo,
  kExit = 0x18,
  kExitWithCode = 0x20,
  kElapsed = 0x30,
  kTickRate,
};
constexpr std::uint32_t kApplicationExit = 0x2'0026;
constexpr std::uint32_t kCallFailed = ~0U;
constexpr std::uint32_t kConsoleHandle = 1;
// picolibc's clock() gives the ticks as they are, and its CLOCKS_PER_SEC is this.
constexpr std::uint32_t kTickHz = 1'000'000;
// The magic number, and a bit that says that kExitWithCode works.
constexpr std::string_view kFeatures = "SHFB\x01";

constexpr unsigned kA0 = 10, kA1 = 11;

bool is_console(std::uint32_t handle) { return handle < LentFiles::kFirstHandle; }

}  // namespace

// The halted program's request. What lies outside RAM throws sim::AccessError.
class Semihosting::Call {
 public:
  explicit Call(sim::Machine& halted)
      : machine(halted),
        service(Service{halted.read_x(kA0)}),
        parameter(halted.read_x(kA1)),
        ram_bytes_(halted.read_bus(regs::system::kRamBytes, 4)) {}

  // A word of the block that the parameter points to.
  std::uint32_t operator[](unsigned index) const {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes(parameter + 4 * index, 4).data(), 4);
    return word;
  }

  std::string bytes(std::uint32_t address, std::uint32_t count) const {
    require_ram(address, count);
    std::string text(count, '\0');
    for (char& byte : text) byte = static_cast<char>(machine.read_bus(address++, 1));
    return text;
  }

  std::string string(std::uint32_t address) const {
    std::string text;
    while (const char byte = bytes(address++, 1)[0]) text += byte;
    return text;
  }

  void put(std::uint32_t address, std::string_view text) const {
    require_ram(address, text.size());
    for (const char byte : text) machine.write_bus(address++, 1, static_cast<std::uint8_t>(byte));
  }

  void put_number(std::uint32_t address, auto number) const {
    put(address, {reinterpret_cast<const char*>(&number), sizeof number});
  }

  void require_ram(std::uint32_t address, std::uint64_t count) const {
    if (count != 0 && address - regs::ram::kBase + count > ram_bytes_) {
      throw sim::AccessError("outside RAM");
    }
  }

  sim::Machine& machine;
  Service service;
  std::uint32_t parameter;

 private:
  std::uint32_t ram_bytes_;
};

Semihosting::Semihosting(sim::Program& program, const Console& console, const OptionalPath& folder)
    : console_(console), files_(folder) {
  for (auto& [address, bytes, stored] : program.segments) {
    for (std::size_t at = -address % 4; at + sizeof kCallSequence <= stored; at += 4) {
      if (std::memcmp(&bytes[at], kCallSequence.data(), sizeof kCallSequence) != 0) continue;
      std::memcpy(&bytes[at + 4], &sim::kJumpToItself, 4);
      calls_.insert(address + at + 4);
    }
  }
}

void Semihosting::plant(sim::Machine& machine) const {
  for (const std::uint32_t call : calls_) {
    if (machine.read_bus(call, 4) == kCallSequence[1])
      machine.write_bus(call, 4, sim::kJumpToItself);
  }
}

bool Semihosting::note(const sim::Retired& record) {
  if (record.instruction != sim::kJumpToItself || record.trap || !calls_.contains(record.pc)) {
    return false;
  }
  ++jumps_;
  return !waiting_;
}

bool Semihosting::attend(sim::Machine& machine) {
  if (jumps_ == 0 || exit_code_) return false;
  Result result;
  sim::while_halted(machine, [&] {
    sim::uncount(machine, std::exchange(jumps_, 0));
    const std::uint32_t pc = machine.read_pc();
    if (!calls_.contains(pc)) return;  // an interrupt came first, and will return to it
    try {
      result = carry_out(Call(machine));
    } catch (const sim::AccessError&) {
      error_ = EFAULT;
      result = kCallFailed;
    } catch (const std::system_error& failure) {
      error_ = failure.code().value();
      result = kCallFailed;
    }
    waiting_ = !result && !exit_code_;
    if (!result) return;
    machine.write_x(kA0, *result);
    machine.write_pc(pc + 4);
  });
  return result.has_value();
}

Semihosting::Result Semihosting::carry_out(const Call& call) {
  using enum Service;
  const std::uint64_t ticks = call.machine.cycles() / (regs::kCpuHz / kTickHz);
  switch (call.service) {
    case kOpen: return open(call);
    case kClose:
      if (!is_console(call[0])) files_.close(call[0]);
      return 0;
    case kWriteCharacter: output_ += call.bytes(call.parameter, 1); return 0;
    case kWriteString: output_ += call.string(call.parameter); return 0;
    case kWrite:
    case kRead: return transfer(call);
    case kReadCharacter: return read_character(call);
    case kIsError: return call[0] >> 31;
    case kIsTerminal: return is_console(call[0]) ? 1 : 0;
    case kSeek: files_.seek(call[0], call[1]); return 0;
    case kLength: return files_.length(call[0]);
    case kRemove: files_.remove(call.bytes(call[0], call[1])); return 0;
    case kRename:
      files_.rename(call.bytes(call[0], call[1]), call.bytes(call[2], call[3]));
      return 0;
    case kClock: return ticks / (kTickHz / 100);
    case kTime: return std::time(nullptr);
    case kErrno: return error_;
    case kCommandLine:
      if (call[1] == 0) return kCallFailed;
      call.put_number(call[0], '\0');
      call.put_number(call.parameter + 4, std::uint32_t{0});
      return 0;
    case kHeapInfo:  // zeros leave the heap and the stack to the program
      if (call[0] != 0) call.put(call[0], std::string(16, '\0'));
      return 0;
    case kExit: exit_code_ = call.parameter == kApplicationExit ? 0 : 1; return std::nullopt;
    case kExitWithCode: exit_code_ = call[0] == kApplicationExit ? call[1] : 1; return std::nullopt;
    case kElapsed: call.put_number(call.parameter, ticks); return 0;
    case kTickRate: return kTickHz;
  }
  error_ = EPERM;  // such as running a command on the host
  return kCallFailed;
}

Semihosting::Result Semihosting::open(const Call& call) {
  const std::string name = call.bytes(call[0], call[2]);
  if (name == ":tt") return kConsoleHandle;
  if (name == ":semihosting-features") return files_.open_in_memory(kFeatures);
  return files_.open(name, call[1]);
}

// The result is how much was not transferred, even after a failure.
Semihosting::Result Semihosting::transfer(const Call& call) {
  const std::uint32_t handle = call[0], address = call[1], count = call[2];
  call.require_ram(address, count);
  try {
    if (call.service == Service::kWrite) {
      const std::string bytes = call.bytes(address, count);
      if (!is_console(handle)) return count - files_.write(handle, bytes);
      output_ += bytes;
      return 0;
    }
    const std::optional<std::string> bytes =
        is_console(handle) ? read_console(call.machine, count) : files_.read(handle, count);
    if (!bytes) return std::nullopt;
    call.put(address, *bytes);
    return count - bytes->size();
  } catch (const std::system_error& failure) {
    error_ = failure.code().value();
    return count;
  }
}

// The specification has no end of input for this, and picolibc takes -1 for a character.
Semihosting::Result Semihosting::read_character(const Call& call) {
  const std::optional<std::string> bytes = read_console(call.machine, 1);
  if (!bytes) return std::nullopt;
  if (!bytes->empty()) return static_cast<std::uint8_t>(bytes->front());
  if (!std::exchange(told_of_end_, true)) return kCallFailed;
  throw std::runtime_error("the program goes on reading characters after its input has ended");
}

std::optional<std::string> Semihosting::read_console(sim::Machine& machine,
                                                     std::uint32_t most) const {
  const bool ended = console_.has_ended(machine);
  std::string bytes;
  while (bytes.size() < most &&
         regs::uart::kStatusReceived.get(machine.read_bus(regs::uart::kStatus, 1)) != 0) {
    bytes += static_cast<char>(machine.read_bus(regs::uart::kData, 1));
  }
  if (bytes.empty() && most != 0 && !ended) return std::nullopt;
  return bytes;
}

}  // namespace host
