// The Tang Nano 20K's top module, with its pins as plain signals. It names nothing inside that.
module nano_harness #(
  parameter int Lanes = 0, Effects = 0, Without = 0, CacheBytes = 0, Compact = 0, FewButtons = 0,
  parameter int RayHz = 0, UsbSockets = 0, Sound = 0, Pad = 0, Dvi = 0,
  parameter int SdramRowBits = 0, SdramColumnBits = 0, SdramDataBits = 0
) (
  input  logic        clk_39960_i,  // in kHz; the PLLs of primitives.sv pass these on
  input  logic        clk_49950_i,
  input  logic        clk_64800_i,
  input  logic        clk_199800_i,

  input  logic [6:0]  buttons_i,
  output logic [4:0]  leds_n_o,
  input  logic        pad_data_i,
  input  logic        uart_rx_i,
  output logic        uart_tx_o,
  output logic        flash_cs_n_o,
  output logic        flash_sck_o,
  output logic        flash_mosi_o,
  input  logic        flash_miso_i,
  output logic        card_cs_n_o,
  output logic        card_sck_o,
  output logic        card_mosi_o,
  input  logic        card_miso_i,
  output logic [2:1]  card_spare_o,
  output logic        sdram_cke_o,
  output logic [3:0]  sdram_command_o,
  output logic [1:0]  sdram_bank_o,
  output logic [10:0] sdram_address_o,
  output logic [3:0]  sdram_dqm_o,
  output logic        sdram_dq_enable_o,
  output logic [31:0] sdram_dq_o,
  input  logic [31:0] sdram_dq_i,
  output logic        lcd_clk_o,
  output logic        lcd_de_o,
  output logic        lcd_hsync_n_o,
  output logic        lcd_vsync_n_o,
  output logic [15:0] video_o,
  output logic [2:0]  straps_o  // {WP#, HOLD#, the backlight}
);
  wire [31:0] IO_sdram_dq;
  assign IO_sdram_dq = sdram_dq_enable_o ? 'z : sdram_dq_i;
  assign sdram_dq_o  = sdram_dq_enable_o ? IO_sdram_dq : '0;

  tangnano20k #(
    .Lanes(Lanes), .CacheBytes(CacheBytes), .Compact(Compact), .FewButtons(FewButtons),
    .Effects(Effects), .Without(Without), .UsbSockets(UsbSockets), .Sound(Sound), .Pad(Pad), .Dvi(Dvi),
    .RayHz(RayHz), .HoldBits(14),  // a long press is a third of a millisecond
    .SdramRowBits(SdramRowBits), .SdramColumnBits(SdramColumnBits), .SdramDataBits(SdramDataBits)
  ) board (
    .clk_27mhz_i(1'b0), .O_sdram_clk(), .O_sdram_cke(sdram_cke_o),
    .O_sdram_cs_n(sdram_command_o[3]), .O_sdram_ras_n(sdram_command_o[2]),
    .O_sdram_cas_n(sdram_command_o[1]), .O_sdram_wen_n(sdram_command_o[0]),
    .O_sdram_ba(sdram_bank_o), .O_sdram_addr(sdram_address_o), .O_sdram_dqm(sdram_dqm_o),
    .flash_wp_n_o(straps_o[2]), .flash_hold_n_o(straps_o[1]), .lcd_backlight_o(straps_o[0]),
    .wire_rx_i(1'b1), .wire_tx_o(),
    .*
  );
endmodule
