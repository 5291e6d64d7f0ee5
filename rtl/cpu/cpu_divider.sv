// div, divu, rem and remu by long division of the magnitudes, two bits a cycle.
// Contract: hold `run_i` and the operands until `done_o`, which stays until `clear_i`.
// Latency:  `done_o` rises in the 19th cycle.
module cpu_divider
  import cpu_isa_pkg::*;
(
  input  logic       clk_i,
  input  logic       run_i,
  input  logic       hold_i,     // this cycle does not count
  input  logic       clear_i,    // the instruction leaves
  input  logic [1:0] variant_i,  // the low bits of funct3: {remainder, unsigned}
  input  word_t      a_i,
  input  word_t      b_i,
  output logic       done_o,
  output word_t      result_o
);
  localparam logic [4:0] Steps = 5'd16;

  // The dividend leaves `quotient` at the top as the quotient comes in at the bottom.
  typedef struct packed {
    word_t remainder;
    word_t quotient;
  } division_t;

  function automatic word_t negated_if(logic negate, word_t value);
    return (negate ? ~value : value) + word_t'(negate);
  endfunction

  function automatic division_t next_bit(division_t state, word_t divisor);
    logic [32:0] difference = {state.remainder, state.quotient[31]} - 33'(divisor);
    logic fits = !difference[32];
    return {fits ? difference[31:0] : state[62:31], state.quotient[30:0], fits};
  endfunction

  division_t state_q;
  word_t divisor_q;
  logic [4:0] count_q;  // 0 loads, 1 to Steps divide, and the next gives the result its sign
  logic a_negative, b_negative, negate_q;

  assign a_negative = !variant_i[0] && a_i[31];
  assign b_negative = !variant_i[0] && b_i[31];

  always_ff @(posedge clk_i) begin
    if (run_i && !done_o && !hold_i) begin
      count_q <= count_q + 1'b1;
      if (count_q == 0) begin
        state_q   <= '{remainder: '0, quotient: negated_if(a_negative, a_i)};
        divisor_q <= negated_if(b_negative, b_i);
        // A quotient by zero is all ones, whatever the dividend's sign.
        negate_q  <= variant_i[1] ? a_negative : a_negative != b_negative && b_i != 0;
      end else begin
        state_q <= next_bit(next_bit(state_q, divisor_q), divisor_q);
      end
      result_o <= negated_if(negate_q, variant_i[1] ? state_q.remainder : state_q.quotient);
      done_o   <= count_q == Steps + 1'b1;
    end
    if (clear_i || !run_i) {count_q, done_o} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (run_i && count_q != 0 && !done_o) operands_hold_still: assert ($stable({variant_i, a_i, b_i}));
  end
`endif
endmodule
