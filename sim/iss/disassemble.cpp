#include "sim/iss/disassemble.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/iss/csr.hpp"
#include "sim/iss/decode.hpp"

namespace sim::iss {
namespace {

using enum Op;

// clang-format off
// In the order of Op.
constexpr auto kMnemonics = std::to_array<std::string_view>({
    "",
    "add", "sub", "sll", "slt", "sltu", "xor", "srl", "sra", "or", "and",
    "mul", "mulh", "mulhsu", "mulhu", "div", "divu", "rem", "remu",
    "auipc", "jal", "jalr",
    "beq", "bne", "blt", "bge", "bltu", "bgeu",
    "lb", "lh", "lw", "lbu", "lhu",
    "sb", "sh", "sw",
    "csrrw", "csrrs", "csrrc",
    "fence", "ecall", "ebreak", "mret", "wfi"});

constexpr auto kCsrs = std::to_array<NamedCsr>({
    {csr::kMstatus, "mstatus"},     {csr::kMisa, "misa"},           {csr::kMie, "mie"},
    {csr::kMtvec, "mtvec"},         {csr::kMstatush, "mstatush"},   {csr::kMscratch, "mscratch"},
    {csr::kMepc, "mepc"},           {csr::kMcause, "mcause"},       {csr::kMtval, "mtval"},
    {csr::kMip, "mip"},             {csr::kMcycle, "mcycle"},       {csr::kMinstret, "minstret"},
    {csr::kMcycleh, "mcycleh"},     {csr::kMinstreth, "minstreth"}, {csr::kCycle, "cycle"},
    {csr::kInstret, "instret"},     {csr::kCycleh, "cycleh"},       {csr::kInstreth, "instreth"},
    {csr::kMvendorid, "mvendorid"}, {csr::kMarchid, "marchid"},     {csr::kMimpid, "mimpid"},
    {csr::kMhartid, "mhartid"},     {csr::kMconfigptr, "mconfigptr"}, {csr::kTime, "time"},
    {csr::kTimeh, "timeh"},         {csr::kMcountinhibit, "mcountinhibit"}});
// clang-format on
static_assert(kMnemonics.size() == static_cast<std::size_t>(kWfi) + 1);

// The decoder gives several instructions one Op. These bits of the word tell them apart.
constexpr std::uint32_t kUpperImmediateBit = 1U << 2;
constexpr std::uint32_t kTwoRegistersBit = 1U << 5;
constexpr std::uint32_t kCsrImmediateBit = 1U << 14;

std::string_view mnemonic(Op op) { return kMnemonics[static_cast<std::size_t>(op)]; }
std::string_view x(unsigned index) { return kRegisterNames[index % kDiscard]; }

std::string arithmetic(const Instruction& i) {
  if ((i.word & kUpperImmediateBit) != 0) {
    return fmt::format("{} {},{:#x}", i.op == kAuipc ? "auipc" : "lui", x(i.rd), i.immediate >> 12);
  }
  const std::string registers = fmt::format("{},{}", x(i.rd), x(i.rs1));
  if ((i.word & kTwoRegistersBit) != 0) {
    return fmt::format("{} {},{}", mnemonic(i.op), registers, x(i.rs2));
  }
  if (i.op == kSll || i.op == kSrl || i.op == kSra) {
    return fmt::format("{}i {},{:#x}", mnemonic(i.op), registers, i.immediate % 32);
  }
  const std::string name = i.op == kSltu ? "sltiu" : fmt::format("{}i", mnemonic(i.op));
  return fmt::format("{} {},{}", name, registers, static_cast<std::int32_t>(i.immediate));
}

std::string csr_access(const Instruction& i) {
  const auto* known = std::ranges::find(kCsrs, i.csr, &NamedCsr::number);
  const std::string csr =
      known != kCsrs.end() ? std::string(known->name) : fmt::format("{:#x}", i.csr);
  if ((i.word & kCsrImmediateBit) != 0) {
    return fmt::format("{}i {},{},{}", mnemonic(i.op), x(i.rd), csr, i.immediate);
  }
  return fmt::format("{} {},{},{}", mnemonic(i.op), x(i.rd), csr, x(i.rs2));
}

std::string fence(const Instruction& instruction) {
  const std::uint32_t word = instruction.word;
  if (is_fence_i(instruction)) return "fence.i";
  const auto accesses = [](std::uint32_t bits) {
    std::string letters;
    for (unsigned index = 0; index < 4; ++index) {
      if ((bits & 8U >> index) != 0) letters += "iorw"[index];
    }
    return letters.empty() ? "0" : letters;
  };
  return fmt::format("fence {},{}", accesses(word >> 24), accesses(word >> 20));
}

}  // namespace

std::span<const NamedCsr> named_csrs() { return kCsrs; }

std::string disassemble(std::uint32_t word, std::uint32_t pc) {
  const Instruction i = decode(word);
  const std::string_view name = mnemonic(i.op);
  if (i.op == kIllegal) return fmt::format(".word {:#010x}", word);
  if (i.op <= kAuipc) return arithmetic(i);
  if (i.op == kJal) return fmt::format("jal {},{:x}", x(i.rd), pc + i.immediate);
  if (i.op >= kBeq && i.op <= kBgeu) {
    return fmt::format("{} {},{},{:x}", name, x(i.rs1), x(i.rs2), pc + i.immediate);
  }
  if (i.op <= kSw) {
    return fmt::format("{} {},{}({})", name, x(i.op >= kSb ? i.rs2 : i.rd),
                       static_cast<std::int32_t>(i.immediate), x(i.rs1));
  }
  if (i.op <= kCsrClear) return csr_access(i);
  return i.op == kFence ? fence(i) : std::string(name);
}

}  // namespace sim::iss
