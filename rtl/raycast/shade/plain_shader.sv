// Turns each ray's end into a pixel, with no effects: the block's colour, dimmed by its face's
// light, then blended through fog into the sky behind it.
//
// Blue, green and red follow one another through the same multipliers.
// Throughput: 1 pixel in 3 cycles.
module plain_shader #(
  parameter int CacheLines = 256
) (
  input  logic                    clk_i,
  input  logic                    rst_i,  // held for at least 24 cycles, to empty the pipeline
  /* verilator lint_off UNUSEDSIGNAL */  // the settings of the tables, the light and the sky
  input  settings_pkg::settings_t settings_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                    valid_i,
  output logic                    ready_o,
  input  event_pkg::face_t        face_i,
  input  event_pkg::block_index_t block_index_i,
  input  cache_pkg::fill_t        fill_i,
  output cache_pkg::miss_t        miss_o,
  output logic                    valid_o,
  output ray_pkg::pixel_id_t      pixel_o,
  output logic [15:0]             colour_o
);
  import ray_pkg::*, event_pkg::*, fragment_pkg::*, colour_pkg::*;

  logic found, room;
  face_t found_face;
  /* verilator lint_off UNUSEDSIGNAL */  // only the colours
  material_t material;
  /* verilator lint_on UNUSEDSIGNAL */

  material_fetch #(.Lines(CacheLines), .PayloadBits($bits(face_t))) materials (
    .clk_i, .rst_i, .chunk_table_i(settings_i.chunk_table), .colour_table_i(settings_i.colour_table),
    .design_cells_i('0), .valid_i, .ready_o, .wanted_i(face_i.report.what == Hits), .block_index_i,
    .payload_i(face_i), .fill_i, .miss_o,
    .room_i(room), .valid_o(found), .material_o(material), .payload_o(found_face));

  // A signal's suffix is its cycle. A face stays in cycle 0 for its three channels.
  face_t face_0;
  logic [15:0] colour_0;
  logic valid_0;
  logic [1:0] channel_0;

  fifo #(.Width($bits(face_t) + 16), .Slack(4)) queue (
    .clk_i, .rst_i, .in_valid_i(found), .in_ready_o(room),
    .in_data_i({found_face, is_top(found_face) ? material.top : material.side}),
    .out_valid_o(valid_0), .out_ready_i(channel_0[1]), .out_data_o({face_0, colour_0}));

  always_ff @(posedge clk_i) channel_0 <= rst_i || !valid_0 || channel_0 == Red ? Blue : channel_0 + 1'b1;

  // Cycle 4: the lit block, the sky, and the fog between them.  7: the blend.
  logic [7:0] level_1, level_2, horizon_1, zenith_1, elevation_1, light_2, lit_4, sky_4, level_7;
  logic [8:0] fog_4;
  /* verilator lint_off UNUSEDSIGNAL */  // the product's low bits are dropped
  logic [15:0] lit_3;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [1:0] channel_7;
  pixel_id_t pixel_7;

  always_ff @(posedge clk_i) begin
    level_1     <= level_of(colour_0, channel_0);
    horizon_1   <= settings_i.horizon[channel_0];
    zenith_1    <= settings_i.zenith[channel_0];
    elevation_1 <= face_0.report.payload.elevation;
    level_2     <= level_1;
    lit_4       <= lit_3[15:8];
  end

  face_light light (.clk_i, .light_i(settings_i.light), .speckled_i(1'b1), .face_i(face_0), .light_o(light_2));
  multiplier #(.WidthA(8), .WidthB(8)) lighting (.clk_i, .a_i(level_2), .b_i(light_2), .product_o(lit_3));
  fog_meter fog (
    .clk_i, .start_i(settings_i.fog_start), .density_i(settings_i.fog_density),
    .distance_i(face_0.report.distance[17:6]), .opaque_i(face_0.report.what == Escapes), .fog_o(fog_4));
  blender sky (.clk_i, .from_i(horizon_1), .to_i(zenith_1), .weight_i(9'(elevation_1)), .level_o(sky_4));
  blender haze (.clk_i, .from_i(lit_4), .to_i(sky_4), .weight_i(fog_4), .level_o(level_7));
  delay_line #(.Width(2 + $bits(pixel_id_t)), .Cycles(7)) pixel_to_7 (
    .clk_i, .data_i({channel_0, face_0.report.payload.pixel}), .data_o({channel_7, pixel_7}));
  ditherer dither (
    .clk_i, .banded_i(settings_i.banded), .valid_i(1'b1), .channel_i(channel_7), .pixel_i(pixel_7),
    .level_i(level_7), .valid_o, .pixel_o, .colour_o);
endmodule
