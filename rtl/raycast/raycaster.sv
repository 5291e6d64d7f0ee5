// Draws a frame of the voxel window into the SDRAM. docs/design/raycaster.md describes it.
//
//   pixel_walker -> ray_setup -> lanes -> result_queue -> a shader -> tile_writer
//                                  '----- line_fetcher -----'
//
// Every frame ends, whatever the registers and the memory hold, as long as the memory answers.
// The two resets must overlap.
module raycaster #(
  parameter int Lanes      = 6,
  parameter bit Effects    = 0,                      // those of docs/design/effects.md
  parameter int CacheLines = 256,                    // of the brick and material caches
  parameter int Width      = regs_pkg::ScreenWidth,  // of a native frame
  parameter int Height     = regs_pkg::ScreenHeight
) (
  input  logic                    clk_cpu_i,
  input  logic                    rst_cpu_i,
  input  io_pkg::io_request_t     io_i,
  output logic [31:0]             io_rdata_o,
  output logic                    idle_o,
  output settings_pkg::counters_t counters_o,  // of the last frame; they stand still while idle_o

  input  logic                    clk_ray_i,
  input  logic                    rst_ray_i,
  output mem_pkg::mem_request_t   fetch_request_o,
  input  mem_pkg::mem_response_t  fetch_response_i,
  output mem_pkg::mem_request_t   store_request_o,
  input  mem_pkg::mem_response_t  store_response_i
);
  import ray_pkg::*, settings_pkg::*, cache_pkg::*, event_pkg::*;

  if (Lanes < 1 || Lanes > 12) begin : g_lanes_check
    $error("Lanes must be 1 to 12: a longer chain outlasts the stretched reset");
  end
  if (Width % 32 != 0 || Height % 16 != 0 || Width > 1024 || Height > 512) begin : g_size_check
    $error("A frame must be whole tiles at half resolution, and at most 1024 x 512");
  end

  settings_t settings;
  look_t look;
  logic start_toggle, done_toggle;

  raycaster_registers #(.Effects(Effects)) registers (
    .clk_i(clk_cpu_i), .rst_i(rst_cpu_i), .io_i, .io_rdata_o, .idle_o, .settings_o(settings),
    .look_o(look), .start_toggle_o(start_toggle), .done_toggle_i(done_toggle), .counters_i(counters_o));

  logic clk_i, rst_i, clear, walk, walking, fetcher_idle, shader_idle, writer_idle;
  logic [Lanes-1:0] passed, retried;
  fill_t fills[Lanes+1];
  miss_t misses[Lanes+1];
  result_t results[Lanes+1];

  assign clk_i = clk_ray_i;

  frame_control #(.Lanes(Lanes)) control (
    .clk_i, .rst_i(rst_ray_i), .long_rst_o(rst_i),
    .start_toggle_i(start_toggle), .done_toggle_o(done_toggle),
    .clear_o(clear), .walk_o(walk), .idle_i(!walking && fetcher_idle && shader_idle && writer_idle),
    .passed_i(passed), .retried_i(retried), .filled_i(fills[0].valid && fills[0].word == 3),
    .hit_i(results[Lanes].valid && results[Lanes].report.what == Hits), .counters_o);

  // ---- Making rays ----

  logic ray_room, tile_room, pixel_valid, opens_tile;
  component_t [2:0] direction;
  pixel_id_t pixel;
  logic [15:0] tile_line;
  logic [Lanes-1:0] vacant, load;
  ray_t ray;
  /* verilator lint_off UNUSEDSIGNAL */  // without Effects
  tile_t tile;
  logic heading_valid;
  pixel_id_t heading_pixel;
  heading_t heading;
  point_t point;
  /* verilator lint_on UNUSEDSIGNAL */

  assign tile.slot = pixel.tile;

  pixel_walker #(.Width(Width), .Height(Height)) walker (
    .clk_i, .rst_i, .start_i(walk), .busy_o(walking), .native_i(settings.native),
    .corner_i(settings.corner), .right_i(settings.right), .down_i(settings.down),
    .ray_room_i(ray_room), .tile_room_i(tile_room), .valid_o(pixel_valid),
    .direction_o(direction), .pixel_o(pixel), .opens_tile_o(opens_tile), .tile_line_o(tile_line),
    .tile_x_o(tile.x), .tile_y_o(tile.y));

  ray_setup #(.Lanes(Lanes), .Effects(Effects)) setup (
    .clk_i, .rst_i, .look_i(look), .room_o(ray_room), .valid_i(pixel_valid), .direction_i(direction),
    .pixel_i(pixel), .heading_valid_o(heading_valid), .heading_pixel_o(heading_pixel),
    .heading_o(heading), .vacant_i(vacant), .load_o(load), .ray_o(ray));

  // ---- Following them ----

  logic result_room;
  texel_t [2:0] eye;

  assign eye        = {settings.eye[Z].texel, settings.eye[Y].texel, settings.eye[X].texel};
  assign results[0] = '0;

  for (genvar i = 0; i < Lanes; i++) begin : g_lane
    lane #(.BrickLines(CacheLines), .Effects(Effects)) lane (
      .clk_i, .rst_i, .course_i({eye, settings.first_ring, settings.view, 3'd0}),
      .origin_fraction_i({settings.eye[Z].fraction, settings.eye[Y].fraction, settings.eye[X].fraction}),
      .headroom_i(settings.headroom), .last_ring_i(settings.last_ring),
      .water_i(look.effects.water), .customs_i(look.effects.customs),
      .vacant_o(vacant[i]), .load_i(load[i]), .ray_i(ray),
      .fill_i(fills[i]), .fill_o(fills[i+1]), .miss_i(misses[i]), .miss_o(misses[i+1]),
      .result_room_i(result_room), .result_i(results[i]), .result_o(results[i+1]),
      .passed_o(passed[i]), .retried_o(retried[i]));
  end

  // A line must stay until it has reached the last lane and that lane has gone round once.
  line_fetcher #(.MostLines(CacheLines > 128 ? CacheLines : 128), .HoldCycles(20 + Lanes)) fetcher (
    .clk_i, .rst_i, .clear_i(clear), .idle_o(fetcher_idle),
    .bases_i({mem_pkg::line_t'(0), settings.brick_nodes, settings.chunk_nodes, settings.region_nodes}),
    .customs_i(look.customs), .miss_i(misses[Lanes]), .fill_o(fills[0]),
    .mem_request_o(fetch_request_o), .mem_response_i(fetch_response_i));

  // ---- Colouring and storing them ----

  logic face_valid, face_ready, shaded_valid;
  face_t face;
  block_index_t block_index;
  pixel_id_t shaded_pixel;
  logic [15:0] colour;

  result_queue #(.Lanes(Lanes)) finished (
    .clk_i, .rst_i, .eye_i(eye), .room_o(result_room), .result_i(results[Lanes]),
    .valid_o(face_valid), .ready_i(face_ready), .face_o(face), .point_o(point),
    .block_index_o(block_index));

  // The shader's misses enter the chain first and so always get through: every ray leaves by it.
  if (Effects) begin : g_effects
    effect_shader #(.CacheLines(CacheLines)) shader (
      .clk_i, .rst_i, .settings_i(settings), .look_i(look), .clear_i(clear), .idle_o(shader_idle),
      .open_i(pixel_valid && opens_tile), .tile_i(tile),
      .heading_valid_i(heading_valid), .heading_pixel_i(heading_pixel), .heading_i(heading),
      .valid_i(face_valid), .ready_o(face_ready), .face_i(face), .point_i(point),
      .block_index_i(block_index), .fill_i(fills[0]), .miss_o(misses[0]),
      .valid_o(shaded_valid), .pixel_o(shaded_pixel), .colour_o(colour));
  end else begin : g_plain
    assign shader_idle = 1'b1;
    plain_shader #(.CacheLines(CacheLines)) shader (
      .clk_i, .rst_i, .settings_i(settings), .valid_i(face_valid), .ready_o(face_ready), .face_i(face),
      .block_index_i(block_index), .fill_i(fills[1]), .miss_o(misses[0]),
      .valid_o(shaded_valid), .pixel_o(shaded_pixel), .colour_o(colour));
  end

  tile_writer #(.Width(Width)) writer (
    .clk_i, .rst_i, .native_i(settings.native), .target_i(settings.target),
    .room_o(tile_room), .idle_o(writer_idle),
    .open_i(pixel_valid && opens_tile), .tile_line_i(tile_line),
    .valid_i(shaded_valid), .pixel_i(shaded_pixel), .colour_i(colour),
    .mem_request_o(store_request_o), .mem_response_i(store_response_i));
endmodule
