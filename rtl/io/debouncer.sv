// Cleans up buttons. A change shows at once, and that button is then ignored for two to three
// ticks while its contacts bounce, so a press costs no delay.
module debouncer #(
  parameter int Buttons  = 1,
  parameter int TickBits = 17  // a tick is 2^TickBits clocks: 2.6 ms at 50 MHz
) (
  input  logic               clk_i,
  input  logic               rst_i,
  input  logic [Buttons-1:0] raw_i,  // asynchronous
  output logic [Buttons-1:0] clean_o
);
  logic [Buttons-1:0] level;
  logic [Buttons-1:0][1:0] deaf_q;  // ticks left
  logic [TickBits-1:0] count_q;
  logic tick_q;

  synchronizer #(.Width(Buttons)) pins (.clk_i, .async_i(raw_i), .sync_o(level));

  always_ff @(posedge clk_i) begin
    {tick_q, count_q} <= {1'b0, count_q} + 1'b1;
    if (tick_q || level != clean_o) begin
      for (int b = 0; b < Buttons; b++) begin
        if (deaf_q[b] != 0) begin
          if (tick_q) deaf_q[b] <= deaf_q[b] - 1'b1;
        end else if (level[b] != clean_o[b]) begin
          clean_o[b] <= level[b];
          deaf_q[b]  <= '1;
        end
      end
    end
    if (rst_i) {clean_o, deaf_q, count_q, tick_q} <= '0;
  end
endmodule
