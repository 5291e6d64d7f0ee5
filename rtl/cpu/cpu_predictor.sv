// Guesses where the instruction in fetch leads, from the word itself, in the same cycle.
//
// A branch has a counter beside its place in the cache, which starts afresh with each fill. A return
// goes to the top of a stack of calls, whose oldest are forgotten. A wrong guess costs only time.
// Contract: `lookup_i` is the index that `pc_i` will have in the next cycle.
module cpu_predictor
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*;
#(
  parameter int IndexBits = 10  // of a word in the cache
) (
  input  logic                 clk_i,
  input  logic                 rst_i,
  input  logic [IndexBits-1:0] lookup_i,
  input  word_t                pc_i,
  input  instruction_t         instruction_i,
  output guess_t               guess_o,

  input  logic                 fill_i,
  input  logic [IndexBits-1:0] fill_index_i,
  /* verilator lint_off UNUSEDSIGNAL */  // only the bits of an address that tell words apart
  input  lesson_t              lesson_i,
  input  linkage_t             linkage_i
  /* verilator lint_on UNUSEDSIGNAL */
);
  localparam habit_t FirstHabit = 2'd1;
  localparam int Calls = 16;

  // Branches.

  logic contrary, write_q, collided_q;
  logic [IndexBits-1:0] index_q;
  habit_t learnt_q, written_q, stored, habit;

  assign contrary = lesson_i.habit[1] != lesson_i.wrong;

  always_ff @(posedge clk_i) begin
    write_q  <= fill_i || lesson_i.branch;
    index_q  <= fill_i ? fill_index_i : lesson_i.pc[2+:IndexBits];
    learnt_q <= lesson_i.habit;
    if (contrary && lesson_i.habit != '1) learnt_q <= lesson_i.habit + 1'b1;
    if (!contrary && lesson_i.habit != '0) learnt_q <= lesson_i.habit - 1'b1;
    if (fill_i) learnt_q <= FirstHabit;
    {collided_q, written_q} <= {write_q && index_q == lookup_i, learnt_q};
  end

  block_ram #(.Width($bits(habit_t)), .Depth(1 << IndexBits)) habits (
    .clk_write_i(clk_i), .write_i(write_q), .write_address_i(index_q), .write_data_i(learnt_q),
    .clk_read_i(clk_i), .read_address_i(lookup_i), .read_data_o(stored));

  assign habit = collided_q ? written_q : stored;

  // Returns.

  (* ram_style = "distributed" *) logic [31:2] calls[Calls];
  logic [$clog2(Calls)-1:0] top_q, above;
  logic called_q;  // so the stack holds something other than what it came up with

  assign above = top_q + 1'b1;

  always_ff @(posedge clk_i) if (linkage_i.calls) calls[above] <= linkage_i.following_pc[31:2];

  always_ff @(posedge clk_i) begin
    if (linkage_i.returns) top_q <= top_q - 1'b1;
    if (linkage_i.calls) {top_q, called_q} <= {above, 1'b1};
    if (rst_i) {top_q, called_q} <= '0;
  end

  // The word comes late, so both sums are made at once, and as few of its bits as will do choose.

  logic is_branch, is_jal, is_return;
  word_t branch_target, jal_target;

  assign is_branch = instruction_i.opcode == OpcodeBranch;
  assign is_jal = instruction_i.opcode == OpcodeJal;
  assign is_return = instruction_i.opcode == OpcodeJalr && instruction_i.rs1 == ReturnAddress &&
      !instruction_i.rd[0] && called_q;
  assign branch_target = pc_i + branch_distance(instruction_i);
  assign jal_target = pc_i + jal_distance(instruction_i);

  assign guess_o = '{
    taken:  is_jal || is_return || is_branch && instruction_i.funct7[6] != habit[1],
    target: instruction_i.opcode[3] ? jal_target
          : instruction_i.opcode[2] ? {calls[top_q], 2'b00} : branch_target,
    habit:  habit
  };
endmodule
