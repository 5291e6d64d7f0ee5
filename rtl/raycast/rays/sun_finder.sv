// Tells how near to the sun a ray points, from the chord between the two unit directions. A cosine
// would be too coarse for the sun's disc, since a ray's length is only nearly 1.
// Contract: the ray's components come one after another, x first, with `valid_i` beside x.
// Latency:  Cycles from x; at least 10.
module sun_finder #(
  parameter int Cycles = 10
) (
  input  logic                    clk_i,
  input  logic                    daylight_i,
  input  logic [2:0]              sun_negative_i,
  /* verilator lint_off UNUSEDSIGNAL */  // 12 bits of each are enough
  input  ray_pkg::advance_t [2:0] sun_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                    valid_i,
  input  logic                    negative_i,
  input  logic [11:0]             advance_i,
  output logic [7:0]              nearness_o
);
  localparam logic [8:0] RightAngle = 240;  // the logarithm of its chord squared

  // Cycle 2: the difference.  3: its size.  4: its square.  7: their sum.  9: its logarithm.
  logic [9:1] valid_q;
  logic [1:0] axis_0;
  logic [11:0] advance_1, sun_1;
  logic opposed_1;
  logic [13:0] difference_2;
  logic [12:0] apart_3;
  logic [25:0] square_4;
  logic [27:0] sum_q;
  logic [8:0] logarithm_9;

  assign axis_0 = valid_i ? 2'd0 : valid_q[1] ? 2'd1 : 2'd2;

  always_ff @(posedge clk_i) begin
    valid_q      <= {valid_q[8:1], valid_i};
    advance_1    <= advance_i;
    sun_1        <= sun_i[axis_0][17:6];
    opposed_1    <= negative_i != sun_negative_i[axis_0];
    difference_2 <= opposed_1 ? 14'(advance_1) + 14'(sun_1) : 14'(advance_1) - 14'(sun_1);
    apart_3      <= 13'(difference_2[13] ? -difference_2 : difference_2);
    sum_q        <= (valid_q[4] ? '0 : sum_q) + 28'(square_4);
  end

  multiplier #(.WidthA(13), .WidthB(13)) squarer (
    .clk_i, .a_i(apart_3), .b_i(apart_3), .product_o(square_4));
  logarithm chord (.clk_i, .valid_i(valid_q[7]), .value_i(sum_q[27:10]), .logarithm_o(logarithm_9));
  paced_delay #(.Width(8), .Cycles(Cycles - 9)) delay (
    .clk_i, .valid_i(valid_q[9]),
    .data_i(daylight_i && logarithm_9 < RightAngle ? 8'(RightAngle - logarithm_9) : '0),
    .data_o(nearness_o));
endmodule
