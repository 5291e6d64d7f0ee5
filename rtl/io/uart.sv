// The `uart` block: a serial port with a queue in each direction. A byte that finds its queue full
// is dropped, and `data` reads 0 while nothing has been received. Of its two lines, the one that
// `route` has not chosen rests high and is not heard.
module uart #(
  parameter int ClockHz      = regs_pkg::CpuHz,
  parameter int Baud         = regs_pkg::UartBaud,
  parameter int ReceiveDepth = 128,
  parameter int SendDepth    = 16
) (
  input  logic                clk_i,
  input  logic                rst_i,
  /* verilator lint_off UNUSEDSIGNAL */  // only two byte lanes can be written
  input  io_pkg::io_request_t io_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [31:0]         io_rdata_o,
  output logic                received_o,  // a byte is waiting
  output logic                drained_o,   // none is waiting to be sent
  output io_pkg::line_heard_t guest_o,     // only what comes by `rx_i`
  input  io_pkg::line_use_t   guest_i,
  input  logic                rx_i,
  output logic                tx_o,
  input  logic                wire_rx_i,
  output logic                wire_tx_o
);
  import regs_pkg::*;

  localparam int ClocksPerBit = (ClockHz + Baud / 2) / Baud;

  // The registers are bytes, so an access may cover several of them.
  function automatic logic touches(logic [15:0] register);
    return io_i.valid && io_i.offset[15:2] == register[15:2] && io_i.strobe[register[1:0]];
  endfunction

  logic [7:0] rx_data, oldest, tx_data;
  logic rx_valid, tx_valid, tx_ready, send, can_send, just_sent_q, tx, on_wires_q;
  uart_line_control_t line_control_q;
  uart_status_t status;

  uart_receiver #(.ClocksPerBit(ClocksPerBit)) receiver (
    .clk_i, .rst_i, .rx_i(on_wires_q ? wire_rx_i : rx_i), .valid_o(rx_valid), .data_o(rx_data)
  );

  /* verilator lint_off PINCONNECTEMPTY */  // the line cannot be paused
  fifo #(.Width(8), .Depth(ReceiveDepth)) receive_queue (
    .clk_i, .rst_i,
    .in_valid_i(rx_valid && !guest_i.takes), .in_ready_o(), .in_data_i(rx_data),
    .out_valid_o(received_o), .out_ready_i(touches(UartData) && !io_i.write), .out_data_o(oldest)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  fifo #(.Width(8), .Depth(SendDepth)) send_queue (
    .clk_i, .rst_i,
    .in_valid_i(send), .in_ready_o(can_send), .in_data_i(io_i.wdata[8*UartData[1:0]+:8]),
    .out_valid_o(tx_valid), .out_ready_i(tx_ready && !guest_i.sends), .out_data_o(tx_data)
  );

  uart_transmitter #(.ClocksPerBit(ClocksPerBit)) transmitter (
    .clk_i, .rst_i, .valid_i(tx_ready && (guest_i.sends || tx_valid)), .ready_o(tx_ready),
    .data_i(guest_i.sends ? guest_i.data : tx_data), .tx_o(tx)
  );

  assign {tx_o, wire_tx_o} = on_wires_q ? {1'b1, tx} : {tx, 1'b1};
  assign drained_o = !tx_valid;
  assign guest_o = '{received: rx_valid && !on_wires_q, data: rx_data, ready: tx_ready};

  assign send = touches(UartData) && io_i.write && !line_control_q.divisor_latch;
  assign status = '{
    received: received_o, can_send: can_send, idle: tx_ready && !tx_valid && !just_sent_q,
    default: '0
  };

  always_ff @(posedge clk_i) begin
    just_sent_q <= send;  // and not yet at the queue's output
    if (touches(UartLineControl) && io_i.write) begin
      line_control_q <= io_i.wdata[8*UartLineControl[1:0]+:8] & UartLineControlMask[7:0];
    end
    if (touches(UartRoute) && io_i.write) on_wires_q <= io_i.wdata[8*UartRoute[1:0]+7];
    if (rst_i) {line_control_q, on_wires_q} <= '0;

    io_rdata_o <= '0;
    if (touches(UartData) && received_o) io_rdata_o[8*UartData[1:0]+:8] <= oldest;
    if (touches(UartLineControl)) io_rdata_o[8*UartLineControl[1:0]+:8] <= line_control_q;
    if (touches(UartRoute)) io_rdata_o[8*UartRoute[1:0]+7] <= on_wires_q;
    if (touches(UartStatus)) io_rdata_o[8*UartStatus[1:0]+:8] <= status;
  end
endmodule
