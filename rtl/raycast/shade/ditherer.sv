// Gathers blue, green and red, which come one after another, into a dithered RGB565 pixel.
// Latency: 2 cycles from red.
module ditherer (
  input  logic               clk_i,
  input  logic               banded_i,  // do not dither
  input  logic               valid_i,
  input  logic [1:0]         channel_i,
  input  ray_pkg::pixel_id_t pixel_i,
  input  logic [7:0]         level_i,
  output logic               valid_o,
  output ray_pkg::pixel_id_t pixel_o,
  output logic [15:0]        colour_o
);
  import ray_pkg::*, colour_pkg::*;

  logic [3:0] threshold;
  /* verilator lint_off UNUSEDSIGNAL */  // no channel has more than 6 bits
  logic [8:0] dithered_q;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [5:0] clipped;
  logic [1:0] channel_q;
  logic valid_q;
  pixel_id_t pixel_q;

  assign threshold = banded_i ? '0 : dither_threshold(pixel_i.x[1:0], pixel_i.y[1:0]);
  assign clipped   = dithered_q[7:2] | {6{dithered_q[8]}};

  always_ff @(posedge clk_i) begin
    dithered_q                    <= 9'(level_i) + (9'(threshold) >> (channel_i == Green ? 2 : 1));
    {valid_q, channel_q, pixel_q} <= {valid_i, channel_i, pixel_i};
    unique case (channel_q)
      Blue:    colour_o[4:0] <= clipped[5:1];
      Green:   colour_o[10:5] <= clipped;
      default: colour_o[15:11] <= clipped[5:1];
    endcase
    {valid_o, pixel_o} <= {valid_q && channel_q == Red, pixel_q};
  end
endmodule
