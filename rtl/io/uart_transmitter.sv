// Sends bytes on a serial line: 8 data bits, no parity, 1 stop bit.
// Contract: a byte moves on a clock edge with valid and ready both high. ready_o rises in the last
//           cycle of the stop bit, so bytes can follow each other without a gap.
module uart_transmitter #(
  parameter int ClocksPerBit = 50
) (
  input  logic       clk_i,
  input  logic       rst_i,
  input  logic       valid_i,
  output logic       ready_o,
  input  logic [7:0] data_i,
  output logic       tx_o
);
  typedef logic [$clog2(ClocksPerBit)-1:0] count_t;

  count_t count_q;     // clocks left of this bit
  logic [8:0] rest_q;  // the bits that follow it; the highest one is the stop bit

  assign ready_o = count_q == 0 && rest_q == 0;

  always_ff @(posedge clk_i) begin
    if (count_q != 0) begin
      count_q <= count_q - 1'b1;
    end else if (!ready_o || valid_i) begin
      count_q        <= count_t'(ClocksPerBit - 1);
      {rest_q, tx_o} <= ready_o ? {1'b1, data_i, 1'b0} : {1'b0, rest_q};
    end
    if (rst_i) begin
      {count_q, rest_q} <= '0;
      tx_o <= 1'b1;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if ($past(valid_i && !ready_o)) sender_holds_its_byte: assert (valid_i && $stable(data_i));
    end
  end
`endif
endmodule
