// Turns a serial line (8 data bits, no parity, 1 stop bit) into bytes. It samples each bit in its
// middle, and drops a start bit that does not last that long and a byte whose stop bit is low.
module uart_receiver #(
  parameter int ClocksPerBit = 50
) (
  input  logic       clk_i,
  input  logic       rst_i,
  input  logic       rx_i,     // asynchronous
  output logic       valid_o,  // for one cycle
  output logic [7:0] data_o
);
  typedef logic [$clog2(ClocksPerBit)-1:0] count_t;
  localparam logic [3:0] StartBit = 0, StopBit = 9;

  logic rx, rx_q, busy_q;
  count_t count_q;  // clocks until the next sample
  logic [3:0] bit_q;

  synchronizer line (.clk_i, .async_i(rx_i), .sync_o(rx));

  always_ff @(posedge clk_i) begin
    rx_q    <= rx;
    valid_o <= 1'b0;
    if (!busy_q) begin
      busy_q  <= rx_q && !rx;
      count_q <= count_t'(ClocksPerBit / 2 - 1);
      bit_q   <= StartBit;
    end else if (count_q != 0) begin
      count_q <= count_q - 1'b1;
    end else begin
      count_q <= count_t'(ClocksPerBit - 1);
      bit_q   <= bit_q + 1'b1;
      if (bit_q == StartBit) busy_q <= !rx;
      else if (bit_q == StopBit) {busy_q, valid_o} <= {1'b0, rx};
      else data_o <= {rx, data_o[7:1]};
    end
    if (rst_i) {rx_q, busy_q, valid_o} <= '0;
  end
endmodule
