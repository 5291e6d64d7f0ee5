// Registers that nextpnr moves into their pads, where their delay does not depend on placement.
// Latency: 1 cycle.
module pad_registers #(
  parameter int Width = 1
) (
  input  logic             clk_i,
  input  logic [Width-1:0] data_i,
  output logic [Width-1:0] data_o
);
  for (genvar i = 0; i < Width; i++) begin : g_pad
    // A pad's register serves that pad alone, so those with equal inputs must not be merged.
    (* keep *) DFF register (.CLK(clk_i), .D(data_i[i]), .Q(data_o[i]));
  end
endmodule
