// Smooth 3D noise from 0 to 255: a random value at each point of a lattice, blended in between.
// The lattice wraps with the texels, so the noise has no seam.
// Latency:    13 cycles.
// Throughput: 1 value per cycle.
module value_noise (
  input  logic                  clk_i,
  input  logic                  valid_i,
  input  ray_pkg::texel_t [2:0] texel_i,
  input  logic [2:0][1:0]       spacing_i,  // the lattice's points are 4^spacing texels apart
  input  logic [15:0]           salt_i,     // gives unrelated noise
  output logic [7:0]            noise_o
);
  import ray_pkg::*;

  localparam logic [2:0][17:0] AxisFactors = {18'h1D34F, 18'h30AB9, 18'h2779B};
  // Smoothstep, in 16ths.
  localparam logic [15:0][4:0] Eased = {5'd16, 5'd15, 5'd15, 5'd14, 5'd12, 5'd11, 5'd9, 5'd8,
                                        5'd7, 5'd5, 5'd4, 5'd3, 5'd1, 5'd1, 5'd0, 5'd0};

  // Cycle 1: the lattice's planes on either side.  2: a hash of each.
  /* verilator lint_off UNUSEDSIGNAL */  // a hash is the middle of a product
  logic [31:0] plane_hash_2[3][2], corner_hash_4[8];
  /* verilator lint_on UNUSEDSIGNAL */
  logic [4:0] weight[3];  // when its axis is blended: in cycles 4, 7 and 10
  logic [15:0] salt_1, salt_2;

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    texel_t between_0, low_1, high_1;
    logic [3:0] fraction_1;

    assign between_0 = ~(14'h3FFF << 2 * spacing_i[axis]);

    always_ff @(posedge clk_i) begin
      if (valid_i) begin
        low_1      <= texel_i[axis] & ~between_0;
        high_1     <= (texel_i[axis] | between_0) + 1'b1;
        fraction_1 <= 4'({texel_i[axis], 4'd0} >> 2 * spacing_i[axis]);
      end
    end

    multiplier #(.WidthA(14)) low (
      .clk_i, .a_i(low_1), .b_i(AxisFactors[axis]), .product_o(plane_hash_2[axis][0]));
    multiplier #(.WidthA(14)) high (
      .clk_i, .a_i(high_1), .b_i(AxisFactors[axis]), .product_o(plane_hash_2[axis][1]));
    delay_line #(.Width(5), .Cycles(3 + 3 * axis)) weight_delay (
      .clk_i, .data_i(Eased[fraction_1]), .data_o(weight[axis]));
  end

  always_ff @(posedge clk_i) {salt_1, salt_2} <= {salt_i, salt_1};

  // Cycle 4: the values at the eight corners.  7, 10, 13: blended along x, y and z.
  logic [7:0] value[1:15];  // a tree: the children of i are 2i and 2i + 1

  for (genvar corner = 0; corner < 8; corner++) begin : g_corner
    logic [15:0] key_3;

    always_ff @(posedge clk_i) begin
      key_3 <= plane_hash_2[X][corner%2][21:6] ^ plane_hash_2[Y][corner/2%2][21:6] ^
               plane_hash_2[Z][corner/4][21:6] ^ salt_2;
    end

    multiplier #(.WidthA(16), .WidthB(16)) scramble (
      .clk_i, .a_i(key_3), .b_i({key_3[8:0], key_3[15:9]}), .product_o(corner_hash_4[corner]));
    assign value[8+corner] = corner_hash_4[corner][18:11];
  end

  for (genvar i = 1; i < 8; i++) begin : g_blend
    blender along (
      .clk_i, .from_i(value[2*i]), .to_i(value[2*i+1]),
      .weight_i({weight[i>=4 ? X : i>=2 ? Y : Z], 4'd0}), .level_o(value[i]));
  end

  assign noise_o = value[1];
endmodule
