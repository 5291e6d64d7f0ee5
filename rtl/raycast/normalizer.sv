// Scales a direction to just under unit length, so that distances along its ray are in blocks.
// All three components get the same factor, so a coarse factor does not bend the ray.
// Contract:   the direction holds still for 3 cycles from `valid_i`. Its components come out one
//             after another, x first, with `valid_o` beside x.
// Latency:    11 cycles.
// Throughput: 1 direction in 3 cycles.
module normalizer (
  input  logic                      clk_i,
  input  logic                      valid_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the low bits serve only to keep the walker's sums exact
  input  ray_pkg::component_t [2:0] direction_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic                      valid_o,
  output logic                      negative_o,
  output ray_pkg::advance_t         advance_o
);
  // For a squared length in Q2.8: the largest Q0.12 factor that leaves the length below 1.
  function automatic logic [11:0] unit_scale(int square);
    logic [11:0] scale = '0;
    for (int b = 11; b >= 0; b--) begin
      scale[b] = 1'b1;
      scale[b] = 64'(scale) * 64'(scale) * (64'(square) + 2) <= 64'd1 << 32;
    end
    return scale;
  endfunction

  (* rom_style = "block" *) logic [11:0] unit_scales[1024];
  initial for (int square = 0; square < 1024; square++) unit_scales[square] = unit_scale(square);

  logic [11:1] valid_q;  // `valid_i`, this many cycles later
  always_ff @(posedge clk_i) valid_q <= {valid_q[10:1], valid_i};
  assign valid_o = valid_q[11];

  // Cycle 1: the next component.  2: its magnitude, Q1.17.  3: its square.
  logic [18:0] component_q;
  logic [17:0] magnitude_q;
  /* verilator lint_off UNUSEDSIGNAL */  // the products' low bits are dropped
  logic [35:0] square;
  logic [29:0] scaled;
  /* verilator lint_on UNUSEDSIGNAL */

  always_ff @(posedge clk_i) begin
    component_q <= valid_i    ? direction_i[ray_pkg::X][31:13] :
                   valid_q[1] ? direction_i[ray_pkg::Y][31:13] : direction_i[ray_pkg::Z][31:13];
    magnitude_q <= component_q[17:0] ^ {18{component_q[18]}};
  end

  multiplier squarer (.clk_i, .a_i(magnitude_q), .b_i(magnitude_q), .product_o(square));

  // Cycle 6: the sum of three squares, Q4.12.  7: its row of the table.  8, 9: the factor.
  logic [15:0] sum_q;
  logic [9:0] row_q;
  logic [11:0] looked_up_q, scale_q;

  always_ff @(posedge clk_i) begin
    sum_q <= (valid_q[3] ? '0 : sum_q) + 16'(square[35:22]);
    if (valid_q[6]) row_q <= sum_q[13:4] | {10{sum_q[15:14] != 0}};
    looked_up_q <= unit_scales[row_q];
    scale_q     <= looked_up_q;
  end

  // Cycle 10: the product, Q1.29.  11: the advance.
  logic [17:0] late_magnitude;

  delay_line #(.Width(18), .Cycles(7)) magnitude_delay (
    .clk_i, .data_i(magnitude_q), .data_o(late_magnitude));
  delay_line #(.Width(1), .Cycles(10)) sign_delay (
    .clk_i, .data_i(component_q[18]), .data_o(negative_o));
  multiplier #(.WidthB(12)) scaler (.clk_i, .a_i(late_magnitude), .b_i(scale_q), .product_o(scaled));

  always_ff @(posedge clk_i) advance_o <= scaled[28:11] | {18{scaled[29]}};
endmodule
