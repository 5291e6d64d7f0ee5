// Everything on the CPU's io bus: the small devices themselves, and ports for the large ones.
// A block that memory_map.toml calls standalone needs no line here.
module peripherals #(
  parameter int RamBytes   = regs_pkg::RamSize,
  parameter int Lanes      = 4,
  parameter int RayHz      = regs_pkg::RayHz,
  parameter bit FewButtons = 0,  // these four are as in system.board
  parameter int UsbSockets = 1,
  parameter bit Sound      = 1,
  parameter bit Pad        = 0
) (
  input  logic                   clk_i,
  input  logic                   rst_i,

  input  cpu_pkg::bus_request_t  request_i,
  output cpu_pkg::bus_response_t response_o,
  output logic                   software_interrupt_o,
  output logic                   timer_interrupt_o,
  output logic                   external_interrupt_o,
  output logic [63:0]            time_o,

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
  input  text_pkg::link_t        link_i,           // the debugger's, which may be a watched register
  output logic [31:0]            link_value_o,

  input  logic [6:0]             buttons_i,
  output logic [6:0]             debounced_buttons_o,
  output logic [7:0]             leds_o,
  output logic [5:0]             sdram_capture_o,  // the fields of system.sdram_capture
  output io_pkg::line_heard_t    uart_guest_o,
  input  io_pkg::line_use_t      uart_guest_i,
  input  logic                   uart_rx_i,
  output logic                   uart_tx_o,
  output logic                   flash_cs_n_o,
  output logic                   flash_sck_o,
  output logic                   flash_mosi_o,
  input  logic                   flash_miso_i,
  /* verilator lint_off UNUSEDSIGNAL */  // a board may lack some
  input  io_pkg::sockets_in_t    sockets_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output io_pkg::sockets_out_t   sockets_o
);
  import regs_pkg::*;

  localparam system_board_t Board = '{
    few_buttons: FewButtons, usb_ports: 2'(UsbSockets), sound: Sound, pad: Pad, default: '0
  };

  io_pkg::io_request_t io[IoDevices];
  logic [31:0] rdata[IoDevices];
  /* verilator lint_off UNUSEDSIGNAL */  // there may be no such block
  logic [31:0] standalone_rdata[IoDevices];
  /* verilator lint_on UNUSEDSIGNAL */
  logic uart_received, uart_drained, sound_hungry;

  io_decoder decoder (.clk_i, .request_i, .response_o, .io_o(io), .io_rdata_i(rdata));

  standalone_devices standalone (
    .clk_i, .rst_i, .io_i(io), .io_rdata_o(standalone_rdata), .link_i, .link_value_o
  );

  for (genvar d = 0; d < IoDevices; d++) begin : g_device
    if (IoStandalone[d]) begin : g_standalone
      assign rdata[d] = standalone_rdata[d];
    end
  end

  assign display_io_o       = io[IoDisplay];
  assign text_io_o          = io[IoText];
  assign raycaster_io_o     = io[IoRaycaster];
  assign debugger_io_o      = io[IoDebugger];
  assign rdata[IoDisplay]   = display_rdata_i;
  assign rdata[IoText]      = text_rdata_i;
  assign rdata[IoRaycaster] = raycaster_rdata_i;
  assign rdata[IoDebugger]  = debugger_rdata_i;

  boot_rom boot_rom (.clk_i, .io_i(io[IoBootRom]), .io_rdata_o(rdata[IoBootRom]));

  timer timer (
    .clk_i, .rst_i, .io_i(io[IoTimer]), .io_rdata_o(rdata[IoTimer]),
    .time_o, .software_interrupt_o, .interrupt_o(timer_interrupt_o)
  );

  uart uart (
    .clk_i, .rst_i, .io_i(io[IoUart]), .io_rdata_o(rdata[IoUart]),
    .received_o(uart_received), .drained_o(uart_drained), .guest_o(uart_guest_o), .guest_i(uart_guest_i),
    .rx_i(uart_rx_i), .tx_o(uart_tx_o), .wire_rx_i(sockets_i.wire_rx), .wire_tx_o(sockets_o.wire_tx)
  );

  debouncer #(.Buttons(7)) debouncer (
    .clk_i, .rst_i, .raw_i(buttons_i), .clean_o(debounced_buttons_o)
  );

  system_registers #(
    .RamBytes(RamBytes), .Lanes(Lanes), .RayHz(RayHz), .Board(Board)
  ) system (
    .clk_i, .rst_i, .io_i(io[IoSystem]), .io_rdata_o(rdata[IoSystem]),
    .leds_o, .buttons_i(buttons_taken_i ? '0 : debounced_buttons_o),
    .uart_received_i(uart_received), .uart_drained_i(uart_drained), .raycaster_idle_i, .display_flipped_i,
    .sound_hungry_i(sound_hungry), .interrupt_o(external_interrupt_o), .sdram_capture_o,
    .pad_o({sockets_o.pad_command, sockets_o.pad_clock, sockets_o.pad_select_n}),
    .pad_data_i(sockets_i.pad_data)
  );

  spi_master spi (
    .clk_i, .rst_i, .io_i(io[IoSpi]), .io_rdata_o(rdata[IoSpi]),
    .cs_n_o(flash_cs_n_o), .sck_o(flash_sck_o), .mosi_o(flash_mosi_o), .miso_i(flash_miso_i),
    .slow_edge_i(time_o[5:0] == 0), .card_cs_n_o(sockets_o.card_cs_n), .card_sck_o(sockets_o.card_sck),
    .card_miso_i(sockets_i.card_miso)
  );
  assign sockets_o.card_mosi = flash_mosi_o;

  if (UsbSockets > 0) begin : g_usb
    usb_host #(.Ports(UsbSockets)) usb (
      .clk_i, .rst_i, .io_i(io[IoUsb]), .io_rdata_o(rdata[IoUsb]),
      .lines_i(sockets_i.usb), .lines_o(sockets_o.usb), .driven_o(sockets_o.usb_driven)
    );
  end else begin : g_no_usb
    assign {rdata[IoUsb], sockets_o.usb, sockets_o.usb_driven} = '0;
  end

  if (Sound) begin : g_sound
    sound_output sound (
      .clk_i, .rst_i, .io_i(io[IoSound]), .io_rdata_o(rdata[IoSound]),
      .hungry_o(sound_hungry), .ladders_o(sockets_o.audio)
    );
  end else begin : g_no_sound
    assign {rdata[IoSound], sound_hungry, sockets_o.audio} = '0;
  end
endmodule
