// What holding both fire buttons stands for, on a board that may have no other button.
//
// After 2^HoldBits cycles they add the power button, and so make the debugger's chord. After four
// times as long they restart the SoC, and are fire 2 alone until they are let go, so the boot ROM
// waits for the host. A Tang Nano 20K cannot ask that at power-up, when fire 2 keeps it from loading.
module button_gestures #(
  parameter int HoldBits = 26
) (
  input  logic       clk_i,
  input  logic [6:0] buttons_i,  // asynchronous; both as in system.buttons
  output logic [6:0] buttons_o,
  output logic       restart_o   // high for 8 cycles, so that a slower clock sees it
);
  localparam logic [6:0] Power = 7'h01, Fire1 = 7'h02, Fire2 = 7'h04;

  logic [HoldBits+2:0] count_q;
  logic held, chord, rescue, restarted;

  synchronizer crossing (.clk_i, .async_i(buttons_i == (Fire1 | Fire2)), .sync_o(held));

  assign chord     = count_q[HoldBits+:2] != 0;
  assign rescue    = count_q[HoldBits+2];
  assign restarted = rescue && count_q[3];

  always_ff @(posedge clk_i) begin
    if (!held) count_q <= '0;
    else if (!restarted) count_q <= count_q + 1'b1;
    restart_o <= rescue && !restarted;
  end

  assign buttons_o = (buttons_i | (chord ? Power : '0)) & ~(rescue ? Fire1 : '0);
endmodule
