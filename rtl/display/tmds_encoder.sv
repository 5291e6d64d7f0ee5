// One DVI lane: 8 bits of colour, or 2 of control, to a 10-bit symbol whose bit 0 is sent first.
// It needs no reset, since every blank clears the running disparity.
// Latency: 2 cycles.
module tmds_encoder (
  input  logic       clk_i,
  input  logic       enable_i,  // 1: send data_i. 0: send control_i
  input  logic [7:0] data_i,
  input  logic [1:0] control_i,
  output logic [9:0] symbol_o
);
  localparam logic [3:0][9:0] ControlSymbols = {
    10'b1010101011, 10'b0101010100, 10'b0010101011, 10'b1101010100
  };

  function automatic logic [3:0] ones(logic [7:0] bits);
    ones = '0;
    for (int i = 0; i < 8; i++) ones += 4'(bits[i]);
  endfunction

  // Chains the bits by XOR or by XNOR, whichever gives fewer edges. Bit 8 is set for XOR.
  function automatic logic [8:0] with_few_edges(logic [7:0] data);
    logic use_xnor;
    use_xnor = ones(data) > 4 || (ones(data) == 4 && !data[0]);
    with_few_edges = {!use_xnor, data};
    for (int i = 1; i < 8; i++) with_few_edges[i] = with_few_edges[i-1] ^ data[i] ^ use_xnor;
  endfunction

  logic enable_q;
  logic [1:0] control_q;
  logic [8:0] word_q;

  // Half of the ones less the zeros: of the word's low 8 bits, and of all symbols since the blank.
  logic signed [3:0] balance, disparity_q;
  logic invert;

  assign balance = ones(word_q[7:0]) - 4'd4;
  assign invert  = disparity_q == 0 || balance == 0 ? !word_q[8] : disparity_q[3] == balance[3];

  always_ff @(posedge clk_i) begin
    enable_q  <= enable_i;
    control_q <= control_i;
    word_q    <= with_few_edges(data_i);

    if (!enable_q) begin
      symbol_o    <= ControlSymbols[control_q];
      disparity_q <= '0;
    end else if (invert) begin
      symbol_o    <= {1'b1, word_q[8], ~word_q[7:0]};
      disparity_q <= disparity_q - balance + {3'b0, word_q[8]};
    end else begin
      symbol_o    <= {1'b0, word_q};
      disparity_q <= disparity_q + balance - {3'b0, !word_q[8]};
    end
  end
endmodule
