// The frame's list of moving boxes, copied from the SDRAM as soon as the caches have been cleared.
// docs/design/effects.md gives its format. The boxes' bounds have a port of their own.
// Contract: `idle_o` falls in the cycle after `clear_i`. Nothing else may miss a cache until it rises.
// Latency:  2 cycles for each read.
module box_list (
  input  logic             clk_i,
  input  logic             rst_i,
  input  mem_pkg::line_t   address_i,
  input  logic [6:0]       count_i,
  input  logic             clear_i,
  output logic             idle_o,
  /* verilator lint_off UNUSEDSIGNAL */  // only this list's lines are fetched meanwhile
  input  cache_pkg::fill_t fill_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output cache_pkg::miss_t miss_o,

  input  logic [6:0]       bounds_of_i,
  output logic [1:0][31:0] bounds_o,  // columns, and in [1] rows
  input  logic [6:0]       line_of_i,
  input  logic [1:0]       line_i,    // 1 to 3 are the slabs
  output logic [3:0][31:0] line_o
);
  import cache_pkg::*;

  typedef enum logic [1:0] {Idle, BeforeClearing, Clearing, Loading} state_e;

  state_e state_q;
  logic [8:0] line_q;  // within the list
  logic arrives, arrived_q, complete_q;

  assign arrives = state_q == Loading && fill_i.valid;
  assign idle_o  = state_q == Idle;

  // A line is asked for until it comes. Its ticket is held longer than the asking takes to stop.
  always_ff @(posedge clk_i) begin
    arrived_q  <= arrives && fill_i.word == 3;
    complete_q <= line_q == {count_i - 1'b1, 2'b11};
    miss_o     <= '{valid: state_q == Loading && !arrived_q, cache: MaterialCache, ticket: line_q[3:0],
                    line: address_i + mem_pkg::line_t'(line_q)};
    unique case (state_q)
      Idle:           if (clear_i && count_i != 0) state_q <= BeforeClearing;
      BeforeClearing: if (fill_i.clear) state_q <= Clearing;
      Clearing:       if (!fill_i.clear) state_q <= Loading;
      default:        if (arrived_q && complete_q) state_q <= Idle;
    endcase
    if (arrived_q) line_q <= line_q + 1'b1;
    if (state_q == Clearing) line_q <= '0;
    if (rst_i) state_q <= Idle;
  end

  logic [1:0][31:0] bounds;
  logic [3:0][31:0] line;

  for (genvar word = 0; word < 4; word++) begin : g_word
    logic write;
    assign write = arrives && fill_i.word == word;

    block_ram #(.Width(32), .Depth(512)) lines (
      .clk_write_i(clk_i), .write_i(write), .write_address_i(line_q), .write_data_i(fill_i.data),
      .clk_read_i(clk_i), .read_address_i({line_of_i, line_i}), .read_data_o(line[word]));
    if (word < 2) begin : g_bounds
      block_ram #(.Width(32), .Depth(128)) ranges (
        .clk_write_i(clk_i), .write_i(write && line_q[1:0] == 0), .write_address_i(line_q[8:2]),
        .write_data_i(fill_i.data), .clk_read_i(clk_i), .read_address_i(bounds_of_i), .read_data_o(bounds[word]));
    end
  end

  always_ff @(posedge clk_i) {bounds_o, line_o} <= {bounds, line};

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (clear_i) clears_only_when_idle: assert (idle_o);
      if (arrives) begin
        nothing_else_is_fetched: assert (fill_i.line == address_i + mem_pkg::line_t'(line_q));
      end
    end
  end
`endif
endmodule
