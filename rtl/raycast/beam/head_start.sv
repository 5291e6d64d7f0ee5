// Counts the planes that a ray from the eye has crossed by the place where it starts, as a lane would.
// Latency: Cycles; at least 3.
module head_start #(
  parameter int Cycles = 3
) (
  input  logic                     clk_i,
  /* verilator lint_off UNUSEDSIGNAL */  // only its place within its texel
  input  settings_pkg::eye_t [2:0] eye_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  ray_pkg::range_t          start_i,
  input  ray_pkg::part_t [2:0]     parts_i,
  output ray_pkg::crossed_t        crossed_o
);
  import ray_pkg::*;

  // A signal's suffix is its cycle.
  range_t start_1;
  crossed_t crossed_3;

  always_ff @(posedge clk_i) start_1 <= start_i;

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    advance_t advance_1;
    logic [35:0] travelled_2;
    logic [3:0] gap_1, gap_2;
    logic [13:0] planes_3;

    multiplier to_position (.clk_i, .a_i({start_1, 3'd0}), .b_i(advance_1), .product_o(travelled_2));

    always_ff @(posedge clk_i) begin
      advance_1      <= parts_i[axis].advance[17:6] == 0 ? '0 : parts_i[axis].advance;  // as in `reciprocal`
      {gap_2, gap_1} <= {gap_1, first_gap(eye_i[axis].fraction, parts_i[axis].negative)};
      planes_3       <= 14'(planes_in(travelled_2, gap_2) >> 3);
    end
    assign crossed_3[axis] = planes_3;
  end

  paced_delay #(.Width($bits(crossed_t)), .Cycles(Cycles - 3), .Pace(1)) delay (
    .clk_i, .valid_i(1'b1), .data_i(crossed_3), .data_o(crossed_o));
endmodule
