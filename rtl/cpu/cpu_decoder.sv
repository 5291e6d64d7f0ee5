// Tells what an instruction word means, and whether it is legal. Combinational.
module cpu_decoder
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*;
(
  input  instruction_t instruction_i,
  output operation_t   operation_o,
  output logic         reads_rs1_o,
  output logic         reads_rs2_o,
  output word_t        immediate_o,  // of an arithmetic instruction, lui or auipc
  output word_t        distance_o    // of a branch or jal
);
  word_t bits;
  logic [6:0] opcode, funct7;
  logic [2:0] funct3;
  logic arithmetic, shift, multiply_divide, writes_csr, csr_allowed, arithmetic_allowed, writes_rd;

  assign bits = instruction_i;
  assign opcode = instruction_i.opcode;
  assign funct3 = instruction_i.funct3;
  assign funct7 = instruction_i.funct7;

  assign arithmetic = opcode == OpcodeRegister || opcode == OpcodeImmediate;
  assign shift = funct3 == AluShiftLeft || funct3 == AluShiftRight;
  assign multiply_divide = funct7 == 7'h01;
  assign arithmetic_allowed =
      funct7 == 7'h00 || funct7 == 7'h20 && (funct3 == AluAdd || funct3 == AluShiftRight);
  assign writes_csr = funct3[1:0] == CsrWrite || instruction_i.rs1 != 0;
  assign csr_allowed = csr_exists(bits[31:20]) && !(writes_csr && bits[31:30] == 2'b11);

  always_comb begin
    operation_o.kind = KindTrap;
    case (opcode)
      OpcodeLui, OpcodeAuipc: operation_o.kind = KindAlu;
      OpcodeImmediate: if (!shift || arithmetic_allowed) operation_o.kind = KindAlu;
      OpcodeRegister:
        if (multiply_divide) operation_o.kind = funct3[2] ? KindDivide : KindMultiply;
        else if (arithmetic_allowed) operation_o.kind = KindAlu;
      OpcodeJal:    operation_o.kind = KindJal;
      OpcodeJalr:   if (funct3 == 0) operation_o.kind = KindJalr;
      OpcodeBranch: if (funct3[2:1] != 2'b01) operation_o.kind = KindBranch;
      OpcodeLoad:   if (funct3 != 3 && funct3 < 6) operation_o.kind = KindLoad;
      OpcodeStore:  if (funct3 < 3) operation_o.kind = KindStore;
      OpcodeFence:  if (funct3 < 2) operation_o.kind = funct3[0] ? KindFenceI : KindAlu;
      OpcodeSystem:
        if (bits == Mret) operation_o.kind = KindMret;
        else if (bits == Wfi) operation_o.kind = KindWfi;
        else if (funct3[1:0] != 0 && csr_allowed)
          operation_o.kind = writes_csr ? KindCsrWrite : KindCsrRead;
      default: ;
    endcase

    operation_o.cause = bits == Ecall  ? CauseEcall
                      : bits == Ebreak ? CauseBreakpoint : CauseIllegal;
    operation_o.rd = writes_rd ? instruction_i.rd : '0;
    // Everything else adds: a CSR instruction's operand passes through as a + 0.
    operation_o.alu = arithmetic ? alu_e'(funct3) : AluAdd;
    operation_o.alternate = arithmetic && funct7[5] && (opcode == OpcodeRegister || shift);
  end

  // These go by the opcode alone, to be quick. An illegal instruction never commits.
  assign writes_rd = opcode != OpcodeBranch && opcode != OpcodeStore && opcode != OpcodeFence;
  assign reads_rs2_o = opcode == OpcodeRegister || opcode == OpcodeBranch || opcode == OpcodeStore;
  assign reads_rs1_o = opcode != OpcodeLui && opcode != OpcodeAuipc && opcode != OpcodeJal &&
      !(opcode == OpcodeSystem && funct3[2]);

  always_comb begin
    case (opcode)
      OpcodeLui, OpcodeAuipc: immediate_o = {bits[31:12], 12'd0};
      OpcodeSystem:           immediate_o = funct3[2] ? word_t'(instruction_i.rs1) : '0;
      default:                immediate_o = {{20{bits[31]}}, bits[31:20]};
    endcase
  end

  assign distance_o = opcode[2] ? jal_distance(bits) : branch_distance(bits);
endmodule
