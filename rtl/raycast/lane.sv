// A ring pipeline of 16 stages that holds 16 rays and makes one traversal pass in every cycle.
//
// Nothing in it ever stalls. A ray that misses a cache, or that has finished and finds the way
// out taken, goes round again unchanged. Fills, misses and results pass from lane to lane through
// one register in each, and a lane adds its own wherever it finds a gap.
// Contract: `load_i` is allowed while `vacant_o`, which falls in the next cycle.
module lane #(
  parameter int BrickLines = 256
) (
  input  logic                clk_i,
  input  logic                rst_i,  // held for at least 16 cycles, to empty the ring
  input  ray_pkg::eye_t [2:0] eye_i,
  input  logic [9:0]          view_i,
  input  logic [6:0]          headroom_i,
  input  logic [1:0]          last_ring_i,

  output logic                vacant_o,
  input  logic                load_i,
  input  ray_pkg::ray_t       ray_i,

  input  ray_pkg::fill_t      fill_i,
  output ray_pkg::fill_t      fill_o,
  input  ray_pkg::miss_t      miss_i,
  output ray_pkg::miss_t      miss_o,
  input  logic                result_room_i,
  input  ray_pkg::result_t    result_i,
  output ray_pkg::result_t    result_o,

  output logic                passed_o,  // for the counters
  output logic                retried_o
);
  import ray_pkg::*;

  typedef enum logic [1:0] {Free, Flying, Hit, Escaped} life_e;

  // A ray, but for the planes that it has crossed, which travel through lane_axis.
  typedef struct packed {
    life_e      life;
    logic [1:0] ring;
    logic [2:0] negative;
    // It waits for a brick node, and no longer needs the chunk node that sent it there. Without
    // this, two rays could evict each other's nodes in turn for ever.
    logic       in_brick;
    crossing_t  entry;  // where it came into its cell
  } state_t;

  // A signal's suffix is the cycle of the pass in which it is valid.
  state_t state_0, state_7, state_10, state_11, state_12, state_14, state_15;
  logic [2:0][9:0] crossed_0, crossed_7, crossed_15;

  // ---- Cycle 0: a new ray may take a free slot ----

  ray_t waiting_q;
  logic [3:0] slot_0;
  logic admitted_0, finished_15, leaves, free, admits;

  assign finished_15 = state_15.life inside {Hit, Escaped};
  assign leaves      = finished_15 && result_room_i && !result_i.valid;
  assign free        = state_15.life == Free || leaves;
  assign admits      = free && !vacant_o && !admitted_0;

  always_ff @(posedge clk_i) begin
    if (vacant_o) waiting_q <= ray_i;
    vacant_o   <= vacant_o ? !load_i : admitted_0;
    admitted_0 <= admits;
    slot_0     <= slot_0 + 1'b1;
    crossed_0  <= free ? '0 : crossed_15;
    state_0    <= state_15;
    if (free) begin
      state_0 <= '{life: admits ? Flying : Free, ring: '0, negative: waiting_q.negative,
                   in_brick: 1'b0, entry: crossing_t'(0)};
    end
    if (rst_i) begin
      {admitted_0, slot_0} <= '0;
      vacant_o             <= 1'b1;
      state_0.life         <= Free;
    end
  end

  stride_t [2:0] stride_7;
  advance_t [2:0] advance_11;
  payload_t payload_15;

  slot_memory #(.Width($bits(stride_7)), .Cycle(7)) strides (
    .clk_i, .slot_i(slot_0), .write_i(admitted_0), .data_i(waiting_q.stride), .data_o(stride_7));
  slot_memory #(.Width($bits(advance_11)), .Cycle(11)) advances (
    .clk_i, .slot_i(slot_0), .write_i(admitted_0), .data_i(waiting_q.advance), .data_o(advance_11));
  slot_memory #(.Width($bits(payload_t)), .Cycle(15)) payloads (
    .clk_i, .slot_i(slot_0), .write_i(admitted_0), .data_i(waiting_q.payload), .data_o(payload_15));

  // ---- Cycles 1 to 7: what is here? ----

  finding_e finding_7, finding_10, finding_11;
  miss_t miss_7;
  logic [2:0][7:0] span_7;
  logic beyond_1, beyond_6;
  state_t state_6;

  lane_lookup #(.BrickLines(BrickLines)) lookup (
    .clk_i, .eye_block_i({eye_i[Z].block, eye_i[Y].block, eye_i[X].block}), .fill_i(fill_o),
    .place_i({state_0.ring, state_0.negative, crossed_0}), .in_brick_i(state_0.in_brick),
    .finding_o(finding_7), .miss_o(miss_7), .span_o(span_7));

  delay_line #(.Width($bits(state_t)), .Cycles(6)) state_to_6 (
    .clk_i, .data_i(state_0), .data_o(state_6));
  delay_line #(.Width(30), .Cycles(7)) crossed_to_7 (.clk_i, .data_i(crossed_0), .data_o(crossed_7));
  delay_line #(.Cycles(5)) beyond_to_6 (.clk_i, .data_i(beyond_1), .data_o(beyond_6));

  logic flying_7, missed_7;
  state_t noted_7;

  assign flying_7 = state_7.life == Flying;
  assign missed_7 = finding_7 == Missed;

  always_ff @(posedge clk_i) begin
    beyond_1 <= !state_0.negative[Y] && crossed_0[Y] > {headroom_i, ~eye_i[Y].block[2:0]};
    state_7  <= state_6;
    if (state_6.life == Flying && beyond_6) state_7.life <= Escaped;
    fill_o    <= fill_i;
    miss_o    <= miss_i.valid ? miss_i : miss_7;
    miss_o.valid <= miss_i.valid || (flying_7 && missed_7);
    passed_o  <= flying_7 && !missed_7;
    retried_o <= flying_7 && missed_7;
  end

  always_comb begin
    noted_7          = state_7;
    noted_7.in_brick = missed_7 && miss_7.cache == BrickCache;
  end

  // ---- Cycles 8 to 12: through which side does the ray leave its box? ----

  crossing_t [2:0] exit_10, exit_11;
  logic [2:0] steps_out_12;

  delay_line #(.Width($bits(state_t) + $bits(finding_e)), .Cycles(3)) state_to_10 (
    .clk_i, .data_i({noted_7, finding_7}), .data_o({state_10, finding_10}));

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    assign exit_10[axis].plane = plane_e'(axis + 1);
    lane_axis along (
      .clk_i, .eye_fraction_i(eye_i[axis].fraction),
      .negative_i(state_7.negative[axis]), .crossed_i(crossed_7[axis]), .span_i(span_7[axis]),
      .stride_i(stride_7[axis]),
      .exit_far_o(exit_10[axis].too_far), .exit_distance_o(exit_10[axis].distance),
      .advance_i(advance_11[axis]),
      .steps_out_i(steps_out_12[axis]), .distance_i(state_12.entry.distance[19:2]),
      .crossed_o(crossed_15[axis]));
  end

  logic x_before_y_11, x_before_z_11, y_before_z_11;
  logic [2:0] passed_already_11, nearest_11;
  logic flying_11, lagging_11, moves_11;

  assign nearest_11 = {!x_before_z_11 && !y_before_z_11, !x_before_y_11 && y_before_z_11,
                       x_before_y_11 && x_before_z_11};
  // The estimate of the last pass fell short, into a cell that the ray never enters. Whatever that
  // cell holds, the ray steps on.
  assign lagging_11 = passed_already_11 != 0;
  assign moves_11   = flying_11 && (finding_11 == Empty || lagging_11);

  always_ff @(posedge clk_i) begin
    {state_11, finding_11, exit_11} <= {state_10, finding_10, exit_10};
    flying_11     <= state_10.life == Flying && finding_10 != Missed;
    x_before_y_11 <= exit_10[X] < exit_10[Y];
    x_before_z_11 <= exit_10[X] < exit_10[Z];
    y_before_z_11 <= exit_10[Y] < exit_10[Z];
    for (int axis = 0; axis < 3; axis++) passed_already_11[axis] <= exit_10[axis] < state_10.entry;

    state_12     <= state_11;
    steps_out_12 <= moves_11 ? nearest_11 : '0;
    if (flying_11 && !lagging_11) begin
      unique case (finding_11)
        Empty:   state_12.entry <= nearest_11[X] ? exit_11[X] : nearest_11[Y] ? exit_11[Y] : exit_11[Z];
        Matter:  state_12.life <= Hit;
        default: if (state_11.ring == last_ring_i) state_12.life <= Escaped;
                 else state_12.ring <= state_11.ring + 1'b1;
      endcase
    end
  end

  // ---- Cycles 13 to 15: is the ray still within the view? ----

  delay_line #(.Width($bits(state_t)), .Cycles(2)) state_to_14 (
    .clk_i, .data_i(state_12), .data_o(state_14));

  always_ff @(posedge clk_i) begin
    state_15 <= state_14;
    // Checked for a hit as well, since with a view of 0 even the eye's own cell is too far.
    if (state_14.life != Free && (state_14.entry.too_far || state_14.entry.distance[19:10] >= view_i)) begin
      state_15.life <= Escaped;
    end

    result_o <= result_i.valid ? result_i : '{
      valid:  leaves,
      ending: '{payload: payload_15, hit: state_15.life == Hit, plane: state_15.entry.plane,
                distance: state_15.entry.distance[19:8]},
      place:  '{ring: state_15.ring, negative: state_15.negative, crossed: crossed_15}};
  end
endmodule
