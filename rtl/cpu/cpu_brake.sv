// Decides in which cycles the whole pipeline is held; cpu_pkg has the contract.
// Whatever comes late in the cycle ends at a flip-flop here, so the stall logic sees only `held_o`.
module cpu_brake
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*;
#(
  parameter int RamBytes = 32 << 20
) (
  input  logic                     clk_i,
  input  logic                     rst_i,
  input  cpu_pkg::brake_request_t  request_i,
  output cpu_pkg::brake_response_t response_o,
  input  logic                     halt_i,         // the debug port wants the CPU
  output logic                     held_o,

  input  logic                     arriving_i,     // an instruction moves to the memory stage
  input  word_t                    arriving_pc_i,
  input  logic                     finishing_i,    // the one there retires or traps
  input  logic                     trapping_i,
  input  logic                     interrupting_i,  // that trap is an interrupt
  input  word_t                    mtvec_i
);
  logic overruled_q;   // late enough for the memory stage to have become a halt
  logic no_handler_q;  // mtvec is not in code
  logic faulted_q;     // the last instruction raised an exception
  logic passing_q;     // the breakpoint has had its turn, and nothing has finished since
  logic watching;
  cpu_pkg::brake_response_t caught;

  assign watching = !halt_i && !overruled_q;
  assign caught = '{
    stepped:    watching && request_i.step && finishing_i,
    fatal:      watching && (no_handler_q || faulted_q) && trapping_i,
    breakpoint: watching && request_i.armed && !request_i.step && !passing_q &&
                arriving_pc_i == request_i.breakpoint && arriving_i
  };

  always_ff @(posedge clk_i) begin
    overruled_q  <= halt_i;
    no_handler_q <= !in_region(mtvec_i, regs_pkg::RamBase, RamBytes) &&
                    !in_region(mtvec_i, regs_pkg::BootRomBase, regs_pkg::BootRomSize);
    if (finishing_i) {faulted_q, passing_q} <= {trapping_i && !interrupting_i, 1'b0};
    else if (response_o.breakpoint) passing_q <= 1'b1;
    response_o <= caught;
    held_o     <= !overruled_q && (request_i.hold || response_o != '0) || caught != '0;
    if (rst_i) {faulted_q, passing_q, response_o, held_o} <= '0;
  end
endmodule
