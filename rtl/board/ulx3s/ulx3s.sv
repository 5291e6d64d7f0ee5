// The console on a ULX3S: its clocks, its pads and the SoC. constraints/ulx3s.lpf places the ports.
module ulx3s #(
  parameter int Lanes             = 6,
  parameter int Effects           = 0,
  parameter int Without           = 0,
  parameter int Pace              = 3,
  parameter int Rings             = 4,
  parameter int CacheBytes        = 16384,
  parameter int Raster            = display_pkg::RasterSvga,
  parameter int RayHz             = regs_pkg::RayHz,
  parameter int SdramClockDegrees = 240,  // the middle of the window in which reads and writes work
  parameter int LcdClockInverted  = 0     // for a panel that samples on the rising edge
) (
  input  logic        clk_25mhz_i,
  input  logic        power_button_n_i,
  input  logic [6:1]  buttons_i,
  output logic [7:0]  leds_o,
  input  logic        uart_rx_i,
  output logic        uart_tx_o,
  input  logic        wire_rx_i,  // from another board
  output logic        wire_tx_o,

  output logic        flash_cs_n_o,
  output logic        flash_mosi_o,
  input  logic        flash_miso_i,
  output logic        flash_wp_n_o,
  output logic        flash_hold_n_o,

  output logic        sdram_clk_o,
  output logic        sdram_cke_o,
  output logic [3:0]  sdram_command_o,  // {CS#, RAS#, CAS#, WE#}
  output logic [1:0]  sdram_bank_o,
  output logic [12:0] sdram_address_o,
  output logic [1:0]  sdram_dqm_o,
  inout  wire  [15:0] sdram_dq_io,

  output logic [3:0]  dvi_o,  // {clock, red, green, blue}; each pad drives its own partner

  output logic        lcd_clk_o,
  output logic        lcd_de_o,
  output logic        lcd_hsync_n_o,
  output logic        lcd_vsync_n_o,
  output logic [5:0]  lcd_red_o,
  output logic [5:0]  lcd_green_o,
  output logic [5:0]  lcd_blue_o,

  inout  wire  [1:0]  usb_io,  // US2: {D+, D-}
  output logic [1:0]  usb_pulls_o,
  output logic [7:0]  audio_o,  // the jack: {right, left}
  output logic        card_cs_n_o,
  output logic        card_sck_o,
  output logic        card_mosi_o,
  input  logic        card_miso_i,
  output logic [2:1]  card_spare_o,  // D1 and D2

  output logic [1:0]  esp32_enable_o,  // which ball it is depends on the board's revision
  output logic        program_n_o
);
  // The timing report takes its clocks' names from these nets.
  (* keep *) logic clk_cpu, clk_ray, clk_sdram, clk_pix, clk_tv, clk_dvi;
  logic rst_cpu, rst_ray, rst_pix;
  logic [3:0] sdram_phase;

  ecp5_clocks #(.Raster(Raster), .RayHz(RayHz), .SdramClockDegrees(SdramClockDegrees)) clocks (
    .clk_i(clk_25mhz_i), .restart_i(1'b0), .sdram_phase_i(sdram_phase),
    .clk_cpu_o(clk_cpu), .clk_ray_o(clk_ray), .clk_sdram_o(clk_sdram),
    .clk_pix_o(clk_pix), .clk_tv_o(clk_tv), .clk_dvi_o(clk_dvi),
    .rst_cpu_o(rst_cpu), .rst_ray_o(rst_ray), .rst_pix_o(rst_pix)
  );

  logic flash_sck, dq_enable, usb_plus, usb_minus;
  sdram_pkg::command_e command;
  logic [1:0] bank, dqm;
  logic [12:0] address;
  logic [15:0] dq_out, dq_in;
  display_pkg::video_t video;
  /* verilator lint_off UNUSEDSIGNAL */  // the board lacks some
  io_pkg::sockets_out_t sockets;
  /* verilator lint_on UNUSEDSIGNAL */

  /* verilator lint_off PINCONNECTEMPTY */  // no debugger is wired to the CPU
  soc #(
    .Lanes(Lanes), .Effects(Effects != 0), .Without(Without), .Pace(Pace), .Rings(Rings),
    .CacheBytes(CacheBytes), .Raster(Raster), .RayHz(RayHz)
  ) soc (
    .clk_cpu_i(clk_cpu), .rst_cpu_i(rst_cpu), .sdram_phase_o(sdram_phase),
    .buttons_i({buttons_i, !power_button_n_i}), .leds_o, .uart_rx_i, .uart_tx_o,
    .flash_cs_n_o, .flash_sck_o(flash_sck), .flash_mosi_o, .flash_miso_i,
    .sockets_i({wire_rx_i, 1'b0, usb_plus, 1'b0, usb_minus, card_miso_i, 1'b1}), .sockets_o(sockets),
    .debug_request_i('0), .debug_response_o(), .retire_o(),
    .clk_ray_i(clk_ray), .clk_raycaster_i(clk_ray), .rst_ray_i(rst_ray),
    .sdram_command_o(command), .sdram_bank_o(bank), .sdram_address_o(address), .sdram_dqm_o(dqm),
    .sdram_dq_enable_o(dq_enable), .sdram_dq_o(dq_out), .sdram_dq_i(dq_in),
    .clk_pix_i(clk_pix), .rst_pix_i(rst_pix), .video_o(video)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  // The flash's clock is the configuration clock, which cannot be a port.
  (* keep *) USRMCLK flash_clock (.USRMCLKI(flash_sck), .USRMCLKTS(1'b0));
  assign {flash_wp_n_o, flash_hold_n_o} = '1;

  sdram_pads sdram_pads (
    .clk_i(clk_ray), .rst_i(rst_ray), .clk_sdram_i(clk_sdram),
    .command_i(command), .bank_i(bank), .address_i(address), .dqm_i(dqm),
    .dq_enable_i(dq_enable), .dq_i(dq_out), .dq_o(dq_in), .clk_pad_o(sdram_clk_o),
    .pads_o({sdram_command_o, sdram_bank_o, sdram_address_o, sdram_dqm_o}), .dq_pads_io(sdram_dq_io)
  );
  assign sdram_cke_o = 1'b1;

  dvi_pads #(.Raster(Raster)) dvi_pads (
    .clk_pix_i(clk_pix), .clk_tv_i(clk_tv), .clk_dvi_i(clk_dvi), .rst_pix_i(rst_pix), .video_i(video), .dvi_o
  );
  lcd_pads #(.ClockInverted(LcdClockInverted != 0)) lcd_pads (.clk_pix_i(clk_pix), .video_i(video), .*);

  usb_pads usb_pads (
    .driven_i(sockets.usb_driven[0]), .lines_i({sockets.usb.plus[0], sockets.usb.minus[0]}),
    .lines_o({usb_plus, usb_minus}), .pads_io(usb_io), .pulls_o(usb_pulls_o)
  );
  assign {card_cs_n_o, card_sck_o, card_mosi_o} = {sockets.card_cs_n, sockets.card_sck, sockets.card_mosi};
  assign card_spare_o = '1;
  assign wire_tx_o    = sockets.wire_tx;
  assign audio_o      = sockets.audio;

  // A running ESP32 may take over JTAG, and a low PROGRAMN reloads the FPGA.
  assign esp32_enable_o = '0;
  assign program_n_o    = 1'b1;
endmodule
