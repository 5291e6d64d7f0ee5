// The memory stage's decision: its instruction retires, traps or halts here, and nothing before
// this point has any effect. It owns the program's pc and the CSRs.
//
// Whatever changes how later instructions run (a trap, mret, a CSR write, fence.i, a late branch
// that was guessed wrongly) flushes them, and fetch restarts from the program's pc in the next cycle.
module cpu_commit
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*;
#(
  parameter bit Quick = 1
) (
  input  logic             clk_i,
  input  logic             rst_i,
  input  logic             hold_i,     // do nothing; waiting_o and flush_o say what would be
  input  memory_t          stage_i,
  output cpu_pkg::retire_t next_o,
  output result_t          result_o,
  output logic             waiting_o,  // for anything but a miss that is being found
  output logic             flush_o,
  output logic             trap_o,     // likewise
  output redirect_t        restart_o,  // its pc is the program's at all times
  output logic             empty_caches_o,
  output lesson_t          lesson_o,

  input  word_t            last_result_i,  // of the instruction before
  input  word_t            product_i,
  input  logic             access_waiting_i,  // these six are from the load-store unit
  input  logic             access_miss_i,
  input  logic             access_fault_i,
  input  word_t            loaded_i,
  input  logic [3:0]       strobe_i,
  input  word_t            lanes_i,

  input  interrupts_t      interrupts_i,
  input  logic [63:0]      time_i,
  output logic             interrupt_o,
  output cause_e           interrupt_cause_o,
  output trap_csrs_t       csrs_o,

  output logic             halting_o,
  input  logic             wake_i,     // ends a wfi
  input  logic             stopped_i,  // instructions are the debug unit's, and not the program's
  input  logic             resume_i,
  input  redirect_t        set_pc_i
);
  instruction_t instruction;
  kind_e kind;
  cause_e cause;
  logic occupied, valid, trap, retires, wake, late_branch, overturned;
  word_t csr_value, trap_value, handler, return_pc;

  assign occupied = stage_i.slot.valid;
  assign valid = occupied && !hold_i;
  assign instruction = stage_i.slot.instruction;
  assign kind = stage_i.kind;

  assign late_branch = Quick && kind == KindLateBranch;
  assign overturned = late_branch &&
      (last_result_i == stage_i.value) == (stage_i.taken == instruction.funct3[0]);
  assign lesson_o = '{
    branch: valid && (kind == KindBranch || late_branch),
    wrong:  stage_i.wrong || overturned,
    habit:  stage_i.habit,
    pc:     stage_i.slot.pc
  };

  assign waiting_o = access_waiting_i || occupied && kind == KindWfi && !wake && !wake_i;
  assign halting_o = valid && kind == KindHalt;
  assign trap_o = occupied && kind == KindTrap || access_fault_i;
  assign trap = trap_o && !hold_i;
  assign retires = valid && !waiting_o && !access_miss_i && !trap && !halting_o;
  assign flush_o = trap_o ||
      occupied && (kind inside {KindHalt, KindCsrWrite, KindMret, KindFenceI} || overturned);

  assign cause = kind == KindLoad  ? CauseLoadFault
               : kind == KindStore ? CauseStoreFault : stage_i.cause;
  always_comb begin
    case (cause)
      CauseMisalignedFetch:                  trap_value = stage_i.next_pc;
      CauseFetchFault:                       trap_value = stage_i.slot.pc;
      CauseIllegal:                          trap_value = instruction;
      CauseMisalignedLoad, CauseLoadFault,
      CauseMisalignedStore, CauseStoreFault: trap_value = stage_i.address;
      default:                               trap_value = '0;
    endcase
  end

  cpu_csrs csrs (
    .clk_i,
    .rst_i,
    .number_i           ({instruction.funct7, instruction.rs2}),
    .value_o            (csr_value),
    .write_i            (valid && kind == KindCsrWrite),
    .operation_i        (instruction.funct3[1:0]),
    .operand_i          (stage_i.value),
    .trap_i             (trap && !stopped_i),
    .cause_i            (cause),
    .trap_pc_i          (stage_i.slot.pc),
    .trap_value_i       (trap_value),
    .handler_o          (handler),
    .return_i           (valid && kind == KindMret),
    .return_pc_o        (return_pc),
    .count_cycle_i      (!stopped_i && !hold_i),
    .count_instruction_i(retires && !stopped_i),
    .interrupts_i,
    .time_i,
    .wake_o             (wake),
    .interrupt_o,
    .interrupt_cause_o,
    .shown_o            (csrs_o)
  );

  always_ff @(posedge clk_i) begin
    if (!stopped_i && trap) restart_o.pc <= handler;
    if (!stopped_i && retires) begin
      restart_o.pc <= kind == KindMret ? return_pc : overturned ? stage_i.other_pc : stage_i.next_pc;
    end
    if (set_pc_i.valid) restart_o.pc <= set_pc_i.pc;
    restart_o.valid <= (hold_i ? restart_o.valid : flush_o) || resume_i;
    empty_caches_o  <= halting_o || valid && kind == KindFenceI;
    if (rst_i) restart_o <= '{valid: 1'b1, pc: regs_pkg::BootRomBase};
    restart_o.pc[1:0] <= '0;
  end

  assign result_o.rd = occupied ? stage_i.rd : '0;
  always_comb begin
    case (kind)
      KindLoad:                  result_o.value = loaded_i;
      KindMultiply:              result_o.value = product_i;
      KindCsrRead, KindCsrWrite: result_o.value = csr_value;
      default:                   result_o.value = stage_i.value;
    endcase
  end

  assign next_o = '{
    valid:       retires || trap,
    trap:        trap,
    pc:          stage_i.slot.pc,
    instruction: instruction,
    rd:          retires ? stage_i.rd : '0,
    strobe:      retires && kind == KindStore ? strobe_i : '0,
    address:     trap ? trap_value : stage_i.address,
    value:       trap ? mcause_of(cause) : kind == KindStore ? lanes_i : result_o.value
  };
endmodule
