// The console on a Tang Nano 20K: its clocks, its pads and the SoC. constraints/tangnano20k*.cst
// places the ports, but for the SDRAM's, which nextpnr knows by these names.
module tangnano20k #(
  parameter int Lanes            = 1,
  parameter int Effects          = 0,
  parameter int Without          = 0,
  parameter int CacheBytes       = 4096,
  parameter int Compact          = 1,
  parameter int RayHz            = 64_800_000,
  parameter int SdramRowBits     = 11,
  parameter int SdramColumnBits  = 8,
  parameter int SdramDataBits    = 32,
  parameter int FewButtons       = 1,
  parameter int UsbSockets       = 0,
  parameter int Sound            = 0,
  parameter int Pad              = 1,
  parameter int HoldBits         = 26,  // a long press is 2^26 clocks: 1.3 s
  parameter int Raster           = display_pkg::RasterSvga,
  parameter int Dvi              = 0,  // in place of the LCD
  parameter int LcdClockInverted = 0   // for a panel that samples on the rising edge
) (
  input  logic        clk_27mhz_i,
  input  logic [6:0]  buttons_i,  // as in system.buttons; the fire buttons are S1 and S2
  output logic [4:0]  leds_n_o,   // LEDs 0 to 3, and 5. A DualShock 2 shares the last three
  input  logic        pad_data_i,  // on the pin of LED 4
  input  logic        uart_rx_i,
  output logic        uart_tx_o,
  input  logic        wire_rx_i,  // from another board
  output logic        wire_tx_o,

  output logic        flash_cs_n_o,
  output logic        flash_sck_o,
  output logic        flash_mosi_o,
  input  logic        flash_miso_i,
  output logic        flash_wp_n_o,
  output logic        flash_hold_n_o,

  output logic        card_cs_n_o,
  output logic        card_sck_o,
  output logic        card_mosi_o,
  input  logic        card_miso_i,
  output logic [2:1]  card_spare_o,  // D1 and D2

  output logic        O_sdram_clk,
  output logic        O_sdram_cke,
  output logic        O_sdram_cs_n,
  output logic        O_sdram_ras_n,
  output logic        O_sdram_cas_n,
  output logic        O_sdram_wen_n,
  output logic [1:0]  O_sdram_ba,
  output logic [10:0] O_sdram_addr,
  output logic [3:0]  O_sdram_dqm,
  inout  wire  [31:0] IO_sdram_dq,

  output logic        lcd_clk_o,
  output logic        lcd_de_o,
  output logic        lcd_hsync_n_o,
  output logic        lcd_vsync_n_o,
  output logic        lcd_backlight_o,
  output logic [15:0] video_o  // as video_pads has it
);
  if (Dvi != 0 && Raster != display_pkg::RasterSvga) $error("DVI needs the default raster");

  // The constraints and the timing report take the clocks' names from these nets.
  (* keep *) logic clk_cpu, clk_ray, clk_sdram, clk_pix, clk_dvi;
  logic rst_cpu, rst_ray, rst_pix, restart;
  logic [3:0] sdram_phase;

  tangnano20k_clocks #(.Raster(Raster), .RayHz(RayHz)) clocks (
    .clk_27mhz_i, .restart_i(restart), .sdram_phase_i(sdram_phase),
    .clk_cpu_o(clk_cpu), .clk_ray_o(clk_ray), .clk_sdram_o(clk_sdram),
    .clk_pix_o(clk_pix), .clk_dvi_o(clk_dvi),
    .rst_cpu_o(rst_cpu), .rst_ray_o(rst_ray), .rst_pix_o(rst_pix)
  );

  logic [6:0] buttons;

  button_gestures #(.HoldBits(HoldBits)) gestures (
    .clk_i(clk_cpu), .buttons_i, .buttons_o(buttons), .restart_o(restart)
  );

  logic dq_enable;
  sdram_pkg::command_e command;
  logic [1:0] bank;
  logic [3:0] dqm;
  logic [10:0] address;
  logic [31:0] dq_out, dq_in;
  display_pkg::video_t video;
  /* verilator lint_off UNUSEDSIGNAL */  // the board lacks some
  logic [7:0] leds;
  io_pkg::sockets_out_t sockets;
  /* verilator lint_on UNUSEDSIGNAL */

  /* verilator lint_off PINCONNECTEMPTY */  // no debugger is wired to the CPU
  soc #(
    .Lanes(Lanes), .Effects(Effects != 0), .Without(Without), .CacheBytes(CacheBytes),
    .Compact(Compact != 0), .FewButtons(FewButtons != 0), .Raster(Raster), .RayHz(RayHz),
    .UsbSockets(UsbSockets), .Sound(Sound != 0), .Pad(Pad != 0),
    .SdramRowBits(SdramRowBits), .SdramColumnBits(SdramColumnBits), .SdramDataBits(SdramDataBits)
  ) soc (
    .clk_cpu_i(clk_cpu), .rst_cpu_i(rst_cpu), .sdram_phase_o(sdram_phase),
    .buttons_i(buttons), .leds_o(leds), .uart_rx_i, .uart_tx_o,
    .flash_cs_n_o, .flash_sck_o, .flash_mosi_o, .flash_miso_i,
    .sockets_i({wire_rx_i, 4'd0, card_miso_i, pad_data_i}), .sockets_o(sockets),
    .debug_request_i('0), .debug_response_o(), .retire_o(),
    .clk_ray_i(clk_ray), .clk_raycaster_i(clk_ray), .rst_ray_i(rst_ray),
    .sdram_command_o(command), .sdram_bank_o(bank), .sdram_address_o(address), .sdram_dqm_o(dqm),
    .sdram_dq_enable_o(dq_enable), .sdram_dq_o(dq_out), .sdram_dq_i(dq_in),
    .clk_pix_i(clk_pix), .rst_pix_i(rst_pix), .video_o(video)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  // The LEDs show the boot ROM's cause of failure, and its sign of one.
  assign leds_n_o = ~{leds[7], leds[3:0]} & {sockets.pad_command, sockets.pad_select_n, sockets.pad_clock, 2'b11};
  assign {card_cs_n_o, card_sck_o, card_mosi_o} = {sockets.card_cs_n, sockets.card_sck, sockets.card_mosi};
  assign card_spare_o = '1;
  assign wire_tx_o    = sockets.wire_tx;
  assign {flash_wp_n_o, flash_hold_n_o} = '1;

  sdram_pads sdram_pads (
    .clk_i(clk_ray), .rst_i(rst_ray), .clk_sdram_i(clk_sdram),
    .command_i(command), .bank_i(bank), .address_i(address), .dqm_i(dqm),
    .dq_enable_i(dq_enable), .dq_i(dq_out), .dq_o(dq_in),
    .clk_pad_o(O_sdram_clk), .cke_pad_o(O_sdram_cke), .dq_pads_io(IO_sdram_dq),
    .pads_o({O_sdram_cs_n, O_sdram_ras_n, O_sdram_cas_n, O_sdram_wen_n, O_sdram_ba, O_sdram_addr,
             O_sdram_dqm})
  );

  video_pads #(.Dvi(Dvi != 0), .LcdClockInverted(LcdClockInverted != 0)) video_pads (
    .clk_pix_i(clk_pix), .clk_dvi_i(clk_dvi), .rst_pix_i(rst_pix), .video_i(video),
    .lcd_clk_o, .lcd_de_o, .lcd_hsync_n_o, .lcd_vsync_n_o, .lcd_backlight_o, .video_o
  );
endmodule
