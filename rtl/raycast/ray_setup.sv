// Makes a ray from each pixel's direction, one axis a cycle, and deals the rays to the lanes.
// Contract:   `room_o` promises a place for one more ray, so the pipeline never stalls. A lane is
//             sent a ray, by one cycle of its `load_o`, only while it is `vacant_i`.
// Throughput: 1 ray in 3 cycles.
module ray_setup #(
  parameter int Lanes = 4
) (
  input  logic                      clk_i,
  input  logic                      rst_i,  // held for at least 32 cycles, to empty the pipeline
  output logic                      room_o,
  input  logic                      valid_i,
  input  ray_pkg::component_t [2:0] direction_i,
  input  ray_pkg::pixel_id_t        pixel_i,
  input  logic [Lanes-1:0]          vacant_i,
  output logic [Lanes-1:0]          load_o,
  output ray_pkg::ray_t             ray_o
);
  import ray_pkg::*;

  localparam int QueueDepth = 16;
  localparam int DivisionCycles = 19;

  logic unit_valid, unit_negative, negative;
  advance_t unit_advance, advance;
  stride_t stride;

  normalizer normalizer (
    .clk_i, .valid_i, .direction_i,
    .valid_o(unit_valid), .negative_o(unit_negative), .advance_o(unit_advance));
  reciprocal reciprocal (.clk_i, .advance_i(unit_advance), .advance_o(advance), .stride_o(stride));
  delay_line #(.Cycles(DivisionCycles)) sign_delay (
    .clk_i, .data_i(unit_negative), .data_o(negative));

  // The axes are shifted in as they come, and the ray is whole three cycles after its x.
  logic [2:0] negative_q;
  stride_t [2:0] stride_q;
  advance_t [2:0] advance_q;
  logic whole;
  pixel_id_t pixel;
  ray_t ray;

  always_ff @(posedge clk_i) begin
    negative_q <= {negative, negative_q[2:1]};
    stride_q   <= {stride, stride_q[2:1]};
    advance_q  <= {advance, advance_q[2:1]};
  end

  delay_line #(.Cycles(DivisionCycles + 3)) valid_delay (
    .clk_i, .data_i(unit_valid), .data_o(whole));

  assign ray = '{
    payload:  '{pixel: pixel, elevation: negative_q[Y] ? '0 : advance_q[Y][17:10]},
    negative: negative_q, stride: stride_q, advance: advance_q};

  logic ray_waiting, dealing_q;

  /* verilator lint_off PINCONNECTEMPTY */  // `promised_q` keeps both queues within their size
  fifo #(.Width($bits(pixel_id_t)), .Depth(QueueDepth)) pixels (
    .clk_i, .rst_i, .in_valid_i(valid_i), .in_ready_o(), .in_data_i(pixel_i),
    .out_valid_o(), .out_ready_i(whole), .out_data_o(pixel));
  fifo #(.Width($bits(ray_t)), .Depth(QueueDepth)) rays (
    .clk_i, .rst_i, .in_valid_i(whole), .in_ready_o(), .in_data_i(ray),
    .out_valid_o(ray_waiting), .out_ready_i(dealing_q), .out_data_o(ray_o));
  /* verilator lint_on PINCONNECTEMPTY */

  logic [$clog2(QueueDepth):0] promised_q;  // rays begun and not yet dealt
  logic deal;

  assign room_o = !promised_q[$clog2(QueueDepth)];
  assign deal   = ray_waiting && !dealing_q && vacant_i != 0;

  always_ff @(posedge clk_i) begin
    dealing_q  <= deal;
    load_o     <= deal ? vacant_i & -vacant_i : '0;  // the first vacant lane
    promised_q <= promised_q + $bits(promised_q)'(valid_i) - $bits(promised_q)'(dealing_q);
    if (rst_i) {dealing_q, load_o, promised_q} <= '0;
  end
endmodule
