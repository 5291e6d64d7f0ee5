// `sdram_controller` keeps the chip's rules, and its half of the contract in refresh_pkg, whatever
// it is asked for and whenever. Every input is free.
module sdram_proof #(
  parameter int RowBits    = 13,
  parameter int ColumnBits = 9,
  parameter int DataBits   = 16
) (
  input logic           clk_i,
  input logic           valid_i,
  input logic           write_i,
  input mem_pkg::line_t line_i,
  input logic [3:0]     wstrobe_i,
  input logic [3:0]     ask_i,  // all high asks for a refresh, so that chance leaves time for work
  input logic           warm_i
);
  import refresh_pkg::*;

  localparam int LongestStall = 24;  // cycles that a request may wait while no refresh is owed

  logic rst, taking, dq_enable, nop, refresh, load_mode, ready, ask;
  sdram_pkg::command_e command;
  logic [1:0] bank;
  logic [RowBits-1:0] address;
  logic [DataBits/8-1:0] dqm;

  power_on #(.Cycles(2)) reset (.clk_i, .rst_o(rst));

  sdram_controller #(.RowBits(RowBits), .ColumnBits(ColumnBits), .DataBits(DataBits)) dut (
    .clk_i, .rst_i(rst), .valid_i, .ready_o(taking), .write_i, .line_i, .client_i(4'b1),
    .capture_i('0), .wdata_i('0), .wstrobe_i, .wnext_o(), .rvalid_o(), .rdata_o(),
    .sdram_command_o(command), .sdram_bank_o(bank), .sdram_address_o(address), .sdram_dqm_o(dqm),
    .sdram_dq_enable_o(dq_enable), .sdram_dq_o(), .sdram_dq_i('0));

  sdram_rules #(.RowBits(RowBits), .DataBits(DataBits)) chip (
    .clk_i, .rst_i(rst), .command_i(command), .bank_i(bank), .address_i(address), .dqm_i(dqm),
    .dq_enable_i(dq_enable), .nop_o(nop), .refresh_o(refresh), .load_mode_o(load_mode),
    .ready_o(ready));

  // A one for each cycle that a refresh, or a request, has waited.
  logic [Lateness:0] late_q;
  logic [LongestStall:0] stalled_q;
  logic [Rest-1:0] rest_q;
  logic asked_q, was_warm_q, refreshed_warm_q;

  assign ask = &ask_i && !late_q[0] && !rest_q[0];

  always_ff @(posedge clk_i) begin
    late_q     <= ask || (late_q[0] && !refresh) ? {late_q, 1'b1} : '0;
    stalled_q  <= ready && !late_q[0] && valid_i && !taking ? {stalled_q, 1'b1} : '0;
    rest_q     <= late_q[0] ? '1 : rest_q >> 1;
    was_warm_q <= warm_i;
    if (ask) asked_q <= 1'b1;
    if (refresh && was_warm_q) refreshed_warm_q <= 1'b1;
    if (rst) {late_q, rest_q, stalled_q, asked_q, refreshed_warm_q} <= '0;
  end

  always_comb begin
    if (!rst) begin
      waits_for_the_timer: assert (asked_q || nop);
      refreshes_before_mode: assert (!load_mode || refreshed_warm_q);
      refreshes_in_time: assert (!late_q[Lateness]);
      takes_requests_in_time: assert (!stalled_q[LongestStall]);
    end
  end
endmodule
