// Makes a ray from a unit direction, whose parts come as from a normalizer.
// Latency:    ray_pkg::building_cycles(Pace).
// Throughput: 1 ray in Pace cycles.
module ray_builder #(
  parameter int Pace = 3
) (
  input  logic                        clk_i,
  input  ray_pkg::part_t [3/Pace-1:0] parts_i,
  input  ray_pkg::pixel_id_t          pixel_i,  // with the ray
  output ray_pkg::ray_t               ray_o
);
  import ray_pkg::*;

  localparam int Ways = 3 / Pace;

  logic [Ways-1:0] negative;
  advance_t [Ways-1:0] advance;
  stride_t [Ways-1:0] stride;

  for (genvar way = 0; way < Ways; way++) begin : g_way
    reciprocal reciprocal (
      .clk_i, .advance_i(parts_i[way].advance), .advance_o(advance[way]), .stride_o(stride[way]));
    delay_line #(.Cycles(19)) sign_delay (.clk_i, .data_i(parts_i[way].negative), .data_o(negative[way]));
  end

  logic [2:0] negative_q;
  stride_t [2:0] stride_q;
  advance_t [2:0] advance_q;

  always_ff @(posedge clk_i) begin
    negative_q <= 3'({negative, negative_q} >> Ways);
    stride_q   <= $bits(stride_q)'({stride, stride_q} >> $bits(stride));
    advance_q  <= $bits(advance_q)'({advance, advance_q} >> $bits(advance));
  end

  assign ray_o = '{
    payload:  '{pixel: pixel_i, elevation: negative_q[Y] ? '0 : advance_q[Y][17:10]},
    negative: negative_q, stride: stride_q, advance: advance_q};
endmodule
