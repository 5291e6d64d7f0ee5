// Holds rays until a lane takes them.
// Contract: `room_o` allows one more promise. Each promise ends, some time later, in a ray or in
//           its cancellation, so the pipeline in between never stalls.
module ray_queue #(
  parameter int Depth = 16
) (
  input  logic             clk_i,
  input  logic             rst_i,
  output logic             room_o,
  input  logic             promise_i,
  input  logic             cancel_i,
  input  logic             valid_i,
  input  ray_pkg::launch_t launch_i,
  output logic             valid_o,
  input  logic             ready_i,
  output ray_pkg::launch_t launch_o
);
  typedef logic [$clog2(Depth):0] count_t;

  count_t promised_q;  // rays begun and not yet taken
  logic taken_q;

  /* verilator lint_off PINCONNECTEMPTY */  // `promised_q` keeps the queue within its size
  fifo #(.Width($bits(launch_i)), .Depth(Depth)) rays (
    .clk_i, .rst_i, .in_valid_i(valid_i), .in_ready_o(), .in_data_i(launch_i),
    .out_valid_o(valid_o), .out_ready_i(ready_i), .out_data_o(launch_o));
  /* verilator lint_on PINCONNECTEMPTY */

  assign room_o = !promised_q[$clog2(Depth)];

  always_ff @(posedge clk_i) begin
    taken_q    <= valid_o && ready_i;
    promised_q <= promised_q - count_t'(cancel_i) - count_t'(taken_q) + count_t'(promise_i);
    if (rst_i) {taken_q, promised_q} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (promise_i) promises_only_with_room: assert (room_o);
      if (valid_i || cancel_i) rays_were_promised: assert (promised_q != 0);
      if (valid_i) no_ray_is_dropped: assert (rays.in_ready_o);
    end
  end
`endif
endmodule
