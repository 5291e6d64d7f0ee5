// Finds the light that the sun and the lamp throw on each face, and traces a ray to whichever of
// them casts shadows, on lanes of its own, unless it remembers that ray.
// The answers keep the order of the questions.
// Contract:   `room_o` falls while 2 more questions still fit. At most Depth are unanswered or not
//             yet taken. `take_i` is allowed from the second cycle of `valid_o`, and not in the two
//             cycles after one.
// Throughput: 1 face in 3 cycles, if the lanes keep up.
module shadow_tracer #(
  parameter int Lanes      = 2,
  parameter int BrickLines = 256,
  parameter int Depth      = 256
) (
  input  logic                  clk_i,
  input  logic                  rst_i,  // held for at least 64 cycles, to empty the pipeline
  /* verilator lint_off UNUSEDSIGNAL */  // the settings of the lights
  input  settings_pkg::look_t   look_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic [1:0]            last_ring_i,

  output logic                  room_o,
  input  logic                  valid_i,
  input  ray_pkg::texel_t [2:0] front_i,  // the texel in front of the face
  input  logic [1:0]            ring_i,
  input  ray_pkg::plane_e       plane_i,
  input  logic                  positive_i,

  input  cache_pkg::fill_t      fill_i,
  input  cache_pkg::miss_t      miss_i,
  output cache_pkg::miss_t      miss_o,

  output logic                  valid_o,
  input  logic                  take_i,
  output fragment_pkg::lights_t lights_o
);
  import ray_pkg::*, cache_pkg::*, event_pkg::*, fragment_pkg::*;

  typedef logic [$clog2(Depth):0] tag_t;

  // A signal's suffix is its cycle.
  logic waiting, ray_room, valid_0, positive_0;
  logic [26:1] valid_q;
  texel_t [2:0] front_0;
  logic [1:0] ring_0;
  plane_e plane_0;

  fifo #(.Width($bits({front_i, ring_i, plane_i, positive_i})), .Slack(3)) questions (
    .clk_i, .rst_i, .in_valid_i(valid_i), .in_ready_o(room_o),
    .in_data_i({front_i, ring_i, plane_i, positive_i}), .out_valid_o(waiting), .out_ready_i(valid_0),
    .out_data_o({front_0, ring_0, plane_0, positive_0}));

  always_ff @(posedge clk_i) begin
    valid_0 <= waiting && ray_room && !valid_0 && !valid_q[1] && !rst_i;
    valid_q <= {valid_q[25:1], valid_0};
  end

  // ---- Cycle 25: has this ray been traced before? ----

  logic known_3, known_25, remembered_block;
  logic [7:0] place_3, place_25, place_26;

  paced_delay #(.Width(9), .Cycles(22)) known_to_25 (
    .clk_i, .valid_i(valid_q[3]), .data_i({known_3, place_3}), .data_o({known_25, place_25}));

  // ---- Cycle 26: the light, if nothing is in its way ----

  logic lamp_negative_14, casts_25, traced_26, remembered_26;
  advance_t lamp_advance_14;
  logic [7:0] lamp_25, sun_25;
  logic [12:0] distance_25, limit_26;
  logic [2:0] face_24;
  lights_t lights_26;

  lamp_meter lamp (
    .clk_i, .lamp_i(look_i.lamp), .fade_i(look_i.lamp_fade), .valid_i(valid_0), .texel_i(front_0),
    .plane_i(plane_0), .positive_i(positive_0), .negative_o(lamp_negative_14),
    .advance_o(lamp_advance_14), .light_o(lamp_25), .distance_o(distance_25));
  paced_delay #(.Width(3), .Cycles(24)) face_to_24 (
    .clk_i, .valid_i(valid_0), .data_i({normal_axis(plane_0), positive_0}), .data_o(face_24));

  assign casts_25 = look_i.effects.shadows &&
                    (look_i.effects.lamp_casts ? look_i.effects.lamp && lamp_25 != 0 : sun_25 != 0);

  always_ff @(posedge clk_i) begin
    if (valid_q[24]) begin
      sun_25 <= look_i.sun_negative[face_24[2:1]] != face_24[0] ? look_i.sun[face_24[2:1]][17:10] : '0;
    end
    if (valid_q[25]) begin
      lights_26 <= '{sun: sun_25, lamp: look_i.effects.lamp ? lamp_25 : '0};
      {traced_26, remembered_26, place_26} <= {casts_25 && !known_25, casts_25 && known_25, place_25};
      limit_26  <= look_i.effects.lamp_casts ? distance_25 : {look_i.shadow_reach, 3'd0};
    end
  end

  // ---- Cycle 15: the direction to the light that casts shadows.  37: the ray ----

  logic [1:0] axis_14;
  logic negative_15, valid_37, traced_37;
  advance_t advance_15;
  tag_t shadow_tag, tag_37;
  ray_t ray_37, ray;
  course_t course_37, course;
  logic [Lanes-1:0] vacant, load;

  assign axis_14 = valid_q[14] ? 2'd0 : valid_q[15] ? 2'd1 : 2'd2;

  always_ff @(posedge clk_i) begin
    {negative_15, advance_15} <= look_i.effects.lamp_casts ? {lamp_negative_14, lamp_advance_14} :
                                 {look_i.sun_negative[axis_14], look_i.sun[axis_14]};
  end

  ray_builder builder (
    .clk_i, .valid_i(valid_q[15]), .negative_i(negative_15), .advance_i(advance_15),
    .valid_o(valid_37), .pixel_i(pixel_id_t'(tag_37)), .ray_o(ray_37));
  paced_delay #(.Width($bits({front_0, ring_0})), .Cycles(37)) origin_to_37 (
    .clk_i, .valid_i(valid_0), .data_i({front_0, ring_0}), .data_o({course_37.origin, course_37.ring}));
  paced_delay #(.Width($bits({traced_26, shadow_tag, limit_26})), .Cycles(11)) limit_to_37 (
    .clk_i, .valid_i(valid_q[26]), .data_i({traced_26, shadow_tag, limit_26}),
    .data_o({traced_37, tag_37, course_37.limit}));
  ray_dealer #(.Lanes(Lanes), .Width($bits({ray, course}))) dealer (
    .clk_i, .rst_i, .room_o(ray_room), .promise_i(valid_0), .cancel_i(valid_37 && !traced_37),
    .valid_i(valid_37 && traced_37), .ray_i({ray_37, course_37}),
    .vacant_i(vacant), .load_o(load), .ray_o({ray, course}));

  /* verilator lint_off UNUSEDSIGNAL */  // the last fill; all of a result but whether it hit
  fill_t fills[Lanes+1];
  result_t results[Lanes+1];
  /* verilator lint_on UNUSEDSIGNAL */
  miss_t misses[Lanes+1];

  assign {fills[0], misses[0], results[0]} = {fill_i, miss_i, result_t'(0)};
  assign miss_o                            = misses[Lanes];

  for (genvar i = 0; i < Lanes; i++) begin : g_lane
    /* verilator lint_off PINCONNECTEMPTY */  // these passes are not counted
    lane #(.BrickLines(BrickLines), .Effects(1), .ForShadows(1)) lane (
      .clk_i, .rst_i, .course_i(course), .origin_fraction_i({3{4'd8}}), .headroom_i('1), .last_ring_i,
      .water_i(look_i.effects.water), .customs_i(look_i.effects.customs),
      .vacant_o(vacant[i]), .load_i(load[i]), .ray_i(ray),
      .fill_i(fills[i]), .fill_o(fills[i+1]), .miss_i(misses[i]), .miss_o(misses[i+1]),
      .result_room_i(1'b1), .result_i(results[i]), .result_o(results[i+1]), .passed_o(), .retried_o());
    /* verilator lint_on PINCONNECTEMPTY */
  end

  // ---- The answers ----

  tag_t lights_tag;
  lights_t lights;
  logic [7:0] place;
  logic lights_valid, traced, remembered, verdict_valid, blocked, shadowed;

  reorder_buffer #(.Width($bits({traced, remembered, place, lights})), .Depth(Depth)) unshadowed (
    .clk_i, .rst_i, .clear_i(fill_i.clear), .cleared_place_i(fill_i.line[$clog2(Depth)-1:0]),
    .claim_i(valid_q[26]), .tag_o(lights_tag),
    .answer_i(valid_q[26]), .tag_i(lights_tag), .data_i({traced_26, remembered_26, place_26, lights_26}),
    .valid_o(lights_valid), .take_i, .data_o({traced, remembered, place, lights}));
  // A ray that starts inside matter is at a seam between two rings, and knows nothing.
  reorder_buffer #(.Depth(Depth)) verdicts (
    .clk_i, .rst_i, .clear_i(fill_i.clear), .cleared_place_i(fill_i.line[$clog2(Depth)-1:0]),
    .claim_i(valid_q[26] && traced_26), .tag_o(shadow_tag),
    .answer_i(results[Lanes].valid), .tag_i(tag_t'(results[Lanes].report.payload.pixel)),
    .data_i(has_face(results[Lanes].report)),
    .valid_o(verdict_valid), .take_i(take_i && traced), .data_o(blocked));

  verdict_memo memo (
    .clk_i, .fill_i, .ask_i(valid_0), .front_i(front_0), .ring_i(ring_0), .face_i({plane_0, positive_0}),
    .known_o(known_3), .place_o(place_3), .answered_place_i(place), .blocked_o(remembered_block),
    .note_i(take_i && traced), .blocked_i(blocked));

  assign valid_o  = lights_valid && (verdict_valid || !traced);
  assign shadowed = traced && blocked || remembered && remembered_block;

  always_comb begin
    lights_o = lights;
    if (shadowed && look_i.effects.lamp_casts) lights_o.lamp = '0;
    if (shadowed && !look_i.effects.lamp_casts) lights_o.sun = '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (take_i) takes_only_when_valid: assert (valid_o && $past(valid_o));
      if (take_i) takes_are_apart: assert (!$past(take_i) && !$past(take_i, 2));
    end
  end
`endif
endmodule
