// A delay line for values that come at most every third cycle, with a third of the registers.
// Contract: `data_i` need only be good with `valid_i`. `data_o` is good Cycles later, and stays so
//           until that count is a multiple of 3. It has no reset.
module paced_delay #(
  parameter int Width  = 1,
  parameter int Cycles = 1
) (
  input  logic             clk_i,
  input  logic             valid_i,
  input  logic [Width-1:0] data_i,
  output logic [Width-1:0] data_o
);
  localparam int Stages = (Cycles + 2) / 3;

  for (genvar i = 0; i < Stages; i++) begin : g_stage
    logic [Width-1:0] data_q;
    logic valid;
    if (i == 0) begin : g_first
      assign valid = valid_i;
      always_ff @(posedge clk_i) if (valid) data_q <= data_i;
    end else begin : g_later
      logic [2:0] valid_q;
      assign valid = valid_q[2];
      always_ff @(posedge clk_i) begin
        valid_q <= {valid_q[1:0], g_stage[i-1].valid};
        if (valid) data_q <= g_stage[i-1].data_q;
      end
    end
  end

  assign data_o = g_stage[Stages-1].data_q;

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (valid_i) at_most_every_third_cycle: assert (!$past(valid_i) && !$past(valid_i, 2));
  end
`endif
endmodule
