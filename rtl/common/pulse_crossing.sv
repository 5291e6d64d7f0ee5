// Carries one-cycle pulses to another clock.
// Contract: pulses are at least three cycles of clk_out_i apart. Both resets are high together
//           for at least four cycles of the slower clock.
// Latency:  2 or 3 cycles of clk_out_i.
module pulse_crossing (
  input  logic clk_in_i,
  input  logic rst_in_i,
  input  logic pulse_i,
  input  logic clk_out_i,
  input  logic rst_out_i,
  output logic pulse_o
);
  logic toggle_q, toggle, seen_q;

  always_ff @(posedge clk_in_i) toggle_q <= !rst_in_i && toggle_q != pulse_i;

  synchronizer u_toggle (.clk_i(clk_out_i), .async_i(toggle_q), .sync_o(toggle));

  always_ff @(posedge clk_out_i) begin
    seen_q  <= toggle;
    pulse_o <= !rst_out_i && toggle != seen_q;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_out_i) begin
    if (!rst_out_i) begin
      if ($past(pulse_o)) pulses_are_apart: assert (!pulse_o);
    end
  end
`endif
endmodule
