// The light from the sky on a face, less the speckle that tells blocks apart without textures.
// Latency: 2 cycles.
module face_light (
  input  logic                 clk_i,
  input  logic [2:0][1:0][7:0] light_i,
  input  logic                 speckled_i,
  /* verilator lint_off UNUSEDSIGNAL */  // which face it is
  input  event_pkg::face_t     face_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [7:0]           light_o
);
  import ray_pkg::*;

  localparam logic [7:0] InsideLight = 64;  // of a block seen from within

  logic [7:0] light_1;
  logic [3:0] speckle_1;
  logic [8:0] speckled_1;

  assign speckled_1 = 9'(light_1) - 9'({speckle_1, 1'b0});

  always_ff @(posedge clk_i) begin
    light_1   <= face_i.report.plane == NoPlane ? InsideLight :
                 light_i[normal_axis(face_i.report.plane)][face_i.positive];
    speckle_1 <= speckled_i ? face_i.speckle : '0;
    light_o   <= speckled_1[8] ? '0 : speckled_1[7:0];
  end
endmodule
