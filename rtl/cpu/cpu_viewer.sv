// Answers questions about the pipeline and the trap CSRs; cpu_pkg has the contract.
module cpu_viewer
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*, cpu_pkg::*;
(
  input  logic              clk_i,
  input  view_request_t     request_i,
  output view_response_t    response_o,

  input  logic [Stages-1:0] occupied_i,  // these five are by stage, from fetch
  input  logic [Stages-1:0] stall_i,
  input  logic [Stages-1:0] flush_i,
  input  word_t             pcs_i[Stages],
  input  word_t             words_i[Stages],
  input  logic              fetched_i,   // the fetch stage has its word
  input  trap_csrs_t        csrs_i
);
  logic [Stages-1:0] occupied_q, stall_q, flush_q;
  logic fetched_q;
  logic [2:0] stage;

  assign stage = request_i.stage;

  always_ff @(posedge clk_i) begin
    if (request_i.capture) begin
      {occupied_q, stall_q, flush_q, fetched_q} <= {occupied_i, stall_i, flush_i, fetched_i};
    end
    if (request_i.read) begin
      response_o.absent <= request_i.item == ViewPc && !occupied_q[stage] ||
          request_i.item == ViewWord && !(occupied_q[stage] && (stage != 0 || fetched_q));
      case (request_i.item)
        ViewFlags:   response_o.value <= occupied_q[stage] ? 32'({flush_q[stage], stall_q[stage]}) : 4;
        ViewPc:      response_o.value <= pcs_i[stage];
        ViewWord:    response_o.value <= words_i[stage];
        ViewMstatus: response_o.value <= csrs_i.mstatus;
        ViewMie:     response_o.value <= csrs_i.mie;
        ViewMip:     response_o.value <= csrs_i.mip;
        ViewMtvec:   response_o.value <= csrs_i.mtvec;
        ViewMepc:    response_o.value <= csrs_i.mepc;
        ViewMcause:  response_o.value <= csrs_i.mcause;
        ViewMtval:   response_o.value <= csrs_i.mtval;
        default:     response_o.value <= csrs_i.mcycle;
      endcase
    end
  end
endmodule
