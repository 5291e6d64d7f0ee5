// Holds back the directions of each tile's pixels until its beam has told where their rays may start.
// It gives the directions of the beams' rays, and between those the pixels'.
// Contract:   a tile is opened while `room_o`, and then come its 128 pixels. A direction is promised
//             only while `ray_room_i`, and given 3 cycles later. Tiles go out in the order of coming.
// Throughput: 1 direction per cycle, in and out.
module beam_tracer (
  input  logic                    clk_i,
  input  logic                    rst_i,
  input  settings_pkg::settings_t settings_i,
  output logic                    busy_o,

  output logic                    room_o,
  input  logic                    open_i,
  input  ray_pkg::tile_t          tile_i,
  input  logic                    valid_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the tiles are counted here
  input  ray_pkg::pixel_id_t      pixel_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  ray_pkg::part_t [2:0]    parts_i,
  input  logic [11:0]             scale_i,

  input  event_pkg::result_t      result_i,

  input  logic                    tile_room_i,
  output logic                    opens_tile_o,
  output ray_pkg::tile_t          tile_o,
  input  logic                    ray_room_i,
  output logic                    promise_o,
  output logic                    valid_o,
  output ray_pkg::purpose_e       purpose_o,
  output ray_pkg::payload_t       payload_o,
  output ray_pkg::ring_t          ring_o,
  output ray_pkg::range_t         start_o,
  output ray_pkg::part_t [2:0]    parts_o,
  output logic [11:0]             scale_o
);
  import ray_pkg::*, beam_pkg::*;

  typedef logic [$bits(beam_t):0] count_t;

  // ---- Taking tiles in ----

  // Tiles that have been opened, taken in whole, bounded, given a beam, and sent on.
  count_t opened_q, taken_q, bounded_q, begun_q, sent_q;
  logic [6:0] pixels_in_q;
  logic bounded;
  bounds_t new_bounds;
  (* ram_style = "distributed" *) bounds_t bounds[Beams];

  beam_bounds bounding (
    .clk_i, .valid_i, .last_i(rst_i || valid_i && &pixels_in_q), .parts_i, .valid_o(bounded), .bounds_o(new_bounds));

  always_ff @(posedge clk_i) begin
    if (open_i) opened_q <= opened_q + 1'b1;
    if (valid_i) {taken_q, pixels_in_q} <= {taken_q, pixels_in_q} + 1'b1;
    if (bounded) bounded_q <= bounded_q + 1'b1;
    if (bounded) bounds[beam_t'(bounded_q)] <= new_bounds;
    room_o <= opened_q != (sent_q ^ count_t'(Beams));
    busy_o <= opened_q != sent_q;
    if (rst_i) {opened_q, taken_q, pixels_in_q, bounded_q} <= '0;
  end

  // ---- Cycle 0: a beam's next ray, or else the next pixel ----

  round_t next_round, waiting_round, round_q;
  logic goes_on, round_waiting, round_ready, has_new_q, renews, in_round_q, in_tile_q, corner_0, pixel_0;
  logic [Beams-1:0] settled;
  logic [2:0] corner_q;
  logic [6:0] pixels_out_q;
  logic [1:0] opening_q;
  start_t tile_start, tile_start_q;

  beam_judge judge (
    .clk_i, .rst_i, .settings_i, .result_i, .renew_i(renews), .renewed_i(beam_t'(begun_q)),
    .goes_on_o(goes_on), .round_o(next_round), .settled_o(settled), .asked_i(beam_t'(sent_q)), .start_o(tile_start));
  /* verilator lint_off PINCONNECTEMPTY */  // there is a place for every beam
  fifo #(.Width($bits(round_t)), .Depth(Beams)) rounds (
    .clk_i, .rst_i, .in_valid_i(goes_on), .in_ready_o(), .in_data_i(next_round),
    .out_valid_o(round_waiting), .out_ready_i(round_ready), .out_data_o(waiting_round));
  fifo #(.Width($bits(tile_t)), .Depth(Beams)) tiles (
    .clk_i, .rst_i, .in_valid_i(open_i), .in_ready_o(), .in_data_i(tile_i),
    .out_valid_o(), .out_ready_i(opens_tile_o), .out_data_o(tile_o));
  /* verilator lint_on PINCONNECTEMPTY */

  assign round_ready = !in_round_q;
  assign renews      = !in_round_q && !round_waiting && has_new_q;
  assign corner_0    = ray_room_i && in_round_q;
  assign pixel_0     = ray_room_i && !in_round_q && in_tile_q;
  assign promise_o   = corner_0 || pixel_0;

  always_ff @(posedge clk_i) begin
    has_new_q <= begun_q != bounded_q && !renews;
    if (renews) begun_q <= begun_q + 1'b1;
    if (corner_0) corner_q <= corner_q + 1'b1;
    if (corner_0 && &corner_q) in_round_q <= 1'b0;
    if (!in_round_q) begin
      in_round_q <= round_waiting || has_new_q;
      round_q    <= round_waiting ? waiting_round : '{beam: beam_t'(begun_q), start: '{ring: settings_i.first_ring, range: '0}};
    end

    opening_q    <= {opening_q[0], !in_tile_q && opening_q == 0 && sent_q != begun_q && settled[beam_t'(sent_q)] && tile_room_i};
    tile_start_q <= tile_start;
    if (opening_q[1]) in_tile_q <= 1'b1;
    if (pixel_0) {sent_q, pixels_out_q} <= {sent_q, pixels_out_q} + 1'b1;
    if (pixel_0 && &pixels_out_q) in_tile_q <= 1'b0;
    if (rst_i) {has_new_q, begun_q, corner_q, in_round_q, opening_q, in_tile_q, sent_q, pixels_out_q} <= '0;
  end

  assign opens_tile_o = opening_q[1];

  // ---- Cycle 2: its direction, from the one memory or the other.  3: the ray's ----

  part_t [2:0] pixel_parts_1, pixel_parts_2, corner_parts_2;
  logic [11:0] scale_1, scale_2;
  logic [2:1] valid_q, is_corner_q;
  logic [2:0] corner_1;
  beam_t beam_1;
  bounds_t bounds_1;
  pixel_id_t pixel_1;
  payload_t payload_2;
  start_t start_1, start_2;

  word_ram #(.Width($bits({parts_i, scale_i})), .Depth(128 * Beams)) directions (
    .clk_i, .write_i(valid_i), .write_address_i({beam_t'(taken_q), pixel_i.x, pixel_i.y}),
    .write_data_i({parts_i, scale_i}),
    .read_address_i({beam_t'(sent_q), pixels_out_q}), .read_data_o({pixel_parts_1, scale_1}));

  assign bounds_1 = bounds[beam_1];

  always_ff @(posedge clk_i) begin
    {valid_o, valid_q} <= {valid_q, promise_o};
    is_corner_q        <= {is_corner_q[1], in_round_q};
    {beam_1, corner_1} <= {round_q.beam, corner_q};
    pixel_1            <= '{tile: sent_q[$bits(pixel_1.tile)-1:0], x: pixels_out_q[6:3], y: pixels_out_q[2:0]};
    start_1            <= in_round_q ? round_q.start : tile_start_q;

    {pixel_parts_2, scale_2, start_2} <= {pixel_parts_1, scale_1, start_1};
    payload_2 <= is_corner_q[1] ? {4'd0, beam_1, bounds_1.reach} : {pixel_1, 8'd0};
    for (int axis = 0; axis < 3; axis++) begin
      corner_parts_2[axis] <= part_of(corner_1[axis] ? bounds_1.greatest[axis] : bounds_1.least[axis], corner_1[axis]);
    end

    purpose_o                                <= is_corner_q[2] ? Beam : Sight;
    parts_o                                  <= is_corner_q[2] ? corner_parts_2 : pixel_parts_2;
    {payload_o, ring_o, start_o, scale_o} <= {payload_2, start_2, scale_2};
  end
endmodule
