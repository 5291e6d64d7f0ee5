// Brings levels into this clock's domain through two flip-flops each.
// The bits cross one by one: use it for independent levels, toggles and Gray codes only.
module synchronizer #(
  parameter int Width = 1
) (
  input  logic             clk_i,
  input  logic [Width-1:0] async_i,
  output logic [Width-1:0] sync_o
);
  logic [Width-1:0] settling_q;

  always_ff @(posedge clk_i) begin
    settling_q <= async_i;
    sync_o     <= settling_q;
  end
endmodule
