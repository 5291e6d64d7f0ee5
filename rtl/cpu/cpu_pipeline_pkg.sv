// What each stage of the pipeline holds. A record is named after the stage that works on it, and
// is the register at that stage's entrance. Its other fields mean nothing unless `slot.valid`.
package cpu_pipeline_pkg;
  import cpu_isa_pkg::*;

  // What every stage knows of its instruction.
  typedef struct packed {
    logic         valid;
    word_t        pc;
    instruction_t instruction;
  } slot_t;

  typedef enum logic [3:0] {
    KindAlu,  // also lui, auipc and fence
    KindBranch,
    KindLateBranch,  // a beq or bne that has not waited for a load: the memory stage decides it
    KindJal,
    KindJalr,
    KindLoad,
    KindStore,
    KindMultiply,
    KindDivide,
    KindCsrRead,
    KindCsrWrite,
    KindMret,
    KindWfi,
    KindFenceI,
    KindTrap,  // the instruction does not execute: an exception, or an interrupt in its place
    KindHalt   // nor does this one: the CPU halts before it
  } kind_e;

  // The meaning of an instruction word.
  typedef struct packed {
    kind_e     kind;
    cause_e    cause;      // of KindTrap
    register_t rd;         // 0 if it writes no register
    alu_e      alu;
    logic      alternate;  // subtract, or shift arithmetically
  } operation_t;

  // 0 and 1: a branch goes as its direction suggests, taken if backwards. 2 and 3: it does not.
  typedef logic [1:0] habit_t;

  // What was expected of an instruction before it was executed.
  typedef struct packed {
    logic   taken;   // fetch has gone to the target
    word_t  target;  // of a branch or jal; where a return is expected to go
    habit_t habit;
  } guess_t;

  // What the predictor learns from an instruction that leaves the memory stage.
  typedef struct packed {
    logic   branch;
    logic   wrong;
    habit_t habit;
    word_t  pc;
  } lesson_t;

  // What it learns from one that leaves execute.
  typedef struct packed {
    logic  calls;
    logic  returns;
    word_t following_pc;
  } linkage_t;

  typedef struct packed {
    slot_t  slot;
    logic   fault;  // there is no instruction at this pc
    guess_t guess;
    // What x0 reads as in rs1 and in rs2: 0, except that the debug unit passes its data here.
    word_t rs1_zero;
    word_t rs2_zero;
  } decode_t;

  typedef struct packed {
    slot_t      slot;
    operation_t operation;
    word_t      a;          // rs1, or what stands in for it
    word_t      b;          // rs2, or the immediate of an arithmetic instruction
    logic       a_is_late;  // of a late branch; otherwise `b` is
    guess_t     guess;
  } execute_t;

  typedef struct packed {
    slot_t     slot;
    kind_e     kind;
    cause_e    cause;
    register_t rd;
    word_t     value;     // the result, the data to store, or the operand of a CSR or a late branch
    word_t     address;   // of a load or a store
    word_t     next_pc;
    word_t     other_pc;  // of a late branch, if it turns out otherwise
    logic      taken;     // a branch was expected to be
    logic      wrong;     // execute has corrected fetch
    habit_t    habit;
  } memory_t;

  // A result on its way to the register file.
  typedef struct packed {
    register_t rd;  // 0 if there is none
    word_t     value;
  } result_t;

  // Sends fetch elsewhere. It may repeat for as long as its stage is stalled.
  typedef struct packed {
    logic  valid;
    word_t pc;
  } redirect_t;

  // What asks for an interrupt.
  typedef struct packed {
    logic external, timer, software;
  } interrupts_t;

  // The CSRs that a debugger shows.
  typedef struct packed {
    word_t mstatus, mie, mip, mtvec, mepc, mcause, mtval, mcycle;
  } trap_csrs_t;

  // Whether an address is in the region of `bytes` bytes, a power of two, that starts at `base`.
  function automatic logic in_region(word_t address, word_t base, word_t bytes);
    return (address & ~(bytes - 1)) == base;
  endfunction
endpackage
