// Turns the events of each ray into a pixel. docs/design/effects.md describes it.
//
//   hit_gather -> surface_maker -> painter -> compositor -> ditherer
//                    '-- box_drawer
//
// It has only the parts that the fitted effects need, and draws what it would with the others
// switched off.
// Throughput: 1 event in Pace cycles.
module shader #(
  parameter int CacheLines = 256,
  parameter int Depth      = 256,  // events under way
  parameter int Tiles      = ray_pkg::OpenTiles,
  parameter bit Far        = 0,
  parameter int Pace       = 3,
  parameter settings_pkg::effects_t Fitted = '0
) (
  input  logic                    clk_i,
  input  logic                    rst_i,  // held for at least 100 cycles, to empty the pipeline
  input  settings_pkg::settings_t settings_i,
  input  settings_pkg::look_t     look_i,
  output logic                    idle_o,  // the frame's boxes have been loaded

  input  logic                    valid_i,
  output logic                    ready_o,
  input  event_pkg::face_t        face_i,
  input  event_pkg::block_index_t block_index_i,
  /* verilator lint_off UNUSEDSIGNAL */  // by what is fitted
  input  event_pkg::point_t       point_i,
  input  logic                    clear_i,
  input  logic                    open_i,
  input  ray_pkg::tile_t          tile_i,
  input  logic                    shadow_ready_i,
  input  event_pkg::verdict_t     verdict_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic                    shadow_valid_o,
  output ray_pkg::launch_t        shadow_o,
  output event_pkg::verdict_t     verdict_o,

  input  logic                    heading_valid_i,
  input  ray_pkg::pixel_id_t      heading_pixel_i,
  input  ray_pkg::heading_t       heading_i,
  input  cache_pkg::fill_t        fill_i,
  output cache_pkg::miss_t        miss_o,

  output logic                    valid_o,
  output ray_pkg::pixel_id_t      pixel_o,
  output logic [15:0]             colour_o
);
  import ray_pkg::*, cache_pkg::*, fragment_pkg::*, box_pkg::*, surface_pkg::*;

  localparam int Painting = painting_cycles(Fitted);

  miss_t gather_miss;
  /* verilator lint_off UNUSEDSIGNAL */  // by what is fitted
  logic [OpenTiles-1:0] tiles_ready;
  pixel_id_t box_pixel;
  /* verilator lint_on UNUSEDSIGNAL */
  logic fragment_valid, surface_valid, blue_valid;
  fragment_t fragment;
  cell_light_pkg::surroundings_t surroundings;
  box_pixel_t box;
  surface_t surface;
  logic [3/Pace-1:0][7:0] painted, levels;
  pixel_id_t pixel;

  if (Pace == 1 || has_setting(Fitted)) begin : g_gather
    hit_gather #(.CacheLines(CacheLines), .Depth(Depth), .Far(Far), .Pace(Pace), .Fitted(Fitted)) gather (
      .clk_i, .rst_i, .settings_i, .look_i, .valid_i, .ready_o, .face_i, .point_i, .block_index_i,
      .fill_i, .miss_o(gather_miss), .shadow_valid_o, .shadow_ready_i, .shadow_o, .verdict_o, .verdict_i,
      .tiles_ready_i(tiles_ready), .valid_o(fragment_valid), .fragment_o(fragment), .surroundings_o(surroundings));
  end else begin : g_materials
    material_gather #(.CacheLines(CacheLines), .Fitted(Fitted)) gather (
      .clk_i, .rst_i, .settings_i, .look_i, .valid_i, .ready_o, .face_i, .block_index_i,
      .fill_i, .miss_o(gather_miss), .valid_o(fragment_valid), .fragment_o(fragment));
    assign {shadow_valid_o, shadow_o, verdict_o, surroundings} = '0;
  end

  if (Fitted.boxes) begin : g_boxes
    miss_t miss;
    fill_t fill_q;
    logic open_q;
    tile_t tile_q;
    logic [6:0] count_q;

    always_ff @(posedge clk_i) begin
      miss_o                   <= miss.valid ? miss : gather_miss;
      {fill_q, open_q, tile_q} <= {fill_i, open_i, tile_i};
      count_q                  <= look_i.effects.boxes ? look_i.box_count : '0;
    end

    box_drawer #(.Tiles(Tiles), .Textured(Fitted.textures)) boxes (
      .clk_i, .rst_i, .address_i(look_i.boxes), .count_i(count_q), .clear_i, .idle_o,
      .fill_i(fill_q), .miss_o(miss), .open_i(open_q), .tile_i(tile_q), .ready_o(tiles_ready),
      .pixel_i(box_pixel), .box_o(box));
  end else begin : g_no_boxes
    assign {miss_o, idle_o, tiles_ready, box} = {gather_miss, {1 + OpenTiles{1'b1}}, box_pixel_t'(0)};
  end

  surface_maker #(.Tiles(Tiles), .Pace(Pace), .Fitted(Fitted)) surfaces (
    .clk_i, .settings_i, .look_i, .heading_valid_i, .heading_pixel_i, .heading_i,
    .valid_i(fragment_valid), .fragment_i(fragment), .surroundings_i(surroundings),
    .box_pixel_o(box_pixel), .box_i(box), .valid_o(surface_valid), .surface_o(surface));

  for (genvar way = 0; way < 3 / Pace; way++) begin : g_channel
    painter #(.Pace(Pace), .Way(way), .Rich(is_rich(Fitted)), .Warm(Fitted.plain_light)) painter (
      .clk_i, .settings_i, .look_i, .valid_i(surface_valid), .surface_i(surface), .level_o(painted[way]));
  end

  if (Fitted.water) begin : g_layers
    logic [3/Pace-1:0][7:0] painted_13;

    paced_delay #(.Width($bits(painted)), .Cycles(13 - Painting), .Pace(1)) levels_to_13 (
      .clk_i, .valid_i(1'b1), .data_i(painted), .data_o(painted_13));
    compositor #(.Tiles(Tiles), .Far(Far), .Pace(Pace), .Frugal(!is_rich(Fitted))) layers (
      .clk_i, .look_i, .valid_i(surface_valid), .layer_i(surface.layer), .levels_i(painted_13),
      .valid_o(blue_valid), .pixel_o(pixel), .levels_o(levels));
  end else begin : g_one_layer
    delay_line #(.Cycles(Painting)) valid_delay (.clk_i, .data_i(surface_valid), .data_o(blue_valid));
    paced_delay #(.Width($bits(pixel)), .Cycles(Painting), .Pace(Pace), .Holds(1)) pixel_delay (
      .clk_i, .valid_i(surface_valid), .data_i(surface.layer.pixel), .data_o(pixel));
    assign levels = painted;
  end

  ditherer #(.Pace(Pace)) dither (
    .clk_i, .banded_i(settings_i.banded), .valid_i(blue_valid), .pixel_i(pixel), .levels_i(levels),
    .valid_o, .pixel_o, .colour_o);
endmodule
