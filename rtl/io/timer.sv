// The `timer` block: RISC-V's mtime and mtimecmp, counting CPU clocks, and its msip.
module timer (
  input  logic                clk_i,
  input  logic                rst_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the registers take whole words
  input  io_pkg::io_request_t io_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [31:0]         io_rdata_o,
  output logic [63:0]         time_o,
  output logic                software_interrupt_o,
  output logic                interrupt_o  // one cycle behind the registers
);
  import regs_pkg::*;

  logic [63:0] time_q, compare_q;
  logic [15:0] register;
  assign time_o = time_q;
  assign register = io_pkg::word_offset(io_i.offset);

  always_ff @(posedge clk_i) begin
    time_q      <= time_q + 1'b1;
    interrupt_o <= time_q >= compare_q;

    if (io_i.valid && io_i.write) begin
      unique case (register)
        TimerSoftware:    software_interrupt_o <= io_i.wdata[0];
        TimerCompareLow:  compare_q[31:0] <= io_i.wdata;
        TimerCompareHigh: compare_q[63:32] <= io_i.wdata;
        TimerTimeLow:     time_q <= {time_q[63:32], io_i.wdata};
        TimerTimeHigh:    time_q <= {io_i.wdata, time_q[31:0]};
        default: ;
      endcase
    end

    unique case (register)
      TimerSoftware:    io_rdata_o <= 32'(software_interrupt_o);
      TimerCompareLow:  io_rdata_o <= compare_q[31:0];
      TimerCompareHigh: io_rdata_o <= compare_q[63:32];
      TimerTimeLow:     io_rdata_o <= time_q[31:0];
      TimerTimeHigh:    io_rdata_o <= time_q[63:32];
      default:          io_rdata_o <= '0;
    endcase

    if (rst_i) begin
      time_q      <= '0;
      compare_q   <= {TimerCompareHighReset, TimerCompareLowReset};
      {interrupt_o, software_interrupt_o} <= '0;
    end
  end
endmodule
