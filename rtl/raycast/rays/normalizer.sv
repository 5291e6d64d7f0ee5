// Scales a direction to just under unit length, so that distances along its ray are in blocks.
// All three components get the same factor, so a coarse factor does not bend the ray.
// Contract:   the components come and go all at once, or at a pace of 3 one after another, x first,
//             with `valid` beside x. The direction is 1 to 2 long, or if Fine 0.5 to 2.
// Latency:    9 cycles.
// Throughput: 1 direction in Pace cycles.
module normalizer #(
  parameter bit Fine = 0,  // measures the length four times as finely
  parameter int Pace = 3
) (
  input  logic                        clk_i,
  input  logic                        valid_i,
  input  ray_pkg::part_t [3/Pace-1:0] parts_i,  // Q1.17, straight from a register
  output logic                        valid_o,
  output ray_pkg::part_t [3/Pace-1:0] parts_o,
  output logic [11:0]                 scale_o   // the factor's fraction, with `valid_o`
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
  logic [3/Pace-1:0][15:0] squares;
  /* verilator lint_off UNUSEDSIGNAL */  // its low bits are dropped
  logic [15:0] sum;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [RowBits-1:0] row_q;
  logic [ScaleBits-1:0] looked_up, scale_q;

  sum_of_three #(.Width(16), .Pace(Pace)) length (.clk_i, .valid_i(valid_q[1]), .terms_i(squares), .sum_o(sum));

  always_ff @(posedge clk_i) begin
    if (valid_q[4]) row_q <= sum[13-:RowBits] | {RowBits{sum[15:14] != 0}};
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

  paced_delay #(.Width(12), .Cycles(Pace == 1 ? 2 : 0), .Pace(Pace)) scale_delay (
    .clk_i, .valid_i(1'b1), .data_i(scale_q[11:0]), .data_o(scale_o));

  // Cycle 8: the product.  9: the advance.
  for (genvar way = 0; way < 3 / Pace; way++) begin : g_way
    /* verilator lint_off UNUSEDSIGNAL */  // the products' low bits are dropped
    logic [35:0] square;
    logic [ScaleBits+17:0] scaled;
    /* verilator lint_on UNUSEDSIGNAL */
    logic [17:0] magnitude, advance_q;
    logic negative;

    multiplier squarer (.clk_i, .a_i(parts_i[way].advance), .b_i(parts_i[way].advance), .product_o(square));
    delay_line #(.Width(18), .Cycles(7)) magnitude_delay (.clk_i, .data_i(parts_i[way].advance), .data_o(magnitude));
    delay_line #(.Cycles(9)) sign_delay (.clk_i, .data_i(parts_i[way].negative), .data_o(negative));
    multiplier #(.WidthB(ScaleBits)) scaler (.clk_i, .a_i(magnitude), .b_i(scale_q), .product_o(scaled));

    always_ff @(posedge clk_i) advance_q <= scaled[28:11] | {18{scaled[ScaleBits+17:29] != 0}};
    assign squares[way] = 16'(square[35:22]);
    assign parts_o[way] = {negative, advance_q};
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (valid_i && Pace == 3) at_most_every_third_cycle: assert (!$past(valid_i) && !$past(valid_i, 2));
  end
`endif
endmodule
