// One USB socket whose lines come straight to the FPGA, as a host.
module usb_pads (
  input  logic       driven_i,
  input  logic [1:0] lines_i,  // all are {D+, D-}
  output logic [1:0] lines_o,
  inout  wire  [1:0] pads_io,
  output logic [1:0] pulls_o   // low gives each line a host's 15 kilohms to ground
);
  for (genvar line = 0; line < 2; line++) begin : g_line
    BB buffer (.I(lines_i[line]), .T(!driven_i), .O(lines_o[line]), .B(pads_io[line]));
  end
  assign pulls_o = '0;
endmodule
