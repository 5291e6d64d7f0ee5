// The direction and distance from the middle of a texel to the lamp, and the light that comes from
// it. The lamp is at a corner of a texel, so the distance is never 0.
// Latency:    14 cycles to the direction, whose components come one after another, x first;
//             25 to the light and the distance.
// Throughput: 1 texel in 3 cycles.
module lamp_meter (
  input  logic                  clk_i,
  input  ray_pkg::texel_t [2:0] lamp_i,
  input  logic [13:0]           fade_i,
  input  logic                  valid_i,
  input  ray_pkg::texel_t [2:0] texel_i,
  input  ray_pkg::plane_e       plane_i,  // the face that is lit
  input  logic                  positive_i,
  output ray_pkg::part_t        towards_o,
  output logic [7:0]            light_o,
  output logic [12:0]           distance_o  // in texels
);
  import ray_pkg::*;

  // A signal's suffix is its cycle.
  logic [24:1] valid_q;
  always_ff @(posedge clk_i) valid_q <= {valid_q[23:1], valid_i};

  // Cycle 2: the way to the lamp, in half texels.  5: scaled so that its longest part is 0.5 to 1.
  texel_t [2:0] offset_1;
  logic [2:0][15:0] magnitude_2;
  logic [2:0][11:0] magnitudes_4;  // these shift down, one axis a cycle
  logic [2:0] negative_2, negatives_4;
  logic [15:0] bits_3;
  logic [3:0] shift_4;
  logic [11:0] scaled_5;
  logic negative_5;

  always_ff @(posedge clk_i) begin
    for (int axis = 0; axis < 3; axis++) begin
      if (valid_i) offset_1[axis] <= lamp_i[axis] + ~texel_i[axis];
      if (valid_q[1]) begin
        negative_2[axis]  <= offset_1[axis][15];
        magnitude_2[axis] <= {offset_1[axis][14:0] ^ {15{offset_1[axis][15]}}, 1'b1};
      end
    end
    if (valid_q[2]) bits_3 <= magnitude_2[X] | magnitude_2[Y] | magnitude_2[Z];
    {magnitudes_4, negatives_4} <= {magnitudes_4 >> 12, negatives_4 >> 1};
    if (valid_q[3]) begin
      magnitudes_4 <= {magnitude_2[Z][11:0], magnitude_2[Y][11:0], magnitude_2[X][11:0]};
      negatives_4  <= negative_2;
      shift_4      <= 4'd11;
      for (int i = 1; i < 12; i++) if (bits_3[i]) shift_4 <= 4'(11 - i);
    end
    {scaled_5, negative_5} <= {magnitudes_4[0] << shift_4, negatives_4[0]};
  end

  /* verilator lint_off PINCONNECTEMPTY */  // the timing is known, and the scale is not needed
  normalizer #(.Fine(1)) normalizer (
    .clk_i, .valid_i(valid_q[5]), .parts_i({negative_5, 1'b0, scaled_5, 5'd0}),
    .valid_o(), .parts_o(towards_o), .scale_o());
  /* verilator lint_on PINCONNECTEMPTY */

  // Cycle 17: the cosine at the face.  19: the distance in half texels, as a dot product.
  logic [11:0] magnitude_14;
  logic [23:0] product_15;
  logic [25:0] sum_q;
  logic [13:0] range_19, fade_q;
  logic [1:0] axis_13;
  logic [7:0] cosine_q, cosine_23;
  logic positive_13, in_reach_20, normal_14, positive_14;

  delay_line #(.Width(12), .Cycles(10)) magnitude_to_14 (
    .clk_i, .data_i(magnitudes_4[0]), .data_o(magnitude_14));
  paced_delay #(.Width(3), .Cycles(13)) face_to_13 (
    .clk_i, .valid_i, .data_i({normal_axis(plane_i), positive_i}), .data_o({axis_13, positive_13}));
  paced_delay #(.Cycles(17)) reach_to_20 (
    .clk_i, .valid_i(valid_q[3]), .data_i(bits_3[15:12] == 0), .data_o(in_reach_20));
  multiplier #(.WidthA(12), .WidthB(12)) projection (
    .clk_i, .a_i(magnitude_14), .b_i(towards_o.advance[17:6]), .product_o(product_15));

  always_ff @(posedge clk_i) begin
    normal_14   <= axis_13 == 0 ? valid_q[13] : axis_13 == 1 ? valid_q[14] : valid_q[15];
    positive_14 <= positive_13;
    if (normal_14) cosine_q <= positive_14 != towards_o.negative ? towards_o.advance[17:10] : '0;
    sum_q <= (valid_q[15] ? '0 : sum_q) + 26'(product_15);
    if (valid_q[18]) range_19 <= sum_q[25:12];
    fade_q <= fade_i;
  end

  // Cycle 21: how much of the reach is left.  23: its square.  25: the light.
  /* verilator lint_off UNUSEDSIGNAL */  // the products' low bits are dropped
  logic [27:0] spent_20;
  logic [15:0] square_22, light_24;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [7:0] left_21, strength_23;

  paced_delay #(.Width(8), .Cycles(6)) cosine_to_23 (
    .clk_i, .valid_i(valid_q[17]), .data_i(cosine_q), .data_o(cosine_23));
  paced_delay #(.Width(13), .Cycles(6)) range_to_25 (
    .clk_i, .valid_i(valid_q[19]), .data_i(range_19[13:1]), .data_o(distance_o));
  multiplier #(.WidthA(14), .WidthB(14)) fading (
    .clk_i, .a_i(range_19), .b_i(fade_q), .product_o(spent_20));
  multiplier #(.WidthA(8), .WidthB(8)) squarer (
    .clk_i, .a_i(left_21), .b_i(left_21), .product_o(square_22));
  multiplier #(.WidthA(8), .WidthB(8)) slant (
    .clk_i, .a_i(strength_23), .b_i(cosine_23), .product_o(light_24));

  always_ff @(posedge clk_i) begin
    left_21     <= in_reach_20 && spent_20[27:18] == 0 ? ~spent_20[17:10] : '0;
    strength_23 <= square_22[15:8];
    if (valid_q[24]) light_o <= light_24[15:8];
  end
endmodule
