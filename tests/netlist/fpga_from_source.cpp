#include "fpga_source/Vfpga_source.h"
#include "tests/netlist/verilated_fpga.hpp"

std::unique_ptr<netlist_test::Fpga> netlist_test::fpga_from_source() {
  return std::make_unique<VerilatedFpga<Vfpga_source>>();
}
