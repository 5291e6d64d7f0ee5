// Draws a frame of the voxel window into the SDRAM. docs/design/raycaster.md describes it.
//
//   ray_setup -> ray_dealer -> lanes -> result_queue -> shader -> tile_writer
//                                '------- line_fetcher ----'
//
// Every frame ends, whatever the registers and the memory hold, as long as the memory answers.
// The two resets must overlap.
module raycaster #(
  parameter int Lanes      = 6,                      // and one more, if it has shadows
  parameter int Effects    = 0,                      // the bits of the register `effects` that it has
  parameter int Pace       = 3,                      // cycles for each ray and each event: 3, or 1 with beams
  parameter int Rings      = 4,                      // or 6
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

  localparam effects_t Fitted = effects_t'(Effects);
  localparam bit Far = Rings > 4;
  localparam int AllLanes = Lanes + int'(Fitted.shadows);
  // So many tiles and events are under way. Slow services need more, and so does a quick pace.
  localparam int Tiles = Pace == 1 ? OpenTiles : Fitted.boxes && !Fitted.textures ? 2 : 4;
  localparam int Events = Pace == 1 ? 512 : Fitted.occlusion || Fitted.daylight || Fitted.light ? 128 : 16;

  if (Lanes < 1 || Lanes > 12) begin : g_lanes_check
    $error("Lanes must be 1 to 12: a longer chain outlasts the stretched reset");
  end
  if (Pace != 1 && Pace != 3 || Rings != 4 && Rings != 6) begin : g_choice_check
    $error("Pace must be 1 or 3, and Rings 4 or 6");
  end
  if (!Fitted.daylight && (Fitted.lamp || Fitted.shadows)) begin : g_effects_check
    $error("The lamp and the shadows need daylight");
  end
  if (Fitted.plain_light && (Fitted.light || Far)) begin : g_light_check
    $error("Plain light takes the place of the other, and knows only four rings");
  end
  if (Fitted.normals && !(Fitted.light && Fitted.daylight)) begin : g_normals_check
    $error("Normals need daylight and the smooth light");
  end
  if (Width % 32 != 0 || Height % 16 != 0 || Width > 1024 || Height > 512) begin : g_size_check
    $error("A frame must be whole tiles at half resolution, and at most 1024 x 512");
  end

  settings_t settings;
  look_t look;
  logic start_toggle, done_toggle;

  raycaster_registers #(.Effects(Effects), .Rings(Rings)) registers (
    .clk_i(clk_cpu_i), .rst_i(rst_cpu_i), .io_i, .io_rdata_o, .idle_o, .settings_o(settings),
    .look_o(look), .start_toggle_o(start_toggle), .done_toggle_i(done_toggle), .counters_i(counters_o));

  logic clk_i, rst_i, clear, walk, walking, fetcher_idle, shader_idle, writer_idle;
  /* verilator lint_off UNUSEDSIGNAL */  // the last lane's fill and claims; the counts of the one for shadows
  logic [AllLanes-1:0] passed, retried;
  fill_t fills[AllLanes+1];
  claims_t claims[AllLanes+1];
  /* verilator lint_on UNUSEDSIGNAL */
  miss_t misses[AllLanes+1];
  result_t results[AllLanes+1], result;
  verdict_t verdicts[AllLanes+1], own_verdict;

  assign clk_i = clk_ray_i;

  frame_control #(.Lanes(Lanes)) control (
    .clk_i, .rst_i(rst_ray_i), .long_rst_o(rst_i),
    .start_toggle_i(start_toggle), .done_toggle_o(done_toggle),
    .clear_o(clear), .walk_o(walk), .idle_i(!walking && fetcher_idle && shader_idle && writer_idle),
    .passed_i(passed[Lanes-1:0]), .retried_i(retried[Lanes-1:0]), .filled_i(fills[0].valid && fills[0].word == 3),
    .hit_i(result.valid && !result.of_beam && result.report.what == Hits), .counters_o);

  // ---- Making rays ----

  logic tile_room, opens_tile, heading_valid, sight_valid, sight_ready, shadow_valid, shadow_ready, crowded;
  tile_t tile;
  pixel_id_t heading_pixel;
  heading_t heading;
  launch_t sight, shadow, launch;
  logic [AllLanes-1:0] vacant, load;

  ray_setup #(.Width(Width), .Height(Height), .Tiles(Tiles), .Pace(Pace), .Fitted(Fitted)) setup (
    .clk_i, .rst_i, .settings_i(settings), .look_i(look), .result_i(result), .start_i(walk), .busy_o(walking),
    .tile_room_i(tile_room), .opens_tile_o(opens_tile), .tile_o(tile), .heading_valid_o(heading_valid),
    .heading_pixel_o(heading_pixel), .heading_o(heading), .valid_o(sight_valid), .ready_i(sight_ready), .launch_o(sight));

  ray_dealer #(.Lanes(AllLanes), .HasShadows(Fitted.shadows), .Quick(Pace == 1 || Fitted.shadows)) dealer (
    .clk_i, .rst_i, .sight_valid_i(sight_valid), .sight_ready_o(sight_ready), .sight_i(sight),
    .shadow_valid_i(shadow_valid), .shadow_ready_o(shadow_ready), .shadow_i(shadow), .crowded_i(crowded),
    .vacant_i(vacant), .load_o(load), .launch_o(launch));

  // ---- Following them ----

  logic result_room;

  assign results[0] = '0;
  assign result     = results[Lanes];
  assign claims[0]  = '{result: 1'b0, verdict: own_verdict.valid};

  delay_line #(.Width($bits(verdict_t)), .Cycles(1)) behind_its_claim (
    .clk_i, .data_i(own_verdict), .data_o(verdicts[0]));

  for (genvar i = 0; i < AllLanes; i++) begin : g_lane
    lane #(
      .BrickLines(CacheLines), .Far(Far), .HasWater(Fitted.water), .HasCustoms(Fitted.customs),
      .HasShadows(Fitted.shadows), .HasBeams(Pace == 1 && i < Lanes)
    ) lane (
      .clk_i, .rst_i, .settings_i(settings), .look_i(look), .vacant_o(vacant[i]), .load_i(load[i]), .launch_i(launch),
      .fill_i(fills[i]), .fill_o(fills[i+1]), .miss_i(misses[i]), .miss_o(misses[i+1]),
      .result_room_i(result_room), .claims_i(claims[i]), .claims_o(claims[i+1]),
      .result_i(i < Lanes ? results[i] : '0), .result_o(results[i+1]),
      .verdict_i(verdicts[i]), .verdict_o(verdicts[i+1]), .passed_o(passed[i]), .retried_o(retried[i]));
  end

  // A line must stay until it has reached the last lane and that lane has gone round once.
  localparam int MostLines = Pace == 1 ? 512 : Fitted.daylight || CacheLines > 128 ? 256 : 128;

  line_fetcher #(.MostLines(CacheLines > MostLines ? CacheLines : MostLines), .HoldCycles(20 + AllLanes)) fetcher (
    .clk_i, .rst_i, .clear_i(clear), .idle_o(fetcher_idle),
    .bases_i({mem_pkg::line_t'(0), settings.brick_nodes, settings.chunk_nodes, settings.region_nodes}),
    .customs_i(look.customs), .miss_i(misses[AllLanes]), .fill_o(fills[0]),
    .mem_request_o(fetch_request_o), .mem_response_i(fetch_response_i));

  // ---- Colouring and storing them ----

  logic face_valid, face_ready, shaded_valid;
  face_t face;
  point_t point;
  block_index_t block_index;
  pixel_id_t shaded_pixel;
  logic [15:0] colour;

  result_queue #(.Lanes(Lanes), .Depth(Pace == 1 ? 512 : 32)) finished (
    .clk_i, .rst_i, .eye_i({settings.eye[Z].texel, settings.eye[Y].texel, settings.eye[X].texel}),
    .room_o(result_room), .crowded_o(crowded), .result_i(result),
    .valid_o(face_valid), .ready_i(face_ready), .face_o(face), .point_o(point), .block_index_o(block_index));

  // The shader's misses enter the chain first and so always get through: every ray leaves by it.
  shader #(.CacheLines(CacheLines), .Depth(Events), .Tiles(Tiles), .Far(Far), .Pace(Pace), .Fitted(Fitted)) shader (
    .clk_i, .rst_i, .settings_i(settings), .look_i(look), .clear_i(clear), .idle_o(shader_idle),
    .open_i(opens_tile), .tile_i(tile),
    .heading_valid_i(heading_valid), .heading_pixel_i(heading_pixel), .heading_i(heading),
    .valid_i(face_valid), .ready_o(face_ready), .face_i(face), .point_i(point), .block_index_i(block_index),
    .shadow_valid_o(shadow_valid), .shadow_ready_i(shadow_ready), .shadow_o(shadow),
    .verdict_o(own_verdict), .verdict_i(verdicts[AllLanes]), .fill_i(fills[surface_pkg::has_setting(Fitted) ? 0 : 1]), .miss_o(misses[0]),
    .valid_o(shaded_valid), .pixel_o(shaded_pixel), .colour_o(colour));

  tile_writer #(.Width(Width), .Tiles(Tiles)) writer (
    .clk_i, .rst_i, .native_i(settings.native), .target_i(settings.target),
    .room_o(tile_room), .idle_o(writer_idle), .open_i(opens_tile), .tile_line_i(tile.line),
    .valid_i(shaded_valid), .pixel_i(shaded_pixel), .colour_i(colour),
    .mem_request_o(store_request_o), .mem_response_i(store_response_i));
endmodule
