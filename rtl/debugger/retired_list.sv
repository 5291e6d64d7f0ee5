// Remembers the addresses of the last 16 instructions that retired.
// Latency: the answer to age_i is combinational.
module retired_list (
  input  logic             clk_i,
  input  logic             rst_i,
  /* verilator lint_off UNUSEDSIGNAL */  // only the address, and what kind of trap
  input  cpu_pkg::retire_t retire_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic             faults_end_i,  // an exception ends the list
  input  logic             go_on_i,       // and this continues it
  input  logic [3:0]       age_i,         // 0 is the newest
  output logic [31:0]      pc_o,
  output logic             absent_o,      // fewer have retired
  output logic             trapped_o      // there has been a trap
);
  (* ram_style = "distributed" *) logic [31:2] pcs[16];
  logic [3:0] next_q;
  logic full_q, ended_q, record;

  assign record   = retire_i.valid && !retire_i.trap && !ended_q;
  assign pc_o     = {pcs[next_q+~age_i], 2'b00};
  assign absent_o = !full_q && age_i >= next_q;

  always_ff @(posedge clk_i) if (record) pcs[next_q] <= retire_i.pc[31:2];

  always_ff @(posedge clk_i) begin
    if (record) {full_q, next_q} <= {full_q || &next_q, next_q + 1'b1};
    if (go_on_i) ended_q <= 1'b0;
    if (retire_i.valid && retire_i.trap) begin
      trapped_o <= 1'b1;
      if (faults_end_i && !retire_i.value[31]) ended_q <= 1'b1;
    end
    if (rst_i) {next_q, full_q, ended_q, trapped_o} <= '0;
  end
endmodule
