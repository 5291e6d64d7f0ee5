#include "tests/cpu/assembler.hpp"

#include <cstring>

#include "sim/iss/csr.hpp"
#include "tests/cpu/rtl_cpu.hpp"

namespace cpu_test {

sim::Segment Code::segment() const {
  sim::Segment result{origin_, std::vector<std::uint8_t>(4 * words_.size())};
  std::memcpy(result.bytes.data(), words_.data(), result.bytes.size());
  return result;
}

Code begin_program() {
  using namespace sim::iss::csr;
  constexpr Word kTemporary = 31;
  constexpr Word kVectors = 12;
  constexpr Word kSwap = csr(kCsrrw, kTemporary, kMscratch, kTemporary);

  Code code{kRamBase};
  code.emit(kNop);
  const Word vectors = code.here();
  for (Word i = 0; i < kVectors; ++i) code.emit(jal(0, 4 * (kVectors - i)));
  code.emit({
      kSwap,
      csr(kCsrrs, kTemporary, kMcause, 0),
      branch(kLt, kTemporary, 0, 4 * 9),  // to the interrupt's part
      addi(kTemporary, kTemporary, -sim::iss::cause::kFetchFault),
      branch(kEq, kTemporary, 0, 4 * 5),  // to the fetch fault's part

      csr(kCsrrs, kTemporary, kMepc, 0),
      addi(kTemporary, kTemporary, 4),
      csr(kCsrrw, 0, kMepc, kTemporary),
      jal(0, 4 * 5),

      csr(kCsrrw, 0, kMepc, kLink),
      jal(0, 4 * 3),

      lui(kTemporary, kNoiseBase),
      store(kWord, 0, kTemporary, 0),

      kSwap,
      kMret,
  });

  code.replace(kRamBase, jal(0, code.here() - kRamBase));
  code.set(kTemporary, vectors);
  code.emit(csr(kCsrrw, 0, kMtvec, kTemporary));
  return code;
}

sim::Program end_program(Code& code) {
  constexpr Word kTohost = kDataBase - 0x1000;
  code.emit({lui(kLink, kTohost), store(kWord, 0, kLink, 0), jal(0, 0)});
  return {.entry = kRamBase,
          .segments = {code.segment()},
          .symbols = {{"tohost", kTohost}},
          .code = {}};
}

}  // namespace cpu_test
