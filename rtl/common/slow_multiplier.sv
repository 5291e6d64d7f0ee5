// An unsigned multiplier in a DSP block, or of adders where those blocks are short.
// Latency: 2 cycles.
module slow_multiplier #(
  parameter int WidthA   = 8,
  parameter int WidthB   = 8,
  parameter bit OfAdders = 0
) (
  input  logic                     clk_i,
  input  logic [WidthA-1:0]        a_i,
  input  logic [WidthB-1:0]        b_i,
  output logic [WidthA+WidthB-1:0] product_o
);
  if (OfAdders) begin : g_adders
    localparam int Low = WidthB / 2;
    logic [WidthA+Low-1:0] lower;
    logic [WidthA+WidthB-Low-1:0] upper;

    small_multiplier #(.WidthA(WidthA), .WidthB(Low)) by_lower (.clk_i, .a_i, .b_i(b_i[Low-1:0]), .product_o(lower));
    small_multiplier #(.WidthA(WidthA), .WidthB(WidthB - Low)) by_upper (
      .clk_i, .a_i, .b_i(b_i[WidthB-1:Low]), .product_o(upper));

    always_ff @(posedge clk_i) product_o <= {upper, Low'(0)} + $bits(product_o)'(lower);
  end else begin : g_block
    logic [WidthA+WidthB-1:0] product;

    multiplier #(.WidthA(WidthA), .WidthB(WidthB)) block (.clk_i, .a_i, .b_i, .product_o(product));
    always_ff @(posedge clk_i) product_o <= product;
  end
endmodule
