// Turns the events of each ray into a pixel, with every effect. docs/design/effects.md describes it.
//
//   hit_gather -> surface_maker -> painter -> compositor
//                    '-- box_drawer
//
// With every effect switched off, it draws what plain_shader draws.
// Throughput: 1 event in 3 cycles.
module effect_shader #(
  parameter int CacheLines = 512
) (
  input  logic                    clk_i,
  input  logic                    rst_i,  // held for at least 100 cycles, to empty the pipeline
  input  settings_pkg::settings_t settings_i,
  input  settings_pkg::look_t     look_i,
  input  logic                    clear_i,
  output logic                    idle_o,  // the frame's boxes have been loaded

  input  logic                    open_i,
  input  ray_pkg::tile_t          tile_i,
  input  logic                    heading_valid_i,
  input  ray_pkg::pixel_id_t      heading_pixel_i,
  input  ray_pkg::heading_t       heading_i,

  input  logic                    valid_i,
  output logic                    ready_o,
  input  event_pkg::face_t        face_i,
  input  event_pkg::point_t       point_i,
  input  event_pkg::block_index_t block_index_i,

  input  cache_pkg::fill_t        fill_i,
  output cache_pkg::miss_t        miss_o,

  output logic                    valid_o,
  output ray_pkg::pixel_id_t      pixel_o,
  output logic [15:0]             colour_o
);
  import ray_pkg::*, cache_pkg::*, fragment_pkg::*, box_pkg::*, surface_pkg::*;

  miss_t gather_miss, box_miss;
  fill_t box_fill_q;
  logic open_q;
  tile_t tile_q;
  logic [6:0] box_count_q;

  always_ff @(posedge clk_i) begin
    miss_o                       <= box_miss.valid ? box_miss : gather_miss;
    {box_fill_q, open_q, tile_q} <= {fill_i, open_i, tile_i};
    box_count_q                  <= look_i.effects.boxes ? look_i.box_count : '0;
  end

  logic [OpenTiles-1:0] tiles_ready;
  logic fragment_valid, surface_valid;
  fragment_t fragment;
  pixel_id_t box_pixel;
  box_pixel_t box;
  surface_t surface;
  logic [7:0] level;

  hit_gather #(.CacheLines(CacheLines), .Depth(CacheLines >= 256 ? 256 : 32)) gather (
    .clk_i, .rst_i, .settings_i, .look_i, .valid_i, .ready_o, .face_i, .point_i, .block_index_i,
    .fill_i, .miss_o(gather_miss),
    .tiles_ready_i(tiles_ready), .valid_o(fragment_valid), .fragment_o(fragment));
  box_drawer boxes (
    .clk_i, .rst_i, .address_i(look_i.boxes), .count_i(box_count_q), .clear_i, .idle_o,
    .fill_i(box_fill_q), .miss_o(box_miss), .open_i(open_q), .tile_i(tile_q), .ready_o(tiles_ready),
    .pixel_i(box_pixel), .box_o(box));
  surface_maker surfaces (
    .clk_i, .settings_i, .look_i, .heading_valid_i, .heading_pixel_i, .heading_i,
    .valid_i(fragment_valid), .fragment_i(fragment), .box_pixel_o(box_pixel), .box_i(box),
    .valid_o(surface_valid), .surface_o(surface));
  painter painter (
    .clk_i, .settings_i, .look_i, .valid_i(surface_valid), .surface_i(surface), .level_o(level));
  compositor layers (
    .clk_i, .banded_i(settings_i.banded), .valid_i(surface_valid), .layer_i(surface.layer),
    .level_i(level), .valid_o, .pixel_o, .colour_o);
endmodule
