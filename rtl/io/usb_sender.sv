// Puts low-speed USB packets on the wire: sync, bytes in NRZI with stuffed bits, and the end.
// Contract: a packet begins when valid_i is high at rest. Its bytes must then keep coming until
//           one is the last. `taken_o` is high for one cycle as each is used.
module usb_sender (
  input  logic       clk_i,
  input  logic       rst_i,
  input  logic       bit_time_i,    // one cycle, 1.5 million times a second
  input  logic       keep_alive_i,  // at rest, begins a packet that is only an end
  input  logic       valid_i,
  input  logic [7:0] byte_i,
  input  logic       last_i,
  output logic       taken_o,
  output logic       driving_o,     // low at rest
  output logic       plus_o,
  output logic       minus_o
);
  typedef enum logic [2:0] {Rest, Bits, EndBegins, EndGoesOn, EndOver, LetGo} state_e;
  localparam logic [7:0] Sync = 8'h80;

  state_e state_q;
  logic [7:0] shift_q;
  logic [2:0] bit_q, ones_q;
  logic last_q, stuffs, zero;

  assign stuffs  = ones_q == 6;
  assign zero    = stuffs || !shift_q[0];
  assign taken_o = bit_time_i && state_q == Bits && !stuffs && bit_q == '1 && !last_q;

  always_ff @(posedge clk_i) begin
    if (bit_time_i) begin
      if (state_q == Bits || (state_q == EndBegins && stuffs)) begin
        ones_q <= zero ? '0 : ones_q + 1'b1;
        if (zero) {plus_o, minus_o} <= {minus_o, plus_o};
      end

      unique case (state_q)
        Rest: begin
          {plus_o, minus_o} <= 2'b01;
          {shift_q, bit_q, ones_q, last_q} <= {Sync, 7'd0};
          driving_o <= valid_i || keep_alive_i;
          if (valid_i || keep_alive_i) state_q <= valid_i ? Bits : EndBegins;
        end
        Bits: if (!stuffs) begin
          bit_q   <= bit_q + 1'b1;
          shift_q <= bit_q == '1 ? byte_i : shift_q >> 1;
          if (bit_q == '1) last_q <= last_i;
          if (bit_q == '1 && last_q) state_q <= EndBegins;
        end
        EndBegins: if (!stuffs) {plus_o, minus_o, state_q} <= {2'b00, EndGoesOn};
        EndGoesOn: state_q <= EndOver;
        EndOver:   {minus_o, state_q} <= {1'b1, LetGo};
        default:   {driving_o, state_q} <= {1'b0, Rest};
      endcase
    end
    if (rst_i) {driving_o, state_q} <= {1'b0, Rest};
  end
endmodule
