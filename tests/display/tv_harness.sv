// The TV's raster, with a test's pixels, through an ECP5 board's DVI pads.
module tv_harness (
  input  logic        clk_pix_i,
  input  logic        clk_tv_i,
  input  logic        clk_dvi_i,
  input  logic        rst_i,
  output logic [10:0] x_o,
  output logic [9:0]  y_o,
  input  logic [23:0] rgb_i,  // for that place
  output logic [3:0]  dvi_o
);
  display_pkg::sync_t sync;

  raster #(.Raster(display_pkg::RasterTv)) raster (
    .clk_i(clk_pix_i), .rst_i, .position_o({x_o, y_o}), .sync_o(sync), .latch_o(), .prepare_o()
  );
  dvi_pads #(.Raster(display_pkg::RasterTv)) pads (
    .clk_pix_i, .clk_tv_i, .clk_dvi_i, .rst_pix_i(rst_i), .video_i({sync, sync.lcd_enable ? rgb_i : 24'd0}), .dvi_o
  );
endmodule
