// Smooth 3D noise from 2 to 254: a random value at each point of a lattice, blended in between.
// The lattice wraps with the texels, so the noise has no seam.
// Latency:    13 cycles.
// Throughput: 1 value per cycle.
module value_noise (
  input  logic             clk_i,
  input  logic [2:0][13:0] texel_i,
  input  logic [2:0][1:0]  spacing_i,  // the lattice's points are 4^spacing texels apart
  input  logic [17:0]      salt_i,     // gives unrelated noise
  output logic [7:0]       noise_o
);
  import ray_pkg::*;

  localparam logic [2:0][17:0] AxisFactors = {18'h1D34F, 18'h30AB9, 18'h2779B};
  // Smoothstep, in 16ths.
  localparam logic [15:0][3:0] Eased = {4'd15, 4'd15, 4'd15, 4'd14, 4'd12, 4'd11, 4'd9, 4'd8,
                                        4'd7, 4'd5, 4'd4, 4'd3, 4'd1, 4'd1, 4'd0, 4'd0};

  // Cycle 1: the lattice's plane on the low side.  3: a hash of it, and of the next.
  logic [17:0] plane_hash_3[3][2];
  logic [3:0] weight[3];  // when its axis is blended: in cycles 6, 8 and 10
  logic [17:0] salt_3;

  delay_line #(.Width(18), .Cycles(3)) salt_to_3 (.clk_i, .data_i(salt_i), .data_o(salt_3));

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    logic [13:0] between_0, low_1;
    logic [3:0] fraction_1;
    logic [1:0] spacing_1;
    logic wraps_1, wraps_2;
    /* verilator lint_off UNUSEDSIGNAL */  // a hash is the middle of a product
    logic [31:0] low_2;
    logic [23:0] step_2, high_2;
    /* verilator lint_on UNUSEDSIGNAL */
    logic [17:0] low_3, high_3;

    assign between_0 = ~(14'h3FFF << 2 * spacing_i[axis]);
    assign high_2    = low_2[23:0] + step_2;

    always_ff @(posedge clk_i) begin
      {low_1, spacing_1} <= {texel_i[axis] & ~between_0, spacing_i[axis]};
      fraction_1         <= 4'({texel_i[axis], 4'd0} >> 2 * spacing_i[axis]);
      {wraps_2, wraps_1} <= {wraps_1, &(texel_i[axis] | between_0)};
      step_2             <= 24'(AxisFactors[axis]) << 2 * spacing_1;
      {low_3, high_3}    <= {low_2[23:6], wraps_2 ? 18'd0 : high_2[23:6]};
    end

    multiplier #(.WidthA(14)) low (.clk_i, .a_i(low_1), .b_i(AxisFactors[axis]), .product_o(low_2));
    delay_line #(.Width(4), .Cycles(5 + 2 * axis)) weight_delay (.clk_i, .data_i(Eased[fraction_1]), .data_o(weight[axis]));
    assign plane_hash_3[axis] = '{low_3, high_3};
  end

  // Cycle 6: the values at the eight corners.  8, 10, 12: blended along x, y and z.
  logic [7:0] value[1:15];  // a tree: the children of i are 2i and 2i + 1

  for (genvar corner = 0; corner < 8; corner++) begin : g_corner
    logic [2:0][5:0] key_4;
    logic [5:0] third_5, scrambled_6;
    /* verilator lint_off UNUSEDSIGNAL */  // only its low half
    logic [11:0] product_5;
    /* verilator lint_on UNUSEDSIGNAL */

    small_multiplier #(.WidthA(6), .WidthB(6)) scramble (.clk_i, .a_i(key_4[2]), .b_i(key_4[1]), .product_o(product_5));

    always_ff @(posedge clk_i) begin
      key_4 <= plane_hash_3[X][corner%2] ^ plane_hash_3[Y][corner/2%2] ^ plane_hash_3[Z][corner/4] ^ salt_3;
      {third_5, scrambled_6} <= {key_4[0], product_5[5:0] + third_5};
    end
    assign value[8+corner] = {scrambled_6, 2'b10};
  end

  for (genvar i = 1; i < 8; i++) begin : g_blend
    logic [3:0] towards;
    logic [7:0] part[4], from_q, blended_q;
    logic [9:0] lower_q, upper_q;
    /* verilator lint_off UNUSEDSIGNAL */  // its fraction is dropped
    logic [11:0] sum;
    /* verilator lint_on UNUSEDSIGNAL */

    // Each bit of the weight chooses which of the two gets so many sixteenths, and one is left over.
    assign towards = weight[i>=4 ? X : i>=2 ? Y : Z];
    assign sum     = {upper_q, 2'b00} + 12'(lower_q) + 12'(from_q);
    for (genvar b = 0; b < 4; b++) begin : g_part
      assign part[b] = towards[b] ? value[2*i+1] : value[2*i];
    end

    always_ff @(posedge clk_i) begin
      {from_q, blended_q} <= {value[2*i], sum[11:4]};
      lower_q             <= 10'(part[0]) + 10'({part[1], 1'b0});
      upper_q             <= 10'(part[2]) + 10'({part[3], 1'b0});
    end
    assign value[i] = blended_q;
  end

  always_ff @(posedge clk_i) noise_o <= value[1];
endmodule
