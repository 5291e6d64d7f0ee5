// The second half of a pass, along one axis: where the ray leaves its box, and how many planes it
// has crossed by the time it leaves through any side. Comments give cycles within the pass.
module lane_axis #(
  parameter bit Far = 0  // as the lane's
) (
  input  logic               clk_i,
  // Cycle 7
  input  logic [3:0]         origin_fraction_i,
  input  logic               negative_i,
  /* verilator lint_off UNUSEDSIGNAL */  // their top bits, unless Far
  input  logic [13:0]        crossed_i,
  input  logic [13:0]        span_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  ray_pkg::stride_t   stride_i,
  // Cycle 10
  output logic               exit_far_o,
  output logic [20:0]        exit_distance_o,
  // Cycle 11
  input  ray_pkg::advance_t  advance_i,
  // Cycle 12
  input  logic               steps_out_i,   // the ray leaves the box along this axis
  input  logic               steps_back_i,  // or goes back through the last plane that it crossed
  input  logic [17:0]        distance_i,    // where it is now, Q11.7
  // Cycle 15
  output logic [13:0]        crossed_o,
  output logic [2:0]         beyond_o       // the last of them, in eighths of a texel
);
  import ray_pkg::*;

  localparam int Bits = 13 + int'(Far);
  typedef logic [Bits-1:0] plane_t;

  // Cycle 8: the box's far plane. The origin's distance to the first plane is the fraction of the
  // distance to every other. From plane 8192 on, the way there is halved to fit the multiplier.
  logic [Bits:0] far_plane, far_plane_q;
  logic [17:0] way_q;
  logic [3:0] gap, gap_q;
  stride_t stride_q;

  assign far_plane = {1'b0, plane_t'(crossed_i)} + {1'b0, plane_t'(span_i)};
  assign gap       = first_gap(origin_fraction_i, negative_i);

  always_ff @(posedge clk_i) begin
    {far_plane_q, gap_q, stride_q} <= {far_plane, gap, stride_i};
    way_q <= Far && far_plane[13] ? {far_plane[13:0], gap} : {far_plane[12:0], gap, 1'b1};
  end

  // Cycle 9: the product.  10: the distance to that plane.
  /* verilator lint_off UNUSEDSIGNAL */  // the product's low bits are dropped
  logic [35:0] exit;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [35:0] travelled;
  logic [31:0] distance;
  logic never_q, shallow_q, halved_q;

  multiplier to_plane (.clk_i, .a_i(way_q), .b_i(stride_q.blocks), .product_o(exit));

  // A shallow ray is far beyond any view by plane 8192.
  assign distance = shallow_q ? exit[35:4] : halved_q ? 32'(exit[35:11]) : 32'(exit[35:12]);

  always_ff @(posedge clk_i) begin
    never_q         <= stride_q.parallel || far_plane_q[Bits] || stride_q.shallow && far_plane_q[13];
    shallow_q       <= stride_q.shallow;
    halved_q        <= Far && far_plane_q[13];
    exit_far_o      <= never_q || distance[31:Bits+7] != 0;
    exit_distance_o <= 21'(distance[Bits+6:0]);
  end

  // Cycle 13: the product.  14: the planes crossed by then, or rarely one fewer.
  advance_t advance_q;
  plane_t crossed, last_far_plane, last_plane_q, least_q, estimate_q;
  logic [2:0] eighths_q;
  logic [3:0] last_gap;
  logic steps_q, back_q;

  delay_line #(.Width(Bits), .Cycles(5)) crossed_delay (.clk_i, .data_i(plane_t'(crossed_i)), .data_o(crossed));
  delay_line #(.Width(Bits), .Cycles(4)) plane_delay (
    .clk_i, .data_i(plane_t'(far_plane_q)), .data_o(last_far_plane));
  delay_line #(.Width(4), .Cycles(5)) gap_delay (.clk_i, .data_i(gap_q), .data_o(last_gap));
  multiplier to_position (.clk_i, .a_i(distance_i), .b_i(advance_q), .product_o(travelled));

  always_ff @(posedge clk_i) begin
    advance_q               <= advance_i;
    {steps_q, back_q}       <= {steps_out_i || steps_back_i, steps_back_i};
    last_plane_q            <= steps_out_i ? last_far_plane : crossed;
    least_q                 <= last_plane_q + {{Bits - 1{back_q}}, steps_q};
    {estimate_q, eighths_q} <= (Bits + 3)'(planes_in(travelled, last_gap));
    // Cycle 15. No estimate takes a ray backwards, and a pass that moves it adds at least one plane.
    {crossed_o, beyond_o} <= estimate_q >= least_q ? {14'(estimate_q), eighths_q} : {14'(least_q), 3'd0};
  end
endmodule
