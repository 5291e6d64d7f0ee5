// The ECP5's double-rate output register.
// D0 is sent while the clock is high, and then D1.
module ODDRX1F #(parameter GSR = "") (input SCLK, RST, D0, D1, output Q);
  logic [1:0] bits_q;
  always @(posedge SCLK) bits_q <= RST ? '0 : {D1, D0};
  assign Q = bits_q[!SCLK];
endmodule
