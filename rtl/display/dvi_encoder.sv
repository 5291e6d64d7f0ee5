// The display's video as the symbols of DVI's three data lanes: 0 is blue, 1 green and 2 red.
// The board sends each symbol from bit 0, and five ones and five zeros on the clock lane.
// Latency: 2 cycles.
module dvi_encoder (
  input  logic                clk_pix_i,
  /* verilator lint_off UNUSEDSIGNAL */  // lcd_enable
  input  display_pkg::video_t video_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [2:0][9:0]     symbols_o
);
  for (genvar lane = 0; lane < 3; lane++) begin : g_lane
    tmds_encoder u_encoder (
      .clk_i    (clk_pix_i),
      .enable_i (video_i.sync.dvi_enable),
      .data_i   (video_i.rgb[8*lane+:8]),
      .control_i(lane == 0 ? {video_i.sync.vsync, video_i.sync.hsync} : 2'b00),
      .symbol_o (symbols_o[lane])
    );
  end
endmodule
