// mul, mulh, mulhsu and mulhu in four 18x18 multipliers.
// Latency:    the operands are given in execute, and the result comes late in the memory stage.
//             `low_o` is that of mul, late in execute itself.
// Throughput: 1 per cycle.
module cpu_multiplier
  import cpu_isa_pkg::*;
(
  input  logic       clk_i,
  input  logic       advance_i,  // the instruction moves on to the memory stage
  input  logic [1:0] variant_i,  // the low bits of funct3
  input  word_t      a_i,
  input  word_t      b_i,
  output word_t      low_o,
  output word_t      result_o
);
  localparam logic [1:0] Mul = 2'd0, Mulh = 2'd1, Mulhu = 2'd3;

  // Each half has a sign bit of its own, so signed and unsigned operands need no correction.
  logic signed [16:0] a_low, a_high, b_low, b_high;
  logic signed [33:0] low_high, high_low, low_high_q, high_low_q;
  word_t low_low, low_low_q, high_high_q;
  logic upper_q;
  logic signed [34:0] middle;
  logic [63:0] product;

  assign a_low  = {1'b0, a_i[15:0]};
  assign b_low  = {1'b0, b_i[15:0]};
  assign a_high = {a_i[31] && variant_i != Mulhu, a_i[31:16]};
  assign b_high = {b_i[31] && variant_i == Mulh, b_i[31:16]};

  assign low_low  = a_low * b_low;
  assign low_high = a_low * b_high;
  assign high_low = a_high * b_low;
  assign low_o    = {low_low[31:16] + low_high[15:0] + high_low[15:0], low_low[15:0]};

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      low_low_q   <= low_low;
      low_high_q  <= low_high;
      high_low_q  <= high_low;
      high_high_q <= a_high * b_high;
      upper_q     <= variant_i != Mul;
    end
  end

  assign middle = 35'(low_high_q) + 35'(high_low_q);
  assign product = {{high_high_q, low_low_q[31:16]} + 48'(middle), low_low_q[15:0]};
  assign result_o = upper_q ? product[63:32] : product[31:0];
endmodule
