// The pads of the SDRAM in the FPGA's package, each with its own register.
// Latency: 1 cycle each way.
module sdram_pads (
  input  logic                clk_i,
  input  logic                rst_i,
  input  logic                clk_sdram_i,
  input  sdram_pkg::command_e command_i,
  input  logic [1:0]          bank_i,
  input  logic [10:0]         address_i,
  input  logic [3:0]          dqm_i,
  input  logic                dq_enable_i,
  input  logic [31:0]         dq_i,
  output logic [31:0]         dq_o,

  output logic                clk_pad_o,
  output logic                cke_pad_o,
  output logic [20:0]         pads_o,  // {CS#, RAS#, CAS#, WE#, bank, address, DQM}
  inout  wire  [31:0]         dq_pads_io
);
  logic [31:0] driven, floating, level;

  ODDR clock (.CLK(clk_sdram_i), .D0(1'b1), .D1(1'b0), .TX(1'b0), .Q0(clk_pad_o));

  // These registers come up low, which would be a mode load. So in reset the chip is deselected,
  // and until that has reached the pads its clock is not enabled.
  pad_registers #(.Width(22)) outputs (
    .clk_i, .data_i({1'b1, command_i | {rst_i, 3'b000}, bank_i, address_i, dqm_i}),
    .data_o({cke_pad_o, pads_o})
  );
  pad_registers #(.Width(96)) data (
    .clk_i, .data_i({dq_i, {32{!dq_enable_i}}, level}), .data_o({driven, floating, dq_o})
  );
  for (genvar i = 0; i < 32; i++) begin : g_pad
    IOBUF buffer (.I(driven[i]), .OEN(floating[i]), .O(level[i]), .IO(dq_pads_io[i]));
  end
endmodule
