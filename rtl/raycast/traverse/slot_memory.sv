// Holds what never changes about each of a lane's 16 rays, in distributed RAM, so that it need not
// travel round the lane in flip-flops. The read has no clock: register it.
module slot_memory #(
  parameter int Width = 1,
  parameter int Cycle = 0  // of the pass, at which the value is wanted
) (
  input  logic             clk_i,
  input  logic [3:0]       slot_i,   // of the ray in cycle 0
  input  logic             write_i,  // that ray is new
  input  logic [Width-1:0] data_i,
  output logic [Width-1:0] data_o
);
  (* ram_style = "distributed" *) logic [Width-1:0] slots[16];
  logic [3:0] wanted_q;

  always_ff @(posedge clk_i) begin
    if (write_i) slots[slot_i] <= data_i;
    wanted_q <= slot_i + 4'(1 - Cycle);
  end

  assign data_o = slots[wanted_q];
endmodule
