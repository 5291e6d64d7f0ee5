// Numbers an instruction word's mnemonic, as the `mnemonic` names of the debugger's pages go: eight
// to a group, mostly by funct3. It asks the CPU's own decoder what is illegal. Combinational.
module cpu_mnemonic
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*;
(
  input  instruction_t instruction_i,
  output logic [6:0]   number_o
);
  typedef enum logic [3:0] {Loads, Stores, Branches, Immediates, Registers, Products, Csrs} group_e;
  typedef enum logic [6:0] {
    NameFence = 7'd56, NameFenceI, NameLui, NameAuipc, NameJal, NameJalr, NameSub, NameSra,
    NameSrai, NameEcall, NameEbreak, NameMret, NameWfi, NameIllegal
  } single_e;

  /* verilator lint_off UNUSEDSIGNAL */  // rd and alu
  operation_t operation;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [2:0] funct3;

  /* verilator lint_off PINCONNECTEMPTY */  // operands have no part in a mnemonic
  cpu_decoder decoder (
    .instruction_i, .operation_o(operation),
    .reads_rs1_o(), .reads_rs2_o(), .immediate_o(), .distance_o()
  );
  /* verilator lint_on PINCONNECTEMPTY */

  assign funct3 = instruction_i.funct3;

  always_comb begin
    case (operation.kind)
      KindLoad:                  number_o = {Loads, funct3};
      KindStore:                 number_o = {Stores, funct3};
      KindBranch:                number_o = {Branches, funct3};
      KindMultiply, KindDivide:  number_o = {Products, funct3};
      KindCsrRead, KindCsrWrite: number_o = {Csrs, funct3};
      KindJal:                   number_o = NameJal;
      KindJalr:                  number_o = NameJalr;
      KindFenceI:                number_o = NameFenceI;
      KindMret:                  number_o = NameMret;
      KindWfi:                   number_o = NameWfi;
      KindAlu:
        case (instruction_i.opcode)
          OpcodeLui:       number_o = NameLui;
          OpcodeAuipc:     number_o = NameAuipc;
          OpcodeFence:     number_o = NameFence;
          OpcodeImmediate: number_o = operation.alternate ? NameSrai : {Immediates, funct3};
          default:
            number_o = !operation.alternate ? {Registers, funct3} : funct3[2] ? NameSra : NameSub;
        endcase
      default:
        number_o = operation.cause == CauseEcall      ? NameEcall
                 : operation.cause == CauseBreakpoint ? NameEbreak : NameIllegal;
    endcase
  end
endmodule
