// How much the three neighbours nearest to a point on a face hide the sky from it, in 256ths.
// Each counts for nothing in the middle of the face. Along an edge, the two cells that share it
// get the same answer, so the shade is smooth.
// Latency: 4 cycles.
module occlusion_weigher (
  input  logic                      clk_i,
  input  logic [5:0]                u_i,  // the point within its cell, in 64ths
  input  logic [5:0]                v_i,
  input  fragment_pkg::neighbours_t solid_i,
  output logic [7:0]                occlusion_o
);
  // n (n + 1) / 8, for each of 32 steps from the middle to the edge.
  function automatic logic [31:0][6:0] all_weights();
    logic [31:0][6:0] weights;
    for (int n = 0; n < 32; n++) weights[n] = 7'(n * (n + 1) / 8);
    return weights;
  endfunction
  localparam logic [31:0][6:0] Weights = all_weights();

  logic [6:0] weight_u_1, weight_v_1;
  fragment_pkg::neighbours_t solid_1, solid_2;
  /* verilator lint_off UNUSEDSIGNAL */  // the product's low bits are dropped
  logic [13:0] both_2;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [7:0] sides_2, sides_3, correction_3;

  multiplier #(.WidthA(7), .WidthB(7)) corner (
    .clk_i, .a_i(weight_u_1), .b_i(weight_v_1), .product_o(both_2));

  always_ff @(posedge clk_i) begin
    weight_u_1         <= Weights[u_i[4:0]^{5{!u_i[5]}}];
    weight_v_1         <= Weights[v_i[4:0]^{5{!v_i[5]}}];
    {solid_2, solid_1} <= {solid_1, solid_i};
    sides_2            <= (solid_1.beside_u ? 8'(weight_u_1) : '0) + (solid_1.beside_v ? 8'(weight_v_1) : '0);
    sides_3            <= sides_2;
    if (solid_2.beside_u && solid_2.beside_v) correction_3 <= -8'(both_2[13:8]);
    else correction_3 <= solid_2 == 3'b100 ? 8'(both_2[13:7]) : '0;
    occlusion_o <= sides_3 + correction_3;
  end
endmodule
