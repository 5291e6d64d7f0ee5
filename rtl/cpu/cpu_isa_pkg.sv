// The numbers that the RISC-V specification gives to opcodes, trap causes and CSRs.
package cpu_isa_pkg;
  typedef logic [31:0] word_t;
  typedef logic [4:0] register_t;

  localparam logic [6:0] OpcodeLoad      = 7'b0000011;
  localparam logic [6:0] OpcodeFence     = 7'b0001111;
  localparam logic [6:0] OpcodeImmediate = 7'b0010011;
  localparam logic [6:0] OpcodeAuipc     = 7'b0010111;
  localparam logic [6:0] OpcodeStore     = 7'b0100011;
  localparam logic [6:0] OpcodeRegister  = 7'b0110011;
  localparam logic [6:0] OpcodeLui       = 7'b0110111;
  localparam logic [6:0] OpcodeBranch    = 7'b1100011;
  localparam logic [6:0] OpcodeJalr      = 7'b1100111;
  localparam logic [6:0] OpcodeJal       = 7'b1101111;
  localparam logic [6:0] OpcodeSystem    = 7'b1110011;

  localparam word_t Ecall  = 32'h0000_0073;
  localparam word_t Ebreak = 32'h0010_0073;
  localparam word_t Wfi    = 32'h1050_0073;
  localparam word_t Mret   = 32'h3020_0073;

  localparam register_t ReturnAddress = 5'd1;

  // An instruction in the R format, which shows where every format keeps these fields.
  typedef struct packed {
    logic [6:0] funct7;
    register_t  rs2;
    register_t  rs1;
    logic [2:0] funct3;
    register_t  rd;
    logic [6:0] opcode;
  } instruction_t;

  /* verilator lint_off UNUSEDSIGNAL */  // the bits that are no part of the immediate
  function automatic word_t branch_distance(word_t bits);
    return {{20{bits[31]}}, bits[7], bits[30:25], bits[11:8], 1'b0};
  endfunction

  function automatic word_t jal_distance(word_t bits);
    return {{12{bits[31]}}, bits[19:12], bits[20], bits[30:21], 1'b0};
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  // The funct3 of an arithmetic instruction.
  typedef enum logic [2:0] {
    AluAdd, AluShiftLeft, AluLess, AluLessUnsigned, AluXor, AluShiftRight, AluOr, AluAnd
  } alu_e;

  // The low bits of a load's or a store's funct3.
  localparam logic [1:0] SizeByte = 2'd0;
  localparam logic [1:0] SizeHalf = 2'd1;
  localparam logic [1:0] SizeWord = 2'd2;

  // The low bits of a CSR instruction's funct3.
  localparam logic [1:0] CsrWrite = 2'd1;
  localparam logic [1:0] CsrSet   = 2'd2;

  // mcause, with the interrupt bit moved down to bit 4.
  typedef enum logic [4:0] {
    CauseMisalignedFetch = 5'h00,
    CauseFetchFault      = 5'h01,
    CauseIllegal         = 5'h02,
    CauseBreakpoint      = 5'h03,
    CauseMisalignedLoad  = 5'h04,
    CauseLoadFault       = 5'h05,
    CauseMisalignedStore = 5'h06,
    CauseStoreFault      = 5'h07,
    CauseEcall           = 5'h0B,
    CauseSoftware        = 5'h13,
    CauseTimer           = 5'h17,
    CauseExternal        = 5'h1B
  } cause_e;

  function automatic word_t mcause_of(cause_e cause);
    return {cause[4], 27'd0, cause[3:0]};
  endfunction

  localparam logic [11:0] CsrMstatus   = 12'h300;
  localparam logic [11:0] CsrMisa      = 12'h301;
  localparam logic [11:0] CsrMie       = 12'h304;
  localparam logic [11:0] CsrMtvec     = 12'h305;
  localparam logic [11:0] CsrMstatush  = 12'h310;
  localparam logic [11:0] CsrMcountinhibit = 12'h320;
  localparam logic [11:0] CsrMscratch  = 12'h340;
  localparam logic [11:0] CsrMepc      = 12'h341;
  localparam logic [11:0] CsrMcause    = 12'h342;
  localparam logic [11:0] CsrMtval     = 12'h343;
  localparam logic [11:0] CsrMip       = 12'h344;
  localparam logic [11:0] CsrMcycle    = 12'hB00;
  localparam logic [11:0] CsrMinstret  = 12'hB02;
  localparam logic [11:0] CsrMcycleh   = 12'hB80;
  localparam logic [11:0] CsrMinstreth = 12'hB82;
  localparam logic [11:0] CsrCycle     = 12'hC00;
  localparam logic [11:0] CsrTime      = 12'hC01;
  localparam logic [11:0] CsrInstret   = 12'hC02;
  localparam logic [11:0] CsrCycleh    = 12'hC80;
  localparam logic [11:0] CsrTimeh     = 12'hC81;
  localparam logic [11:0] CsrInstreth  = 12'hC82;
  localparam logic [11:0] CsrMvendorid = 12'hF11;
  localparam logic [11:0] CsrMarchid   = 12'hF12;
  localparam logic [11:0] CsrMimpid    = 12'hF13;
  localparam logic [11:0] CsrMhartid   = 12'hF14;
  localparam logic [11:0] CsrMconfigptr = 12'hF15;

  // The counters and their selectors come in groups of 32. Those from the fourth on are always 0.
  function automatic logic csr_exists(logic [11:0] number);
    case ({number[11:5], 5'd0})
      CsrCycle, CsrCycleh:   return 1'b1;
      CsrMcycle, CsrMcycleh: return number[4:0] != 1;
      CsrMcountinhibit:      return number[4:0] != 1 && number[4:0] != 2;
      default: ;
    endcase
    case (number)
      CsrMstatus, CsrMisa, CsrMie, CsrMtvec, CsrMstatush,
      CsrMscratch, CsrMepc, CsrMcause, CsrMtval, CsrMip,
      CsrMvendorid, CsrMarchid, CsrMimpid, CsrMhartid, CsrMconfigptr: return 1'b1;
      default: return 1'b0;
    endcase
  endfunction
endpackage
