// Walks a PLL's output to the phase asked for, by one step in every 8 cycles. It has no reset,
// since a PLL keeps its phase through one.
module phase_stepper (
  input  logic       clk_i,
  input  logic [3:0] phase_i,  // signed; steps of delay from the phase that the PLL starts with
  output logic       earlier_o,
  output logic       step_n_o  // low for 2 cycles, with earlier_o steady for 2 before and 4 after
);
  // Configuration gives flip-flops their initial values.
  logic [2:0] count_q = '0;
  logic [3:0] phase_q = '0;
  logic moving_q = 1'b0, earlier_q = 1'b0, step_n_q = 1'b1;

  always_ff @(posedge clk_i) begin
    count_q <= count_q + 1'b1;
    if (count_q == 0) begin
      moving_q  <= phase_i != phase_q;
      earlier_q <= $signed(phase_i) < $signed(phase_q);
    end
    if (count_q == 1 && moving_q) phase_q <= phase_q + (earlier_q ? -4'd1 : 4'd1);
    step_n_q <= !(moving_q && count_q[2:1] == 1);
  end

  assign {earlier_o, step_n_o} = {earlier_q, step_n_q};
endmodule
