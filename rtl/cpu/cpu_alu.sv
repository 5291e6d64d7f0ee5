// RV32I's arithmetic, logic, shifts and branch conditions. Combinational.
module cpu_alu
  import cpu_isa_pkg::*;
(
  input  word_t      a_i,
  input  word_t      b_i,
  input  alu_e       operation_i,
  input  logic       alternate_i,  // subtract, or shift arithmetically
  output word_t      result_o,
  input  logic [2:0] condition_i,  // a branch's funct3
  output logic       holds_o
);
  function automatic word_t reversed(word_t word);
    for (int i = 0; i < 32; i++) reversed[i] = word[31-i];
  endfunction

  logic below, less;  // unsigned and signed
  word_t sum, shifted;

  assign below = a_i < b_i;
  assign less = below ^ a_i[31] ^ b_i[31];
  assign holds_o = condition_i[0] ^ (!condition_i[2] ? a_i == b_i : condition_i[1] ? below : less);
  assign sum = a_i + (alternate_i ? ~b_i : b_i) + word_t'(alternate_i);

  // One shifter serves both directions.
  assign shifted = word_t'($signed({alternate_i && a_i[31], operation_i[2] ? a_i : reversed(a_i)})
                           >>> b_i[4:0]);

  always_comb begin
    unique case (operation_i)
      AluAdd:          result_o = sum;
      AluShiftLeft:    result_o = reversed(shifted);
      AluLess:         result_o = word_t'(less);
      AluLessUnsigned: result_o = word_t'(below);
      AluXor:          result_o = a_i ^ b_i;
      AluShiftRight:   result_o = shifted;
      AluOr:           result_o = a_i | b_i;
      AluAnd:          result_o = a_i & b_i;
    endcase
  end
endmodule
