// Makes a ray for each pixel of a frame, and at a pace of 1 those of the tiles' beams.
//
//   pixel_walker -> normalizer -> beam_tracer -> ray_builder -> ray_queue
//
// Contract:   a tile is opened while `tile_room_i`, before its first ray. A ray's heading is given
//             before the ray.
// Throughput: 1 ray in Pace cycles.
module ray_setup #(
  parameter int Width  = regs_pkg::ScreenWidth,
  parameter int Height = regs_pkg::ScreenHeight,
  parameter int Tiles  = ray_pkg::OpenTiles,
  parameter int Pace   = 3,
  parameter settings_pkg::effects_t Fitted = '0  // a heading has only what these need
) (
  input  logic                    clk_i,
  input  logic                    rst_i,  // held for at least 40 cycles, to empty the pipeline
  /* verilator lint_off UNUSEDSIGNAL */  // the camera; the sun; the ends of the beams' rays
  input  settings_pkg::settings_t settings_i,
  input  settings_pkg::look_t     look_i,
  input  event_pkg::result_t      result_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                    start_i,
  output logic                    busy_o,
  input  logic                    tile_room_i,
  output logic                    opens_tile_o,
  output ray_pkg::tile_t          tile_o,
  output logic                    heading_valid_o,
  output ray_pkg::pixel_id_t      heading_pixel_o,
  output ray_pkg::heading_t       heading_o,
  output logic                    valid_o,
  input  logic                    ready_i,
  output ray_pkg::launch_t        launch_o
);
  import ray_pkg::*;

  localparam int Ways = 3 / Pace, Building = building_cycles(Pace);
  // Neighbouring tiles need the same nodes. Where the SDRAM's time is short, more of them follow one another.
  localparam int BandTiles = Pace == 3 ? 1 : Height / 16 % 5 == 0 ? 5 : Height / 16 % 3 == 0 ? 3 : 1;

  // ---- Cycle 1: each pixel's components.  2: their magnitudes, Q1.17.  11: its unit direction ----

  logic walking, walker_ray_room, walker_tile_room, walker_opens, valid_0, valid_11;
  /* verilator lint_off UNUSEDSIGNAL */  // only at a pace of 3; the low bits keep the walker's sums exact
  logic walker_begins;
  component_t [2:0] direction_0;
  /* verilator lint_on UNUSEDSIGNAL */
  tile_t walker_tile;
  pixel_id_t pixel_0;
  logic [2:1] valid_q;
  logic [Ways-1:0][1:0] axes_0;
  logic [Ways-1:0][18:0] components_1;
  part_t [Ways-1:0] parts_2, parts_11;
  logic [11:0] scale_11;

  pixel_walker #(.Width(Width), .Height(Height), .BandTiles(BandTiles), .Tiles(Tiles), .Pace(Pace)) walker (
    .clk_i, .rst_i, .start_i, .busy_o(walking), .native_i(settings_i.native),
    .corner_i(settings_i.corner), .right_i(settings_i.right), .down_i(settings_i.down),
    .ray_room_i(walker_ray_room), .tile_room_i(walker_tile_room), .opens_tile_o(walker_opens),
    .tile_o(walker_tile), .begins_o(walker_begins), .valid_o(valid_0), .direction_o(direction_0), .pixel_o(pixel_0));
  turn_taker #(.Pace(Pace)) turns (.clk_i, .valid_i(valid_0), .turn_o(axes_0));

  always_ff @(posedge clk_i) begin
    valid_q <= {valid_q[1], valid_0};
    for (int way = 0; way < Ways; way++) begin
      components_1[way] <= direction_0[axes_0[way]][31:13];
      parts_2[way]      <= {components_1[way][18], components_1[way][17:0] ^ {18{components_1[way][18]}}};
    end
  end

  normalizer #(.Pace(Pace)) normalizer (
    .clk_i, .valid_i(valid_q[2]), .parts_i(parts_2), .valid_o(valid_11), .parts_o(parts_11), .scale_o(scale_11));

  // ---- The directions to make rays of, and what joins each once it is built ----

  logic room, promise, aimed, built;
  part_t [Ways-1:0] parts;
  /* verilator lint_off UNUSEDSIGNAL */  // without boxes
  logic [11:0] scale;
  /* verilator lint_on UNUSEDSIGNAL */
  ray_t ray;
  launch_t launch;

  if (Pace == 1) begin : g_beams
    pixel_id_t pixel_11;
    purpose_e purpose, built_purpose;
    payload_t payload, built_payload;
    ring_t ring, built_ring;
    range_t start, built_start;
    crossed_t crossed;
    logic tracing;

    paced_delay #(.Width($bits(pixel_id_t)), .Cycles(11), .Pace(1)) pixel_to_11 (
      .clk_i, .valid_i(valid_0), .data_i(pixel_0), .data_o(pixel_11));
    beam_tracer beams (
      .clk_i, .rst_i, .settings_i, .busy_o(tracing), .room_o(walker_tile_room), .open_i(walker_opens),
      .tile_i(walker_tile), .valid_i(valid_11), .pixel_i(pixel_11), .parts_i(parts_11), .scale_i(scale_11),
      .result_i, .tile_room_i, .opens_tile_o, .tile_o, .ray_room_i(room), .promise_o(promise),
      .valid_o(aimed), .purpose_o(purpose), .payload_o(payload), .ring_o(ring), .start_o(start),
      .parts_o(parts), .scale_o(scale));
    head_start #(.Cycles(Building)) skipping (
      .clk_i, .eye_i(settings_i.eye), .start_i(start), .parts_i(parts), .crossed_o(crossed));
    paced_delay #(.Width($bits({purpose, payload, ring, start})), .Cycles(Building), .Pace(1)) course_delay (
      .clk_i, .valid_i(aimed), .data_i({purpose, payload, ring, start}),
      .data_o({built_purpose, built_payload, built_ring, built_start}));

    assign {walker_ray_room, busy_o, heading_pixel_o} = {1'b1, walking || tracing, built_payload.pixel};

    always_comb begin
      launch = '{ray: ray, course: '{purpose: built_purpose, ring: built_ring, range: built_start,
                                     place: {16'(crossed[Z]), 16'(crossed[Y]), 16'(crossed[X])}}};
      if (built_purpose == Beam) launch.ray.payload = built_payload;
    end
  end else begin : g_no_beams
    paced_delay #(.Width($bits(pixel_id_t)), .Cycles(11 + Building)) pixel_delay (
      .clk_i, .valid_i(valid_0), .data_i(pixel_0), .data_o(heading_pixel_o));

    assign {walker_ray_room, walker_tile_room, promise} = {room, tile_room_i, walker_begins};
    assign {busy_o, opens_tile_o, tile_o}               = {walking, walker_opens, walker_tile};
    assign {aimed, parts, scale}                        = {valid_11, parts_11, scale_11};
    assign launch = '{ray: ray, course: '{purpose: Sight, ring: '0, default: '0}};
  end

  launch_t queued;

  ray_builder #(.Pace(Pace)) builder (.clk_i, .parts_i(parts), .pixel_i(heading_pixel_o), .ray_o(ray));
  delay_line #(.Cycles(Building)) valid_delay (.clk_i, .data_i(aimed), .data_o(built));
  ray_queue #(.Depth(Pace == 1 ? 32 : 16)) queue (
    .clk_i, .rst_i, .room_o(room), .promise_i(promise), .cancel_i(1'b0), .valid_i(built), .launch_i(launch),
    .valid_o, .ready_i, .launch_o(queued));

  always_comb begin
    launch_o = queued;
    if (Pace == 3) launch_o.course = '{purpose: Sight, ring: settings_i.first_ring, default: '0};
  end

  // ---- The heading ----

  assign heading_valid_o  = built && launch.course.purpose == Sight;
  assign heading_o.cosine = Fitted.textures || Fitted.water || Fitted.daylight ?
      {ray.advance[Z][17:10], ray.advance[Y][17:10], ray.advance[X][17:10]} : '0;
  assign heading_o.negative = Fitted.daylight ? {ray.negative[Z], ray.negative[X]} : '0;

  if (Fitted.daylight) begin : g_sun
    sun_finder #(.Cycles(Building), .Pace(Pace)) sun (
      .clk_i, .valid_i(aimed), .look_i, .parts_i(parts), .nearness_o(heading_o.sun_nearness));
  end else begin : g_no_sun
    assign heading_o.sun_nearness = '0;
  end

  if (Fitted.boxes) begin : g_scale
    paced_delay #(.Width(12), .Cycles(Building), .Pace(Pace)) scale_delay (
      .clk_i, .valid_i(aimed), .data_i(scale), .data_o(heading_o.scale));
  end else begin : g_no_scale
    assign heading_o.scale = '0;
  end
endmodule
