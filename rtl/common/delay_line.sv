// Keeps a value in step with a pipeline that it does not pass through. It has no reset.
module delay_line #(
  parameter int Width  = 1,
  parameter int Cycles = 1
) (
  input  logic             clk_i,
  input  logic [Width-1:0] data_i,
  output logic [Width-1:0] data_o
);
  // Separate registers, which a simulator moves as whole words.
  for (genvar i = 0; i < Cycles; i++) begin : g_stage
    logic [Width-1:0] data_q;
    if (i == 0) begin : g_first
      always_ff @(posedge clk_i) data_q <= data_i;
    end else begin : g_later
      always_ff @(posedge clk_i) data_q <= g_stage[i-1].data_q;
    end
  end

  assign data_o = g_stage[Cycles-1].data_q;
endmodule
