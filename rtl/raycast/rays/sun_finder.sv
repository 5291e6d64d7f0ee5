// Tells how near to the sun a ray points, from the chord between the two unit directions. A cosine
// would be too coarse for the sun's disc, since a ray's length is only nearly 1.
// Contract: the ray's parts come as from a normalizer.
// Latency:  Cycles; at least 10.
module sun_finder #(
  parameter int Cycles = 10,
  parameter int Pace   = 3
) (
  input  logic                        clk_i,
  input  logic                        valid_i,
  /* verilator lint_off UNUSEDSIGNAL */  // 12 bits of each direction's parts are enough
  input  settings_pkg::look_t         look_i,
  input  ray_pkg::part_t [3/Pace-1:0] parts_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [7:0]                  nearness_o
);
  localparam logic [8:0] RightAngle = 240;  // the logarithm of its chord squared

  // Cycle 2: the difference.  3: its size.  4: its square.  7: their sum.  9: its logarithm.
  logic [10:1] valid_q;
  logic [3/Pace-1:0][1:0] axes_0;
  logic [3/Pace-1:0][27:0] squares_4;
  /* verilator lint_off UNUSEDSIGNAL */  // its low bits are dropped
  logic [27:0] sum_7;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [8:0] logarithm_9;
  logic [7:0] nearness_10;

  turn_taker #(.Pace(Pace)) turns (.clk_i, .valid_i, .turn_o(axes_0));

  for (genvar way = 0; way < 3 / Pace; way++) begin : g_way
    logic [11:0] advance_1, sun_1;
    logic opposed_1;
    logic [13:0] difference_2;
    logic [12:0] apart_3;
    logic [25:0] square_4;

    always_ff @(posedge clk_i) begin
      advance_1    <= parts_i[way].advance[17:6];
      sun_1        <= look_i.sun[axes_0[way]][17:6];
      opposed_1    <= parts_i[way].negative != look_i.sun_negative[axes_0[way]];
      difference_2 <= opposed_1 ? 14'(advance_1) + 14'(sun_1) : 14'(advance_1) - 14'(sun_1);
      apart_3      <= 13'(difference_2[13] ? -difference_2 : difference_2);
    end

    multiplier #(.WidthA(13), .WidthB(13)) squarer (.clk_i, .a_i(apart_3), .b_i(apart_3), .product_o(square_4));
    assign squares_4[way] = 28'(square_4);
  end

  always_ff @(posedge clk_i) begin
    valid_q     <= {valid_q[9:1], valid_i};
    nearness_10 <= look_i.effects.daylight && logarithm_9 < RightAngle ? 8'(RightAngle - logarithm_9) : '0;
  end

  sum_of_three #(.Width(28), .Pace(Pace)) squared (.clk_i, .valid_i(valid_q[4]), .terms_i(squares_4), .sum_o(sum_7));
  logarithm chord (.clk_i, .valid_i(valid_q[7]), .value_i(sum_7[27:10]), .logarithm_o(logarithm_9));
  paced_delay #(.Width(8), .Cycles(Cycles - 10), .Pace(Pace)) delay (
    .clk_i, .valid_i(valid_q[10]), .data_i(nearness_10), .data_o(nearness_o));
endmodule
