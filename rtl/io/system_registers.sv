// The `system` block: what this build contains, the LEDs and buttons, the external interrupt, and
// the SDRAM's capture setting. Firmware works a DualShock 2's four wires through it too.
module system_registers #(
  parameter int RamBytes   = regs_pkg::RamSize,
  parameter int Lanes      = 4,
  parameter int RayHz      = regs_pkg::RayHz,
  parameter regs_pkg::system_board_t Board = '0
) (
  input  logic                clk_i,
  input  logic                rst_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the registers take whole words, and are narrow
  input  io_pkg::io_request_t io_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [31:0]         io_rdata_o,

  output logic [7:0]          leds_o,
  input  logic [6:0]          buttons_i,  // debounced
  input  logic                uart_received_i,
  input  logic                uart_drained_i,
  input  logic                raycaster_idle_i,
  input  logic                display_flipped_i,
  input  logic                sound_hungry_i,
  output logic                interrupt_o,
  output logic [2:0]          pad_o,       // {command, clock, select}, low as `pad` asks
  input  logic                pad_data_i,  // asynchronous
  output logic [5:0]          sdram_capture_o  // the register's fields
);
  import regs_pkg::*;

  system_irq_pending_t pending;
  system_irq_enable_t enable_q;
  logic [15:0] register;
  logic pad_data;

  synchronizer pad_crossing (.clk_i, .async_i(pad_data_i), .sync_o(pad_data));

  assign register = io_pkg::word_offset(io_i.offset);
  assign pending = '{
    uart_received: uart_received_i,
    raycaster_idle: raycaster_idle_i,
    display_flipped: display_flipped_i,
    sound_hungry: sound_hungry_i,
    uart_drained: uart_drained_i,
    default: '0
  };

  always_ff @(posedge clk_i) begin
    interrupt_o <= (pending & enable_q) != '0;

    if (io_i.valid && io_i.write) begin
      if (register == SystemLeds) leds_o <= io_i.wdata[7:0];
      if (register == SystemIrqEnable) enable_q <= io_i.wdata & SystemIrqEnableMask;
      if (register == SystemSdramCapture) sdram_capture_o <= io_i.wdata[5:0];
      if (register == SystemPad && Board.pad) pad_o <= ~io_i.wdata[2:0];
    end

    unique case (register)
      SystemCpuHz:        io_rdata_o <= CpuHz;
      SystemRayHz:        io_rdata_o <= RayHz;
      SystemRamBytes:     io_rdata_o <= RamBytes;
      SystemLanes:        io_rdata_o <= Lanes;
      SystemLeds:         io_rdata_o <= 32'(leds_o);
      SystemButtons:      io_rdata_o <= 32'(buttons_i);
      SystemIrqPending:   io_rdata_o <= pending;
      SystemIrqEnable:    io_rdata_o <= enable_q;
      SystemSdramCapture: io_rdata_o <= 32'(sdram_capture_o);
      SystemBoard:        io_rdata_o <= Board;
      SystemPadAnswer:    io_rdata_o <= 32'(pad_data && Board.pad);
      default:            io_rdata_o <= '0;
    endcase

    if (rst_i) {leds_o, enable_q, interrupt_o, sdram_capture_o} <= '0;
    if (rst_i) pad_o <= '1;
  end
endmodule
