// Queues rays, and deals each to the first lane that is vacant.
// Contract: `room_o` allows one more promise. Each promise ends, some time later, in a ray or in
//           its cancellation, so the pipeline in between never stalls. A lane is sent a ray, by one
//           cycle of its `load_o`, only while it is `vacant_i`.
module ray_dealer #(
  parameter int Lanes = 4,
  parameter int Width = 1,
  parameter int Depth = 16
) (
  input  logic             clk_i,
  input  logic             rst_i,
  output logic             room_o,
  input  logic             promise_i,
  input  logic             cancel_i,
  input  logic             valid_i,
  input  logic [Width-1:0] ray_i,
  input  logic [Lanes-1:0] vacant_i,
  output logic [Lanes-1:0] load_o,
  output logic [Width-1:0] ray_o
);
  typedef logic [$clog2(Depth):0] count_t;

  logic waiting, deal, dealing_q;
  count_t promised_q;  // rays begun and not yet dealt

  /* verilator lint_off PINCONNECTEMPTY */  // `promised_q` keeps the queue within its size
  fifo #(.Width(Width), .Depth(Depth)) rays (
    .clk_i, .rst_i, .in_valid_i(valid_i), .in_ready_o(), .in_data_i(ray_i),
    .out_valid_o(waiting), .out_ready_i(dealing_q), .out_data_o(ray_o));
  /* verilator lint_on PINCONNECTEMPTY */

  assign room_o = !promised_q[$clog2(Depth)];
  assign deal   = waiting && !dealing_q && vacant_i != 0;

  always_ff @(posedge clk_i) begin
    dealing_q  <= deal;
    load_o     <= deal ? vacant_i & -vacant_i : '0;
    promised_q <= promised_q + count_t'(promise_i) - count_t'(cancel_i) - count_t'(dealing_q);
    if (rst_i) {dealing_q, load_o, promised_q} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (promise_i) promises_only_with_room: assert (room_o);
      if (valid_i || cancel_i) rays_were_promised: assert (promised_q != 0);
      if (valid_i) no_ray_is_dropped: assert (rays.in_ready_o);
      one_lane_at_a_time: assert ($onehot0(load_o));
    end
  end
`endif
endmodule
