// Remembers the addresses of the last 16 instructions that retired, and the last trap. Of several
// with nothing retired between them that is the first, which the CSRs have lost by then.
// Latency: the answer to age_i is combinational.
module retired_list (
  input  logic                     clk_i,
  input  logic                     rst_i,
  /* verilator lint_off UNUSEDSIGNAL */  // only the address, and what kind of trap
  input  cpu_pkg::retire_t         retire_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                     faults_end_i,  // an exception ends the list
  input  logic                     go_on_i,       // and this continues it
  input  logic [3:0]               age_i,         // 0 is the newest
  output logic [31:0]              pc_o,
  output logic                     absent_o,      // fewer have retired
  output debugger_pkg::last_trap_t trap_o
);
  (* ram_style = "distributed" *) logic [31:2] pcs[16];
  logic [3:0] next_q;
  logic full_q, trapping_q, record, interrupt;

  assign record    = retire_i.valid && !retire_i.trap && !trap_o.ended;
  assign interrupt = retire_i.value[31];
  assign pc_o      = {pcs[next_q+~age_i], 2'b00};
  assign absent_o  = !full_q && age_i >= next_q;

  always_ff @(posedge clk_i) if (record) pcs[next_q] <= retire_i.pc[31:2];

  always_ff @(posedge clk_i) begin
    if (record) {full_q, next_q} <= {full_q || &next_q, next_q + 1'b1};
    if (retire_i.valid) trapping_q <= retire_i.trap;
    if (go_on_i) trap_o.ended <= 1'b0;
    if (retire_i.valid && retire_i.trap) begin
      // The interrupts 3, 7 and 11 have the names 8, 9 and 10, which no exception has.
      if (!trapping_q && !trap_o.ended) begin
        trap_o.name <= interrupt ? {2'b10, retire_i.value[3:2]} : retire_i.value[3:0];
        trap_o.pc   <= retire_i.pc[31:2];
      end
      trap_o.any <= 1'b1;
      if (faults_end_i && !interrupt) trap_o.ended <= 1'b1;
    end
    if (rst_i) {next_q, full_q, trapping_q, trap_o.any, trap_o.ended} <= '0;
  end
endmodule
