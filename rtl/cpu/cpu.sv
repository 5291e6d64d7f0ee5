// The CPU: RV32IM with Zicsr and Zifencei, in machine mode. docs/design/cpu.md describes it.
//
// This file holds the registers between the five stages, and decides which of them stall and
// which are flushed. A stage that waits stalls itself and every stage before it, and passes a
// bubble on. A flush discards the stage's instruction, stalled or not.
// While the brake holds the CPU every stage stalls, and flushes and redirects wait.
module cpu
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*;
#(
  parameter int InstructionCacheBytes = 16384,
  parameter int DataCacheBytes = 16384,
  parameter int RamBytes = 32 << 20,  // a power of two, from 128 KiB to 64 MiB
  parameter bit Quick = 1             // a predictor, late branches, and mul in one cycle
) (
  input  logic                     clk_i,
  input  logic                     rst_i,
  output cpu_pkg::bus_request_t    bus_request_o,
  input  cpu_pkg::bus_response_t   bus_response_i,
  output cpu_pkg::ram_request_t    ram_request_o,
  input  cpu_pkg::ram_response_t   ram_response_i,
  input  logic                     software_irq_i,
  input  logic                     timer_irq_i,
  input  logic                     external_irq_i,
  input  logic [63:0]              time_i,  // mtime
  input  logic [4:0]               probe_index_i,
  output cpu_pkg::probe_t          probe_o,
  input  cpu_pkg::brake_request_t  brake_i,
  output cpu_pkg::brake_response_t brake_o,
  input  cpu_pkg::view_request_t   view_i,
  output cpu_pkg::view_response_t  view_o,
  input  cpu_pkg::peek_request_t   peek_i,
  output cpu_pkg::peek_response_t  peek_o,
  input  cpu_pkg::debug_request_t  debug_request_i,
  output cpu_pkg::debug_response_t debug_response_o,
  output cpu_pkg::retire_t         retire_o
);
  if (RamBytes != 1 << $clog2(RamBytes) || RamBytes > 16 << mem_pkg::LineBits ||
      RamBytes < regs_pkg::BootRomBase + regs_pkg::BootRomSize) begin : g_bad_ram
    $error("RamBytes must be a power of two, from 128 KiB to 64 MiB");
  end

  slot_t            fetched;
  guess_t           guess;
  decode_t          decode_q, injection;
  execute_t         execute_q, execute_d;
  memory_t          memory_q, memory_d;
  cpu_pkg::retire_t writeback_q, writeback_d;

  logic decode_waiting, execute_waiting, memory_waiting, data_miss, decode_held;
  logic decode_stall, execute_stall, memory_stall;
  logic decode_flush, execute_flush, flush_due, trap_due;
  redirect_t prediction, correction, restart, set_pc;
  result_t execute_result, memory_result;
  logic fetch_fault, dead_end, execute_late, empty_caches, interrupt;
  cause_e interrupt_cause;
  word_t product;
  logic halt, halting, stepping, stopped, resume;
  logic hold, access_begun, fetch_available, written_back_q;
  trap_csrs_t csrs;
  cpu_pkg::catch_t catches;
  lesson_t lesson;
  linkage_t linkage;

  // The data cache's miss is known last, so fetch is given the other reasons to stall apart.
  assign decode_held   = memory_waiting || execute_waiting || decode_waiting || hold;
  assign memory_stall  = memory_waiting || hold || data_miss;
  assign execute_stall = memory_stall || execute_waiting;
  assign decode_stall  = decode_held || data_miss;
  assign execute_flush = flush_due && !hold;
  assign decode_flush  = (flush_due || correction.valid) && !hold;

  always_ff @(posedge clk_i) begin
    if (!decode_stall) begin
      decode_q <= injection;
      if (!stopped) {decode_q.slot, decode_q.fault, decode_q.guess} <= {fetched, fetch_fault, guess};
    end
    if (decode_flush || rst_i) decode_q.slot.valid <= 1'b0;

    if (!execute_stall) begin
      execute_q <= execute_d;
      if (decode_waiting || decode_flush) execute_q.slot.valid <= 1'b0;
    end
    if (execute_flush || rst_i) execute_q.slot.valid <= 1'b0;

    if (!memory_stall) begin
      memory_q <= memory_d;
      if (execute_waiting || execute_flush) memory_q.slot.valid <= 1'b0;
    end
    if (hold && halt && !access_begun) memory_q.kind <= KindHalt;
    if (rst_i) memory_q.slot.valid <= 1'b0;

    // A held instruction stays in view, and writes its register again, but retires only once.
    if (!hold) begin
      writeback_q    <= writeback_d;
      written_back_q <= writeback_d.valid;
    end
    writeback_q.valid <= writeback_d.valid;
    if (rst_i) {writeback_q.valid, writeback_q.rd, written_back_q} <= '0;
  end

  always_comb begin
    retire_o = writeback_q;
    retire_o.valid = writeback_q.valid && !stopped;
  end
  assign probe_o.pc = restart.pc;

  // The stages.

  logic code_fill_ram, code_fill_rom, code_taken, code_valid, rom_taken, rom_valid;
  word_t code_address;

  cpu_fetch #(.CacheBytes(InstructionCacheBytes), .RamBytes(RamBytes), .Quick(Quick)) fetch (
    .clk_i,
    .rst_i,
    .stall_i       (decode_held),
    .late_stall_i  (data_miss),
    .pause_i       (stopped || dead_end || hold),
    .empty_cache_i (empty_caches),
    .restart_i     ({restart.valid && !hold, restart.pc}),
    .correction_i  ({correction.valid && !hold, correction.pc}),
    .prediction_i  ({prediction.valid && !hold, prediction.pc}),
    .slot_o        (fetched),
    .fault_o       (fetch_fault),
    .guess_o       (guess),
    .available_o   (fetch_available),
    .lesson_i      (lesson),
    .linkage_i     (linkage),
    .fill_ram_o    (code_fill_ram),
    .fill_rom_o    (code_fill_rom),
    .fill_address_o(code_address),
    .fill_taken_i  (code_taken || rom_taken),
    .fill_valid_i  (code_valid || rom_valid),
    .fill_word_i   (rom_valid ? bus_response_i.rdata : ram_response_i.rdata)
  );

  cpu_decode #(.Quick(Quick)) decode (
    .clk_i,
    .stage_i           (decode_q),
    .next_o            (execute_d),
    .waiting_o         (decode_waiting),
    .prediction_o      (prediction),
    .dead_end_o        (dead_end),
    .execute_result_i  (execute_result),
    .execute_late_i    (execute_late),
    .memory_result_i   (memory_result),
    .writeback_result_i({writeback_q.rd, writeback_q.value}),
    .probe_index_i,
    .probe_value_o     (probe_o.value)
  );

  cpu_execute #(.Quick(Quick)) execute (
    .clk_i,
    .stall_i          (execute_stall),
    .hold_i           (hold),
    .stage_i          (execute_q),
    .next_o           (memory_d),
    .waiting_o        (execute_waiting),
    .correction_o     (correction),
    .linkage_o        (linkage),
    .result_o         (execute_result),
    .late_o           (execute_late),
    .product_o        (product),
    .halt_i           (halt),
    .catch_i          (catches),
    .interrupt_i      (interrupt && !stepping),
    .interrupt_cause_i(interrupt_cause)
  );

  logic store, access_waiting, access_fault, ram_store, io_access, drain, drained;
  logic data_fill, data_taken, data_valid;
  logic [3:0] strobe;
  word_t loaded, lanes;

  assign store = memory_q.slot.valid && memory_q.kind == KindStore;

  cpu_load_store #(.CacheBytes(DataCacheBytes), .RamBytes(RamBytes)) load_store (
    .clk_i,
    .rst_i,
    .empty_cache_i (empty_caches),
    .hold_i        (hold),
    .begun_o       (access_begun),
    .keep_i        (!stopped),
    .next_address_i(memory_d.address),
    .load_i        (memory_q.slot.valid && memory_q.kind == KindLoad),
    .store_i       (store),
    .funct3_i      (memory_q.slot.instruction.funct3),
    .address_i     (memory_q.address),
    .value_i       (memory_q.value),
    .waiting_o     (access_waiting),
    .miss_o        (data_miss),
    .fault_o       (access_fault),
    .loaded_o      (loaded),
    .strobe_o      (strobe),
    .lanes_o       (lanes),
    .ram_store_o   (ram_store),
    .ram_ready_i   (ram_response_i.ready),
    .drain_o       (drain),
    .drained_i     (drained),
    .fill_request_o(data_fill),
    .fill_taken_i  (data_taken),
    .fill_valid_i  (data_valid),
    .fill_word_i   (ram_response_i.rdata),
    .io_access_o   (io_access),
    .io_response_i (bus_response_i)
  );

  cpu_commit #(.Quick(Quick)) commit (
    .clk_i,
    .rst_i,
    .hold_i           (hold),
    .stage_i          (memory_q),
    .next_o           (writeback_d),
    .result_o         (memory_result),
    .waiting_o        (memory_waiting),
    .flush_o          (flush_due),
    .trap_o           (trap_due),
    .restart_o        (restart),
    .empty_caches_o   (empty_caches),
    .lesson_o         (lesson),
    .last_result_i    (writeback_q.value),
    .product_i        (product),
    .access_waiting_i (access_waiting),
    .access_miss_i    (data_miss),
    .access_fault_i   (access_fault),
    .loaded_i         (loaded),
    .strobe_i         (strobe),
    .lanes_i          (lanes),
    .interrupts_i     ({external_irq_i, timer_irq_i, software_irq_i}),
    .time_i,
    .interrupt_o      (interrupt),
    .interrupt_cause_o(interrupt_cause),
    .csrs_o           (csrs),
    .halting_o        (halting),
    .wake_i           (halt),
    .stopped_i        (stopped),
    .resume_i         (resume),
    .set_pc_i         (set_pc)
  );

  // The ports.

  cpu_ram_port #(.RamBytes(RamBytes)) ram_port (
    .clk_i,
    .rst_i,
    .data_address_i(memory_q.address),
    .code_address_i(code_address),
    .store_i       (ram_store),
    .strobe_i      (strobe),
    .lanes_i       (lanes),
    .drain_i       (drain || stopped),
    .drained_o     (drained),
    .data_fill_i   (data_fill),
    .data_taken_o  (data_taken),
    .data_valid_o  (data_valid),
    .code_fill_i   (code_fill_ram),
    .code_taken_o  (code_taken),
    .code_valid_o  (code_valid),
    .peek_i,
    .peek_taken_o  (peek_o.taken),
    .peek_valid_o  (peek_o.valid),
    .ram_request_o,
    .ram_response_i
  );
  assign peek_o.word = ram_response_i.rdata;

  cpu_io_port io_port (
    .clk_i,
    .rst_i,
    .access_i      ({io_access, store, memory_q.address, strobe, lanes}),
    .fill_i        (code_fill_rom),
    .fill_address_i(code_address),
    .fill_taken_o  (rom_taken),
    .fill_valid_o  (rom_valid),
    .bus_request_o
  );

  cpu_debug debug (
    .clk_i,
    .rst_i,
    .request_i  (debug_request_i),
    .response_o (debug_response_o),
    .halt_o     (halt),
    .catch_o    (catches),
    .stepping_o (stepping),
    .issued_i   (execute_q.slot.valid && !execute_stall),
    .halting_i  (halting),
    .drained_i  (drained),
    .stopped_o  (stopped),
    .resume_o   (resume),
    .pc_i       (restart.pc),
    .set_pc_o   (set_pc),
    .injection_o(injection),
    .finished_i (writeback_q.valid),
    .trapped_i  (writeback_q.trap),
    .result_i   (writeback_q.value)
  );

  cpu_brake #(.RamBytes(RamBytes)) brake (
    .clk_i,
    .rst_i,
    .request_i     (brake_i),
    .response_o    (brake_o),
    .halt_i        (debug_request_i.halt),
    .held_o        (hold),
    .arriving_i    (execute_q.slot.valid && !execute_stall && !execute_flush),
    .arriving_pc_i (execute_q.slot.pc),
    .finishing_i   (writeback_d.valid && !stopped),
    .trapping_i    (writeback_d.trap),
    .interrupting_i(memory_q.kind == KindTrap && memory_q.cause[4]),
    .mtvec_i       (csrs.mtvec)
  );

  // What the stages would do if they were not held, from fetch in bit 0 to writeback.
  logic [cpu_pkg::Stages-1:0] would_stall, would_flush;
  word_t stage_pcs[cpu_pkg::Stages], stage_words[cpu_pkg::Stages];

  always_comb begin
    would_stall[4] = 1'b0;
    would_stall[3] = memory_waiting || data_miss;
    would_stall[2] = would_stall[3] || execute_waiting;
    would_stall[1] = would_stall[2] || decode_waiting;
    would_stall[0] = would_stall[1] || !fetch_available;
    would_flush[4] = writeback_q.trap;
    would_flush[3] = trap_due;
    would_flush[2] = flush_due;
    would_flush[1] = flush_due || correction.valid;
    would_flush[0] = would_flush[1] || restart.valid || prediction.valid || dead_end;
  end
  assign stage_pcs = '{fetched.pc, decode_q.slot.pc, execute_q.slot.pc, memory_q.slot.pc,
                       writeback_q.pc};
  assign stage_words = '{fetched.instruction, decode_q.slot.instruction, execute_q.slot.instruction,
                         memory_q.slot.instruction, writeback_q.instruction};

  cpu_viewer viewer (
    .clk_i,
    .request_i (view_i),
    .response_o(view_o),
    .occupied_i({written_back_q, memory_q.slot.valid, execute_q.slot.valid, decode_q.slot.valid,
                 !stopped}),
    .stall_i   (would_stall),
    .flush_i   (would_flush),
    .pcs_i     (stage_pcs),
    .words_i   (stage_words),
    .fetched_i (fetch_available && !fetch_fault),
    .csrs_i    (csrs)
  );
endmodule
