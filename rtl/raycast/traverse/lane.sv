// A ring pipeline of 16 stages that holds 16 rays and makes one traversal pass in every cycle.
//
// Nothing in it ever stalls. A ray that misses a cache, or that has something to report and finds
// the way out taken, goes round again unchanged. Fills, misses, results and verdicts pass from lane
// to lane through one register in each, and a lane adds its own wherever it finds a gap.
// Contract: `load_i` is allowed while `vacant_o`, which falls in the next cycle.
module lane #(
  parameter int BrickLines = 256,
  parameter bit Far        = 0,  // it knows rings 4 and 5, and distances from 1,024 blocks
  parameter bit HasWater   = 0,
  parameter bit HasCustoms = 0,
  parameter bit HasShadows = 0,  // without these two, every ray is one of sight and starts at the eye
  parameter bit HasBeams   = 0
) (
  input  logic                    clk_i,
  input  logic                    rst_i,  // held for at least 16 cycles, to empty the ring
  /* verilator lint_off UNUSEDSIGNAL */  // the eye, the rings and the limits; the course, by the parameters
  input  settings_pkg::settings_t settings_i,
  input  settings_pkg::look_t     look_i,
  input  ray_pkg::launch_t        launch_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic                    vacant_o,
  input  logic                    load_i,

  input  cache_pkg::fill_t        fill_i,
  output cache_pkg::fill_t        fill_o,
  input  cache_pkg::miss_t        miss_i,
  output cache_pkg::miss_t        miss_o,
  input  logic                    result_room_i,  // for a result that leaves in two cycles
  input  event_pkg::claims_t      claims_i,
  output event_pkg::claims_t      claims_o,
  input  event_pkg::result_t      result_i,
  output event_pkg::result_t      result_o,
  input  event_pkg::verdict_t     verdict_i,
  output event_pkg::verdict_t     verdict_o,

  output logic                    passed_o,  // for the counters, which leave shadow rays out
  output logic                    retried_o
);
  import ray_pkg::*, window_pkg::*, cache_pkg::*, event_pkg::*;

  // The last three have something to report, and the top bit says so.
  typedef enum logic [2:0] {Free, Flying, Escaped = 3'b100, Hit, Entering} life_e;

  // A ray that meets a face just as it comes into a ring steps back, to see if that ring hides it.
  typedef enum logic [1:0] {NoSeam, AtSeam, SteppedBack, Hidden} seam_e;

  // A ray, but for the planes that it has crossed, which travel through lane_axis.
  typedef struct packed {
    life_e      life;
    purpose_e   purpose;
    ring_t      ring;
    logic [2:0] negative;
    depth_e     depth;
    link_t      link;
    logic       wet;  // a beam's ray counts as that in absent chunks
    logic       murky, layered;
    seam_e      seam;
    crossing_t  entry;  // where it came into its texel
  } state_t;

  // A signal's suffix is the cycle of the pass in which it is valid.
  state_t state_0, state_6, state_7, state_10, state_11, state_12, state_13, state_14, state_15;
  crossed_t crossed_0, crossed_7, crossed_15;

  // ---- Cycle 0: a new ray may take a free slot ----

  ray_t waiting_q;
  /* verilator lint_off UNUSEDSIGNAL */  // by the parameters
  course_t course_q;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [3:0] slot_0;
  logic admitted_0, reserved_q, reports_15, free_15, admits, new_is_shadow;

  // Rays of sight may all be waiting for the shader, and the shader for a shadow ray. So one slot is not theirs.
  assign admits        = free_15 && !vacant_o && !(HasShadows && reserved_q && course_q.purpose == Sight);
  assign new_is_shadow = HasShadows && course_q.purpose == Shadow;

  always_ff @(posedge clk_i) begin
    if (vacant_o) {waiting_q, course_q} <= launch_i;
    vacant_o   <= vacant_o ? !load_i : admits;
    admitted_0 <= admits;
    slot_0     <= slot_0 + 1'b1;
    reserved_q <= slot_0 == 0;
    crossed_0  <= crossed_15;
    state_0    <= state_15;
    if (free_15) begin
      state_0 <= '{life: admits ? Flying : Free, purpose: course_q.purpose, ring: course_q.ring,
                   negative: waiting_q.negative, depth: AllLevels, link: state_15.link, seam: NoSeam,
                   entry: crossing_t'(0), default: '0};
      crossed_0 <= '0;
      if (HasBeams && !new_is_shadow) begin
        state_0.entry.distance[20:6] <= course_q.range;
        for (int axis = 0; axis < 3; axis++) crossed_0[axis] <= course_q.place[axis][13:0];
      end
    end else if (reports_15) begin
      {state_0.life, state_0.wet, state_0.layered} <= {Flying, 2'b11};
    end
    // Synthesis cannot see that a value which goes round a ring stays 0.
    if (!Far) {state_0.ring[2], state_0.entry.distance[20]} <= '0;
    if (!HasCustoms) {state_0.depth[2], state_0.link} <= '0;
    if (!HasCustoms && !Far) state_0.depth[1] <= 1'b0;
    if (!HasWater) {state_0.murky, state_0.layered} <= '0;
    if (!HasWater && !HasBeams) state_0.wet <= 1'b0;
    if (!HasBeams) state_0.purpose[0] <= 1'b0;
    if (!HasShadows) state_0.purpose[1] <= 1'b0;
    if (rst_i) begin
      {admitted_0, slot_0} <= '0;
      vacant_o             <= 1'b1;
      state_0.life         <= Free;
    end
  end

  stride_t [2:0] stride_7;
  advance_t [2:0] advance_11;
  payload_t payload_15;
  texel_t [2:0] eye, origin_0;
  logic [13:0] limit_13;  // in texels

  assign eye = {settings_i.eye[Z].texel, settings_i.eye[Y].texel, settings_i.eye[X].texel};

  slot_memory #(.Width($bits(stride_7)), .Cycle(7)) strides (
    .clk_i, .slot_i(slot_0), .write_i(admitted_0), .data_i(waiting_q.stride), .data_o(stride_7));
  slot_memory #(.Width($bits(advance_11)), .Cycle(11)) advances (
    .clk_i, .slot_i(slot_0), .write_i(admitted_0), .data_i(waiting_q.advance), .data_o(advance_11));
  slot_memory #(.Width($bits(payload_t)), .Cycle(15)) payloads (
    .clk_i, .slot_i(slot_0), .write_i(admitted_0), .data_i(waiting_q.payload), .data_o(payload_15));

  if (HasShadows) begin : g_own_courses
    texel_t [2:0] origin_15;
    logic [13:0] limit_12;

    slot_memory #(.Width($bits(origin_15)), .Cycle(15)) origins (
      .clk_i, .slot_i(slot_0), .write_i(admitted_0), .data_i(origin_0), .data_o(origin_15));
    slot_memory #(.Width(14), .Cycle(12)) limits (
      .clk_i, .slot_i(slot_0), .write_i(admitted_0),
      .data_i(new_is_shadow ? course_q.range[14:1] : {settings_i.view, 3'd0}), .data_o(limit_12));

    always_ff @(posedge clk_i) begin
      origin_0 <= !free_15 ? origin_15 : new_is_shadow ? course_q.place : eye;
      limit_13 <= limit_12;
    end
  end else begin : g_one_course
    assign {origin_0, limit_13} = {eye, settings_i.view, 3'd0};
  end

  // ---- Cycles 1 to 7: what is here? ----

  finding_e finding_7, finding_10, finding_11;
  miss_t miss_7;
  link_t link_7;
  /* verilator lint_off UNUSEDSIGNAL */  // without beams
  box_t box_7;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [2:0][13:0] span_7;
  logic [2:0] at_side_7, at_side_10, at_side_11;
  height_t height_1, ceiling_1;
  logic climbs_1, blind_1, outside_6, cramped_10;

  lane_lookup #(.BrickLines(BrickLines), .Far(Far), .HasCustoms(HasCustoms)) lookup (
    .clk_i, .water_i(HasWater && look_i.effects.water), .customs_i(HasCustoms && look_i.effects.customs),
    .fill_i(fill_o), .purpose_i(state_0.purpose), .origin_i(origin_0), .negative_i(state_0.negative),
    .crossed_i(crossed_0), .ring_i(state_0.ring), .depth_i(state_0.depth), .link_i(state_0.link),
    .wet_i(state_0.wet), .one_texel_i(state_0.seam == SteppedBack), .height_o(height_1),
    .finding_o(finding_7), .miss_o(miss_7), .link_o(link_7), .box_o(box_7), .span_o(span_7),
    .at_side_o(at_side_7));

  delay_line #(.Width($bits(state_t)), .Cycles(6)) state_to_6 (
    .clk_i, .data_i(state_0), .data_o(state_6));
  delay_line #(.Width($bits(crossed_t)), .Cycles(7)) crossed_to_7 (
    .clk_i, .data_i(crossed_0), .data_o(crossed_7));
  delay_line #(.Cycles(5)) outside_to_6 (
    .clk_i, .data_i(blind_1 || climbs_1 && signed'(ceiling_1 - height_1) < 10'sd0), .data_o(outside_6));

  if (HasBeams) begin : g_beams
    reach_t reach_2;

    slot_memory #(.Width($bits(reach_t)), .Cycle(2)) reaches (
      .clk_i, .slot_i(slot_0), .write_i(admitted_0), .data_i(reach_t'(waiting_q.payload)), .data_o(reach_2));
    beam_gauge gauge (
      .clk_i, .distance_i(state_0.entry.distance[20:7]), .reach_i(reach_2), .box_i(box_7), .cramped_o(cramped_10));
  end else begin : g_no_beams
    assign cramped_10 = 1'b0;
  end

  if (HasShadows) begin : g_own_ceilings
    always_ff @(posedge clk_i) begin
      ceiling_1 <= state_0.purpose == Shadow && !state_0.ring[2] ? look_i.shadow_ceilings[state_0.ring[1:0]]
                                                                 : settings_i.ceiling;
    end
  end else begin : g_one_ceiling
    assign ceiling_1 = settings_i.ceiling;
  end

  logic flying_7, missed_7;
  state_t noted_7;

  assign flying_7 = state_7.life == Flying;
  assign missed_7 = finding_7 == Missed;

  always_ff @(posedge clk_i) begin
    climbs_1 <= !state_0.negative[Y];
    blind_1  <= settings_i.view == 0;
    state_7  <= state_6;
    if (state_6.life == Flying && outside_6) state_7.life <= Escaped;
    fill_o       <= fill_i;
    miss_o       <= miss_i.valid ? miss_i : miss_7;
    miss_o.valid <= miss_i.valid || (flying_7 && missed_7);
    passed_o     <= flying_7 && !missed_7 && state_7.purpose != Shadow;
    retried_o    <= flying_7 && missed_7 && state_7.purpose != Shadow;
  end

  always_comb begin
    noted_7 = state_7;
    if (!state_7.depth[2]) begin
      noted_7.depth = missed_7 ? depth_after(miss_7.cache, Far) : AllLevels;
    end else if (finding_7 == Linked) begin
      noted_7.depth = state_7.depth == SectionTable ? Section : Design;
      noted_7.link  = link_7;
    end
  end

  // ---- Cycles 8 to 12: through which side does the ray leave its box? ----

  crossing_t [2:0] exit_10, exit_11;
  logic [2:0] steps_out_12, steps_back_12;
  logic [2:0][2:0] beyond_15;

  delay_line #(.Width($bits(state_t) + $bits(finding_e) + 3), .Cycles(3)) state_to_10 (
    .clk_i, .data_i({noted_7, finding_7, at_side_7}), .data_o({state_10, finding_10, at_side_10}));

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    assign exit_10[axis].plane = plane_e'(axis + 1);
    lane_axis #(.Far(Far)) along (
      .clk_i, .origin_fraction_i(state_7.purpose == Shadow ? 4'd8 : settings_i.eye[axis].fraction),
      .negative_i(state_7.negative[axis]), .crossed_i(crossed_7[axis]), .span_i(span_7[axis]),
      .stride_i(stride_7[axis]),
      .exit_far_o(exit_10[axis].too_far), .exit_distance_o(exit_10[axis].distance),
      .advance_i(advance_11[axis]), .steps_out_i(steps_out_12[axis]), .steps_back_i(steps_back_12[axis]),
      .distance_i(state_12.entry.distance[20:3]), .crossed_o(crossed_15[axis]), .beyond_o(beyond_15[axis]));
  end

  logic x_before_y_11, x_before_z_11, y_before_z_11;
  logic [2:0] passed_already_11, nearest_11;
  logic flying_11, lagging_11, moves_11, quiet_10, quiet_11, doubts_11;
  /* verilator lint_off UNUSEDSIGNAL */  // with neither water nor beams
  logic turned_12;
  /* verilator lint_on UNUSEDSIGNAL */

  assign nearest_11 = {!x_before_z_11 && !y_before_z_11, !x_before_y_11 && y_before_z_11,
                       x_before_y_11 && x_before_z_11};
  // The estimate of the last pass fell short, into a texel that the ray never enters. Whatever is
  // there, the ray steps on.
  assign lagging_11 = passed_already_11 != 0;
  assign moves_11   = flying_11 && (finding_11 == Passable || state_11.seam == SteppedBack || lagging_11);
  // To leave water, or to start in it, is no event.
  assign quiet_10   = state_10.wet || state_10.entry.plane == NoPlane || state_10.purpose == Beam;

  always_ff @(posedge clk_i) begin
    state_11      <= state_10;
    finding_11    <= state_10.purpose == Beam && cramped_10 ? Matter : finding_10;
    exit_11       <= exit_10;
    at_side_11    <= at_side_10;
    flying_11     <= state_10.life == Flying && !(finding_10 inside {Missed, Linked});
    quiet_11      <= quiet_10;
    doubts_11     <= state_10.seam == AtSeam && state_10.entry.plane != NoPlane &&
                     (finding_10 == Matter || finding_10 == Boundary && !quiet_10);
    x_before_y_11 <= exit_10[X] < exit_10[Y];
    x_before_z_11 <= exit_10[X] < exit_10[Z];
    y_before_z_11 <= exit_10[Y] < exit_10[Z];
    for (int axis = 0; axis < 3; axis++) passed_already_11[axis] <= exit_10[axis] < state_10.entry;

    state_12                   <= state_11;
    steps_out_12               <= moves_11 ? nearest_11 : '0;
    {steps_back_12, turned_12} <= '0;
    if (moves_11 && (nearest_11 & at_side_11) != 0) state_12.depth <= AllLevels;
    if (flying_11 && !lagging_11) begin
      if (finding_11 == Passable) begin
        state_12.entry <= nearest_11[X] ? exit_11[X] : nearest_11[Y] ? exit_11[Y] : exit_11[Z];
        state_12.seam  <= NoSeam;
      end else if (state_11.seam == SteppedBack) begin
        state_12.seam <= Hidden;
      end else if (doubts_11) begin
        {state_12.seam, steps_back_12} <= {SteppedBack, 3'b001 << normal_axis(state_11.entry.plane)};
      end else begin
        unique case (finding_11)
          Boundary: if (!quiet_11) state_12.life <= Entering;
                    else {state_12.wet, state_12.murky, turned_12} <= {!state_11.wet, state_11.murky || !state_11.wet, 1'b1};
          Matter:   state_12.life <= Hit;
          Custom:   state_12.depth <= SectionTable;
          default:  if (state_11.ring >= settings_i.last_ring) state_12.life <= Escaped;
                    else {state_12.ring, state_12.seam} <= {state_11.ring + 1'b1, state_11.purpose == Sight ? AtSeam : NoSeam};
        endcase
      end
    end
  end

  // ---- Cycles 13 to 15: is the ray still within its limit, and may it report? ----

  range_t turned_15;
  claims_t wants_14, claimed_15;
  logic reports_14;

  assign wants_14 = '{
    result:  state_14.life[2] && (state_14.purpose == Beam || state_14.purpose == Sight && result_room_i),
    verdict: state_14.life[2] && state_14.purpose == Shadow};
  assign reports_14 = (wants_14 & ~claims_i) != '0;

  if (HasWater || HasBeams) begin : g_turns
    slot_memory #(.Width($bits(range_t)), .Cycle(3)) turns (
      .clk_i, .slot_i(slot_0 - 4'd12), .write_i(turned_12), .data_i(state_12.entry.distance[20:6]), .data_o(turned_15));
  end else begin : g_no_turns
    assign turned_15 = '0;
  end

  always_ff @(posedge clk_i) begin
    {state_13, state_14, state_15} <= {state_12, state_13, state_14};
    if (state_13.life != Free && (state_13.entry.too_far || state_13.entry.distance[20:7] >= limit_13)) begin
      state_14.life <= Escaped;
    end
    {claims_o, claimed_15} <= {claims_i | wants_14, claims_i};
    reports_15             <= reports_14;
    free_15                <= state_14.life == Free || reports_14 && state_14.life != Entering;

    result_o <= claimed_15.result ? result_i : '{
      valid: claims_o.result, of_beam: state_15.purpose == Beam,
      report: '{payload: payload_15, what: event_e'(state_15.life[1:0]), murky: state_15.murky,
                layered: state_15.layered, left: turned_15, plane: state_15.entry.plane,
                distance: state_15.entry.distance[20:3] | {18{HasBeams && state_15.entry.too_far}}},
      wet: state_15.wet, ring: state_15.ring, at_seam: state_15.seam == Hidden, negative: state_15.negative,
      crossed: crossed_15, beyond: beyond_15, in_design: state_15.depth == Design, variant: state_15.link};
    // A shadow ray that starts inside matter is at a seam between two rings, and knows nothing.
    verdict_o <= claimed_15.verdict ? verdict_i : '{
      valid: claims_o.verdict, payload: payload_15,
      blocked: state_15.life == Hit && state_15.entry.plane != NoPlane};
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (load_i) loads_only_when_vacant: assert (vacant_o);
      if ($past(load_i)) load_ends_vacancy: assert (!vacant_o);
    end
  end
`endif
endmodule
