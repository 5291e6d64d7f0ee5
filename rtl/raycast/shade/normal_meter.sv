// The sky's light and the sun's on a surface with a normal of its own.
// Latency: 4 cycles.
module normal_meter (
  input  logic                      clk_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the sun
  input  settings_pkg::look_t       look_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic [1:0][7:0]           light_i,  // on a face that looks up, and in [0] down
  input  fragment_pkg::lean_t [2:0] normal_i,
  output logic [7:0]                sky_o,
  output logic [7:0]                sun_o     // the cosine, or 0 from behind
);
  import ray_pkg::*;

  // A signal's suffix is its cycle.
  logic [2:0][11:0] sizes_1;
  logic [2:0] opposed_1;
  logic [2:0][10:0] terms_2;  // signed
  logic [10:0] sum_3;
  logic [7:0] upwards_1;
  logic [1:0][7:0] light_q;

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    logic [7:0] sun_q;

    small_multiplier #(.WidthA(8), .WidthB(4)) part (
      .clk_i, .a_i(sun_q), .b_i(normal_i[axis].size), .product_o(sizes_1[axis]));

    always_ff @(posedge clk_i) begin
      sun_q           <= look_i.sun[axis][17:10];
      opposed_1[axis] <= normal_i[axis].negative != look_i.sun_negative[axis];
      terms_2[axis]   <= 11'(sizes_1[axis] >> 4) ^ {11{opposed_1[axis]}};
    end
  end

  blender sky (.clk_i, .from_i(light_q[0]), .to_i(light_q[1]), .weight_i(9'(upwards_1)), .level_o(sky_o));

  always_ff @(posedge clk_i) begin
    light_q   <= light_i;
    upwards_1 <= {1'b1, normal_i[Y].size, 3'd0} ^ {8{normal_i[Y].negative}};
    sum_3     <= terms_2[X] + terms_2[Y] + terms_2[Z];
    sun_o     <= sum_3[10] ? '0 : sum_3[7:0] | {8{sum_3[9:8] != 0}};
  end
endmodule
