// Lends the CPU's debug port to a host on the serial line, whatever the program is doing.
// docs/reference/serial-protocol.md has the greeting, the commands and the replies.
//
// Anything but a sound command ends the loan, and lets the CPU go. So a host that has vanished
// keeps the line from nobody.
module debug_bridge
  import cpu_pkg::*;
(
  input  logic                clk_i,
  input  logic                rst_i,
  input  io_pkg::line_heard_t line_i,
  output io_pkg::line_use_t   line_o,
  output debug_request_t      request_o,
  input  debug_response_t     response_i,
  input  logic [31:0]         pc_i,
  input  logic                fatal_i  // the on-screen debugger has stopped a crash
);
  localparam logic [7:0][7:0] Greeting = 64'hFB01_6264_67FC_FCFA;  // from its last byte
  localparam logic [7:0] ReplyMark = 8'hFC;
  localparam logic [2:0] Control = 3'd7;  // beside debug_command_e
  localparam logic [3:0] CommandBytes = 13, PayloadBytes = 9;
  localparam logic [3:0] ReplyBytes = 11, AnswerBytes = 5, CrcBytes = 4;
  localparam logic [31:0] SoundCrc = 32'hDEBB_20E3;  // what any bytes leave, followed by their CRC

  function automatic logic [31:0] crc_after(logic [31:0] crc, logic [7:0] data);
    crc_after = crc ^ 32'(data);
    for (int i = 0; i < 8; i++) crc_after = crc_after >> 1 ^ (crc_after[0] ? 32'hEDB8_8320 : '0);
  endfunction

  typedef struct packed {
    logic [31:0] data;
    logic [31:0] address;
    logic [3:0]  mark;  // 4
    logic        write;
    logic [2:0]  operation;
  } command_t;

  // Listening.

  /* verilator lint_off UNUSEDSIGNAL */  // the mark is checked as it comes
  command_t command_q;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [2:0] greeted_q;  // bytes of the greeting
  logic [3:0] heard_q;    // bytes of a command
  logic [31:0] heard_crc_q;
  logic attached_q, busy_q, halt_q, hears, attaches, whole, obeys, leaves;
  catch_t catches_q;

  assign hears = line_i.received && attached_q && !busy_q && (heard_q != 0 || line_i.data != 0);
  assign attaches = line_i.received && !attached_q && &greeted_q && line_i.data == Greeting[7];
  assign whole = heard_q == CommandBytes;
  assign obeys = whole && heard_crc_q == SoundCrc;
  assign leaves = whole && !obeys || hears && heard_q == 0 && line_i.data[7:4] != 4;

  always_ff @(posedge clk_i) begin
    if (line_i.received) begin
      greeted_q <= !attached_q && line_i.data == Greeting[greeted_q] ? greeted_q + 1'b1
                 : 3'(line_i.data == Greeting[0]);
    end
    if (hears) begin
      heard_q     <= heard_q + 1'b1;
      heard_crc_q <= crc_after(heard_crc_q, line_i.data);
      if (heard_q < PayloadBytes) command_q <= {line_i.data, command_q[$bits(command_t)-1:8]};
    end
    if (whole || !attached_q) {heard_q, heard_crc_q} <= {4'd0, ~32'd0};

    if (response_i.done) busy_q <= 1'b0;
    if (obeys && command_q.operation != Control) busy_q <= 1'b1;
    if (obeys && command_q.operation == Control && command_q.write) begin
      {catches_q, halt_q} <= {command_q.data[4:1], command_q.address[31:2], command_q.data[0]};
    end
    if (response_i.caught && attached_q) halt_q <= 1'b1;

    if (attaches) attached_q <= 1'b1;
    if (leaves || rst_i) {attached_q, halt_q, catches_q} <= '0;
    if (rst_i) {greeted_q, busy_q} <= '0;
  end

  assign request_o = '{
    halt:    halt_q,
    catches: catches_q,
    valid:   busy_q,
    command: debug_command_e'(command_q.operation),
    write:   command_q.write,
    address: command_q.address,
    wdata:   command_q.data
  };

  // Answering.

  logic [8*AnswerBytes-1:0] answer_q;
  logic [3:0] left_q;  // bytes of the reply
  logic [31:0] sent_crc_q;
  logic done;

  assign done = busy_q && response_i.done;
  assign line_o = '{
    takes: attached_q,
    sends: left_q != 0,
    data:  left_q > AnswerBytes + CrcBytes ? ReplyMark
         : left_q > CrcBytes ? answer_q[7:0] : ~sent_crc_q[7:0]
  };

  always_ff @(posedge clk_i) begin
    if (line_o.sends && line_i.ready) begin
      left_q <= left_q - 1'b1;
      if (left_q <= CrcBytes) sent_crc_q <= sent_crc_q >> 8;
      else if (left_q <= AnswerBytes + CrcBytes) begin
        {answer_q, sent_crc_q} <= {answer_q >> 8, crc_after(sent_crc_q, answer_q[7:0])};
      end
    end
    if (attaches || done || obeys && command_q.operation == Control) begin
      answer_q <= {done ? response_i.rdata : pc_i, 4'd0, attaches, fatal_i, response_i.halted,
                   done && response_i.error};
      {left_q, sent_crc_q} <= {ReplyBytes, ~32'd0};
    end
    if (rst_i) left_q <= '0;
  end
endmodule
