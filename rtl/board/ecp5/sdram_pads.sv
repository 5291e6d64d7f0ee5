// A 16-bit SDRAM's pins, each with a register in its pad.
module sdram_pads (
  input  logic                clk_i,
  input  logic                rst_i,
  input  logic                clk_sdram_i,
  input  sdram_pkg::command_e command_i,
  input  logic [1:0]          bank_i,
  input  logic [12:0]         address_i,
  input  logic [1:0]          dqm_i,
  input  logic                dq_enable_i,
  input  logic [15:0]         dq_i,
  output logic [15:0]         dq_o,

  output logic                clk_pad_o,
  output logic [20:0]         pads_o,  // the command, bank, address and DQM
  inout  wire  [15:0]         dq_pads_io
);
  clock_pad clock (.clk_i(clk_sdram_i), .pad_o(clk_pad_o));

  // The chip is deselected in reset, since the controller's registers power up as a mode load.
  output_pads #(.Width(21)) outputs (
    .clk_i, .data_i({command_i | {rst_i, 3'b000}, bank_i, address_i, dqm_i}), .pads_o
  );
  two_way_pads #(.Width(16)) data (
    .clk_i, .enable_i(dq_enable_i), .data_i(dq_i), .data_o(dq_o), .pads_io(dq_pads_io)
  );
endmodule
