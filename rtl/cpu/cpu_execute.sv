// The execute stage: computes results and addresses, and corrects fetch where it went wrong.
// It also settles whether the instruction will run at all, or a trap or a halt takes its place.
module cpu_execute
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*;
#(
  parameter bit Quick = 1
) (
  input  logic      clk_i,
  input  logic      stall_i,
  input  logic      hold_i,     // a stall that stops the divider too
  input  execute_t  stage_i,
  output memory_t   next_o,
  output logic      waiting_o,  // for the divider
  output redirect_t correction_o,
  output linkage_t  linkage_o,
  output result_t   result_o,
  output logic      late_o,     // result_o's value is known only in the memory stage
  output word_t     product_o,  // for the instruction in the memory stage

  input  logic      halt_i,
  input  cpu_pkg::catch_t catch_i,
  input  logic      interrupt_i,
  input  cause_e    interrupt_cause_i
);
  /* verilator lint_off UNUSEDSIGNAL */  // decode has dealt with rs1
  instruction_t instruction;
  /* verilator lint_on UNUSEDSIGNAL */
  kind_e kind;
  guess_t guess;
  logic valid, holds, taken, late_branch, multiplies_now, returned, dividing, divided, misaligned, caught;
  logic [11:0] offset;
  word_t alu_result, low_product, quotient, address, following_pc, jump_target;

  assign valid = stage_i.slot.valid;
  assign instruction = stage_i.slot.instruction;
  assign kind = stage_i.operation.kind;
  assign guess = stage_i.guess;
  assign late_branch = Quick && kind == KindLateBranch;
  assign multiplies_now = Quick && kind == KindMultiply && instruction.funct3[1:0] == 0;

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
    .low_o    (low_product),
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
  assign jump_target = kind == KindJalr ? {address[31:1], 1'b0} : guess.target;
  assign taken = kind == KindJal || kind == KindJalr || kind == KindBranch && holds ||
                 late_branch && guess.taken;
  assign returned = Quick && guess.taken && offset == 0 && stage_i.a == guess.target;
  assign correction_o = '{
    valid: valid && (kind == KindJalr ? !returned : taken != guess.taken),
    pc:    guess.taken && kind != KindJalr ? following_pc : jump_target
  };
  assign linkage_o = '{
    calls:        valid && !stall_i && kind inside {KindJal, KindJalr} && instruction.rd == ReturnAddress,
    returns:      valid && !stall_i && kind == KindJalr && guess.taken,
    following_pc: following_pc
  };

  assign late_o = kind == KindLoad || kind == KindMultiply && !multiplies_now ||
                  kind == KindCsrRead || kind == KindCsrWrite;
  assign result_o.rd = valid ? stage_i.operation.rd : '0;
  always_comb begin
    case (kind)
      KindJal, KindJalr: result_o.value = following_pc;
      KindDivide:        result_o.value = quotient;
      default:           result_o.value = alu_result;
    endcase
    if (multiplies_now) result_o.value = low_product;
  end

  assign caught =
      catch_i.ebreak && kind == KindTrap && stage_i.operation.cause == CauseBreakpoint ||
      catch_i.code_in_ram && stage_i.slot.pc[31] ||
      (catch_i.loads && kind == KindLoad || catch_i.stores && kind == KindStore) &&
      address[31:2] == catch_i.word;

  always_comb begin
    next_o = '{
      slot:     stage_i.slot,
      kind:     KindTrap,
      cause:    stage_i.operation.cause,
      rd:       stage_i.operation.rd,
      value:    kind == KindStore ? stage_i.b : result_o.value,
      address:  address,
      next_pc:  taken ? jump_target : following_pc,
      other_pc: guess.taken ? following_pc : guess.target,
      taken:    guess.taken,
      wrong:    correction_o.valid,
      habit:    guess.habit
    };
    if (late_branch) next_o.value = stage_i.a_is_late ? stage_i.b : stage_i.a;
    if (halt_i || caught) next_o.kind = KindHalt;
    else if (interrupt_i) next_o.cause = interrupt_cause_i;
    else if (taken && jump_target[1]) next_o.cause = CauseMisalignedFetch;
    else if (kind == KindLoad && misaligned) next_o.cause = CauseMisalignedLoad;
    else if (kind == KindStore && misaligned) next_o.cause = CauseMisalignedStore;
    else next_o.kind = kind;
  end
endmodule
