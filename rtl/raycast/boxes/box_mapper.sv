// Finds the texel of a moving box that a pixel shows: the eye's place among the box's own texels,
// plus the way that the ray has come. Cycles are counted as in box_drawer, for the pixel's last slab.
// Throughput: 1 pixel in 3 cycles, and one of its slabs in each.
module box_mapper (
  input  logic                clk_i,
  // Cycle 6
  input  logic [17:0]         speed_i,      // at which the ray crosses the slab, Q1.17
  input  logic                backwards_i,  // towards lower texels
  input  logic [13:0]         eye_i,        // in texels, Q8.6
  // Cycle 10
  input  logic                valid_i,
  input  logic [17:0]         nearness_i,
  input  logic [15:0]         distance_i,
  // Cycle 35
  output box_pkg::box_texel_t texel_o
);
  import ray_pkg::*;

  // A signal's suffix is its cycle. The first slab is two cycles ahead of the last.
  /* verilator lint_off UNUSEDSIGNAL */  // the products' and the sum's low bits are dropped; depths wrap
  stride_t stride_29;
  logic [33:0] depth_30;
  logic [35:0] way_34;
  logic [13:0] place_34;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [15:0] distance_29;
  logic [17:0] depth_31, speed_33;  // the first in blocks, Q8.10
  logic [13:0] eye_34;
  logic valid_30, parallel_30, shallow_30, backwards_34;

  /* verilator lint_off PINCONNECTEMPTY */  // only the quotient
  reciprocal divider (.clk_i, .advance_i(nearness_i), .advance_o(), .stride_o(stride_29));
  /* verilator lint_on PINCONNECTEMPTY */
  paced_delay #(.Width(16), .Cycles(19)) distance_to_29 (
    .clk_i, .valid_i, .data_i(distance_i), .data_o(distance_29));
  delay_line #(.Cycles(20)) valid_to_30 (.clk_i, .data_i(valid_i), .data_o(valid_30));
  paced_delay #(.Width(18), .Cycles(27), .Pace(1)) speed_to_33 (
    .clk_i, .valid_i(1'b1), .data_i(speed_i), .data_o(speed_33));
  paced_delay #(.Width(15), .Cycles(28), .Pace(1)) eye_to_34 (
    .clk_i, .valid_i(1'b1), .data_i({backwards_i, eye_i}), .data_o({backwards_34, eye_34}));
  multiplier #(.WidthA(16)) to_depth (.clk_i, .a_i(distance_29), .b_i(stride_29.blocks), .product_o(depth_30));
  multiplier to_way (.clk_i, .a_i(depth_31), .b_i(speed_33), .product_o(way_34));

  assign place_34 = eye_34 + (way_34[31:18] ^ {14{backwards_34}});

  always_ff @(posedge clk_i) begin
    {parallel_30, shallow_30} <= {stride_29.parallel, stride_29.shallow};
    if (valid_30) depth_31 <= parallel_30 ? '0 : shallow_30 ? depth_30[25:8] : depth_30[33:16];
    texel_o <= {place_34[13:6], texel_o[2:1]};
  end
endmodule
