// Gathers the ends of each round's eight rays. From them it finds where the tile's own rays may
// start, and whether the beam goes on in the next ring.
// Contract: `renew_i` comes before a beam's first round, and once it is `settled_o` no more do.
module beam_judge (
  input  logic                      clk_i,
  input  logic                      rst_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the rings and the view; a beam's part of a result
  input  settings_pkg::settings_t   settings_i,
  input  event_pkg::result_t        result_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                      renew_i,
  input  beam_pkg::beam_t           renewed_i,
  output logic                      goes_on_o,
  output beam_pkg::round_t          round_o,
  output logic [ray_pkg::Beams-1:0] settled_o,
  input  beam_pkg::beam_t           asked_i,
  output beam_pkg::start_t          start_o  // of that beam, with no clock
);
  import ray_pkg::*, beam_pkg::*;

  typedef struct packed {
    range_t turned;  // into absent chunks; or else where it ended
    range_t ended;
  } end_t;

  // ---- Each ray's end waits for the other seven ----

  /* verilator lint_off UNUSEDSIGNAL */  // only the beam's number
  beam_payload_t payload_0;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [Beams-1:0][2:0] arrived_q;
  beam_t beam_1, beam_2;
  logic [2:0] ray_2;
  end_t end_1, end_2;
  logic valid_1, valid_2;

  assign payload_0 = result_i.report.payload;

  always_ff @(posedge clk_i) begin
    {valid_1, beam_1} <= {result_i.valid && result_i.of_beam, payload_0.beam};
    end_1             <= '{turned: result_i.wet ? result_i.report.left : result_i.report.distance[17:3],
                           ended: result_i.report.distance[17:3]};
    {valid_2, beam_2, ray_2, end_2} <= {valid_1, beam_1, arrived_q[beam_1], end_1};
    for (int beam = 0; beam < Beams; beam++) begin
      if (valid_1 && beam_1 == beam_t'(beam)) arrived_q[beam] <= arrived_q[beam] + 1'b1;
    end
    if (rst_i) arrived_q <= '0;
  end

  // ---- One round at a time: steps 2 to 9 have its ends, 10 compares, and 11 judges ----

  beam_t beam;
  logic waiting, judges_q;
  logic [3:0] step_q;
  end_t stored, end_q;

  /* verilator lint_off PINCONNECTEMPTY */  // there is a place for every beam
  fifo #(.Width($bits(beam_t)), .Depth(Beams)) complete (
    .clk_i, .rst_i, .in_valid_i(valid_2 && ray_2 == 7), .in_ready_o(), .in_data_i(beam_2),
    .out_valid_o(waiting), .out_ready_i(judges_q), .out_data_o(beam));
  /* verilator lint_on PINCONNECTEMPTY */
  word_ram #(.Width($bits(end_t)), .Depth(8 * Beams)) ends (
    .clk_i, .write_i(valid_2), .write_address_i({beam_2, ray_2}), .write_data_i(end_2),
    .read_address_i({beam, step_q[2:0]}), .read_data_o(stored));

  (* ram_style = "distributed" *) start_t starts[Beams];
  // Until there, some of the tile's rays may be in the ring before.
  (* ram_style = "distributed" *) range_t overlaps[Beams];
  logic [Beams-1:0] is_first_q;
  range_t clear_q, all_absent_q, any_ended_q, overlap_q;
  ring_t ring_q;
  logic first_q, gains_q, crosses_q;

  assign start_o = starts[asked_i];

  always_ff @(posedge clk_i) begin
    step_q   <= !waiting || judges_q ? '0 : step_q + 1'b1;
    judges_q <= step_q == 10;
    end_q    <= stored;
    if (step_q < 2) begin
      {clear_q, all_absent_q, any_ended_q} <= {{settings_i.view, 4'd0} - 1'b1, range_t'(0), ~range_t'(0)};
      {first_q, overlap_q}                 <= {is_first_q[beam], overlaps[beam]};
      ring_q                               <= first_q ? settings_i.first_ring : starts[beam].ring + 1'b1;
    end else if (step_q < 10) begin
      if (end_q.turned < clear_q) clear_q <= end_q.turned;
      if (end_q.turned > all_absent_q) all_absent_q <= end_q.turned;
      if (end_q.ended < any_ended_q) any_ended_q <= end_q.ended;
    end
    gains_q   <= first_q || clear_q > overlap_q;
    crosses_q <= all_absent_q < any_ended_q && ring_q < settings_i.last_ring;

    goes_on_o <= judges_q && gains_q && crosses_q;
    round_o   <= '{beam: beam, start: '{ring: ring_q + 1'b1, range: clear_q}};
    if (judges_q && gains_q) begin
      starts[beam]   <= '{ring: ring_q, range: clear_q};
      overlaps[beam] <= all_absent_q;
    end
    if (judges_q) {is_first_q[beam], settled_o[beam]} <= {1'b0, !(gains_q && crosses_q)};
    if (renew_i) {is_first_q[renewed_i], settled_o[renewed_i]} <= 2'b10;
  end
endmodule
