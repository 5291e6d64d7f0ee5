// The console on an IcePi Zero: its clocks, its pads and the SoC. constraints/icepi_zero.lpf places
// the ports.
module icepi_zero #(
  parameter int Lanes             = 2,
  parameter int Effects           = 0,
  parameter int Without           = 0,
  parameter int CacheBytes        = 4096,
  parameter int FewButtons        = 1,
  parameter int UsbSockets        = 2,
  parameter int Raster            = display_pkg::RasterSvga,
  parameter int SdramClockDegrees = 240  // as for the ULX3S; the boot ROM searches round it
) (
  input  logic        clk_50mhz_i,
  input  logic [2:1]  buttons_n_i,  // fire 2 and fire 1
  output logic [4:0]  leds_o,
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

  output logic [3:0]  dvi_o,

  inout  wire  [3:0]  usb_io,   // {D+, D-} of the second socket, and of the first
  output logic [3:0]  usb_pulls_o,
  output logic [7:0]  audio_o,  // on the header: {right, left}
  output logic        card_cs_n_o,
  output logic        card_sck_o,
  output logic        card_mosi_o,
  input  logic        card_miso_i,
  output logic [2:1]  card_spare_o,  // D1 and D2

  output logic        program_n_o
);
  // The timing report takes its clocks' names from these nets.
  (* keep *) logic clk_cpu, clk_ray, clk_sdram, clk_pix, clk_tv, clk_dvi;
  logic rst_cpu, rst_ray, rst_pix, restart;
  logic [3:0] sdram_phase;

  ecp5_clocks #(.InputHz(50_000_000), .Raster(Raster), .SdramClockDegrees(SdramClockDegrees)) clocks (
    .clk_i(clk_50mhz_i), .restart_i(restart), .sdram_phase_i(sdram_phase),
    .clk_cpu_o(clk_cpu), .clk_ray_o(clk_ray), .clk_sdram_o(clk_sdram),
    .clk_pix_o(clk_pix), .clk_tv_o(clk_tv), .clk_dvi_o(clk_dvi),
    .rst_cpu_o(rst_cpu), .rst_ray_o(rst_ray), .rst_pix_o(rst_pix)
  );

  logic [6:0] buttons;

  button_gestures gestures (
    .clk_i(clk_cpu), .buttons_i({4'd0, ~buttons_n_i, 1'b0}), .buttons_o(buttons), .restart_o(restart)
  );

  logic flash_sck, dq_enable;
  sdram_pkg::command_e command;
  logic [1:0] bank, dqm;
  logic [12:0] address;
  logic [15:0] dq_out, dq_in;
  display_pkg::video_t video;
  io_pkg::usb_pins_t usb;
  /* verilator lint_off UNUSEDSIGNAL */  // the board lacks some
  logic [7:0] leds;
  io_pkg::sockets_out_t sockets;
  /* verilator lint_on UNUSEDSIGNAL */

  /* verilator lint_off PINCONNECTEMPTY */  // no debugger is wired to the CPU
  soc #(
    .Lanes(Lanes), .Effects(Effects != 0), .Without(Without), .CacheBytes(CacheBytes),
    .FewButtons(FewButtons != 0), .UsbSockets(UsbSockets), .Raster(Raster)
  ) soc (
    .clk_cpu_i(clk_cpu), .rst_cpu_i(rst_cpu), .sdram_phase_o(sdram_phase),
    .buttons_i(buttons), .leds_o(leds), .uart_rx_i, .uart_tx_o,
    .flash_cs_n_o, .flash_sck_o(flash_sck), .flash_mosi_o, .flash_miso_i,
    .sockets_i({wire_rx_i, usb, card_miso_i, 1'b1}), .sockets_o(sockets),
    .debug_request_i('0), .debug_response_o(), .retire_o(),
    .clk_ray_i(clk_ray), .clk_raycaster_i(clk_ray), .rst_ray_i(rst_ray),
    .sdram_command_o(command), .sdram_bank_o(bank), .sdram_address_o(address), .sdram_dqm_o(dqm),
    .sdram_dq_enable_o(dq_enable), .sdram_dq_o(dq_out), .sdram_dq_i(dq_in),
    .clk_pix_i(clk_pix), .rst_pix_i(rst_pix), .video_o(video)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  // There are five LEDs: the boot ROM's cause of failure, and its sign of one.
  assign leds_o = {leds[7], leds[3:0]};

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

  for (genvar port = 0; port < 2; port++) begin : g_usb
    usb_pads pads (
      .driven_i(sockets.usb_driven[port]), .lines_i({sockets.usb.plus[port], sockets.usb.minus[port]}),
      .lines_o({usb.plus[port], usb.minus[port]}), .pads_io(usb_io[2*port+:2]),
      .pulls_o(usb_pulls_o[2*port+:2])
    );
  end
  assign {card_cs_n_o, card_sck_o, card_mosi_o} = {sockets.card_cs_n, sockets.card_sck, sockets.card_mosi};
  assign card_spare_o = '1;
  assign wire_tx_o    = sockets.wire_tx;
  assign audio_o      = sockets.audio;
  assign program_n_o  = 1'b1;  // a low one reloads the FPGA
endmodule
