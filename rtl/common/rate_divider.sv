// Marks Ticks of every Cycles clock cycles, as evenly as can be.
module rate_divider #(
  parameter int Ticks  = 3,
  parameter int Cycles = 100  // at least twice Ticks
) (
  input  logic clk_i,
  input  logic rst_i,
  output logic tick_o
);
  localparam int Bits = $clog2(Cycles) + 1;

  logic [Bits-1:0] credit_q;  // signed

  assign tick_o = credit_q[Bits-1];

  always_ff @(posedge clk_i) begin
    credit_q <= credit_q + (tick_o ? Bits'(Cycles - Ticks) : Bits'(-Ticks));
    if (rst_i) credit_q <= '0;
  end
endmodule
