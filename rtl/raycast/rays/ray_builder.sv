// Makes a ray from a unit direction, whose components come one after another, x first.
// Latency:    22 cycles from x, which comes with `valid_i`.
// Throughput: 1 ray in 3 cycles.
module ray_builder (
  input  logic               clk_i,
  input  logic               valid_i,
  input  logic               negative_i,
  input  ray_pkg::advance_t  advance_i,
  output logic               valid_o,
  input  ray_pkg::pixel_id_t pixel_i,  // with `valid_o`
  output ray_pkg::ray_t      ray_o
);
  import ray_pkg::*;

  localparam int DivisionCycles = 19;

  logic negative;
  advance_t advance;
  stride_t stride;

  reciprocal reciprocal (.clk_i, .advance_i, .advance_o(advance), .stride_o(stride));
  delay_line #(.Cycles(DivisionCycles)) sign_delay (.clk_i, .data_i(negative_i), .data_o(negative));
  delay_line #(.Cycles(DivisionCycles + 3)) valid_delay (.clk_i, .data_i(valid_i), .data_o(valid_o));

  logic [2:0] negative_q;
  stride_t [2:0] stride_q;
  advance_t [2:0] advance_q;

  always_ff @(posedge clk_i) begin
    negative_q <= {negative, negative_q[2:1]};
    stride_q   <= {stride, stride_q[2:1]};
    advance_q  <= {advance, advance_q[2:1]};
  end

  assign ray_o = '{
    payload:  '{pixel: pixel_i, elevation: negative_q[Y] ? '0 : advance_q[Y][17:10]},
    negative: negative_q, stride: stride_q, advance: advance_q};

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (valid_i) at_most_every_third_cycle: assert (!$past(valid_i) && !$past(valid_i, 2));
  end
`endif
endmodule
