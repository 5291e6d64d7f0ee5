// The light from the sky on a face, less the speckle that tells blocks apart without textures.
// Latency: 2 cycles.
module face_light (
  input  logic                 clk_i,
  input  logic [2:0][1:0][7:0] light_i,
  input  ray_pkg::plane_e      plane_i,
  input  logic                 positive_i,
  input  logic [3:0]           speckle_i,
  output logic [7:0]           light_o
);
  import ray_pkg::*;

  localparam logic [7:0] InsideLight = 64;  // of a block seen from within

  logic [7:0] light_1;
  logic [3:0] speckle_1;
  logic [8:0] speckled_1;

  assign speckled_1 = 9'(light_1) - 9'({speckle_1, 1'b0});

  always_ff @(posedge clk_i) begin
    light_1   <= plane_i == NoPlane ? InsideLight : light_i[normal_axis(plane_i)][positive_i];
    speckle_1 <= speckle_i;
    light_o   <= speckled_1[8] ? '0 : speckled_1[7:0];
  end
endmodule
