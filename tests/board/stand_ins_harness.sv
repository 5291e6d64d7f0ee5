// The modules that take the place of portable ones on a Gowin chip, side by side.
module stand_ins_harness (
  input  logic        clk_i,
  input  logic [31:0] a_i,
  input  logic [31:0] b_i,
  input  logic [1:0]  variant_i,

  output logic [17:0] advance_o,
  output logic [19:0] stride_o,
  output logic [31:0] word_product_o,
  output logic [24:0] signed_product_o,
  output logic [31:0] delayed_o[20]  // by one cycle more than its index
);
  reciprocal reciprocal (.clk_i, .advance_i(a_i[17:0]), .advance_o, .stride_o);
  cpu_multiplier words (.clk_i, .advance_i(1'b1), .variant_i, .a_i, .b_i, .result_o(word_product_o));
  multiplier #(.WidthA(16), .WidthB(9), .SignedA(1)) narrow (
    .clk_i, .a_i(a_i[15:0]), .b_i(b_i[8:0]), .product_o(signed_product_o));

  for (genvar i = 0; i < 20; i++) begin : g_delay
    delay_line #(.Width(30), .Cycles(i + 1)) line (.clk_i, .data_i(b_i[29:0]), .data_o(delayed_o[i][29:0]));
    assign delayed_o[i][31:30] = '0;
  end
endmodule
