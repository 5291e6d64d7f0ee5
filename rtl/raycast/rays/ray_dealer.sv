// Deals each ray to the first lane that is vacant, shadow rays before any others. The last lane is
// then theirs alone, so that they get on whatever the rays of sight are waiting for.
// Contract:   a lane is sent a ray, by one cycle of its `load_o`, only while it is `vacant_i`.
// Throughput: 1 ray per cycle if Quick, and else 1 in 2.
module ray_dealer #(
  parameter int Lanes      = 4,  // that one included
  parameter bit HasShadows = 0,
  parameter bit Quick      = 0   // shadows need it
) (
  input  logic             clk_i,
  input  logic             rst_i,
  input  logic             sight_valid_i,  // those of beams too
  output logic             sight_ready_o,
  input  ray_pkg::launch_t sight_i,
  /* verilator lint_off UNUSEDSIGNAL */  // unless Quick
  input  logic             shadow_valid_i,
  output logic             shadow_ready_o,
  input  ray_pkg::launch_t shadow_i,
  input  logic             crowded_i,      // no ray of sight is wanted now
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic [Lanes-1:0] vacant_i,
  output logic [Lanes-1:0] load_o,
  output ray_pkg::launch_t launch_o
);
  if (Quick) begin : g_quick
    localparam logic [Lanes-1:0] Shared = {Lanes{1'b1}} >> HasShadows;

    // A lane is chosen a cycle before its ray is.
    logic [Lanes-1:0] free, chosen_q;
    logic for_sight_q;

    assign free          = vacant_i & ~chosen_q & ~load_o;
    assign sight_ready_o = for_sight_q && !shadow_valid_i;

    always_ff @(posedge clk_i) begin
      chosen_q       <= free & -free;
      shadow_ready_o <= free != 0;
      for_sight_q    <= (free & Shared) != 0 && !crowded_i;
      load_o         <= shadow_valid_i || sight_valid_i && for_sight_q ? chosen_q : '0;
      launch_o       <= shadow_valid_i ? shadow_i : sight_i;
      if (rst_i) {chosen_q, shadow_ready_o, for_sight_q, load_o} <= '0;
    end
  end else begin : g_plain
    logic deal;

    assign deal                       = sight_valid_i && !sight_ready_o && vacant_i != 0;
    assign {shadow_ready_o, launch_o} = {1'b0, sight_i};

    always_ff @(posedge clk_i) begin
      sight_ready_o <= deal && !rst_i;
      load_o        <= deal && !rst_i ? vacant_i & -vacant_i : '0;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) one_lane_at_a_time: assert ($onehot0(load_o));
  end
`endif
endmodule
