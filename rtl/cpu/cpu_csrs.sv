// The machine-mode control and status registers. Reads are combinational.
// At most one of `write_i`, `trap_i` and `return_i` is high.
module cpu_csrs
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_i,

  input  logic [11:0] number_i,     // one that exists
  output word_t       value_o,
  input  logic        write_i,
  input  logic [1:0]  operation_i,  // write, set or clear
  input  word_t       operand_i,

  input  logic        trap_i,
  input  cause_e      cause_i,
  input  word_t       trap_pc_i,
  input  word_t       trap_value_i,
  output word_t       handler_o,    // for cause_i
  input  logic        return_i,
  output word_t       return_pc_o,

  input  logic        count_cycle_i,
  input  logic        count_instruction_i,

  input  interrupts_t interrupts_i,
  input  logic [63:0] time_i,
  output logic        wake_o,       // an enabled interrupt is pending, whatever mstatus says
  output logic        interrupt_o,
  output cause_e      interrupt_cause_o,
  output trap_csrs_t  shown_o
);
  localparam word_t Misa = 32'h4000_1100;  // RV32IM
  localparam int SoftwareBit = 3, TimerBit = 7, ExternalBit = 11;  // in mie and mip
  localparam int EnableBit = 3, PreviousEnableBit = 7;              // in mstatus
  localparam int CycleBit = 0, InstretBit = 2;                      // in mcountinhibit
  localparam word_t MachineMode = 32'h1800;                         // mstatus.MPP
  localparam word_t MieMask = 1 << SoftwareBit | 1 << TimerBit | 1 << ExternalBit;

  logic enable_q, previous_enable_q;
  logic [InstretBit:CycleBit] inhibit_q;
  word_t mie_q, mip_q, mtvec_q, mscratch_q, mepc_q, mcause_q, mtval_q, mstatus, written, pending;
  logic [63:0] mcycle_q, minstret_q;
  logic [3:0] entry;

  assign mstatus = MachineMode | word_t'(enable_q) << EnableBit |
                   word_t'(previous_enable_q) << PreviousEnableBit;
  assign shown_o = '{mstatus, mie_q, mip_q, mtvec_q, mepc_q, mcause_q, mtval_q, mcycle_q[31:0]};

  always_comb begin
    case (number_i)
      CsrMstatus:                value_o = mstatus;
      CsrMisa:                   value_o = Misa;
      CsrMie:                    value_o = mie_q;
      CsrMtvec:                  value_o = mtvec_q;
      CsrMcountinhibit:          value_o = word_t'(inhibit_q);
      CsrMscratch:               value_o = mscratch_q;
      CsrMepc:                   value_o = mepc_q;
      CsrMcause:                 value_o = mcause_q;
      CsrMtval:                  value_o = mtval_q;
      CsrMip:                    value_o = mip_q;
      CsrMcycle, CsrCycle:       value_o = mcycle_q[31:0];
      CsrMcycleh, CsrCycleh:     value_o = mcycle_q[63:32];
      CsrMinstret, CsrInstret:   value_o = minstret_q[31:0];
      CsrMinstreth, CsrInstreth: value_o = minstret_q[63:32];
      CsrTime:                   value_o = time_i[31:0];
      CsrTimeh:                  value_o = time_i[63:32];
      default:                   value_o = '0;
    endcase
  end

  assign written = operation_i == CsrWrite ? operand_i
                 : operation_i == CsrSet   ? value_o | operand_i : value_o & ~operand_i;

  always_ff @(posedge clk_i) begin
    mip_q <= word_t'(interrupts_i.software) << SoftwareBit | word_t'(interrupts_i.timer) << TimerBit |
             word_t'(interrupts_i.external) << ExternalBit;
    if (count_cycle_i && !inhibit_q[CycleBit]) mcycle_q <= mcycle_q + 1;
    if (count_instruction_i && !inhibit_q[InstretBit]) minstret_q <= minstret_q + 1;

    if (write_i) begin
      case (number_i)
        CsrMstatus: begin
          enable_q          <= written[EnableBit];
          previous_enable_q <= written[PreviousEnableBit];
        end
        CsrMie:       mie_q <= written & MieMask;
        CsrMtvec:     if (!written[1]) mtvec_q <= written;  // the other two modes are reserved
        CsrMcountinhibit: inhibit_q <= {written[InstretBit], 1'b0, written[CycleBit]};
        CsrMscratch:  mscratch_q <= written;
        CsrMepc:      mepc_q <= {written[31:2], 2'b00};
        CsrMcause:    mcause_q <= written;
        CsrMtval:     mtval_q <= written;
        // A write to a counter takes the place of its increment.
        CsrMcycle:    mcycle_q <= {mcycle_q[63:32], written};
        CsrMcycleh:   mcycle_q <= {written, mcycle_q[31:0]};
        CsrMinstret:  minstret_q <= {minstret_q[63:32], written};
        CsrMinstreth: minstret_q <= {written, minstret_q[31:0]};
        default: ;
      endcase
    end
    if (trap_i) begin
      {previous_enable_q, enable_q} <= {enable_q, 1'b0};
      mepc_q   <= trap_pc_i;
      mcause_q <= mcause_of(cause_i);
      mtval_q  <= trap_value_i;
    end
    if (return_i) {previous_enable_q, enable_q} <= {1'b1, previous_enable_q};

    if (rst_i) begin
      {enable_q, previous_enable_q, mie_q, mtvec_q, mscratch_q, mepc_q, mcause_q, mtval_q} <= '0;
      {mcycle_q, minstret_q, inhibit_q} <= '0;
    end
  end

  // In vectored mode each interrupt has its own entry, 4 bytes apart.
  assign entry = mtvec_q[0] && cause_i[4] ? cause_i[3:0] : '0;
  assign handler_o = {mtvec_q[31:2] + 30'(entry), 2'b00};
  assign return_pc_o = mepc_q;

  assign pending = mip_q & mie_q;
  assign wake_o = pending != 0;
  assign interrupt_o = wake_o && enable_q;
  assign interrupt_cause_o = pending[ExternalBit] ? CauseExternal
                           : pending[SoftwareBit] ? CauseSoftware : CauseTimer;
endmodule
