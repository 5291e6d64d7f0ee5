// The execute stage: computes results and addresses, and corrects fetch where it went wrong.
// It also settles whether the instruction will run at all, or a trap or a halt takes its place.
module cpu_execute
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*;
(
  input  logic      clk_i,
  input  logic      stall_i,
  input  logic      hold_i,     // a stall that stops the divider too
  input  execute_t  stage_i,
  output memory_t   next_o,
  output logic      waiting_o,  // for the divider
  output redirect_t correction_o,
  output result_t   result_o,
  output logic      late_o,     // result_o's value is known only in the memory stage
  output word_t     product_o,  // for the instruction in the memory stage

  input  logic      halt_i,
  input  logic      interrupt_i,
  input  cause_e    interrupt_cause_i
);
  /* verilator lint_off UNUSEDSIGNAL */  // decode has dealt with rs1
  instruction_t instruction;
  /* verilator lint_on UNUSEDSIGNAL */
  kind_e kind;
  logic valid, holds, taken, dividing, divided, misaligned;
  logic [11:0] offset;
  word_t alu_result, quotient, address, following_pc, jump_target;

  assign valid = stage_i.slot.valid;
  assign instruction = stage_i.slot.instruction;
  assign kind = stage_i.operation.kind;

  cpu_alu alu (
    .a_i        (stage_i.a),
    .b_i        (stage_i.b),
    .operation_i(stage_i.operation.alu),
    .alternate_i(stage_i.operation.alternate),
    .result_o   (alu_result),
    .condition_i(instruction.funct3),
    .holds_o    (holds)
  );

  cpu_multiplier multiplier (
    .clk_i,
    .advance_i(!stall_i),
    .variant_i(instruction.funct3[1:0]),
    .a_i      (stage_i.a),
    .b_i      (stage_i.b),
    .result_o (product_o)
  );

  cpu_divider divider (
    .clk_i,
    .run_i    (dividing),
    .hold_i,
    .clear_i  (!stall_i),
    .variant_i(instruction.funct3[1:0]),
    .a_i      (stage_i.a),
    .b_i      (stage_i.b),
    .done_o   (divided),
    .result_o (quotient)
  );
  assign dividing = valid && kind == KindDivide;
  assign waiting_o = dividing && !divided;

  // Loads, stores and jalr have an adder of their own, since it feeds the caches in this cycle.
  assign offset = {instruction.funct7,
                   instruction.opcode == OpcodeStore ? instruction.rd : instruction.rs2};
  assign address = stage_i.a + word_t'($signed(offset));
  assign misaligned = instruction.funct3[1:0] == SizeWord && address[1:0] != 0 ||
                      instruction.funct3[1:0] == SizeHalf && address[0];

  assign following_pc = stage_i.slot.pc + 4;
  assign jump_target = kind == KindJalr ? {address[31:1], 1'b0} : stage_i.target;
  assign taken = kind == KindJal || kind == KindJalr || kind == KindBranch && holds;
  assign correction_o = '{
    valid: valid && taken != stage_i.predicted,
    pc:    stage_i.predicted ? following_pc : jump_target
  };

  assign late_o = kind == KindLoad || kind == KindMultiply ||
                  kind == KindCsrRead || kind == KindCsrWrite;
  assign result_o.rd = valid ? stage_i.operation.rd : '0;
  always_comb begin
    case (kind)
      KindJal, KindJalr: result_o.value = following_pc;
      KindDivide:        result_o.value = quotient;
      default:           result_o.value = alu_result;
    endcase
  end

  always_comb begin
    next_o = '{
      slot:    stage_i.slot,
      kind:    KindTrap,
      cause:   stage_i.operation.cause,
      rd:      stage_i.operation.rd,
      value:   kind == KindStore ? stage_i.b : result_o.value,
      address: address,
      next_pc: taken ? jump_target : following_pc
    };
    if (halt_i) next_o.kind = KindHalt;
    else if (interrupt_i) next_o.cause = interrupt_cause_i;
    else if (taken && jump_target[1]) next_o.cause = CauseMisalignedFetch;
    else if (kind == KindLoad && misaligned) next_o.cause = CauseMisalignedLoad;
    else if (kind == KindStore && misaligned) next_o.cause = CauseMisalignedStore;
    else next_o.kind = kind;
  end
endmodule
