// Finds out all that the shader needs to know about each event. Its material, its neighbours, its
// direct light and its stored light are sought side by side, each at its own pace, and event_joiner
// puts them together.
// Contract:   a fragment is given only when its tile is in `tiles_ready_i`, and at least 15 cycles
//             after the last one of the same pixel. It holds still for Pace cycles. Its
//             surroundings follow it by two cycles.
// Throughput: 1 event in Pace cycles.
module hit_gather #(
  parameter int CacheLines = 256,
  parameter int Depth      = 256,  // events under way; at most the lines that a clearing counts
  parameter bit Far        = 0,
  parameter int Pace       = 3,
  parameter settings_pkg::effects_t Fitted = '0
) (
  input  logic                          clk_i,
  input  logic                          rst_i,
  input  settings_pkg::settings_t       settings_i,
  input  settings_pkg::look_t           look_i,

  input  logic                          valid_i,
  output logic                          ready_o,
  input  event_pkg::face_t              face_i,
  input  event_pkg::point_t             point_i,
  input  event_pkg::block_index_t       block_index_i,

  input  cache_pkg::fill_t              fill_i,
  output cache_pkg::miss_t              miss_o,
  output logic                          shadow_valid_o,
  output ray_pkg::launch_t              shadow_o,
  output event_pkg::verdict_t           verdict_o,
  /* verilator lint_off UNUSEDSIGNAL */  // without daylight
  input  logic                          shadow_ready_i,
  input  event_pkg::verdict_t           verdict_i,
  /* verilator lint_on UNUSEDSIGNAL */

  input  logic [ray_pkg::OpenTiles-1:0] tiles_ready_i,
  output logic                          valid_o,
  output fragment_pkg::fragment_t       fragment_o,
  output cell_light_pkg::surroundings_t surroundings_o
);
  import ray_pkg::*, cache_pkg::*, event_pkg::*, cell_light_pkg::*, fragment_pkg::*, service_pkg::*;

  localparam bit NeedsPoint = Fitted.textures || Fitted.occlusion || Fitted.outline || Fitted.light;

  // What waits for the services' answers.
  typedef struct packed {
    face_t      face;
    point_t     point;
    logic       occluded, lit;  // those services were asked
    logic       smooth;         // its stored light is
    logic [1:0] quarter;        // of the face
    logic [7:0] light_place, sun;
  } record_t;

  /* verilator lint_off UNUSEDSIGNAL */  // it needs a few fields
  function automatic logic [5:0] place_of(record_t of, logic by_quarter);
    return {by_quarter ? of.quarter : of.face.report.plane, of.face.speckle ^ {2{of.face.report.plane}}};
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  // ---- Cycle 1: the questions ----

  services_t room, awaited, answered;
  logic joiner_room, valid_1, smooth_1;
  face_t face_1;
  point_t point_1;
  block_index_t block_index_1;
  /* verilator lint_off UNUSEDSIGNAL */  // by what is fitted
  corner_t corner_1;
  ring_t front_ring_1;
  logic [7:0] sun_0, sun_1;
  services_t asks_1, takes;
  record_t record;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [7:0] light_place_1;
  record_t record_1;

  assign sun_0    = Fitted.daylight ? sun_on(face_i, look_i) : '0;
  assign record_1 = '{
    face: face_1, point: NeedsPoint ? point_1 : '0, occluded: asks_1.occlusion, lit: asks_1.lighting,
    smooth: smooth_1, quarter: !Fitted.occlusion && !Fitted.light ? '0 :
        {corner_1.upper_in_cell[X], corner_1.upper_in_cell[Z]} ^ {2{corner_1.upper_in_cell[Y]}},
    light_place: light_place_1, sun: sun_1};

  always_ff @(posedge clk_i) begin
    ready_o <= &room && joiner_room && !rst_i;
    valid_1 <= valid_i && ready_o;
    asks_1  <= '0;
    if (valid_i && ready_o) begin
      asks_1 <= '{
        material:  has_material(face_i.report),
        occlusion: Fitted.occlusion && look_i.effects.occlusion && has_face(face_i.report) &&
                   face_i.report.what == Hits && !(point_i.at_seam && point_i.crossed == PlaneY),
        lighting:  Fitted.daylight && look_i.effects.daylight && has_face(face_i.report) &&
                   (look_i.effects.lamp || look_i.effects.shadows && !look_i.effects.lamp_casts && sun_0 != 0),
        cell_light: Fitted.light && look_i.effects.light && has_face(face_i.report)};
    end
    {face_1, point_1, block_index_1, sun_1} <= {face_i, point_i, block_index_i, sun_0};
    corner_1                                <= corner_of(face_i, point_i, block_index_i.variant);
    front_ring_1                            <= point_i.ring - 3'(point_i.at_seam);
    smooth_1 <= Fitted.light && point_i.ring == settings_i.first_ring && !point_i.at_seam;
  end

  // ---- The services, each of which gets the fills from a register of its own ----

  fill_t material_fill_q;
  miss_t material_miss, occlusion_miss;
  material_t material;
  plain_light_t plain_light;
  neighbours_t [1:0] solid;
  lighting_t lighting;

  always_ff @(posedge clk_i) material_fill_q <= fill_i;

  material_service #(.CacheLines(CacheLines), .Depth(Depth), .Fitted(Fitted)) materials (
    .clk_i, .rst_i, .settings_i, .look_i, .fill_i(material_fill_q), .miss_o(material_miss),
    .room_o(room.material), .ask_i(asks_1.material), .block_index_i(block_index_1), .asked_place_i(face_1.speckle),
    .awaited_o(awaited.material), .answered_o(answered.material), .take_i(takes.material),
    .given_place_i(record.face.speckle), .material_o(material), .light_o(plain_light));

  if (Fitted.occlusion) begin : g_occlusion
    fill_t fill_q;

    always_ff @(posedge clk_i) fill_q <= material_fill_q;

    occlusion_service #(.CacheLines(CacheLines), .Depth(Depth), .Far(Far)) occlusion (
      .clk_i, .rst_i, .fill_i(fill_q), .miss_i(material_miss), .miss_o(occlusion_miss),
      .room_o(room.occlusion), .ask_i(asks_1.occlusion), .corner_i(corner_1), .asked_place_i(place_of(record_1, 1'b1)),
      .awaited_o(awaited.occlusion), .answered_o(answered.occlusion), .take_i(takes.occlusion),
      .given_place_i(place_of(record, 1'b1)), .solid_o(solid));
  end else begin : g_no_occlusion
    assign {room.occlusion, awaited.occlusion, answered.occlusion, solid, occlusion_miss} = {3'b100, 6'd0, material_miss};
  end

  if (Fitted.daylight) begin : g_light
    fill_t fill_q;

    always_ff @(posedge clk_i) fill_q <= material_fill_q;

    light_service #(.Depth(Depth), .HasShadows(Fitted.shadows)) light (
      .clk_i, .rst_i, .look_i, .fill_i(fill_q), .shadow_valid_o, .shadow_ready_i, .shadow_o, .verdict_o, .verdict_i,
      .room_o(room.lighting), .ask_i(asks_1.lighting), .corner_i(corner_1), .front_ring_i(front_ring_1),
      .positive_i(face_1.positive), .sunlit_i(sun_1 != 0), .asked_place_o(light_place_1),
      .awaited_o(awaited.lighting), .answered_o(answered.lighting), .take_i(takes.lighting),
      .given_place_i(record.light_place), .lighting_o(lighting));
  end else begin : g_no_light
    assign {room.lighting, awaited.lighting, answered.lighting} = 3'b100;
    assign {light_place_1, lighting, shadow_valid_o, shadow_o, verdict_o} = '0;
  end

  if (Fitted.light) begin : g_cell_light
    fill_t fill_q;

    always_ff @(posedge clk_i) fill_q <= material_fill_q;

    cell_light_service #(.CacheLines(CacheLines), .Depth(Depth)) cell_light (
      .clk_i, .rst_i, .table_i(look_i.light_table), .fill_i(fill_q), .miss_i(occlusion_miss), .miss_o,
      .room_o(room.cell_light), .ask_i(asks_1.cell_light), .corner_i(corner_1), .front_ring_i(front_ring_1),
      .smooth_i(smooth_1), .asked_place_i(place_of(record_1, smooth_1)),
      .awaited_o(awaited.cell_light), .answered_o(answered.cell_light), .take_i(takes.cell_light),
      .given_place_i(place_of(record, record.smooth)), .surroundings_o);
  end else begin : g_no_cell_light
    assign {room.cell_light, awaited.cell_light, answered.cell_light} = 3'b100;
    assign {surroundings_o, miss_o} = {surroundings_t'(0), occlusion_miss};
  end

  // ---- The fragment ----

  logic given;

  event_joiner #(.Width($bits(record_t)), .Depth(Depth), .Pace(Pace), .HasLayers(Fitted.water)) joiner (
    .clk_i, .rst_i, .room_o(joiner_room), .valid_i(valid_1), .record_i(record_1),
    .pixel_i(face_1.report.payload.pixel), .layered_i(face_1.report.layered), .awaited_i(awaited),
    .answered_i(answered), .takes_o(takes), .tiles_ready_i, .valid_o(given), .record_o(record));

  always_ff @(posedge clk_i) begin
    valid_o <= given;
    if (given) begin
      fragment_o <= '{
        face: record.face, point: record.point, material: has_material(record.face.report) ? material : '0,
        solid: record.occluded ? solid : '0, plain_light: plain_light,
        lights: '{sun: record.lit && lighting.sun_blocked ? '0 : record.sun,
                  lamp: record.lit ? lighting.lamp : '0}};
    end
  end
endmodule
