// A bus that is driven at times, with output, enable and input all in the pads' own registers.
// Latency: 1 cycle each way.
module two_way_pads #(
  parameter int Width = 1
) (
  input  logic             clk_i,
  input  logic             enable_i,
  input  logic [Width-1:0] data_i,
  output logic [Width-1:0] data_o,
  inout  wire  [Width-1:0] pads_io
);
  logic [Width-1:0] driven, floating, level;

  output_pads #(.Width(Width)) data (.clk_i, .data_i, .pads_o(driven));
  output_pads #(.Width(Width)) enables (.clk_i, .data_i({Width{!enable_i}}), .pads_o(floating));

  for (genvar i = 0; i < Width; i++) begin : g_pad
    BB buffer (.I(driven[i]), .T(floating[i]), .O(level[i]), .B(pads_io[i]));
    IFS1P3BX register (.SCLK(clk_i), .SP(1'b1), .PD(1'b0), .D(level[i]), .Q(data_o[i]));
  end
endmodule
