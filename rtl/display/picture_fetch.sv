// Reads the picture from memory into a ring buffer, once each frame, in runs of neighbouring lines.
// One run is under way at a time, which leaves the memory to other clients between runs.
// Contract: enable_i is low for a while between frames; first_line_i and runs_i are steady from
//           before it rises until it falls. A run that is under way when it falls is finished but
//           not reported, so a memory that answers late cannot put the next frame out of step.
module picture_fetch #(
  parameter int RunLines = 8,  // both are powers of two
  parameter int RingRuns = 32
) (
  input  logic                   clk_i,
  input  logic                   rst_i,
  input  logic                   enable_i,
  input  mem_pkg::line_t         first_line_i,
  input  logic [12:0]            runs_i,     // in the whole picture
  input  logic                   freed_i,    // one more run has been shown for the last time
  output logic                   arrived_o,  // one more run is in the ring
  output mem_pkg::mem_request_t  mem_request_o,
  /* verilator lint_off UNUSEDSIGNAL */  // wnext: this client never writes
  input  mem_pkg::mem_response_t mem_response_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic                   ring_write_o,
  output logic [$clog2(RingRuns*RunLines*4)-1:0] ring_address_o,
  output logic [31:0]            ring_data_o
);
  localparam int RunLineBits = $clog2(RunLines);
  localparam int RunWordBits = RunLineBits + 2;

  logic [12:0] left_q;    // runs not yet asked for
  logic [12:0] room_q;    // runs that may be asked for; more than the ring holds after starving
  logic wanted_q;         // neither is 0
  logic start_q, busy_q;  // a run begins; it has begun and not yet arrived
  logic rewind_q;         // the frame is over, and the next one's first run has not begun
  logic asking_q;
  logic [RunLineBits-1:0] asked_q;
  mem_pkg::line_t line_q;
  logic last_word;

  assign mem_request_o = '{valid: asking_q, line: line_q, default: '0};
  assign last_word     = ring_write_o && &ring_address_o[RunWordBits-1:0];

  always_ff @(posedge clk_i) begin
    wanted_q <= left_q != '0 && room_q != '0;
    start_q  <= wanted_q && !start_q && !busy_q && !rewind_q;
    if (start_q) left_q <= left_q - 1'b1;
    if (start_q != freed_i) room_q <= room_q + (start_q ? '1 : 13'd1);
    if (!enable_i) begin
      left_q <= runs_i;
      room_q <= 13'(RingRuns);
    end
    if (rst_i) start_q <= 1'b0;
  end

  always_ff @(posedge clk_i) begin
    if (start_q) {busy_q, asking_q} <= '1;
    if (asking_q && mem_response_i.ready) begin
      line_q  <= line_q + 1'b1;
      asked_q <= asked_q + 1'b1;
      if (&asked_q) asking_q <= 1'b0;
    end

    ring_write_o <= mem_response_i.rvalid;
    ring_data_o  <= mem_response_i.rdata;
    if (ring_write_o) ring_address_o <= ring_address_o + 1'b1;
    if (last_word) busy_q <= 1'b0;
    arrived_o <= last_word && !rewind_q;

    if (rewind_q && !busy_q) begin
      line_q         <= first_line_i;
      ring_address_o <= '0;
      rewind_q       <= 1'b0;
    end
    if (rst_i || !enable_i) rewind_q <= 1'b1;
    if (rst_i) {busy_q, asking_q, asked_q, ring_write_o} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (enable_i && $past(enable_i)) picture_holds_still: assert ($stable({first_line_i, runs_i}));
      if (mem_response_i.rvalid) words_were_asked_for: assert (busy_q);
    end
  end
`endif
endmodule
