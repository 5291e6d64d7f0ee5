// Turns a fragment into a pixel: the block's colour, dimmed by its face's light, then blended
// through fog into the sky behind it, and dithered to RGB565.
//
// Blue, green and red follow one another through the same multipliers.
// Contract:   `room_o` falls while 3 more fragments still fit.
// Throughput: 1 pixel in 3 cycles.
module shader (
  input  logic                 clk_i,
  input  logic                 rst_i,  // held for at least 16 cycles, to empty the pipeline
  input  logic [9:0]           fog_start_i,
  input  logic [15:0]          fog_density_i,
  input  ray_pkg::rgb_t        horizon_i,
  input  ray_pkg::rgb_t        zenith_i,
  input  logic [2:0][1:0][7:0] light_i,
  output logic                 room_o,
  input  logic                 valid_i,
  input  ray_pkg::fragment_t   fragment_i,
  output logic                 valid_o,
  output ray_pkg::pixel_id_t   pixel_o,
  output logic [15:0]          colour_o
);
  import ray_pkg::*;

  localparam logic [1:0] Blue = 0, Green = 1, Red = 2;
  localparam logic [7:0] InsideLight = 64;  // of a block seen from within
  localparam logic [8:0] OpaqueFog = 256;

  // A signal's suffix is its cycle. A fragment stays in cycle 0 for its three channels.
  fragment_t fragment_0;
  ending_t ending_0;
  logic valid_0;
  logic [1:0] channel_0;

  fifo #(.Width($bits(fragment_t)), .Slack(4)) queue (
    .clk_i, .rst_i, .in_valid_i(valid_i), .in_ready_o(room_o), .in_data_i(fragment_i),
    .out_valid_o(valid_0), .out_ready_i(channel_0[1]), .out_data_o(fragment_0));

  assign ending_0 = fragment_0.face.ending;

  always_ff @(posedge clk_i) channel_0 <= rst_i || !valid_0 || channel_0 == Red ? Blue : channel_0 + 1'b1;

  // Cycle 1: this channel's inputs.
  logic [7:0] level_1, horizon_1, zenith_1, elevation_1, light_1;
  logic [3:0] speckle_1;
  logic [12:0] depth_1;  // into the fog, Q10.2; signed
  logic hit_1;

  always_ff @(posedge clk_i) begin
    unique case (channel_0)  // widened so that all ones stays all ones
      Blue:    level_1 <= {fragment_0.colour[4:0], fragment_0.colour[4:2]};
      Green:   level_1 <= {fragment_0.colour[10:5], fragment_0.colour[10:9]};
      default: level_1 <= {fragment_0.colour[15:11], fragment_0.colour[15:13]};
    endcase
    unique case (ending_0.plane)
      PlaneX:  light_1 <= light_i[X][fragment_0.face.positive];
      PlaneY:  light_1 <= light_i[Y][fragment_0.face.positive];
      PlaneZ:  light_1 <= light_i[Z][fragment_0.face.positive];
      default: light_1 <= InsideLight;
    endcase
    horizon_1   <= horizon_i[channel_0];
    zenith_1    <= zenith_i[channel_0];
    elevation_1 <= ending_0.payload.elevation;
    speckle_1   <= fragment_0.face.speckle;
    depth_1     <= 13'(ending_0.distance) - 13'({fog_start_i, 2'b00});
    hit_1       <= ending_0.hit;
  end

  // Cycle 4: the lit block, the sky, and the fog between them.
  logic [8:0] speckled_1, fog_4;
  logic [7:0] level_2, light_2, lit_4, sky_4;
  logic [11:0] depth_2;
  logic [15:0] density_q;
  logic hit_3;
  /* verilator lint_off UNUSEDSIGNAL */  // the products' low bits are dropped
  logic [15:0] lit_3;
  logic [27:0] fog_3;
  /* verilator lint_on UNUSEDSIGNAL */

  assign speckled_1 = 9'(light_1) - 9'({speckle_1, 1'b0});

  multiplier #(.WidthA(8), .WidthB(8)) lighting (.clk_i, .a_i(level_2), .b_i(light_2), .product_o(lit_3));
  multiplier #(.WidthA(12), .WidthB(16)) fogging (.clk_i, .a_i(depth_2), .b_i(density_q), .product_o(fog_3));
  blender sky (
    .clk_i, .from_i(horizon_1), .to_i(zenith_1), .weight_i(9'(elevation_1)), .level_o(sky_4));
  delay_line #(.Cycles(2)) hit_to_3 (.clk_i, .data_i(hit_1), .data_o(hit_3));

  always_ff @(posedge clk_i) begin
    density_q <= fog_density_i;
    level_2   <= level_1;
    light_2   <= speckled_1[8] ? '0 : speckled_1[7:0];
    depth_2   <= depth_1[12] ? '0 : depth_1[11:0];
    lit_4     <= lit_3[15:8];
    fog_4     <= !hit_3 || fog_3[27:18] != 0 ? OpaqueFog : 9'(fog_3[17:10]);
  end

  // Cycle 7: the blend.  8: dithered by the 4x4 Bayer matrix.  9: gathered into a pixel.
  logic [7:0] level_7;
  logic [1:0] channel_7, channel_8, diagonal_7;
  logic [2:0] threshold_7;
  pixel_id_t pixel_7, pixel_8;
  /* verilator lint_off UNUSEDSIGNAL */  // no channel has more than 6 bits
  logic [8:0] dithered_8;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [5:0] clipped_8;

  blender fog (.clk_i, .from_i(lit_4), .to_i(sky_4), .weight_i(fog_4), .level_o(level_7));
  delay_line #(.Width(2 + $bits(pixel_id_t)), .Cycles(7)) pixel_to_7 (
    .clk_i, .data_i({channel_0, ending_0.payload.pixel}), .data_o({channel_7, pixel_7}));

  assign diagonal_7  = pixel_7.x[1:0] ^ pixel_7.y[1:0];
  assign threshold_7 = {diagonal_7[0], pixel_7.y[0], diagonal_7[1]} >> (channel_7 == Green);
  assign clipped_8   = dithered_8[7:2] | {6{dithered_8[8]}};

  always_ff @(posedge clk_i) begin
    dithered_8           <= 9'(level_7) + 9'(threshold_7);
    {channel_8, pixel_8} <= {channel_7, pixel_7};
    unique case (channel_8)
      Blue:    colour_o[4:0] <= clipped_8[5:1];
      Green:   colour_o[10:5] <= clipped_8;
      default: colour_o[15:11] <= clipped_8[5:1];
    endcase
    {valid_o, pixel_o} <= {channel_8 == Red, pixel_8};
  end
endmodule
