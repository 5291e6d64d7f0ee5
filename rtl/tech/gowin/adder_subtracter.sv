// a + b or a - b on one carry chain. Yosys would spend a second LUT on each bit to invert b.
module adder_subtracter #(
  parameter int Width = 1
) (
  input  logic             add_i,
  input  logic [Width-1:0] a_i,
  input  logic [Width-1:0] b_i,
  output logic [Width-1:0] result_o
);
  localparam int AddOrSubtract = 2;

  for (genvar i = 0; i < Width; i++) begin : g_bit
    /* verilator lint_off UNUSEDSIGNAL */  // the last carry
    logic carry_in, carry_out;
    /* verilator lint_on UNUSEDSIGNAL */

    if (i == 0) begin : g_first
      assign carry_in = !add_i;
    end else begin : g_later
      assign carry_in = g_bit[i-1].carry_out;
    end

    ALU #(.ALU_MODE(AddOrSubtract)) unit (
      .I0(a_i[i]), .I1(b_i[i]), .I3(add_i), .CIN(carry_in), .COUT(carry_out), .SUM(result_o[i]));
  end
endmodule
