// Sends the video out as DVI, narrowed if it is for a television.
module dvi_pads #(
  parameter int Raster = display_pkg::RasterSvga
) (
  input  logic                clk_pix_i,
  /* verilator lint_off UNUSEDSIGNAL */  // but for RasterTv
  input  logic                clk_tv_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                clk_dvi_i,
  input  logic                rst_pix_i,
  input  display_pkg::video_t video_i,
  output logic [3:0]          dvi_o  // {clock, red, green, blue}; each pad drives its own partner
);
  logic [2:0][9:0] symbols;
  logic [3:0][1:0] bits;
  logic rst_symbols;

  if (Raster == display_pkg::RasterTv) begin : g_tv
    display_pkg::video_t narrow;

    reset_synchronizer reset (.clk_i(clk_tv_i), .run_i(!rst_pix_i), .rst_o(rst_symbols));
    tv_scaler scaler (.clk_pix_i, .rst_pix_i, .video_i, .clk_tv_i, .rst_tv_i(rst_symbols), .video_o(narrow));
    dvi_encoder encoder (.clk_pix_i(clk_tv_i), .video_i(narrow), .symbols_o(symbols));
  end else begin : g_monitor
    assign rst_symbols = rst_pix_i;
    dvi_encoder encoder (.clk_pix_i, .video_i, .symbols_o(symbols));
  end

  dvi_serialiser serialiser (.clk_dvi_i, .rst_pix_i(rst_symbols), .symbols_i(symbols), .bits_o(bits));

  for (genvar lane = 0; lane < 4; lane++) begin : g_lane
    ODDRX1F pad (.SCLK(clk_dvi_i), .RST(1'b0), .D0(bits[lane][0]), .D1(bits[lane][1]), .Q(dvi_o[lane]));
  end
endmodule
