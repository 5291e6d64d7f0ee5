// Outputs through the pads' own registers, whose delay to the pin does not depend on placement.
// They are high until the first clock edge.
// Latency: 1 cycle.
module output_pads #(
  parameter int Width = 1
) (
  input  logic             clk_i,
  input  logic [Width-1:0] data_i,
  output logic [Width-1:0] pads_o
);
  for (genvar i = 0; i < Width; i++) begin : g_pad
    // A pad's register serves that pad alone, so those with equal inputs must not be merged.
    (* keep *) OFS1P3BX register (.SCLK(clk_i), .SP(1'b1), .PD(1'b0), .D(data_i[i]), .Q(pads_o[i]));
  end
endmodule
