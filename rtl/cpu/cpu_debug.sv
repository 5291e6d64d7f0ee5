// The debug port; cpu_pkg has its contract.
//
// A command becomes one instruction that goes down the pipeline from decode, so it meets the same
// checks as a program's. Its data rides in place of x0, and its result is read at writeback.
module cpu_debug
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*, cpu_pkg::*;
(
  input  logic            clk_i,
  input  logic            rst_i,
  input  debug_request_t  request_i,
  output debug_response_t response_o,

  output logic            halt_o,       // halt instead of the instruction that leaves execute
  output catch_t          catch_o,      // likewise, if it is one of these
  output logic            stepping_o,   // hold interrupts off, and do not wait in wfi
  input  logic            issued_i,     // an instruction leaves execute
  input  logic            halting_i,
  input  logic            drained_i,
  output logic            stopped_o,    // the program is out of the pipeline
  output logic            resume_o,

  input  word_t           pc_i,
  output redirect_t       set_pc_o,
  output decode_t         injection_o,  // valid for one cycle, and all 0 while the program runs
  input  logic            finished_i,   // these three are from writeback
  input  logic            trapped_i,
  input  word_t           result_i
);
  typedef enum logic [2:0] {
    Running,
    Stepping,   // until the one instruction has left execute
    Draining,   // until the mem bus has every store
    Halted,
    Injecting,
    Executing
  } state_e;

  state_e state_q;
  instruction_t instruction;
  logic owed_q;  // a command has begun, and is done once the CPU has halted again
  logic command, step, by_instruction, to_bus;

  assign command = request_i.valid && !response_o.done && !owed_q;
  assign step = request_i.command == DebugStep;
  assign by_instruction = request_i.command != DebugPc && !step;
  assign to_bus = request_i.command >= DebugByte;

  always_ff @(posedge clk_i) begin
    response_o.done <= 1'b0;
    if (command) {response_o.error, response_o.rdata} <= {state_q != Halted, pc_i};
    if (command && state_q != Halted) response_o.done <= 1'b1;

    case (state_q)
      Running: if (halting_i) state_q <= Draining;
      Stepping: if (issued_i) state_q <= Running;
      Draining:
        if (drained_i) begin
          {state_q, owed_q} <= {Halted, 1'b0};
          if (owed_q) response_o.done <= 1'b1;
        end
      Halted:
        if (command && by_instruction) {state_q, owed_q} <= {Injecting, 1'b1};
        else if (command && step) {state_q, owed_q} <= {Stepping, 1'b1};
        else if (command) response_o.done <= 1'b1;
        else if (!request_i.halt) state_q <= Running;
      Injecting: state_q <= Executing;
      default:
        if (finished_i) begin
          state_q <= Draining;
          {response_o.error, response_o.rdata} <= {trapped_i, result_i};
        end
    endcase

    if (state_q == Halted) response_o.halted <= command ? !step : request_i.halt;
    if (state_q == Draining && drained_i) response_o.halted <= 1'b1;
    halt_o <= (request_i.halt || owed_q) &&
        (state_q == Running || state_q == Stepping && issued_i);
    response_o.caught <= halting_i && !halt_o;
    stopped_o <= halting_i || stopped_o && !resume_o;
    if (rst_i) begin
      state_q <= Running;
      {owed_q, halt_o, stopped_o, response_o.halted, response_o.caught, response_o.done} <= '0;
    end
  end

  always_comb begin
    catch_o = request_i.catches;
    if (owed_q) {catch_o.code_in_ram, catch_o.stores, catch_o.loads, catch_o.ebreak} = '0;
  end

  assign stepping_o = owed_q;
  assign resume_o = state_q == Halted && (command ? step : !request_i.halt);
  assign set_pc_o = '{
    valid: state_q == Halted && command && request_i.command == DebugPc && request_i.write,
    pc:    request_i.wdata
  };

  always_comb begin
    injection_o = '0;
    if (state_q == Injecting) begin
      injection_o.slot     = '{valid: 1'b1, pc: '0, instruction: instruction};
      injection_o.rs1_zero = to_bus ? request_i.address : request_i.write ? request_i.wdata : '0;
      injection_o.rs2_zero = request_i.wdata;
    end
  end

  always_comb begin
    instruction = '0;
    if (to_bus) begin  // sb, sh, sw, lbu, lhu or lw at 0(x0)
      instruction.opcode = request_i.write ? OpcodeStore : OpcodeLoad;
      instruction.funct3 = request_i.command - DebugByte;
      instruction.funct3[2] = !request_i.write && request_i.command != DebugWord;
    end else if (request_i.command == DebugCsr) begin  // csrrw or csrrs
      instruction.opcode = OpcodeSystem;
      instruction.funct3 = {1'b0, request_i.write ? CsrWrite : CsrSet};
      {instruction.funct7, instruction.rs2} = request_i.address[11:0];
    end else begin  // addi, from x0 or to it
      instruction.opcode = OpcodeImmediate;
      if (request_i.write) instruction.rd = request_i.address[4:0];
      else instruction.rs1 = request_i.address[4:0];
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if ($past(request_i.valid && !response_o.done)) begin
        command_holds_until_done: assert (response_o.done || $stable(request_i));
      end
      if ($past(response_o.done)) done_lasts_one_cycle: assert (!response_o.done);
    end
  end
`endif
endmodule
