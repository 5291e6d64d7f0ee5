// The decode stage: gathers the operands. Results are forwarded to the end of this stage, so execute
// starts from plain registers. Unless Quick, it predicts that jal and backward branches are taken.
module cpu_decode
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*;
#(
  parameter bit Quick = 1
) (
  input  logic      clk_i,
  input  decode_t   stage_i,
  output execute_t  next_o,
  output logic      waiting_o,     // for an operand that execute will not produce
  output redirect_t prediction_o,
  output logic      dead_end_o,    // a jalr with no guess: the instruction after it is not wanted

  input  result_t   execute_result_i,
  input  logic      execute_late_i,  // that value is known only in the memory stage
  input  result_t   memory_result_i,
  input  result_t   writeback_result_i,

  input  register_t probe_index_i,
  output word_t     probe_value_o
);
  instruction_t instruction;
  operation_t operation;
  logic reads_rs1, reads_rs2, awaited, rs1_late, rs2_late, goes_ahead;
  word_t immediate, distance, rs1_value, rs2_value;
  register_t rs1, rs2;  // 0 if the operand is not a register

  assign instruction = stage_i.slot.instruction;

  cpu_decoder decoder (
    .instruction_i(instruction),
    .operation_o  (operation),
    .reads_rs1_o  (reads_rs1),
    .reads_rs2_o  (reads_rs2),
    .immediate_o  (immediate),
    .distance_o   (distance)
  );

  cpu_register_file register_file (
    .clk_i,
    .write_i    (writeback_result_i),
    .rs1_i      (instruction.rs1),
    .rs1_value_o(rs1_value),
    .rs2_i      (instruction.rs2),
    .rs2_value_o(rs2_value),
    .probe_index_i,
    .probe_value_o
  );

  // The newest value of a register, or `otherwise` for x0.
  function automatic word_t operand(register_t source, word_t in_file, word_t otherwise);
    if (source == 0) return otherwise;
    if (source == execute_result_i.rd) return execute_result_i.value;
    if (source == memory_result_i.rd) return memory_result_i.value;
    if (source == writeback_result_i.rd) return writeback_result_i.value;
    return in_file;
  endfunction

  assign rs1 = reads_rs1 ? instruction.rs1 : '0;
  assign rs2 = reads_rs2 ? instruction.rs2 : '0;
  assign awaited = execute_late_i && execute_result_i.rd != 0;
  assign rs1_late = awaited && rs1 == execute_result_i.rd;
  assign rs2_late = awaited && rs2 == execute_result_i.rd;
  // beq and bne need not wait for one operand. A misaligned target traps in execute, so those do.
  assign goes_ahead = Quick && instruction.opcode == OpcodeBranch && instruction.funct3[2:1] == 0 &&
      instruction.rs1 != instruction.rs2 && !distance[1];
  assign waiting_o = stage_i.slot.valid && (rs1_late || rs2_late) && !goes_ahead;

  always_comb begin
    next_o.slot = stage_i.slot;
    next_o.operation = operation;
    if (goes_ahead && (rs1_late || rs2_late)) next_o.operation.kind = KindLateBranch;
    next_o.a_is_late = rs1_late;
    if (stage_i.fault) begin
      next_o.operation.kind  = KindTrap;
      next_o.operation.cause = CauseFetchFault;
    end
    next_o.a = operand(rs1, rs1_value,
                       instruction.opcode == OpcodeAuipc ? stage_i.slot.pc : stage_i.rs1_zero);
    next_o.b = operand(rs2, rs2_value, reads_rs2 ? stage_i.rs2_zero : immediate);
    next_o.guess = stage_i.guess;
    if (!Quick) begin
      next_o.guess.target = stage_i.slot.pc + distance;
      next_o.guess.taken  = instruction.opcode == OpcodeJal ||
          instruction.opcode == OpcodeBranch && distance[31];
    end
  end

  assign prediction_o = '{
    valid: !Quick && stage_i.slot.valid && next_o.guess.taken,
    pc:    next_o.guess.target
  };
  assign dead_end_o = stage_i.slot.valid && instruction.opcode == OpcodeJalr && !stage_i.guess.taken;
endmodule
