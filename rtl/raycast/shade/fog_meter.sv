// How much of what lies at a distance the fog hides, from 0 to 256.
// Latency: 4 cycles.
module fog_meter (
  input  logic        clk_i,
  input  logic [10:0] start_i,
  input  logic [15:0] density_i,
  input  logic [12:0] distance_i,  // in blocks, Q11.2
  input  logic        opaque_i,    // it hides everything
  output logic [8:0]  fog_o
);
  logic [13:0] depth_1;  // signed
  logic [12:0] depth_2;
  logic [15:0] density_q;
  logic [3:1] opaque_q;
  /* verilator lint_off UNUSEDSIGNAL */  // the product's low bits are dropped
  logic [28:0] fog_3;
  /* verilator lint_on UNUSEDSIGNAL */

  multiplier #(.WidthA(13), .WidthB(16)) fogging (.clk_i, .a_i(depth_2), .b_i(density_q), .product_o(fog_3));

  always_ff @(posedge clk_i) begin
    {density_q, opaque_q} <= {density_i, opaque_q[2:1], opaque_i};
    depth_1 <= 14'(distance_i) - 14'({start_i, 2'b00});
    depth_2 <= depth_1[13] ? '0 : depth_1[12:0];
    fog_o   <= opaque_q[3] || fog_3[28:18] != 0 ? colour_pkg::Whole : 9'(fog_3[17:10]);
  end
endmodule
