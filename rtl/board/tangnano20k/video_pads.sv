// Sends the video to the LCD's socket or to the HDMI socket, which share eight pins.
module video_pads #(
  parameter bit Dvi              = 0,
  parameter bit LcdClockInverted = 0   // for a panel that samples on the rising edge
) (
  input  logic                clk_pix_i,
  /* verilator lint_off UNUSEDSIGNAL */  // each output needs only some of these
  input  logic                clk_dvi_i,
  input  logic                rst_pix_i,
  input  display_pkg::video_t video_i,
  /* verilator lint_on UNUSEDSIGNAL */

  output logic                lcd_clk_o,
  output logic                lcd_de_o,
  output logic                lcd_hsync_n_o,
  output logic                lcd_vsync_n_o,
  output logic                lcd_backlight_o,
  output logic [15:0]         video_o  // RGB565; or DVI, as below
);
  assign lcd_backlight_o = !Dvi;

  if (Dvi) begin : g_dvi
    // The bits of video_o that carry each lane: {clock, red, green, blue}.
    localparam logic [3:0][3:0] Plus = {4'd9, 4'd14, 4'd5, 4'd7}, Minus = {4'd8, 4'd13, 4'd15, 4'd6};
    localparam logic [9:0] ClockSymbol = 10'b00000_11111;

    logic [3:0][9:0] symbols;

    dvi_encoder encoder (.clk_pix_i, .video_i, .symbols_o(symbols[2:0]));
    assign symbols[3] = ClockSymbol;

    for (genvar lane = 0; lane < 4; lane++) begin : g_lane
      logic [9:0] symbol;
      logic serial;

      assign symbol = symbols[lane];
      OSER10 serialiser (
        .PCLK(clk_pix_i), .FCLK(clk_dvi_i), .RESET(rst_pix_i), .Q(serial),
        .D0(symbol[0]), .D1(symbol[1]), .D2(symbol[2]), .D3(symbol[3]), .D4(symbol[4]),
        .D5(symbol[5]), .D6(symbol[6]), .D7(symbol[7]), .D8(symbol[8]), .D9(symbol[9])
      );
      TLVDS_OBUF pair (.I(serial), .O(video_o[Plus[lane]]), .OB(video_o[Minus[lane]]));
    end

    assign {video_o[12:10], video_o[4:0], lcd_clk_o, lcd_de_o} = '0;
    assign {lcd_hsync_n_o, lcd_vsync_n_o} = '1;
  end else begin : g_lcd
    ODDR clock (
      .CLK(clk_pix_i), .D0(!LcdClockInverted), .D1(LcdClockInverted), .TX(1'b0), .Q0(lcd_clk_o)
    );
    pad_registers #(.Width(19)) outputs (
      .clk_i(clk_pix_i),
      .data_i({video_i.sync.lcd_enable, !video_i.sync.hsync, !video_i.sync.vsync,
               video_i.rgb[23:19], video_i.rgb[15:10], video_i.rgb[7:3]}),
      .data_o({lcd_de_o, lcd_hsync_n_o, lcd_vsync_n_o, video_o})
    );
  end
endmodule
