// A board's CPU, through its debug bridge. Each exchange takes a millisecond or more, so reads are
// made ahead, and writes that cannot fail wait for the next exchange.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "host/board/bridge_line.hpp"
#include "sim/debug_port.hpp"

namespace host::board {

// What halts the CPU by itself, as in cpu_pkg::catch_t.
struct Catches {
  bool ebreak = false;
  bool loads = false, stores = false;  // of the word that holds `address`
  bool code_in_ram = false;
  std::uint32_t address = 0;
};

class BridgedCpu final : public sim::DebugPort {
 public:
  // The line must outlive it.
  explicit BridgedCpu(BridgeLine& line) : line_(line) {}

  // Disturbs nothing. Its data is the pc.
  BridgeReply status() { return ask({}); }
  void resume_until(const Catches& catches);
  // Leaves it halted at the boot ROM's entry. The devices and the RAM stay as they are.
  void reset();

  // Throws if the CPU is waiting for a memory that does not answer.
  void halt() override;
  void resume() override { resume_until({}); }
  void step() override;
  std::uint32_t read_pc() override;
  void write_pc(std::uint32_t value) override;
  std::uint32_t read_x(unsigned index) override;
  void write_x(unsigned index, std::uint32_t value) override;
  std::uint32_t read_csr(unsigned number) override;
  void write_csr(unsigned number, std::uint32_t value) override;
  std::uint32_t read_bus(std::uint32_t address, unsigned bytes) override;
  void write_bus(std::uint32_t address, unsigned bytes, std::uint32_t value) override;
  void expect_reads(std::uint32_t address, std::uint32_t bytes) override;

 private:
  BridgeReply ask(const BridgeCommand& command);
  // These throw AccessError if the CPU refuses.
  std::uint32_t read(const BridgeCommand& command);
  void change(const BridgeCommand& command);
  void read_ahead(const std::vector<BridgeCommand>& commands);
  std::vector<BridgeReply> exchange(const std::vector<BridgeCommand>& commands);
  bool in_ram(std::uint32_t address);

  BridgeLine& line_;
  bool halted_ = false;
  std::uint32_t ram_bytes_ = 0;
  std::vector<BridgeCommand> unsent_;
  std::map<BridgeCommand, BridgeReply> ahead_;  // each is used once
};

}  // namespace host::board
