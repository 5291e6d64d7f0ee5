// Everything on the CPU's io bus: the small devices themselves, and ports for the large ones.
module peripherals #(
  parameter int RamBytes   = regs_pkg::RamSize,
  parameter int Lanes      = 4,
  parameter int RayHz      = regs_pkg::RayHz,
  parameter bit FewButtons = 0
) (
  input  logic                   clk_i,
  input  logic                   rst_i,

  input  cpu_pkg::bus_request_t  request_i,
  output cpu_pkg::bus_response_t response_o,
  output logic                   timer_interrupt_o,
  output logic                   external_interrupt_o,

  output io_pkg::io_request_t    display_io_o,
  input  logic [31:0]            display_rdata_i,
  input  logic                   display_flipped_i,
  output io_pkg::io_request_t    text_io_o,
  input  logic [31:0]            text_rdata_i,
  output io_pkg::io_request_t    raycaster_io_o,
  input  logic [31:0]            raycaster_rdata_i,
  input  logic                   raycaster_idle_i,
  output io_pkg::io_request_t    debugger_io_o,
  input  logic [31:0]            debugger_rdata_i,
  input  logic                   buttons_taken_i,  // by the debugger: firmware reads them as 0

  input  logic [6:0]             buttons_i,
  output logic [6:0]             debounced_buttons_o,
  output logic [7:0]             leds_o,
  output logic [5:0]             sdram_capture_o,  // the fields of system.sdram_capture
  input  logic                   uart_rx_i,
  output logic                   uart_tx_o,
  output logic                   flash_cs_n_o,
  output logic                   flash_sck_o,
  output logic                   flash_mosi_o,
  input  logic                   flash_miso_i
);
  import regs_pkg::*;

  localparam int BootRom = 0, Timer = 1, Uart = 2, System = 3, Spi = 4;
  localparam int Display = 5, Text = 6, Raycaster = 7, Debugger = 8, Devices = 9;

  io_pkg::io_request_t io[Devices];
  logic [31:0] rdata[Devices];
  logic uart_received;

  io_decoder #(
    .Devices(Devices),
    .Bases({DebuggerBase, RaycasterBase, TextBase, DisplayBase, SpiBase, SystemBase, UartBase,
            TimerBase, BootRomBase}),
    .Sizes({DebuggerSize, RaycasterSize, TextSize, DisplaySize, SpiSize, SystemSize, UartSize,
            TimerSize, BootRomSize}),
    .ReadOnly(Devices'(1 << BootRom))
  ) decoder (
    .clk_i, .request_i, .response_o, .io_o(io), .io_rdata_i(rdata)
  );

  assign display_io_o     = io[Display];
  assign text_io_o        = io[Text];
  assign raycaster_io_o   = io[Raycaster];
  assign debugger_io_o    = io[Debugger];
  assign rdata[Display]   = display_rdata_i;
  assign rdata[Text]      = text_rdata_i;
  assign rdata[Raycaster] = raycaster_rdata_i;
  assign rdata[Debugger]  = debugger_rdata_i;

  boot_rom boot_rom (.clk_i, .io_i(io[BootRom]), .io_rdata_o(rdata[BootRom]));

  timer timer (
    .clk_i, .rst_i, .io_i(io[Timer]), .io_rdata_o(rdata[Timer]), .interrupt_o(timer_interrupt_o)
  );

  uart uart (
    .clk_i, .rst_i, .io_i(io[Uart]), .io_rdata_o(rdata[Uart]),
    .received_o(uart_received), .rx_i(uart_rx_i), .tx_o(uart_tx_o)
  );

  debouncer #(.Buttons(7)) debouncer (
    .clk_i, .rst_i, .raw_i(buttons_i), .clean_o(debounced_buttons_o)
  );

  system_registers #(
    .RamBytes(RamBytes), .Lanes(Lanes), .RayHz(RayHz), .FewButtons(FewButtons)
  ) system (
    .clk_i, .rst_i, .io_i(io[System]), .io_rdata_o(rdata[System]),
    .leds_o, .buttons_i(buttons_taken_i ? '0 : debounced_buttons_o),
    .uart_received_i(uart_received), .raycaster_idle_i, .display_flipped_i,
    .interrupt_o(external_interrupt_o), .sdram_capture_o
  );

  spi_master spi (
    .clk_i, .rst_i, .io_i(io[Spi]), .io_rdata_o(rdata[Spi]),
    .cs_n_o(flash_cs_n_o), .sck_o(flash_sck_o), .mosi_o(flash_mosi_o), .miso_i(flash_miso_i)
  );
endmodule
