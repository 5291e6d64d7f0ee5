#include "fpga_netlist/Vfpga_netlist.h"
#include "tests/netlist/verilated_fpga.hpp"

std::unique_ptr<netlist_test::Fpga> netlist_test::fpga_from_netlist() {
  return std::make_unique<VerilatedFpga<Vfpga_netlist>>();
}
