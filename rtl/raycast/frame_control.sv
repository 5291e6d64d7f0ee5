// Runs one frame for each start command, and counts what it cost.
//
// A ring pipeline has no reset but at its entrance, so this also stretches the reset until
// whatever the pipelines held has drained.
module frame_control #(
  parameter int Lanes = 4
) (
  input  logic                    clk_i,
  input  logic                    rst_i,
  output logic                    long_rst_o,
  input  logic                    start_toggle_i,  // asynchronous
  output logic                    done_toggle_o,
  output logic                    clear_o,         // empties the caches, and loads the moving boxes
  output logic                    walk_o,          // starts the rays
  input  logic                    idle_i,          // falls within 2 cycles of either
  input  logic [Lanes-1:0]        passed_i,
  input  logic [Lanes-1:0]        retried_i,
  input  logic                    filled_i,
  input  logic                    hit_i,
  output settings_pkg::counters_t counters_o
);
  typedef enum logic [1:0] {Idle, Clearing, Drawing} state_e;
  typedef logic [$clog2(Lanes+1)-1:0] tally_t;

  logic [7:0] since_reset_q;

  always_ff @(posedge clk_i) begin
    since_reset_q <= rst_i ? '0 : since_reset_q + 8'(!since_reset_q[7]);
    long_rst_o    <= rst_i || !since_reset_q[7];
  end

  state_e state_q;
  logic start_toggle, settled_q;
  logic [1:0] kicked_q;

  synchronizer start_sync (.clk_i, .async_i(start_toggle_i), .sync_o(start_toggle));

  always_ff @(posedge clk_i) begin
    {clear_o, walk_o} <= '0;
    kicked_q  <= {kicked_q[0], clear_o || walk_o};
    settled_q <= idle_i && !clear_o && !walk_o && kicked_q == 0 && !settled_q && state_q != Idle;
    unique case (state_q)
      Idle:     if (start_toggle != done_toggle_o) {state_q, clear_o} <= {Clearing, 1'b1};
      Clearing: if (settled_q) {state_q, walk_o} <= {Drawing, 1'b1};
      default:  if (settled_q) {state_q, done_toggle_o} <= {Idle, !done_toggle_o};
    endcase
    if (rst_i) done_toggle_o <= 1'b0;
    if (rst_i || long_rst_o) {state_q, clear_o, walk_o} <= {Idle, 2'b00};
  end

  tally_t passes_q, retries_q;
  logic running_q, filled_q, hit_q, restart_q;

  always_ff @(posedge clk_i) begin
    passes_q  <= tally_t'($countones(passed_i));
    retries_q <= tally_t'($countones(retried_i));
    {running_q, filled_q, hit_q} <= {state_q != Idle, filled_i, hit_i};
    restart_q <= long_rst_o || (state_q == Idle && start_toggle != done_toggle_o);

    counters_o.cycles  <= counters_o.cycles + 32'(running_q);
    counters_o.passes  <= counters_o.passes + 32'(passes_q);
    counters_o.retries <= counters_o.retries + 32'(retries_q);
    counters_o.fills   <= counters_o.fills + 32'(filled_q);
    counters_o.hits    <= counters_o.hits + 32'(hit_q);
    if (restart_q) counters_o <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i && !long_rst_o) begin
      if (kicked_q[1]) work_begins_within_two_cycles: assert (!idle_i || !$past(idle_i));
    end
  end
`endif
endmodule
