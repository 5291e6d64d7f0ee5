#include "sim/lockstep/compare.hpp"

#include <fmt/core.h>

namespace sim::lockstep {

void expect(std::string_view what, std::uint32_t on_rtl, std::uint32_t on_model) {
  if (on_rtl == on_model) return;
  throw Mismatch(
      fmt::format("{} is {:#x} on the RTL, but {:#x} on the fast model", what, on_rtl, on_model));
}

iss::Retirement follow_instruction(iss::Hart& hart, const Retired& record) {
  expect("pc", record.pc, hart.pc());
  const iss::Retirement model = hart.step();
  if (!model.trap || model.trap->cause != iss::cause::kFetchFault) {
    expect("the instruction", record.instruction, model.instruction);
  }
  expect("whether it traps", record.trap, model.trap.has_value());
  expect("rd", record.rd, model.rd);
  expect("the strobe", record.strobe,
         model.store ? strobe_of(model.store->address, model.store->bytes) : 0);
  if (model.trap) {
    expect("mcause", record.value, model.trap->cause);
    expect("mtval", record.address, model.trap->value);
    return model;
  }

  if (model.load) expect("the load's address", record.address, model.load->address);
  if (model.timing_dependent) {
    hart.set_x(model.rd, record.value);
  } else if (model.rd != 0) {
    expect("the result", record.value, model.rd_value);
  }
  if (model.store) {
    expect("the store's address", record.address, model.store->address);
    expect("the value stored", stored_value(record), model.store->value);
  }
  return model;
}

void follow_interrupt(iss::Hart& hart, const Retired& record) {
  expect("pc", record.pc, hart.pc());
  expect("the interrupt", record.value, hart.pending_interrupt().value_or(0));
  expect("an interrupt's mtval", record.address, 0);
  expect("an interrupt's effect", record.rd | record.strobe, 0);
  hart.take_interrupt(record.value);
}

}  // namespace sim::lockstep
