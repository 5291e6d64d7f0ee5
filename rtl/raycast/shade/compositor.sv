// Adds up each pixel's layers, from front to back, and gives its colour when its ray has ended.
//
// Water or glass takes its share of a pixel only at the ray's next event, which tells how deep it
// was. Until then it waits in RAM, with what the pixel has gathered so far.
// Contract:   the layer holds still for 3 cycles from `valid_i`. Its blue, green and red come in
//             cycles 11 to 13. Two layers of one pixel are at least 15 cycles apart.
// Throughput: 1 layer in 3 cycles.
module compositor (
  input  logic                clk_i,
  input  logic                banded_i,
  input  logic                valid_i,
  input  surface_pkg::layer_t layer_i,
  input  logic [7:0]          level_i,
  output logic                valid_o,
  output ray_pkg::pixel_id_t  pixel_o,
  output logic [15:0]         colour_o
);
  import ray_pkg::*, colour_pkg::*, surface_pkg::*;

  localparam int Pixels = 2 ** $bits(pixel_id_t);

  typedef struct packed {
    logic [8:0]  transmitted;  // the share that the layers before it left
    logic [13:0] entered;
    logic [7:0]  opacity;
    logic [5:0]  density;
  } medium_t;

  // A signal's suffix is the first cycle in which it is valid.
  logic [16:1] valid_q;
  /* verilator lint_off UNUSEDSIGNAL */  // each stage has used some more of it
  layer_t layer_3, layer_6, layer_9, layer_12, layer_14;
  /* verilator lint_on UNUSEDSIGNAL */

  always_ff @(posedge clk_i) begin
    valid_q <= {valid_q[15:1], valid_i};
    if (valid_q[2]) layer_3 <= layer_i;
    if (valid_q[5]) layer_6 <= layer_3;
    if (valid_q[8]) layer_9 <= layer_6;
    if (valid_q[11]) layer_12 <= layer_9;
    if (valid_q[13]) layer_14 <= layer_12;
  end

  // ---- Cycle 5: the medium's depth.  8: its opacity.  11: its share, and the ray's end's ----

  medium_t medium_2, medium_3;
  logic [14:0] depth_4;  // signed
  logic [13:0] depth_5;
  logic [5:0] density_5;
  logic [7:0] opacity_6;
  logic [16:0] opacity_7;
  logic [8:0] opacity_8, transmitted_6, transmitted_8, medium_share_10, medium_share_11, own_share_11, left_11;
  /* verilator lint_off UNUSEDSIGNAL */  // the products' low bits are dropped
  logic [19:0] thickness_6;
  logic [17:0] share_9;
  /* verilator lint_on UNUSEDSIGNAL */

  block_ram #(.Width($bits(medium_t)), .Depth(Pixels)) media (
    .clk_write_i(clk_i), .write_i(valid_q[11]), .write_address_i(layer_9.pixel),
    .write_data_i({left_11, layer_9.distance, layer_9.opacity, layer_9.density}),
    .clk_read_i(clk_i), .read_address_i(layer_i.pixel), .read_data_o(medium_2));
  multiplier #(.WidthA(14), .WidthB(6)) thickening (
    .clk_i, .a_i(depth_5), .b_i(density_5), .product_o(thickness_6));
  multiplier #(.WidthA(9), .WidthB(9)) sharing (
    .clk_i, .a_i(opacity_8), .b_i(transmitted_8), .product_o(share_9));

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) medium_3 <= medium_2;
    if (valid_q[3]) depth_4 <= 15'(layer_3.distance) - 15'(medium_3.entered);
    if (valid_q[4]) {depth_5, density_5} <= {depth_4[14] ? '0 : depth_4[13:0], medium_3.density};
    if (valid_q[5]) {opacity_6, transmitted_6} <= {medium_3.opacity, medium_3.transmitted};
    if (valid_q[6]) opacity_7 <= 17'(opacity_6) + 17'(thickness_6[19:4]);
    if (valid_q[7]) begin
      opacity_8     <= !layer_6.wet ? '0 : opacity_7[16:8] != 0 ? Whole : opacity_7[8:0];
      transmitted_8 <= layer_6.layered ? transmitted_6 : Whole;
    end
    if (valid_q[9]) medium_share_10 <= share_9[16:8];
    if (valid_q[10]) begin
      medium_share_11 <= medium_share_10;
      left_11         <= transmitted_8 - medium_share_10;
      own_share_11    <= layer_9.ends ? transmitted_8 - medium_share_10 : '0;
    end
  end

  // ---- Cycle 14: each channel's sum so far ----

  logic [1:0] channel_9, channel_14;
  logic [7:0] gathered_10, gathered_11, gathered_13, gathered_14, tint_10, tint_11, level_14;
  logic [16:0] from_medium_12, from_own_12;
  /* verilator lint_off UNUSEDSIGNAL */  // the low bits are dropped, and the shares add up to 1
  logic [16:0] added_13;
  /* verilator lint_on UNUSEDSIGNAL */
  logic layered_10, writes_14;

  block_ram #(.Width(16), .Depth(4 * Pixels)) channels (
    .clk_write_i(clk_i), .write_i(writes_14), .write_address_i({layer_14.pixel, channel_14}),
    .write_data_i({gathered_14, level_14}),
    .clk_read_i(clk_i), .read_address_i({layer_9.pixel, channel_9}), .read_data_o({gathered_10, tint_10}));
  multiplier #(.WidthA(8), .WidthB(9)) medium_part (
    .clk_i, .a_i(tint_11), .b_i(medium_share_11), .product_o(from_medium_12));
  multiplier #(.WidthA(8), .WidthB(9)) own_part (
    .clk_i, .a_i(level_i), .b_i(own_share_11), .product_o(from_own_12));
  delay_line #(.Width(8), .Cycles(2)) gathered_to_13 (.clk_i, .data_i(gathered_11), .data_o(gathered_13));
  delay_line #(.Width(8), .Cycles(3)) level_to_14 (.clk_i, .data_i(level_i), .data_o(level_14));

  always_ff @(posedge clk_i) begin
    channel_9              <= valid_q[8] ? Blue : valid_q[9] ? Green : Red;
    layered_10             <= layer_9.layered;
    {gathered_11, tint_11} <= layered_10 ? {gathered_10, tint_10} : '0;
    added_13               <= from_medium_12 + from_own_12;
    gathered_14            <= gathered_13 + added_13[15:8];
    channel_14             <= valid_q[13] ? Blue : valid_q[14] ? Green : Red;
    writes_14              <= valid_q[15:13] != 0;
  end

  ditherer dither (
    .clk_i, .banded_i, .valid_i(valid_q[16] && layer_14.ends), .channel_i(channel_14),
    .pixel_i(layer_14.pixel), .level_i(gathered_14), .valid_o, .pixel_o, .colour_o);

`ifndef SYNTHESIS
  pixel_id_t [14:1] pixel_q;  // beside `valid_q`

  always_ff @(posedge clk_i) begin
    pixel_q <= {pixel_q[13:1], layer_i.pixel};
    if (valid_q[2:1] != 0) layer_holds_still: assert ($stable(layer_i));
    if (valid_i) begin
      for (int age = 1; age <= 14; age++) begin
        layers_of_a_pixel_are_apart: assert (!valid_q[age] || pixel_q[age] != layer_i.pixel);
      end
    end
  end
`endif
endmodule
