// The second half of a pass, along one axis: where the ray leaves its box, and how many planes it
// has crossed by the time it leaves through any side. Comments give cycles within the pass.
module lane_axis (
  input  logic               clk_i,
  input  logic [3:0]         eye_fraction_i,
  // Cycle 7
  input  logic               negative_i,
  input  logic [12:0]        crossed_i,
  input  logic [11:0]        span_i,
  input  ray_pkg::stride_t   stride_i,
  // Cycle 10
  output logic               exit_far_o,
  output logic [19:0]        exit_distance_o,
  // Cycle 11
  input  ray_pkg::advance_t  advance_i,
  // Cycle 12
  input  logic               steps_out_i,  // the ray leaves the box along this axis
  input  logic [17:0]        distance_i,   // where it is now, Q10.8
  // Cycle 15
  output logic [12:0]        crossed_o,
  output logic [2:0]         beyond_o      // the last of them, in eighths of a texel
);
  // Cycle 8: the box's far plane. The eye's distance to the first plane is the fraction of the
  // distance to every other.
  logic [13:0] far_plane_q;
  logic [3:0] fraction_q;
  ray_pkg::stride_t stride_q;

  always_ff @(posedge clk_i) begin
    far_plane_q <= 14'(crossed_i) + 14'(span_i);
    fraction_q  <= eye_fraction_i ^ {4{!negative_i}};
    stride_q    <= stride_i;
  end

  // Cycle 9: the product.  10: the distance to that plane.
  /* verilator lint_off UNUSEDSIGNAL */  // the products' low bits are dropped
  logic [35:0] exit, travelled;
  /* verilator lint_on UNUSEDSIGNAL */
  logic never_q, shallow_q;

  multiplier to_plane (
    .clk_i, .a_i({far_plane_q[12:0], fraction_q, 1'b1}), .b_i(stride_q.blocks), .product_o(exit));

  always_ff @(posedge clk_i) begin
    never_q         <= stride_q.parallel || far_plane_q[13];
    shallow_q       <= stride_q.shallow;
    exit_far_o      <= never_q || (shallow_q ? exit[35:24] != 0 : exit[35:32] != 0);
    exit_distance_o <= shallow_q ? exit[23:4] : exit[31:12];
  end

  // Cycle 13: the product.  14: the planes crossed by then, or rarely one fewer.
  ray_pkg::advance_t advance_q;
  logic [12:0] crossed, far_plane, last_plane_q, least_q, estimate_q;
  logic [2:0] eighths_q;
  logic [3:0] fraction;
  logic steps_out_q;

  delay_line #(.Width(13), .Cycles(5)) crossed_delay (.clk_i, .data_i(crossed_i), .data_o(crossed));
  delay_line #(.Width(13), .Cycles(4)) plane_delay (
    .clk_i, .data_i(far_plane_q[12:0]), .data_o(far_plane));
  delay_line #(.Width(4), .Cycles(5)) fraction_delay (.clk_i, .data_i(fraction_q), .data_o(fraction));
  multiplier to_position (.clk_i, .a_i(distance_i), .b_i(advance_q), .product_o(travelled));

  always_ff @(posedge clk_i) begin
    advance_q    <= advance_i;
    steps_out_q  <= steps_out_i;
    last_plane_q <= steps_out_i ? far_plane : crossed;
    least_q      <= last_plane_q + 13'(steps_out_q);
    {estimate_q, eighths_q} <= 16'((travelled[35:18] + 18'({~fraction, 1'b1})) >> 2);
    // Cycle 15. A ray never moves backwards, and a pass that moves it adds at least one plane.
    {crossed_o, beyond_o} <= estimate_q >= least_q ? {estimate_q, eighths_q} : {least_q, 3'd0};
  end
endmodule
