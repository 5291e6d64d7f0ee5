// The `usb` block. It does what must be done within microseconds, and leaves the rest to firmware.
// The ports share one sender and one receiver, and a keep-alive waits for a transaction to end.
module usb_host
  import io_pkg::*;
#(
  parameter int Ports = 1
) (
  input  logic                    clk_i,
  input  logic                    rst_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the registers take whole words, and are narrow
  input  io_request_t             io_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [31:0]             io_rdata_o,

  input  usb_pins_t               lines_i,  // asynchronous
  output usb_pins_t               lines_o,
  output logic [MostUsbPorts-1:0] driven_o
);
  import regs_pkg::*;

  typedef logic [MostUsbPorts-1:0] ports_t;
  typedef enum logic [2:0] {Idle, Waits, Sends, Sent, Listens, Turns, Acknowledges, Finishes} state_e;
  localparam ports_t Fitted = ports_t'(2 ** Ports - 1);
  localparam logic [7:0] Ack = 8'hD2;
  localparam int TokenBytes = 3, BitsInAFrame = 1500;
  // In bit times: until an answer must begin, and end; and the pause before our own.
  localparam int MostDelay = 18, MostAnswer = 127, Turnaround = 2;

  state_e state_q;
  usb_pins_t lines;
  ports_t reset_q, awake_q, addressed_q;
  (* ram_style = "distributed" *) logic [7:0] bytes[16];
  logic [15:0] register;
  logic [10:0] frame_q;
  logic [7:0] stored, received;
  logic [6:0] waited_q;
  logic [3:0] index_q, length_q, at;
  logic write, at_bytes, port_q, acknowledged_q, keep_alive_due_q, keep_alive;
  logic bit_time, taken, driving, plus, minus, begun, arrived, ended, intact;

  assign register   = word_offset(io_i.offset);
  assign write      = io_i.valid && io_i.write;
  assign at_bytes   = register[15:6] == UsbByte[15:6];
  assign at         = state_q == Idle ? register[5:2] : index_q;
  assign stored     = bytes[at];
  assign keep_alive = keep_alive_due_q && state_q == Idle && !driving;

  synchronizer #(.Width($bits(lines))) crossing (
    .clk_i, .async_i(lines_i & {2{Fitted}}), .sync_o(lines)
  );

  rate_divider #(.Ticks(3), .Cycles(CpuHz / 500_000)) bit_clock (.clk_i, .rst_i, .tick_o(bit_time));

  usb_sender sender (
    .clk_i, .rst_i, .bit_time_i(bit_time), .keep_alive_i(keep_alive),
    .valid_i(state_q == Sends || state_q == Acknowledges), .byte_i(state_q == Sends ? stored : Ack),
    .last_i(state_q != Sends || int'(index_q) == TokenBytes - 1 || index_q + 1'b1 == length_q),
    .taken_o(taken), .driving_o(driving), .plus_o(plus), .minus_o(minus)
  );

  usb_receiver receiver (
    .clk_i, .listen_i(state_q == Listens), .plus_i(lines.plus[port_q]), .minus_i(lines.minus[port_q]),
    .begun_o(begun), .valid_o(arrived), .byte_o(received), .ended_o(ended), .intact_o(intact)
  );

  always_ff @(posedge clk_i) begin
    if (state_q == Idle ? write && at_bytes : arrived) bytes[at] <= arrived ? received : io_i.wdata[7:0];
  end

  always_ff @(posedge clk_i) begin
    if (bit_time) begin
      waited_q <= waited_q + 1'b1;
      frame_q  <= int'(frame_q) == BitsInAFrame - 1 ? '0 : frame_q + 1'b1;
      if (!driving) addressed_q <= keep_alive ? awake_q : ports_t'(1 << port_q) & Fitted;
      keep_alive_due_q <= frame_q == 0 || (keep_alive_due_q && !keep_alive);
    end
    if (taken && state_q == Sends || arrived) index_q <= index_q + 1'b1;

    unique case (state_q)
      Idle: if (write && register == UsbCommand) begin
        {port_q, length_q} <= {io_i.wdata[4] && Ports > 1, io_i.wdata[3:0]};
        {index_q, acknowledged_q, state_q} <= {5'd0, Waits};
      end
      Waits: if (!driving) state_q <= Sends;
      Sends: if (index_q == length_q) state_q <= Sent;
      Sent: if (!driving) {index_q, waited_q, state_q} <= {4'd0, 7'd0, Listens};
      Listens: if (ended || int'(waited_q) == (begun ? MostAnswer : MostDelay)) begin
        {acknowledged_q, waited_q, state_q} <= {ended && intact, 7'd0, Turns};
      end
      Turns: if (int'(waited_q) == Turnaround) state_q <= acknowledged_q ? Acknowledges : Idle;
      Acknowledges: if (taken) state_q <= Finishes;
      default: if (!driving) state_q <= Idle;
    endcase

    if (write && register == UsbPorts) {awake_q, reset_q} <= {io_i.wdata[5:4], io_i.wdata[1:0]} & {2{Fitted}};
    driven_o <= reset_q | (driving ? addressed_q : '0);
    lines_o  <= '{plus: plus ? ~reset_q : '0, minus: minus ? ~reset_q : '0};

    unique case (register)
      UsbLines:  io_rdata_o <= usb_lines_t'{plus: lines.plus, minus: lines.minus, default: '0};
      UsbPorts:  io_rdata_o <= usb_ports_t'{reset: reset_q, awake: awake_q, default: '0};
      UsbStatus: begin
        io_rdata_o <= usb_status_t'{
          length: index_q, busy: state_q != Idle, acknowledged: acknowledged_q, default: '0
        };
      end
      default:   io_rdata_o <= at_bytes ? 32'(stored) : '0;
    endcase

    if (rst_i) begin
      {reset_q, awake_q, frame_q, index_q, port_q, acknowledged_q, keep_alive_due_q, driven_o} <= '0;
      state_q <= Idle;
    end
  end
endmodule
