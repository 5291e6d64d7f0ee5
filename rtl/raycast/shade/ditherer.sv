// Makes a dithered RGB565 pixel of blue, green and red, which come all at once or one after another.
// Contract: `valid_i` comes with blue, and the pixel holds still for Pace cycles.
// Latency:  2 cycles from red.
module ditherer #(
  parameter int Pace = 3
) (
  input  logic                   clk_i,
  input  logic                   banded_i,  // do not dither
  input  logic                   valid_i,
  input  ray_pkg::pixel_id_t     pixel_i,
  input  logic [3/Pace-1:0][7:0] levels_i,
  output logic                   valid_o,
  output ray_pkg::pixel_id_t     pixel_o,
  output logic [15:0]            colour_o
);
  import ray_pkg::*, colour_pkg::*;

  localparam int Ways = 3 / Pace;

  logic [3:0] threshold;
  logic [Ways-1:0][1:0] channels;
  /* verilator lint_off UNUSEDSIGNAL */  // no channel has more than 6 bits, and two have 5
  logic [Ways-1:0][8:0] dithered_q;
  logic [2:0][5:0] clipped_q;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [Ways-1:0][5:0] clipped;

  turn_taker #(.Pace(Pace)) turns (.clk_i, .valid_i, .turn_o(channels));
  delay_line #(.Cycles(Pace + 1)) valid_delay (.clk_i, .data_i(valid_i), .data_o(valid_o));
  delay_line #(.Width($bits(pixel_id_t)), .Cycles(2)) pixel_delay (.clk_i, .data_i(pixel_i), .data_o(pixel_o));

  assign threshold = banded_i ? '0 : dither_threshold(pixel_i.x[1:0], pixel_i.y[1:0]);
  assign colour_o  = {clipped_q[Red][5:1], clipped_q[Green], clipped_q[Blue][5:1]};

  for (genvar way = 0; way < Ways; way++) begin : g_way
    assign clipped[way] = dithered_q[way][7:2] | {6{dithered_q[way][8]}};
  end

  always_ff @(posedge clk_i) begin
    for (int way = 0; way < Ways; way++) begin
      dithered_q[way] <= 9'(levels_i[way]) + (9'(threshold) >> (channels[way] == Green ? 2 : 1));
    end
    clipped_q <= $bits(clipped_q)'({clipped, clipped_q} >> $bits(clipped));
  end
endmodule
