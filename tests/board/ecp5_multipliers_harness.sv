// The ECP5's multiplier wrapper, in the widths that textures and boxes sign, and at its widest.
module ecp5_multipliers_harness (
  input  logic        clk_i,
  input  logic [17:0] a_i,
  input  logic [17:0] b_i,
  output logic [4:0]  widths_a_o[5],
  output logic [4:0]  widths_b_o[5],
  output logic [35:0] products_o[2][5]  // by SignedA first
);
  localparam int WidthsA[5] = '{7, 8, 16, 16, 18}, WidthsB[5] = '{5, 9, 9, 10, 18};

  for (genvar i = 0; i < 5; i++) begin : g_shape
    localparam int A = WidthsA[i], B = WidthsB[i];

    assign widths_a_o[i] = 5'(A);
    assign widths_b_o[i] = 5'(B);
    for (genvar is_signed = 0; is_signed < 2; is_signed++) begin : g_mode
      logic [A+B-1:0] product;

      multiplier #(.WidthA(A), .WidthB(B), .SignedA(1'(is_signed))) wrapper (
        .clk_i, .a_i(a_i[A-1:0]), .b_i(b_i[B-1:0]), .product_o(product));
      assign products_o[is_signed][i] = 36'(product);
    end
  end
endmodule
