// Random programs that always end, and are dense in whatever a pipeline and its caches can get
// wrong. They enable interrupts and wait for them, so they need a source of some.
#pragma once

#include "sim/elf.hpp"

namespace cpu_test {

// A piece is a few instructions, or a loop or a branch around several more pieces.
sim::Program random_program(unsigned seed, unsigned pieces);

}  // namespace cpu_test
