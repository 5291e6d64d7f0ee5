// Sends one video signal to both of the board's outputs: the LCD on the header, and DVI.
module video_pads #(
  parameter bit LcdClockInverted = 0  // for a panel that samples on the rising edge
) (
  input  logic                clk_pix_i,
  input  logic                clk_dvi_i,
  input  logic                rst_pix_i,
  input  display_pkg::video_t video_i,

  output logic [3:0]          dvi_o,  // {clock, red, green, blue}
  output logic                lcd_clk_o,
  output logic                lcd_de_o,
  output logic                lcd_hsync_n_o,
  output logic                lcd_vsync_n_o,
  output logic [5:0]          lcd_red_o,
  output logic [5:0]          lcd_green_o,
  output logic [5:0]          lcd_blue_o
);
  clock_pad #(.Inverted(LcdClockInverted)) lcd_clock (.clk_i(clk_pix_i), .pad_o(lcd_clk_o));
  output_pads #(.Width(21)) lcd_outputs (
    .clk_i(clk_pix_i),
    .data_i({video_i.sync.lcd_enable, !video_i.sync.hsync, !video_i.sync.vsync,
             video_i.rgb[23:18], video_i.rgb[15:10], video_i.rgb[7:2]}),
    .pads_o({lcd_de_o, lcd_hsync_n_o, lcd_vsync_n_o, lcd_red_o, lcd_green_o, lcd_blue_o})
  );

  logic [2:0][9:0] symbols;
  logic [3:0][1:0] dvi_bits;

  dvi_encoder dvi_encoder (.clk_pix_i, .video_i, .symbols_o(symbols));
  dvi_serialiser dvi_serialiser (
    .clk_dvi_i, .rst_pix_i, .symbols_i(symbols), .bits_o(dvi_bits)
  );
  for (genvar lane = 0; lane < 4; lane++) begin : g_dvi
    ODDRX1F pad (
      .SCLK(clk_dvi_i), .RST(1'b0), .D0(dvi_bits[lane][0]), .D1(dvi_bits[lane][1]), .Q(dvi_o[lane])
    );
  end
endmodule
