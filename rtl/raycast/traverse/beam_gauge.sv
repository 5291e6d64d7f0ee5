// Tells whether a box is too small for a beam that has come so far. Comments give cycles within a
// lane's pass.
module beam_gauge (
  input  logic             clk_i,
  input  logic [13:0]      distance_i,  // cycle 0, in texels
  input  ray_pkg::reach_t  reach_i,     // cycle 2
  input  window_pkg::box_t box_i,       // cycle 7
  output logic             cramped_o    // cycle 10
);
  /* verilator lint_off UNUSEDSIGNAL */  // quarters are enough, and then whole powers of two
  logic [8:0] logarithm_2;
  logic [6:0] wide_3, high_3;  // signed: the top bit that the box's size less one must have, in quarters
  /* verilator lint_on UNUSEDSIGNAL */
  logic [4:0] wide_7, high_7;
  logic hopeless_3, hopeless_7, fits_wide_8, fits_high_8, hopeless_8;

  logarithm #(.Width(14)) of_distance (.clk_i, .valid_i(1'b1), .value_i(distance_i), .logarithm_o(logarithm_2));
  delay_line #(.Width(11), .Cycles(4)) needs_to_7 (
    .clk_i, .data_i({wide_3[6:2], high_3[6:2], hopeless_3}), .data_o({wide_7, high_7, hopeless_7}));
  delay_line #(.Cycles(2)) verdict_to_10 (
    .clk_i, .data_i(hopeless_8 || !fits_wide_8 || !fits_high_8), .data_o(cramped_o));

  always_ff @(posedge clk_i) begin
    wide_3      <= logarithm_2[8:2] - 7'(reach_i.wide);
    high_3      <= logarithm_2[8:2] - 7'(reach_i.high);
    hopeless_3  <= reach_i.wide == 0 || reach_i.high == 0;
    fits_wide_8 <= wide_7[4] || 1'(box_i.wide >> wide_7[3:0]);
    fits_high_8 <= high_7[4] || 1'(box_i.high >> high_7[3:0]);
    hopeless_8  <= hopeless_7;
  end
endmodule
