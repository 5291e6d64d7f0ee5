// Finds the light that the lamp throws on each face, and has the lanes trace a ray to whichever
// light casts shadows. The answers keep the order of the questions.
// Contract:   at most Depth questions are unanswered or not yet taken.
// Throughput: 1 face per cycle if the lanes keep up, or 1 in 3 while the lamp is on.
module light_finder #(
  parameter int Depth      = 256,  // at most 512
  parameter bit HasShadows = 0
) (
  input  logic                     clk_i,
  input  logic                     rst_i,  // held for at least 64 cycles, to empty the pipeline
  /* verilator lint_off UNUSEDSIGNAL */  // the settings of the lights; the rest without shadows
  input  settings_pkg::look_t      look_i,
  input  logic                     clear_i,
  input  logic [$clog2(Depth)-1:0] cleared_place_i,

  input  logic                     valid_i,
  output logic                     ready_o,
  input  ray_pkg::texel_t [2:0]    front_i,  // the texel in front of the face
  input  ray_pkg::ring_t           ring_i,
  input  ray_pkg::plane_e          plane_i,
  input  logic                     positive_i,
  input  logic                     sunlit_i,

  output logic                     shadow_valid_o,
  input  logic                     shadow_ready_i,
  output ray_pkg::launch_t         shadow_o,
  output event_pkg::verdict_t      verdict_o,  // for a face that needs no ray
  input  event_pkg::verdict_t      verdict_i,  // those, and the rays'
  /* verilator lint_on UNUSEDSIGNAL */

  output logic                     valid_o,
  input  logic                     take_i,  // as from an answer_queue
  output fragment_pkg::lighting_t  lighting_o
);
  import ray_pkg::*, event_pkg::*, fragment_pkg::*;

  typedef logic [$clog2(Depth):0] tag_t;

  // ---- Cycle 25: the lamp's light, if nothing is in its way ----

  // A signal's suffix is its cycle. The lamp takes faces only in phase 0.
  logic [1:0] phase_q;
  logic lamp_on_q, paced_q, ray_room, valid_0, valid_25;
  /* verilator lint_off UNUSEDSIGNAL */  // without shadows
  part_t to_lamp_14;
  logic [12:0] distance_25;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [7:0] lamp_25;
  tag_t tag;

  assign ready_o = ray_room && paced_q;
  assign valid_0 = valid_i && ready_o;

  always_ff @(posedge clk_i) begin
    phase_q   <= rst_i || phase_q[1] ? '0 : phase_q + 1'b1;
    lamp_on_q <= look_i.effects.lamp;
    paced_q   <= !rst_i && (phase_q[1] || HasShadows && !lamp_on_q);
  end

  lamp_meter lamp (
    .clk_i, .lamp_i(look_i.lamp), .fade_i(look_i.lamp_fade), .valid_i(valid_0 && lamp_on_q), .texel_i(front_i),
    .plane_i, .positive_i, .towards_o(to_lamp_14), .light_o(lamp_25), .distance_o(distance_25));
  delay_line #(.Cycles(25)) valid_to_25 (.clk_i, .data_i(valid_0), .data_o(valid_25));

  if (HasShadows) begin : g_shadows
    // ---- Cycle 15: the direction to the light that casts shadows.  38: the ray ----

    // The builder is never idle, so that the sun's ray is at hand in every cycle.
    part_t towards_15;
    logic [1:0] axis_14;
    ray_t ray_37, ray_38;
    logic sunlit_25, valid_26, valid_38, traced_26, traced_38;
    logic [7:0] lamp_26, lamp_38;
    range_t limit_26, limit_38;
    texel_t [2:0] front_38;
    ring_t ring_38;
    launch_t launch_38;

    assign axis_14 = phase_q[1] ? '0 : phase_q + 1'b1;

    always_ff @(posedge clk_i) begin
      towards_15 <= look_i.effects.lamp_casts ? to_lamp_14 : {look_i.sun_negative[axis_14], look_i.sun[axis_14]};
      if (phase_q == 1) ray_38 <= ray_37;
      valid_26  <= valid_25;
      lamp_26   <= lamp_on_q ? lamp_25 : '0;
      traced_26 <= look_i.effects.shadows && (look_i.effects.lamp_casts ? lamp_on_q && lamp_25 != 0 : sunlit_25);
      limit_26  <= look_i.effects.lamp_casts ? {1'b0, distance_25, 1'b0} : {look_i.shadow_reach, 4'd0};
      verdict_o <= '{valid: valid_38 && !traced_38, blocked: 1'b0, payload: launch_38.ray.payload};
    end

    ray_builder builder (.clk_i, .parts_i(towards_15), .pixel_i('0), .ray_o(ray_37));
    delay_line #(.Cycles(25)) sunlit_to_25 (.clk_i, .data_i(sunlit_i), .data_o(sunlit_25));
    delay_line #(.Cycles(12)) valid_to_38 (.clk_i, .data_i(valid_26), .data_o(valid_38));
    paced_delay #(.Width($bits({traced_26, lamp_26, limit_26})), .Cycles(12), .Pace(1)) limit_to_38 (
      .clk_i, .valid_i(valid_26), .data_i({traced_26, lamp_26, limit_26}), .data_o({traced_38, lamp_38, limit_38}));
    /* verilator lint_off PINCONNECTEMPTY */  // there is a place for every promise
    fifo #(.Width($bits({front_i, ring_i})), .Depth(32)) origins (
      .clk_i, .rst_i, .in_valid_i(valid_0), .in_ready_o(), .in_data_i({front_i, ring_i}),
      .out_valid_o(), .out_ready_i(valid_38), .out_data_o({front_38, ring_38}));
    /* verilator lint_on PINCONNECTEMPTY */

    always_comb begin
      launch_38             = '{ray: ray_38, course: '{purpose: Shadow, ring: ring_38, place: front_38, range: limit_38}};
      launch_38.ray.payload = {10'(tag), lamp_38};
    end

    ray_queue #(.Depth(32)) queue (
      .clk_i, .rst_i, .room_o(ray_room), .promise_i(valid_0), .cancel_i(valid_38 && !traced_38),
      .valid_i(valid_38 && traced_38), .launch_i(launch_38),
      .valid_o(shadow_valid_o), .ready_i(shadow_ready_i), .launch_o(shadow_o));
    reorder_buffer #(.Width($bits(lighting_t)), .Depth(Depth)) answers (
      .clk_i, .rst_i, .clear_i, .cleared_place_i, .claim_i(valid_38), .tag_o(tag),
      .answer_i(verdict_i.valid), .tag_i(tag_t'(verdict_i.payload.tag)),
      .data_i({verdict_i.blocked && !look_i.effects.lamp_casts,
               verdict_i.blocked && look_i.effects.lamp_casts ? 8'd0 : verdict_i.payload.lamp}),
      .valid_o, .take_i, .data_o(lighting_o));
  end else begin : g_no_shadows
    reorder_buffer #(.Width(8), .Depth(Depth)) answers (
      .clk_i, .rst_i, .clear_i, .cleared_place_i, .claim_i(valid_25), .tag_o(tag), .answer_i(valid_25), .tag_i(tag),
      .data_i(lamp_25), .valid_o, .take_i, .data_o(lighting_o.lamp));

    assign {ray_room, lighting_o.sun_blocked, shadow_valid_o, shadow_o, verdict_o} = {2'b10, 1'b0, launch_t'(0), verdict_t'(0)};
  end
endmodule
