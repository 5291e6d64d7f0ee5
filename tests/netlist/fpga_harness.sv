// The board's top module, from the source or from a netlist, with its pins as plain signals. It
// names nothing inside that module.
module fpga_harness #(
  parameter int Lanes      = 1,  // a netlist has these built in
  parameter int CacheBytes = 4096
) (
  input  logic        clk_40_i,  // in MHz; the PLLs of primitives.sv pass these on
  input  logic        clk_50_i,
  input  logic        clk_100_i,
  input  logic        clk_200_i,

  output logic [7:0]  leds_o,
  input  logic        uart_rx_i,
  output logic        uart_tx_o,
  output logic        flash_cs_n_o,
  output logic        flash_sck_o,
  output logic        flash_mosi_o,
  input  logic        flash_miso_i,
  output logic [3:0]  sdram_command_o,
  output logic [1:0]  sdram_bank_o,
  output logic [12:0] sdram_address_o,
  output logic [1:0]  sdram_dqm_o,
  output logic        sdram_dq_enable_o,
  output logic [15:0] sdram_dq_o,
  input  logic [15:0] sdram_dq_i,
  output logic [3:0]  dvi_o,
  output logic        lcd_clk_o,
  output logic        lcd_de_o,
  output logic        lcd_hsync_n_o,
  output logic        lcd_vsync_n_o,
  output logic [5:0]  lcd_red_o,
  output logic [5:0]  lcd_green_o,
  output logic [5:0]  lcd_blue_o,
  output logic [5:0]  straps_o  // {WP#, HOLD#, CKE, PROGRAMN, the ESP32's two enables}
);
  wire [15:0] sdram_dq_io;
  assign sdram_dq_io = sdram_dq_enable_o ? 'z : sdram_dq_i;
  assign sdram_dq_o  = sdram_dq_enable_o ? sdram_dq_io : '0;

  ulx3s
`ifndef NETLIST
  #(.Lanes(Lanes), .CacheBytes(CacheBytes))
`endif
  board (
    .clk_25mhz_i(1'b0), .power_button_n_i(1'b1), .buttons_i('0), .sdram_clk_o(),
    .flash_wp_n_o(straps_o[5]), .flash_hold_n_o(straps_o[4]), .sdram_cke_o(straps_o[3]),
    .program_n_o(straps_o[2]), .esp32_enable_o(straps_o[1:0]),
    .usb_io(), .usb_pulls_o(), .audio_o(), .card_cs_n_o(), .card_sck_o(), .card_mosi_o(),
    .card_miso_i(1'b1), .card_spare_o(), .wire_rx_i(1'b1), .wire_tx_o(),
    .*
  );
endmodule
