// Finds out all that the shader needs to know about each event. Its material, its neighbours and
// its light are sought side by side, each at its own pace, and the answers are joined again in the
// order of the events.
// Contract:   a fragment is given only when its tile is in `tiles_ready_i`, and at least 15 cycles
//             after the last one of the same pixel.
// Throughput: 1 event in 3 cycles.
module hit_gather #(
  parameter int CacheLines  = 512,
  parameter int ShadowLanes = 2,
  parameter int Depth       = 256  // events under way; at most the lines that a clearing counts
) (
  input  logic                          clk_i,
  input  logic                          rst_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the tables' addresses
  input  settings_pkg::settings_t       settings_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  settings_pkg::look_t           look_i,

  input  logic                          valid_i,
  output logic                          ready_o,
  input  event_pkg::face_t              face_i,
  input  event_pkg::point_t             point_i,
  input  event_pkg::block_index_t       block_index_i,

  input  cache_pkg::fill_t              fill_i,
  output cache_pkg::miss_t              miss_o,

  input  logic [ray_pkg::OpenTiles-1:0] tiles_ready_i,
  output logic                          valid_o,
  output fragment_pkg::fragment_t       fragment_o
);
  import ray_pkg::*, cache_pkg::*, event_pkg::*, fragment_pkg::*;

  localparam int Neighbours = 4;  // events closer together than this are less than 15 cycles apart

  typedef logic [$clog2(Depth):0] tag_t;
  typedef struct packed {
    logic material, occlusion, lighting;
  } services_t;

  // ---- Asking ----

  services_t room, asks_q;
  logic tags_free, spaced, asked_q, repeats_q, material_known;
  face_t face_q;
  point_t point_q;
  block_index_t block_index_q;
  corner_t corner_q;
  pixel_id_t [Neighbours-1:0] recent_q;
  tag_t under_way_q;

  assign tags_free = !under_way_q[$clog2(Depth)];
  assign spaced    = !ready_o && !asked_q;  // one event in 3 cycles

  always_ff @(posedge clk_i) begin
    ready_o <= valid_i && &room && tags_free && spaced && !rst_i;
    asked_q <= ready_o;
    asks_q  <= '0;
    if (ready_o) begin
      asks_q <= '{material: has_material(face_i.report) && !material_known,
                  occlusion: look_i.effects.occlusion && has_face(face_i.report) &&
                             face_i.report.what == Hits && !point_i.at_seam,
                  lighting: look_i.effects.daylight && has_face(face_i.report)};
      {face_q, point_q, block_index_q} <= {face_i, point_i, block_index_i};
      corner_q  <= corner_of(face_i, point_i, block_index_i.variant);
      recent_q  <= {recent_q[Neighbours-2:0], face_i.report.payload.pixel};
      repeats_q <= 1'b0;
      for (int i = 0; i < Neighbours; i++) begin
        if (face_i.report.layered && recent_q[i] == face_i.report.payload.pixel) repeats_q <= 1'b1;
      end
    end
    under_way_q <= rst_i ? '0 : under_way_q + tag_t'(ready_o) - tag_t'(valid_o);
  end

  // Each part gets the fills from a register of its own.
  fill_t material_fill_q, occlusion_fill_q, lighting_fill_q;
  miss_t material_miss, occlusion_miss;
  services_t answered, takes_q;

  always_ff @(posedge clk_i) begin
    {material_fill_q, occlusion_fill_q, lighting_fill_q} <= {fill_i, material_fill_q, occlusion_fill_q};
  end

  // ---- Materials ----

  logic material_waiting, material_ready, material_found;
  block_index_t block_index;
  tag_t material_tag, found_material_tag;
  material_t found_material, material;

  fifo #(.Width($bits(block_index_t)), .Slack(3)) material_questions (
    .clk_i, .rst_i, .in_valid_i(asks_q.material), .in_ready_o(room.material), .in_data_i(block_index_q),
    .out_valid_o(material_waiting), .out_ready_i(material_ready), .out_data_o(block_index));
  material_fetch #(.Lines(CacheLines), .Effects(1), .PayloadBits($bits(tag_t))) materials (
    .clk_i, .rst_i, .chunk_table_i(settings_i.chunk_table), .colour_table_i(settings_i.colour_table),
    .design_cells_i(look_i.design_cells), .valid_i(material_waiting), .ready_o(material_ready),
    .wanted_i(1'b1), .block_index_i(block_index), .payload_i(material_tag),
    .fill_i(material_fill_q), .miss_o(material_miss),
    .room_i(1'b1), .valid_o(material_found), .material_o(found_material), .payload_o(found_material_tag));
  reorder_buffer #(.Width($bits(material_t)), .Depth(Depth)) material_answers (
    .clk_i, .rst_i, .clear_i(material_fill_q.clear), .cleared_place_i(material_fill_q.line[$clog2(Depth)-1:0]),
    .claim_i(material_waiting && material_ready), .tag_o(material_tag),
    .answer_i(material_found), .tag_i(found_material_tag), .data_i(found_material),
    .valid_o(answered.material), .take_i(takes_q.material), .data_o(material));

  // ---- Neighbours ----

  logic corner_waiting, corner_ready, solid_found;
  corner_t corner;
  tag_t corner_tag, solid_tag;
  neighbours_t [1:0] found_solid, solid;

  fifo #(.Width($bits(corner_t)), .Slack(3)) occlusion_questions (
    .clk_i, .rst_i, .in_valid_i(asks_q.occlusion), .in_ready_o(room.occlusion), .in_data_i(corner_q),
    .out_valid_o(corner_waiting), .out_ready_i(corner_ready), .out_data_o(corner));
  occlusion_fetch #(.BrickLines(CacheLines), .TagBits($bits(tag_t))) occlusion (
    .clk_i, .rst_i, .valid_i(corner_waiting), .ready_o(corner_ready), .tag_i(corner_tag), .corner_i(corner),
    .fill_i(occlusion_fill_q), .miss_i(material_miss), .miss_o(occlusion_miss),
    .valid_o(solid_found), .tag_o(solid_tag), .solid_o(found_solid));
  reorder_buffer #(.Width($bits(solid)), .Depth(Depth)) occlusion_answers (
    .clk_i, .rst_i, .clear_i(occlusion_fill_q.clear), .cleared_place_i(occlusion_fill_q.line[$clog2(Depth)-1:0]),
    .claim_i(corner_waiting && corner_ready), .tag_o(corner_tag),
    .answer_i(solid_found), .tag_i(solid_tag), .data_i(found_solid),
    .valid_o(answered.occlusion), .take_i(takes_q.occlusion), .data_o(solid));

  // ---- Light ----

  lights_t lights;

  shadow_tracer #(.Lanes(ShadowLanes), .BrickLines(CacheLines), .Depth(Depth)) shadows (
    .clk_i, .rst_i, .look_i, .last_ring_i(settings_i.last_ring),
    .room_o(room.lighting), .valid_i(asks_q.lighting), .front_i(corner_q.front), .ring_i(corner_q.ring),
    .plane_i(corner_q.plane), .positive_i(face_q.positive),
    .fill_i(lighting_fill_q), .miss_i(occlusion_miss), .miss_o,
    .valid_o(answered.lighting), .take_i(takes_q.lighting), .lights_o(lights));

  // ---- Joining ----

  tag_t event_tag;
  services_t awaited;
  logic waiting, repeats, goes;
  face_t face;
  point_t point;
  logic [13:0] given_q;  // `valid_o` in the cycles before
  logic quiet_q;

  reorder_buffer #(.Width($bits({asks_q, repeats_q, face_q, point_q})), .Depth(Depth)) events (
    .clk_i, .rst_i, .clear_i(material_fill_q.clear), .cleared_place_i(material_fill_q.line[$clog2(Depth)-1:0]),
    .claim_i(asked_q), .tag_o(event_tag),
    .answer_i(asked_q), .tag_i(event_tag), .data_i({asks_q, repeats_q, face_q, point_q}),
    .valid_o(waiting), .take_i(valid_o), .data_o({awaited, repeats, face, point}));

  material_t known_material;

  material_memo memo (
    .clk_i, .fill_i(material_fill_q), .block_index_i, .asked_place_i(face_i.speckle),
    .known_o(material_known), .note_cell_i(ready_o && has_material(face_i.report)),
    .answered_place_i(face.speckle), .wanted_i(has_material(face.report)), .material_o(known_material),
    .note_material_i(takes_q.material), .material_i(material));

  assign goes = waiting && (awaited & ~answered) == 0 && tiles_ready_i[face.report.payload.pixel.tile] &&
                (quiet_q || !repeats) && !valid_o && !given_q[0];

  always_ff @(posedge clk_i) begin
    valid_o <= goes;
    takes_q <= goes ? awaited : '0;
    given_q <= {given_q[12:0], valid_o};
    quiet_q <= given_q == 0 && !valid_o;
  end

  assign fragment_o = '{face: face, point: point, material: takes_q.material ? material : known_material,
                        solid: takes_q.occlusion ? solid : '0, lights: takes_q.lighting ? lights : '0};

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if ($past(valid_i && !ready_o)) sender_holds_its_event: assert (valid_i && $stable(face_i));
      if (valid_o) tile_is_ready: assert (tiles_ready_i[face.report.payload.pixel.tile]);
    end
  end
`endif
endmodule
