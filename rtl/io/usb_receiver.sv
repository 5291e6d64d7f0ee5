// Takes one low-speed USB packet off the wire, and checks it as a packet of data.
// Contract: `listen_i` rises while the line is at rest, and a low one ends any packet.
module usb_receiver (
  input  logic       clk_i,
  input  logic       listen_i,
  input  logic       plus_i,   // both synchronised
  input  logic       minus_i,
  output logic       begun_o,
  output logic       valid_o,  // for one cycle
  output logic [7:0] byte_o,
  output logic       ended_o,  // the line is back at rest; it stays high
  output logic       intact_o  // once ended: the PID, the stuffing, the length and the CRC-16 are right
);
  typedef enum logic [2:0] {Rest, Sync, Pid, Data, Ending, Ended} state_e;
  localparam int BitCycles = regs_pkg::CpuHz / 1_500_000;
  localparam logic [15:0] Polynomial = 16'h8005, Remainder = 16'h800D;

  // Each edge sets the time of the next sample to the middle of its bit.
  logic [$clog2(BitCycles)-1:0] phase_q;
  logic plus_q, sample_q;

  always_ff @(posedge clk_i) begin
    plus_q   <= plus_i;
    phase_q  <= plus_q != plus_i || int'(phase_q) == BitCycles - 1 || !listen_i ? '0 : phase_q + 1'b1;
    sample_q <= int'(phase_q) == BitCycles / 2 - 2;
  end

  state_e state_q;
  logic [15:0] crc_q;
  logic [2:0] bit_q, ones_q;
  logic level_q, one, damaged_q;

  assign one      = plus_i == level_q;
  assign begun_o  = state_q != Rest;
  assign ended_o  = state_q == Ended;
  assign intact_o = !damaged_q && bit_q == 0 && crc_q == Remainder;

  always_ff @(posedge clk_i) begin
    valid_o <= 1'b0;
    if (valid_o && state_q == Pid) {damaged_q, state_q} <= {byte_o[7:4] != ~byte_o[3:0], Data};

    if (sample_q) begin
      level_q <= plus_i;
      ones_q  <= one ? ones_q + 1'b1 : '0;
      if (state_q == Rest) begin
        if (plus_i) state_q <= Sync;
      end else if (!plus_i && !minus_i) begin
        state_q <= Ending;
      end else if (state_q == Ending || state_q == Ended) begin
        state_q <= Ended;
      end else if (state_q == Sync) begin
        if (one) state_q <= Pid;
      end else if (ones_q == 6) begin
        if (one) damaged_q <= 1'b1;
      end else begin
        byte_o  <= {one, byte_o[7:1]};
        bit_q   <= bit_q + 1'b1;
        valid_o <= bit_q == '1;
        if (state_q == Data) crc_q <= crc_q << 1 ^ (crc_q[15] != one ? Polynomial : '0);
      end
    end
    if (!listen_i) {state_q, crc_q, bit_q, damaged_q, valid_o} <= {Rest, 16'hFFFF, 5'd0};
  end
endmodule
