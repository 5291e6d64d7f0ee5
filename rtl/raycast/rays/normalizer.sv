// Scales a direction to just under unit length, so that distances along its ray are in blocks.
// All three components get the same factor, so a coarse factor does not bend the ray.
// Contract:   the components come and go one after another, x first, with `valid` beside x.
//             The direction is 1 to 2 long, or if Fine 0.5 to 2.
// Latency:    9 cycles.
// Throughput: 1 direction in 3 cycles.
module normalizer #(
  parameter bit Fine = 0  // measures the length four times as finely
) (
  input  logic              clk_i,
  input  logic              valid_i,
  input  logic              negative_i,
  input  logic [17:0]       magnitude_i,  // Q1.17, straight from a register
  output logic              valid_o,
  output logic              negative_o,
  output ray_pkg::advance_t advance_o,
  output logic [11:0]       scale_o       // the factor's fraction, with `valid_o`
);
  localparam int RowBits = Fine ? 12 : 10;
  localparam int ScaleBits = Fine ? 13 : 12;

  // For a squared length from 0 to 4: the largest factor that leaves the length below 1.
  function automatic logic [ScaleBits-1:0] unit_scale(int row);
    logic [ScaleBits-1:0] scale = '0;
    for (int b = ScaleBits - 1; b >= 0; b--) begin
      scale[b] = 1'b1;
      scale[b] = 64'(scale) * 64'(scale) * (64'(row) + 2) <= 64'd1 << (22 + RowBits);
    end
    return scale;
  endfunction

  logic [9:1] valid_q;  // `valid_i`, this many cycles later
  always_ff @(posedge clk_i) valid_q <= {valid_q[8:1], valid_i};
  assign valid_o = valid_q[9];

  // Cycle 1: the square.  4: the sum of three, Q4.12.  5: its row of the table.  6, 7: the factor.
  /* verilator lint_off UNUSEDSIGNAL */  // the products' low bits are dropped
  logic [35:0] square;
  logic [ScaleBits+17:0] scaled;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [15:0] sum_q;
  logic [RowBits-1:0] row_q;
  logic [ScaleBits-1:0] looked_up, scale_q;

  multiplier squarer (.clk_i, .a_i(magnitude_i), .b_i(magnitude_i), .product_o(square));

  always_ff @(posedge clk_i) begin
    sum_q <= (valid_q[1] ? '0 : sum_q) + 16'(square[35:22]);
    if (valid_q[4]) row_q <= sum_q[13-:RowBits] | {RowBits{sum_q[15:14] != 0}};
    scale_q <= looked_up;
  end

  // A block RAM for each slice of the factor. One for each range of rows would need a slow choice.
  localparam int SliceBits = 2 ** (14 - RowBits);

  for (genvar low = 0; low < ScaleBits; low += SliceBits) begin : g_slice
    localparam int Bits = ScaleBits - low < SliceBits ? ScaleBits - low : SliceBits;
    (* rom_style = "block" *) logic [Bits-1:0] slices[2**RowBits];
    logic [Bits-1:0] slice_q;

    // One long loop would overflow the stack of the WebAssembly Yosys.
    for (genvar first = 0; first < 2 ** RowBits; first += 512) begin : g_rows
      initial for (int row = first; row < first + 512; row++) slices[row] = Bits'(unit_scale(row) >> low);
    end
    always_ff @(posedge clk_i) slice_q <= slices[row_q];
    assign looked_up[low+:Bits] = slice_q;
  end

  assign scale_o = scale_q[11:0];

  // Cycle 8: the product.  9: the advance.
  logic [17:0] late_magnitude;

  delay_line #(.Width(18), .Cycles(7)) magnitude_delay (
    .clk_i, .data_i(magnitude_i), .data_o(late_magnitude));
  delay_line #(.Cycles(9)) sign_delay (.clk_i, .data_i(negative_i), .data_o(negative_o));
  multiplier #(.WidthB(ScaleBits)) scaler (
    .clk_i, .a_i(late_magnitude), .b_i(scale_q), .product_o(scaled));

  always_ff @(posedge clk_i) advance_o <= scaled[28:11] | {18{scaled[ScaleBits+17:29] != 0}};

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (valid_i) at_most_every_third_cycle: assert (!$past(valid_i) && !$past(valid_i, 2));
  end
`endif
endmodule
