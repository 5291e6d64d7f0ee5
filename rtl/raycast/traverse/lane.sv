// A ring pipeline of 16 stages that holds 16 rays and makes one traversal pass in every cycle.
//
// Nothing in it ever stalls. A ray that misses a cache, or that has something to report and finds
// the way out taken, goes round again unchanged. Fills, misses and results pass from lane to lane
// through one register in each, and a lane adds its own wherever it finds a gap.
// Contract: `load_i` is allowed while `vacant_o`, which falls in the next cycle.
module lane #(
  parameter int BrickLines = 256,
  parameter bit Effects    = 0,
  parameter bit ForShadows = 0  // each ray has its own course, given with it, and only ends count
) (
  input  logic               clk_i,
  input  logic               rst_i,  // held for at least 16 cycles, to empty the ring
  input  ray_pkg::course_t   course_i,
  input  logic [2:0][3:0]    origin_fraction_i,
  input  logic [6:0]         headroom_i,
  input  logic [1:0]         last_ring_i,
  input  logic               water_i,  // the effects of these names are on
  input  logic               customs_i,

  output logic               vacant_o,
  input  logic               load_i,
  input  ray_pkg::ray_t      ray_i,

  input  cache_pkg::fill_t   fill_i,
  output cache_pkg::fill_t   fill_o,
  input  cache_pkg::miss_t   miss_i,
  output cache_pkg::miss_t   miss_o,
  input  logic               result_room_i,
  input  event_pkg::result_t result_i,
  output event_pkg::result_t result_o,

  output logic               passed_o,  // for the counters
  output logic               retried_o
);
  import ray_pkg::*, window_pkg::*, cache_pkg::*, event_pkg::*;

  // The last three have something to report, and the top bit says so.
  typedef enum logic [2:0] {Free, Flying, Escaped = 3'b100, Hit, Turning} life_e;

  // A ray, but for the planes that it has crossed, which travel through lane_axis.
  typedef struct packed {
    life_e      life;
    logic [1:0] ring;
    logic [2:0] negative;
    depth_e     depth;
    link_t      link;
    logic       wet;
    logic       layered;
    logic       at_seam;  // it has not moved since it came into this ring
    crossing_t  entry;  // where it came into its texel
  } state_t;

  // A signal's suffix is the cycle of the pass in which it is valid.
  state_t state_0, state_6, state_7, state_10, state_11, state_12, state_14, state_15;
  crossed_t crossed_0, crossed_7, crossed_15;

  // ---- Cycle 0: a new ray may take a free slot ----

  ray_t waiting_q;
  logic [3:0] slot_0;
  logic [1:0] first_ring;
  logic admitted_0, reports, free, admits;

  assign reports = state_15.life[2] && result_room_i && !result_i.valid;
  assign free    = state_15.life == Free || (reports && state_15.life != Turning);
  assign admits  = free && !vacant_o && !admitted_0;

  always_ff @(posedge clk_i) begin
    if (vacant_o) waiting_q <= ray_i;
    vacant_o   <= vacant_o ? !load_i : admitted_0;
    admitted_0 <= admits;
    slot_0     <= slot_0 + 1'b1;
    crossed_0  <= free ? '0 : crossed_15;
    state_0    <= state_15;
    if (free) begin
      state_0 <= '{life: admits ? Flying : Free, ring: first_ring, negative: waiting_q.negative,
                   depth: AllLevels, link: state_15.link, wet: 1'b0, layered: 1'b0, at_seam: 1'b0,
                   entry: crossing_t'(0)};
    end else if (reports) begin
      state_0.life                   <= Flying;
      {state_0.wet, state_0.layered} <= {!state_15.wet, 1'b1};
    end
    // Synthesis cannot see that a value which goes round a ring stays 0.
    if (!Effects) {state_0.depth[2:1], state_0.link} <= '0;
    if (!Effects || ForShadows) {state_0.wet, state_0.layered} <= '0;
    if (rst_i) begin
      {admitted_0, slot_0} <= '0;
      vacant_o             <= 1'b1;
      state_0.life         <= Free;
    end
  end

  stride_t [2:0] stride_7;
  advance_t [2:0] advance_11;
  payload_t payload_15;
  texel_t [2:0] origin_0;
  logic [12:0] limit_14;

  slot_memory #(.Width($bits(stride_7)), .Cycle(7)) strides (
    .clk_i, .slot_i(slot_0), .write_i(admitted_0), .data_i(waiting_q.stride), .data_o(stride_7));
  slot_memory #(.Width($bits(advance_11)), .Cycle(11)) advances (
    .clk_i, .slot_i(slot_0), .write_i(admitted_0), .data_i(waiting_q.advance), .data_o(advance_11));
  slot_memory #(.Width($bits(payload_t)), .Cycle(15)) payloads (
    .clk_i, .slot_i(slot_0), .write_i(admitted_0), .data_i(waiting_q.payload), .data_o(payload_15));

  if (ForShadows) begin : g_own_courses
    course_t course_q;
    texel_t [2:0] origin_15;
    logic [12:0] limit_13;

    slot_memory #(.Width($bits(origin_15)), .Cycle(15)) origins (
      .clk_i, .slot_i(slot_0), .write_i(admitted_0), .data_i(course_q.origin), .data_o(origin_15));
    slot_memory #(.Width(13), .Cycle(13)) limits (
      .clk_i, .slot_i(slot_0), .write_i(admitted_0), .data_i(course_q.limit), .data_o(limit_13));

    assign first_ring = course_q.ring;

    always_ff @(posedge clk_i) begin
      if (vacant_o) course_q <= course_i;
      origin_0 <= free ? course_q.origin : origin_15;
      limit_14 <= limit_13;
    end
  end else begin : g_one_course
    assign {origin_0, first_ring, limit_14} = course_i;
  end

  // ---- Cycles 1 to 7: what is here? ----

  finding_e finding_7, finding_10, finding_11;
  miss_t miss_7;
  link_t link_7;
  logic [2:0][11:0] span_7;
  logic [2:0] at_side_7, at_side_10, at_side_11;
  logic outside_1, outside_6;

  lane_lookup #(.BrickLines(BrickLines), .Effects(Effects), .ForShadows(ForShadows)) lookup (
    .clk_i, .water_i, .customs_i, .fill_i(fill_o), .origin_i(origin_0),
    .negative_i(state_0.negative), .crossed_i(crossed_0), .ring_i(state_0.ring),
    .depth_i(state_0.depth), .link_i(state_0.link), .wet_i(state_0.wet),
    .finding_o(finding_7), .miss_o(miss_7), .link_o(link_7), .span_o(span_7), .at_side_o(at_side_7));

  delay_line #(.Width($bits(state_t)), .Cycles(6)) state_to_6 (
    .clk_i, .data_i(state_0), .data_o(state_6));
  delay_line #(.Width($bits(crossed_t)), .Cycles(7)) crossed_to_7 (
    .clk_i, .data_i(crossed_0), .data_o(crossed_7));
  delay_line #(.Cycles(5)) outside_to_6 (.clk_i, .data_i(outside_1), .data_o(outside_6));

  logic flying_7, missed_7;
  state_t noted_7;

  assign flying_7 = state_7.life == Flying;
  assign missed_7 = finding_7 == Missed;

  always_ff @(posedge clk_i) begin
    outside_1 <= !ForShadows && (course_i.limit == 0 ||
        (!state_0.negative[Y] && crossed_0[Y] > {headroom_i, ~origin_0[Y][5:0]}));
    state_7 <= state_6;
    if (state_6.life == Flying && outside_6) state_7.life <= Escaped;
    fill_o       <= fill_i;
    miss_o       <= miss_i.valid ? miss_i : miss_7;
    miss_o.valid <= miss_i.valid || (flying_7 && missed_7);
    passed_o     <= flying_7 && !missed_7;
    retried_o    <= flying_7 && missed_7;
  end

  always_comb begin
    noted_7 = state_7;
    if (state_7.depth inside {AllLevels, BrickOnly}) begin
      noted_7.depth = missed_7 && miss_7.cache == BrickCache ? BrickOnly : AllLevels;
    end else if (finding_7 == Linked) begin
      noted_7.depth = state_7.depth == SectionTable ? Section : Design;
      noted_7.link  = link_7;
    end
  end

  // ---- Cycles 8 to 12: through which side does the ray leave its box? ----

  crossing_t [2:0] exit_10, exit_11;
  logic [2:0] steps_out_12;
  logic [2:0][2:0] beyond_15;

  delay_line #(.Width($bits(state_t) + $bits(finding_e) + 3), .Cycles(3)) state_to_10 (
    .clk_i, .data_i({noted_7, finding_7, at_side_7}), .data_o({state_10, finding_10, at_side_10}));

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    assign exit_10[axis].plane = plane_e'(axis + 1);
    lane_axis along (
      .clk_i, .eye_fraction_i(origin_fraction_i[axis]),
      .negative_i(state_7.negative[axis]), .crossed_i(crossed_7[axis]), .span_i(span_7[axis]),
      .stride_i(stride_7[axis]),
      .exit_far_o(exit_10[axis].too_far), .exit_distance_o(exit_10[axis].distance),
      .advance_i(advance_11[axis]),
      .steps_out_i(steps_out_12[axis]), .distance_i(state_12.entry.distance[19:2]),
      .crossed_o(crossed_15[axis]), .beyond_o(beyond_15[axis]));
  end

  logic x_before_y_11, x_before_z_11, y_before_z_11;
  logic [2:0] passed_already_11, nearest_11;
  logic flying_11, lagging_11, moves_11;

  assign nearest_11 = {!x_before_z_11 && !y_before_z_11, !x_before_y_11 && y_before_z_11,
                       x_before_y_11 && x_before_z_11};
  // The estimate of the last pass fell short, into a texel that the ray never enters. Whatever is
  // there, the ray steps on.
  assign lagging_11 = passed_already_11 != 0;
  assign moves_11   = flying_11 && (finding_11 == Passable || lagging_11);

  always_ff @(posedge clk_i) begin
    state_11      <= state_10;
    finding_11    <= finding_10;
    exit_11       <= exit_10;
    at_side_11    <= at_side_10;
    flying_11     <= state_10.life == Flying && !(finding_10 inside {Missed, Linked});
    x_before_y_11 <= exit_10[X] < exit_10[Y];
    x_before_z_11 <= exit_10[X] < exit_10[Z];
    y_before_z_11 <= exit_10[Y] < exit_10[Z];
    for (int axis = 0; axis < 3; axis++) passed_already_11[axis] <= exit_10[axis] < state_10.entry;

    state_12     <= state_11;
    steps_out_12 <= moves_11 ? nearest_11 : '0;
    if (moves_11 && (nearest_11 & at_side_11) != 0) state_12.depth <= AllLevels;
    if (flying_11 && !lagging_11) begin
      unique case (finding_11)
        Passable: begin
          state_12.entry   <= nearest_11[X] ? exit_11[X] : nearest_11[Y] ? exit_11[Y] : exit_11[Z];
          state_12.at_seam <= 1'b0;
        end
        Boundary: state_12.life <= Turning;
        Matter:   state_12.life <= Hit;
        Custom:   state_12.depth <= SectionTable;
        default:  if (state_11.ring >= last_ring_i) state_12.life <= Escaped;
                  else {state_12.ring, state_12.at_seam} <= {state_11.ring + 1'b1, 1'b1};
      endcase
    end
  end

  // ---- Cycles 13 to 15: is the ray still within its limit? ----

  delay_line #(.Width($bits(state_t)), .Cycles(2)) state_to_14 (
    .clk_i, .data_i(state_12), .data_o(state_14));

  event_e what_15;

  always_comb begin
    unique case (state_15.life)
      Hit:     what_15 = Hits;
      Turning: what_15 = state_15.wet ? Leaves : Enters;
      default: what_15 = Escapes;
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_15 <= state_14;
    if (state_14.life != Free && (state_14.entry.too_far || state_14.entry.distance[19:7] >= limit_14)) begin
      state_15.life <= Escaped;
    end

    result_o <= result_i.valid ? result_i : '{
      valid:  reports,
      report: '{payload: payload_15, what: what_15, wet: state_15.wet, layered: state_15.layered,
                plane: state_15.entry.plane, distance: state_15.entry.distance[19:2]},
      ring: state_15.ring, at_seam: state_15.at_seam, negative: state_15.negative, crossed: crossed_15,
      beyond: beyond_15, in_design: state_15.depth == Design, variant: state_15.link};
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
