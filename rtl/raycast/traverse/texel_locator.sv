// Finds the texel that a ray is in.
// Latency: 1 cycle.
module texel_locator (
  input  logic                  clk_i,
  input  ray_pkg::texel_t [2:0] origin_i,
  input  logic [2:0]            negative_i,
  input  ray_pkg::crossed_t     crossed_i,
  output ray_pkg::texel_t [2:0] texel_o
);
  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    // One adder for both signs: the negative of a number is its complement plus one.
    always_ff @(posedge clk_i) begin
      texel_o[axis] <= origin_i[axis] + 16'(negative_i[axis]) +
                       (16'(crossed_i[axis]) ^ {16{negative_i[axis]}});
    end
  end
endmodule
