// Instructions and registers by name.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace sim::iss {

inline constexpr std::array<std::string_view, 32> kRegisterNames = {
    "zero", "ra", "sp", "gp", "tp",  "t0",  "t1", "t2", "s0", "s1", "a0",
    "a1",   "a2", "a3", "a4", "a5",  "a6",  "a7", "s2", "s3", "s4", "s5",
    "s6",   "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"};

struct NamedCsr {
  unsigned number;
  std::string_view name;
};
// Every CSR that the CPU has.
std::span<const NamedCsr> named_csrs();

// The instruction at `pc`, as `objdump -M no-aliases` writes it: "addi a0,sp,16".
std::string disassemble(std::uint32_t word, std::uint32_t pc);

}  // namespace sim::iss
